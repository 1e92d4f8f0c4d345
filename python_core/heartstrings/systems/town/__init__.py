"""Eras, and where people go."""

from heartstrings.systems.town.eras import EraSystem
from heartstrings.systems.town.movement import TripSystem
from heartstrings.systems.town.schedules import ScheduleSystem
from heartstrings.systems.town.walks import WalkSystem

__all__ = ["EraSystem", "ScheduleSystem", "TripSystem", "WalkSystem"]
