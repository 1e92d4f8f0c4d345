"""Elapsed time for chat, including the days that the game's clock skips in real time."""

from datetime import date, timedelta
from typing import NamedTuple

from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.records import edit_all
from heartstrings.engine.system import ResultsOnly
from heartstrings.model.clock import DAY, MAX_TIME
from heartstrings.model.fields import PastTime, Time
from heartstrings.model.pair import FACE, Pair
from heartstrings.model.tables import StateTable
from heartstrings.rules.topics import REAL_TIME

MAX_SKIPS = 200
_EPOCH = date(1970, 1, 1)
_REAL_DAYS = (date.max - _EPOCH).days
_WEEKDAYS = "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"


class Skip(NamedTuple):
    """How many minutes the game's clock skipped, and at what time."""

    time: PastTime
    minutes: Time


SKIPS = StateTable("skipped_days", Skip, key=("time",))


class AbsenceSystem(ResultsOnly):
    """Notes when real time begins or ends, and when days were skipped."""

    caches = ("_day_zero",)

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._skips = self.open(SKIPS)
        self.resume()
        engine.watch([REAL_TIME], lambda _: self._note_skip())

    def resume(self) -> None:
        self._day_zero = self.engine.day_zero()

    def _note_skip(self) -> None:
        engine, old, new = self.engine, self._day_zero, self.engine.day_zero()
        engine.assign(self, "_day_zero", new)
        if (old is None) != (new is None):  # Decay stops or starts: reschedule players' pairs.
            edit_all(engine, [pair for pair in engine.records() if pair.with_player], FACE)
        if old is not None and new is not None and new > old:
            time, minutes = self._skips.get(engine.clock.now) or (engine.clock.now, 0)
            self._skips.put(Skip(time, min(minutes + (new - old) * DAY, MAX_TIME)))
            if len(self._skips) > MAX_SKIPS:
                self._skips.drop(min(self._skips))


def minutes_since(engine: Engine, time: int) -> int:
    """The minutes since a time on the game's clock, skipped ones included."""
    skips = engine.rows(SKIPS)
    return engine.clock.now - time + sum(minutes for at, minutes in skips if at >= time)


def days_since(engine: Engine, time: int) -> int:
    """The days since a time on the game's clock, skipped ones included."""
    return engine.clock.day_of(time + minutes_since(engine, time)) - engine.clock.day_of(time)


def time_apart(engine: Engine, pair: Pair) -> int:
    """The minutes for which the two had nothing to do with each other, before this session."""
    if pair.chat and pair.chat.session:
        return pair.chat.session.away
    return 0 if pair.last_interaction is None else minutes_since(engine, pair.last_interaction)


def date_in_words(engine: Engine) -> str:
    """Today's date for a prompt, such as "Friday, Spring 5, year 1". In real time, the real one."""
    today, year = engine.clock.day, engine.rules.names.year
    if (zero := engine.day_zero()) is not None and 0 <= zero + today < _REAL_DAYS:
        real = _EPOCH + timedelta(zero + today)
        return f"{_WEEKDAYS[real.weekday()]}, {real.isoformat()}"
    season, day = year.season_on(today)
    number = engine.rules.tables.calendar.first_year + today // year.days
    weekday = [engine.rules.label("weekday", id) for id in [year.weekday_on(today)] if id]
    name = engine.rules.label("season", season) if season else "day"
    return ", ".join([*weekday, f"{name} {day}", f"year {number}"])
