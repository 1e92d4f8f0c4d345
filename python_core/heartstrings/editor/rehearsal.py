"""Plays a storylet in the sandbox before it is ready."""

from copy import copy

from heartstrings.engine.deeds.own_deeds import own_pair
from heartstrings.engine.outcome import Outcome
from heartstrings.engine.pairs.records import find_pair
from heartstrings.rules.names import NOBODY, TARGET
from heartstrings.systems.storylets.alone import play_alone
from heartstrings.systems.storylets.compiled import Storylet, storylets_of
from heartstrings.systems.storylets.plays import PlayLog
from heartstrings.systems.storylets.scenes import NO_CAST, SCENES, SceneSystem
from heartstrings.world import World
from heartstrings.world import arguments as check
from heartstrings.world.calls import Args


def rehearse(world: World, id: str, who: str, toward: str, *, args: Args = None) -> Outcome:
    """Starts it whatever its `when` says, as if a `next` had led to it. It still needs its cast."""
    engine = world._engine
    scenes = engine.system(SceneSystem)
    storylet = copy(check.entry(storylets_of(engine.rules).by_id, "storylet", id))
    storylet.when = ""
    if storylet.rule.is_alone:
        return _rehearse_alone(world, storylet, toward if NOBODY in storylet.who else who)
    pair = find_pair(engine, who, toward)
    engine.rows(SCENES).drop(engine.rows(SCENES).get(pair.toward))
    engine.system(PlayLog).unlock(storylet, pair.who, pair.toward, {})
    with world._given(args or {}):
        return world._done(scenes.start(storylet, pair))


def _rehearse_alone(world: World, storylet: Storylet, id: str) -> Outcome:
    engine = world._engine
    who = engine.character(id)
    if (roles := storylet.cast.fill(engine, own_pair(engine, who))) is None:
        return Outcome(False, NO_CAST())
    play_alone(engine, storylet, who, roles if NOBODY in storylet.who else {**roles, TARGET: who})
    return world._done()
