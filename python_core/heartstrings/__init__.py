"""Heartstrings: the relationship engine for Godot 4."""

from heartstrings.errors import HeartstringsError, RulesError, SaveError
from heartstrings.relationships.events import Event
from heartstrings.relationships.results import Outcome
from heartstrings.version import __version__
from heartstrings.world import World

__all__ = [
    "Event",
    "HeartstringsError",
    "Outcome",
    "RulesError",
    "SaveError",
    "World",
    "__version__",
]
