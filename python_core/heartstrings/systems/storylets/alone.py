"""Casts and plays a trigger that happens to one person, or to the world."""

from heartstrings.engine.compiled.activity import SUCCESS, Roles
from heartstrings.engine.compiled.limits import is_limited
from heartstrings.engine.deeds import pipeline
from heartstrings.engine.engine import Engine
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.rules.names import NOBODY, TARGET
from heartstrings.systems.storylets.compiled import Storylet
from heartstrings.systems.storylets.plays import PlayLog


def cast_alone(engine: Engine, storylet: Storylet, pair: Pair) -> Roles | None:
    """A solo trigger's cast, or None if it is refused. `pair` has one person at both ends."""
    who = pair.who
    play = engine.system(PlayLog).play_of(storylet, who, who)
    if play and is_limited(engine, storylet.limits(engine, pair), play.uses):
        return None
    if (roles := storylet.cast.fill(engine, pair)) is None:
        return None
    roles = roles if NOBODY in storylet.who else {**roles, TARGET: who}
    guards = (each for each in storylet.opening.guards if each.targetless)
    return None if any(each.refusal(engine, pair, roles) for each in guards) else roles


def play_alone(engine: Engine, storylet: Storylet, who: Character, roles: Roles) -> None:
    """Counts a play of a solo trigger, and applies its result."""
    engine.system(PlayLog).note(storylet, who, who)
    pipeline.apply_alone(engine, storylet.opening, storylet.opening.results[SUCCESS], who, roles)
