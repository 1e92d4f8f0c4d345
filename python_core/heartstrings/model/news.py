"""The public happenings of the last days."""

from collections.abc import Iterator
from operator import attrgetter

from heartstrings.model.character import Character
from heartstrings.model.clock import Clock
from heartstrings.model.happening import Happening, Key

ByDay = dict[int, dict[Key, Happening]]


class News:
    """Each day's happenings, at most one with each key.

    Attributes:
        headlines: The most notable ones.
        noticed: The deeds that third parties know of, however small, outside the crowd.
        by_actor: The same deeds, oldest first, by who did them and by their id and each tag.
        floor: Nothing more of today makes the headlines unless it weighs more than this.
    """

    def __init__(self, per_day: int, days_kept: int, clock: Clock) -> None:
        self._day_of = clock.day_of
        self._per_day, self._days_kept = per_day, days_kept
        self.headlines: ByDay = {}
        self.noticed: ByDay = {}
        self.by_actor: dict[tuple[Character, str], list[Happening]] = {}
        self.floor = 0

    def add_headline(self, happening: Happening) -> Happening | None:
        """Adds a headline. On a full day, drops and returns the least notable, newest first."""
        today = self.headlines.setdefault(self._day_of(happening.time), {})
        today.setdefault(happening.key, happening)
        if len(today) <= self._per_day:
            return None
        least = min(reversed(today.values()), key=attrgetter("weight"))
        del today[least.key]
        self.floor = least.weight
        return least

    def add_noticed(self, happening: Happening) -> Happening:
        """Adds a deed, and returns that day's first with the same key, which repeats share."""
        today = self.noticed.setdefault(self._day_of(happening.time), {})
        key = happening.key
        if key not in today:
            today[key] = happening
            for name in happening.subject, *happening.tags:
                self.by_actor.setdefault((happening.actor, name), []).append(happening)
        return today[key]

    def holds(self, happening: Happening) -> bool:
        """Whether a happening is among the headlines or the noticed deeds."""
        day, key = self._day_of(happening.time), happening.key
        return any(
            days.get(day, {}).get(key) is happening for days in (self.headlines, self.noticed)
        )

    def start_day(self, today: int) -> None:
        """Lets go of the days that are past the limit."""
        self.floor = 0
        for days in self.headlines, self.noticed:
            for day in [day for day in days if day <= today - self._days_kept]:
                for happening in days.pop(day).values():
                    happening.fade()
                    if days is self.noticed:
                        self._unlist(happening)

    def knowers(self, ids: range, today: int) -> int:
        """How many know of today's happenings with these ids."""
        found = (each for each in self.noticed.get(today, {}).values() if each.id in ids)
        return sum(len(each.known_by or ()) for each in found)

    def take_back(self, ids: range, today: int) -> list[Happening]:
        """Takes out, and gives, today's happenings with these ids."""
        gone = []
        for days in self.headlines, self.noticed:
            for happening in [each for each in days.get(today, {}).values() if each.id in ids]:
                gone.append(days[today].pop(happening.key))
                if days is self.noticed:
                    self._unlist(happening)
        return gone

    def _unlist(self, happening: Happening) -> None:
        for name in happening.subject, *happening.tags:
            deeds = self.by_actor[happening.actor, name]
            deeds.remove(happening)
            if not deeds:
                del self.by_actor[happening.actor, name]


def each_of(days: ByDay) -> Iterator[Happening]:
    """Every happening of those days."""
    for happenings in days.values():
        yield from happenings.values()
