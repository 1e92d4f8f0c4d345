"""Storylets, the characters who come to a player with one, and barks."""

from heartstrings.systems.storylets.approaches import ApproachSystem
from heartstrings.systems.storylets.automatic import AutomaticSystem
from heartstrings.systems.storylets.barks import BarkSystem
from heartstrings.systems.storylets.birthdays import BirthdaySystem
from heartstrings.systems.storylets.plays import PlayLog
from heartstrings.systems.storylets.readiness import ReadinessSystem
from heartstrings.systems.storylets.scenes import SceneSystem

STORYLET_SYSTEMS = (
    PlayLog,
    ReadinessSystem,
    SceneSystem,
    AutomaticSystem,
    BirthdaySystem,
    ApproachSystem,
    BarkSystem,
)
