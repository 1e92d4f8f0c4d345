"""Characters come to a player with a storylet, one at a time, at the pace that the rules set."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from heartstrings.engine.compiled.limits import Limits, is_limited, one_more
from heartstrings.engine.condition_index import bits_of
from heartstrings.engine.deeds.action import Action
from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.records import pair_of
from heartstrings.engine.system import ResultsOnly
from heartstrings.engine.time import every_day_at
from heartstrings.model.character import Character
from heartstrings.model.clock import HOUR
from heartstrings.model.fields import PastTime
from heartstrings.model.pair import Uses
from heartstrings.model.tables import StateTable
from heartstrings.systems.storylets.events import Approached
from heartstrings.systems.storylets.plays import PlayLog, StoryletId
from heartstrings.systems.storylets.readiness import ReadinessSystem
from heartstrings.systems.storylets.scenes import SCENES, SceneSystem


class Approach(NamedTuple):
    """Someone who waits for a player. It is `ignored` once the player has done something else."""

    player: Character
    who: Character
    storylet: StoryletId
    time: PastTime
    ignored: bool = False


class Pace(NamedTuple):
    """How often a player has been approached, by anyone."""

    player: Character
    uses: Uses


class Visit(NamedTuple):
    """How often a player has been approached by one character."""

    player: Character
    who: Character
    uses: Uses


class Hold(NamedTuple):
    """Set by `hold_approaches`. It belongs to the game, so it carries over to an heir."""

    player: Character


_TWO = "who", "player"
APPROACHES = StateTable(
    "approaches", Approach, key=("player",), on_death="drop", on_forget=_TWO, on_succeed="drop"
)
VISITS = StateTable("visits", Visit, key=_TWO, on_death="drop", on_forget=_TWO, on_succeed="drop")
PACE = StateTable(
    "approach_pace", Pace, key=("player",), on_death="drop", on_forget="keep", on_succeed="drop"
)
HOLDS = StateTable(
    "holds", Hold, key=("player",), on_death="keep", on_forget="keep", on_succeed="pass"
)


class ApproachSystem(ResultsOnly):
    """An approach is only a signal: it makes no random draw, and changes no feeling."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        rules, self._storylets = engine.rules.tables.stories, engine.system(PlayLog).storylets
        self._readiness, self._scenes = engine.system(ReadinessSystem), engine.system(SceneSystem)
        self._waiting, self._visits = self.open(APPROACHES), self.open(VISITS)
        self._pace, self._holds = self.open(PACE), self.open(HOLDS)
        gap = rules.approach_gap_hours * HOUR
        self._pace_limits = Limits(daily=rules.approaches_per_day, cooldown_minutes=gap)
        self._rest = Limits(cooldown_days=rules.approach_rest_days)
        self._to_try: set[Character] = set()
        start, end = rules.approach_from, rules.approach_until
        self._hours = [
            h for h in range(24) if (start <= h < end if start <= end else not end <= h < start)
        ]
        if self._storylets.approaching and self._hours and rules.approaches_per_day:
            self._readiness.on_ready.append(self._something_is_ready)
            engine.hooks.after_action.append(self._note_action)
            # A visitor who was passed over for a message stays so, and it can still be taken back.
            engine.hooks.on_taken_back[APPROACHES.topic] = lambda _: None
            engine.hooks.at_rest.append(self._update)
            engine.watch([SCENES.topic], self._scene_changed)
            every_day_at(engine, [hour * HOUR for hour in self._hours], self._start_hour)

    def hold(self, player: Character, on: bool) -> None:
        """Holds approaches off, or lets them come again. One who is waiting goes away for now."""
        if on:
            self._withdraw(player)
            self._holds.put(Hold(player))
        elif self._holds.get(player):
            self._holds.drop(Hold(player))
            self._to_try.add(player)

    def dismiss(self, player: Character) -> bool:
        """Sends away the one who is waiting, if anyone is. Their storylet stays ready."""
        self._waiting.drop(approach := self._waiting.get(player))
        return approach is not None

    def resume(self) -> None:
        for approach in self._waiting if self._waiting else ():
            bit = self._storylets.by_id[approach.storylet].bit & self._storylets.approaching
            watch = self._readiness.watches.get(approach.player, {}).get(approach.who)
            if not (watch and watch.ready & bit):  # They no longer have that to say.
                self._waiting.drop(approach)

    def _withdraw(self, player: Character) -> None:
        """Cancels an approach that the game never saw, so it counts toward no limit."""
        if approach := self._waiting.get(player):
            self._waiting.drop(approach)
            self._visits.drop(self._visits.get(approach.who, player))
            if pace := self._pace.get(player):
                times, last, that_day, that_week = pace.uses
                self._pace.put(Pace(player, (times, last, max(0, that_day - 1), that_week)))

    def _start_hour(self) -> None:
        self._to_try.update(self.engine.players)
        for approach in self._waiting:
            if approach.ignored and self.engine.clock.day_of(approach.time) < self.engine.clock.day:
                self._waiting.drop(approach)

    def _something_is_ready(self, player: Character, mask: int) -> None:
        # Nobody can come unheard, while a game is set up or loaded.
        if mask & self._storylets.approaching and self.engine.is_heard:
            self._to_try.add(player)

    def _note_action(self, action: Action) -> None:
        if (approach := self._waiting.get(action.pair.toward)) and not approach.ignored:
            self._waiting.put(approach._replace(ignored=True))

    def _scene_changed(self, player: Character | None) -> None:
        scene, approach = self.engine.rows(SCENES).get(player), self._waiting.get(player)
        if scene and approach and (scene.who, scene.storylet) == (approach.who, approach.storylet):
            self._waiting.drop(approach)

    def _update(self) -> None:
        self.resume()
        if self._to_try:
            players, self._to_try = sorted(self._to_try), set()
            for player in players if self.engine.clock.hour in self._hours else ():
                if not (self._holds.get(player) or self.engine.rows(SCENES).get(player)):
                    self._approach(player)

    def _approach(self, player: Character) -> None:
        """The best storylet comes first. One that is no filler takes a waiting filler's place."""
        engine, storylets, waiting = self.engine, self._storylets, self._waiting.get(player)
        if waiting:
            among = ~storylets.fillers if storylets.by_id[waiting.storylet].rule.filler else 0
        else:
            pace = self._pace.get(player)
            among = 0 if is_limited(engine, self._pace_limits, pace.uses if pace else None) else -1
        for *_, place, who in sorted(self._candidates(player, among & storylets.approaching)):
            storylet = storylets.ranked[place]
            if not self._scenes.why_not(storylet, pair_of(engine, who, player)):
                self._withdraw(player)
                pace, visit = self._pace.get(player), self._visits.get(who, player)
                self._pace.put(Pace(player, one_more(engine, pace.uses if pace else None)))
                self._visits.put(
                    Visit(player, who, one_more(engine, visit.uses if visit else None))
                )
                self._waiting.put(Approach(player, who, storylet.id, engine.clock.now))
                engine.emit(Approached(who.id, player.id, storylet.id))
                return

    def _candidates(self, player: Character, among: int) -> Iterator[tuple[Any, ...]]:
        """Possible approaches, with their sort keys. Ties go to the NPC who came longest ago."""
        waiting = self._waiting.get(player)
        for who, watch in self._readiness.watches.get(player, {}).items() if among else ():
            if mask := watch.ready & among:
                visit = None if waiting and waiting.who is who else self._visits.get(who, player)
                if not (visit and is_limited(self.engine, self._rest, visit.uses)):
                    for place in bits_of(mask):
                        rule, last = self._storylets.ranked[place].rule, visit and visit.uses[1]
                        yield rule.filler, -rule.priority, last or -1, who.serial, place, who
