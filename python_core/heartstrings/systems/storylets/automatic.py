"""Storylets whose result applies by itself, as soon as they are ready."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from heartstrings.engine.compiled.activity import Roles
from heartstrings.engine.condition_index import bits_of
from heartstrings.engine.deeds.own_deeds import own_pair
from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.recompute import come_to_rest
from heartstrings.engine.pairs.records import pair_of
from heartstrings.engine.system import ResultsOnly
from heartstrings.engine.time import every_day_at, times_in
from heartstrings.model.character import Character, by_serial
from heartstrings.model.clock import NEVER, Alarm
from heartstrings.rules.conditions.compiler import Compiler
from heartstrings.rules.names import EACH, NOBODY, PLAYER
from heartstrings.rules.topics import AWAY, NEW_DAY, PRESENCE
from heartstrings.systems.storylets.alone import cast_alone, play_alone
from heartstrings.systems.storylets.compiled import Storylet
from heartstrings.systems.storylets.plays import PlayLog
from heartstrings.systems.storylets.readiness import ReadinessSystem
from heartstrings.systems.storylets.scenes import SceneSystem


class _Due(NamedTuple):
    """A trigger to play, by its rank. A solo trigger has `who` at both ends."""

    place: int
    toward: Character
    who: Character


class AutomaticSystem(ResultsOnly):
    """Plays triggers, each at most once a day for a pair, so that loops of them end."""

    caches = "_release", "_is_playing", "_are_solos_due", "_are_npcs_due"

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._log, self._scenes = engine.system(PlayLog), engine.system(SceneSystem)
        self._readiness, self._storylets = engine.system(ReadinessSystem), self._log.storylets
        automatic = [
            each for each in self._storylets.ranked if each.rule.automatic and not each.is_yearly
        ]
        self._toward = sorted({id for each in automatic for id in each.toward} - {NOBODY})
        self._is_playing = self._are_npcs_due = False
        self._are_solos_due = bool(self._storylets.alone)
        if automatic:
            engine.hooks.at_rest.append(self._play_all)
        if self._toward:
            compiler = Compiler(engine.rules.names)
            for each in automatic:
                compiler.read(each.when if each.toward - {NOBODY} else "")
            times = [engine.clock.day_start, *times_in(compiler.topics)]
            every_day_at(engine, times, self._look_at_npcs)
        self._release = Alarm((engine.clock.next_turn(),), partial(self._look_at_solos, None))
        for each in self._storylets.alone:
            compiler = Compiler(engine.rules.names, roles=each.cast.names)
            for text in each.rule.when, *each.rule.cast.values():
                compiler.read(text)
            topics = compiler.topics | each.limiter.topics | {NEW_DAY, PRESENCE, AWAY}
            engine.watch(topics, self._look_at_solos)

    def _look_at_npcs(self) -> None:
        self._are_npcs_due = True

    def _look_at_solos(self, _: Character | None) -> None:
        self._are_solos_due = True

    def _play_all(self) -> None:
        """Plays every due trigger, except during set-up or a load, when events would be lost."""
        engine, given = self.engine, self.engine.given
        is_due = self._readiness.due or self._are_solos_due or self._are_npcs_due
        if self._is_playing or not (is_due and engine.is_heard):
            return
        self._is_playing, engine.given = True, engine.rules.nothing_given
        tried: set[_Due] = set()
        try:
            while due := sorted(set(self._due()) - tried):
                best = [each for each in due if each.place == due[0].place]
                tried.update(best)
                for each in best:
                    self._play(self._storylets.ranked[each.place], each.who, each.toward)
                come_to_rest(engine)
        finally:
            self._is_playing = self._are_solos_due = self._are_npcs_due = False
            engine.given = given
            self._readiness.due.clear()
        self.resume()

    def resume(self) -> None:
        """Sets the alarm for the next end of a solo trigger's cooldown in minutes."""
        engine, ends = self.engine, []
        for storylet in (each for each in self._storylets.timed if each in self._storylets.alone):
            for who in self._subjects(storylet):
                if play := self._log.play_of(storylet, who, who):
                    limits = storylet.limits(engine, own_pair(engine, who))
                    ends.append(play.uses[1] + limits.cooldown_minutes)
        engine.clock.schedule(
            self._release, min((e for e in ends if e > engine.clock.now), default=NEVER)
        )

    def _due(self) -> Iterator[_Due]:
        engine, storylets = self.engine, self._storylets
        for watch in self._readiness.due:
            for place in bits_of(watch.ready & storylets.automatic):
                yield _Due(place, watch.toward, watch.who)
        for who, toward in self._npc_pairs() if self._are_npcs_due else ():
            pair = pair_of(engine, who, toward)
            if unspent := self._log.unspent(pair) & storylets.automatic:
                for place in bits_of(storylets.index.holding(engine, pair, unspent)):
                    yield _Due(place, toward, who)
        for storylet in storylets.alone if self._are_solos_due else ():
            for who in self._subjects(storylet):
                if self._cast_alone(storylet, who) is not None:
                    yield _Due(storylet.bit.bit_length() - 1, who, who)

    def _npc_pairs(self) -> Iterator[tuple[Character, Character]]:
        """The main cast, toward those whom a storylet names, or for "each" those whom they know."""
        engine = self.engine
        named = {each for each in map(engine.in_rules, self._toward) if each}
        for who in engine.main_cast:
            others = {*named, *who.pairs, *who.ties} if EACH in self._toward else named
            for toward in sorted(others, key=by_serial):
                if toward.present and not toward.player and toward is not who:
                    yield who, toward

    def _subjects(self, storylet: Storylet) -> list[Character]:
        """Who a solo trigger can happen to. For a world event, the player stands in."""
        engine = self.engine
        if NOBODY in storylet.who:
            return [player] if (player := engine.find(PLAYER)) else engine.everyone[:1]
        cast = [each for each in engine.main_cast if storylet.reaches_away or not each.away]
        return [
            each for each in cast if storylet.is_for(each) and (storylet.who or not each.player)
        ]

    def _cast_alone(self, storylet: Storylet, who: Character) -> Roles | None:
        """Its cast, if it is ready for one person or for the world."""
        engine, pair = self.engine, own_pair(self.engine, who)
        holds = self._storylets.index.holding(engine, pair, storylet.bit)
        return cast_alone(engine, storylet, pair) if holds else None

    def _play(self, storylet: Storylet, who: Character, toward: Character) -> None:
        engine = self.engine
        if who is not toward:
            if who.present and toward.present:
                self._scenes.start(storylet, pair_of(engine, who, toward))
        elif (
            who in self._subjects(storylet)
            and (roles := self._cast_alone(storylet, who)) is not None
        ):
            play_alone(engine, storylet, who, roles)
