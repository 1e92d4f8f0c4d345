"""Walkers: characters whose bodies the game moves. Their location changes as they arrive."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from heartstrings.engine.engine import Engine
from heartstrings.engine.events import Event
from heartstrings.engine.population import move
from heartstrings.engine.system import ResultsOnly
from heartstrings.model.character import Character
from heartstrings.model.fields import LocationId
from heartstrings.model.tables import Deadline, StateTable
from heartstrings.rules.topics import LOCATION


class WalkStarted(Event):
    """One of the `walkers` has set off. They keep their old location until they `arrive`."""

    who: str
    location: str
    spot: str
    doing: str


class StopReached(Event):
    """Someone's schedule has given them another `spot` or `doing`, or their walk is over."""

    who: str
    location: str
    spot: str
    doing: str


class Walker(NamedTuple):
    """Someone whose body the game walks."""

    who: Character


class Walk(NamedTuple):
    """Where a walker is going, and when they are there at the latest."""

    who: Character
    location: LocationId
    spot: str
    doing: str
    due: Deadline


WALKERS = StateTable(
    "walkers", Walker, key=("who",), on_death="drop", on_forget="keep", on_succeed="drop"
)
WALKS = StateTable(
    "walks", Walk, key=("who",), on_death="drop", on_forget="keep", on_succeed="drop"
)


class WalkSystem(ResultsOnly):
    """Holds back a walker's move until the game reports it, or until it is overdue."""

    caches = ("_is_skipping",)

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._walkers, self._walks = self.open(WALKERS), self.open(WALKS)
        self._walks.on_due = self._finish
        self._is_skipping = False

    def set_walkers(self, people: Sequence[Character]) -> None:
        """Replaces the walkers. A character who is left out arrives at once."""
        kept = set(people)
        for row in self._walkers.where(lambda each: each.who not in kept):
            self._walkers.drop(row)
            self.arrive(row.who)
        for who in people:
            if not self._walkers.get(who):
                self._walkers.put(Walker(who))

    def set_off(self, who: Character, location: str, spot: str = "", doing: str = "") -> bool:
        """Starts a walk, replacing any other. False if the caller should move them instantly."""
        if self._is_skipping or who.away or not self._walkers.get(who):
            return False
        engine, goal, walk = self.engine, (location, spot, doing), self._walks.get(who)
        if goal != (walk[1:4] if walk else (who.location, who.spot, who.doing)):
            due = engine.clock.now + engine.rules.tables.town.walk_minutes
            self._walks.put(Walk(who, *goal, due))
            engine.emit(WalkStarted(who.id, *goal), False)
            if who.spot or who.doing:
                who.spot = who.doing = ""
                engine.changed(LOCATION, who)
        return True

    def arrive(self, who: Character) -> None:
        """Ends someone's walk, if they are on one."""
        if walk := self._walks.get(who):
            self._walks.drop(walk)
            self._finish(walk)

    @contextmanager
    def passing(self, minutes: int) -> Iterator[None]:
        """Wraps an advance of time. In a long skip, walkers arrive first and no walk starts."""
        self._is_skipping = minutes >= self.engine.rules.tables.town.skip_minutes
        try:
            for walk in list(self._walks) if self._is_skipping else ():
                self.arrive(walk.who)
            yield
        finally:
            self._is_skipping = False

    def _finish(self, walk: Walk) -> None:
        move(self.engine, walk.who, walk.location)
        reach_stop(self.engine, walk.who, walk.spot, walk.doing)


def reach_stop(engine: Engine, who: Character, spot: str, doing: str) -> None:
    """Sets a character's `spot` and `doing`, and emits `stop_reached`."""
    who.spot, who.doing = spot, doing
    engine.emit(StopReached(who.id, who.location, spot, doing), False)
    engine.changed(LOCATION, who)
