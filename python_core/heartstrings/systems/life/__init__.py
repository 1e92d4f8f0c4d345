"""Lives: the calendar, ageing, births, deaths, heirs and life stories."""

from heartstrings.systems.life import departures, effects, story_effect, traits, words
from heartstrings.systems.life.pregnancy import PregnancySystem
from heartstrings.systems.life.system import LifeSystem

__all__ = [
    "LifeSystem",
    "PregnancySystem",
    "departures",
    "effects",
    "story_effect",
    "traits",
    "words",
]
