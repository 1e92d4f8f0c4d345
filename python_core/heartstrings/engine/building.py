"""Puts an engine together."""

from collections.abc import Sequence

from heartstrings.collector import collector_paused
from heartstrings.engine.compiled.rules import compile_rules
from heartstrings.engine.deeds.own_deeds import OwnDeeds
from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.recompute import come_to_rest, watch_conditions
from heartstrings.engine.system import System
from heartstrings.engine.time import start_clock
from heartstrings.rules import Rules

Systems = Sequence[type[System]]


def empty_engine(rules: Rules, systems: Systems, seed: int, time: int | None = None) -> Engine:
    """A world with nobody in it, and its clock running."""
    engine = Engine(compile_rules(rules), seed, time)
    watch_conditions(engine)
    engine.rules.is_open = True
    engine.systems[OwnDeeds] = OwnDeeds(engine)
    for system in systems:
        engine.systems[system] = system(engine)
    engine.rules.is_open = False
    start_clock(engine)
    return engine


@collector_paused()
def new_game(rules: Rules, systems: Systems, seed: int) -> Engine:
    """A world on its first morning, with its cast. The game hears nothing of the setting up."""
    engine = empty_engine(rules, systems, seed)
    for system in engine.systems.values():
        system.begin()
    come_to_rest(engine)
    engine.events = []
    return engine
