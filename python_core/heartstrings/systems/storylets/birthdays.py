"""Triggers on anyone's birthday, which reach the whole town at one test a year for each person."""

import ast

from heartstrings.engine.compiled.rules import CompiledRules, compiled_once
from heartstrings.engine.deeds.own_deeds import own_pair
from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.recompute import catch_up, settle
from heartstrings.engine.system import ResultsOnly
from heartstrings.engine.time import every_day_at, times_in
from heartstrings.model.character import Character
from heartstrings.rules.conditions.compiler import Compiled, Compiler
from heartstrings.rules.conditions.parser import clauses
from heartstrings.systems.storylets.alone import cast_alone, play_alone
from heartstrings.systems.storylets.compiled import BIRTHDAY, Storylet, storylets_of
from heartstrings.systems.storylets.plays import PlayLog


@compiled_once
def _tests_of(rules: CompiledRules) -> tuple[list[tuple[Storylet, Compiled[bool]]], list[int]]:
    """Each birthday trigger with the rest of its condition, and the times of day they name."""
    compiler, tests = Compiler(rules.names), []
    for each in storylets_of(rules).yearly:
        texts = map(ast.unparse, clauses(each.when))
        rest = (f"({text})" for text in texts if text not in BIRTHDAY)
        tests.append((each, compiler.condition(" and ".join(rest) or "true")))
    return tests, times_in(compiler.topics)


class BirthdaySystem(ResultsOnly):
    """Plays birthday triggers after ageing at the day's start, or at the time that they name."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._tests, times = _tests_of(engine.rules)
        if self._tests:
            every_day_at(engine, [engine.clock.day_start, *times], self._play_all)
            engine.hooks.on_removal.append(engine.system(PlayLog).forget_birthdays)

    def _play_all(self) -> None:
        today = self.engine.day_of_year()
        for who in [each for each in self.engine.everyone if each.birthday == today]:
            if who.simulated and not who.player:
                self._play_for(who)

    def _play_for(self, who: Character) -> None:
        engine = self.engine
        pair = own_pair(engine, who)
        for storylet, holds in self._tests:
            if not holds(pair.values, pair, engine):
                continue
            is_open = who.present and (storylet.reaches_away or not who.away)
            if is_open and (roles := cast_alone(engine, storylet, pair)) is not None:
                play_alone(engine, storylet, who, roles)
                catch_up(engine)
                settle(engine)
