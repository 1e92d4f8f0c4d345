"""The condition words for how often, and how long ago, something was done."""

from collections.abc import Callable
from math import inf
from typing import Any

from heartstrings.engine.compiled.limits import so_far
from heartstrings.engine.deeds.counts import uses_named
from heartstrings.engine.engine import Engine
from heartstrings.engine.words import NOT_NOW, NOT_YET
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.words import word
from heartstrings.rules.topics import ARGUMENT, COUNTED, NEW_DAY, REAL_TIME, Topic

NEVER_DONE = 1_000_000


def _counting(*reads: Topic, **more: Any) -> Callable[[Any], Any]:
    reads = (COUNTED.of(ARGUMENT), *reads)
    takes, fields = ("thing to count",), ("interactions",)
    return word(takes=takes, range=(0, inf), fields=fields, reads=reads, **more)


@_counting(unmet=NOT_YET, only_effects=True)
def times(engine: Engine, pair: Pair, name: str) -> int:
    """How often an activity, item, storylet, choice, bark or tag, or any `"gift"`, has come up."""
    if name in engine.rules.activities and name not in engine.rules.counted_apart:
        return pair.uses[name][0] if name in pair.uses else 0
    return sum([used[0] for used in uses_named(engine, pair, name)])


@_counting(NEW_DAY, unmet=NOT_NOW)
def times_today(engine: Engine, pair: Pair, name: str) -> int:
    """Like `times`, but only today."""
    return sum([so_far(engine, used)[0] for used in uses_named(engine, pair, name)])


@_counting(NEW_DAY, REAL_TIME, unmet=NOT_NOW)
def times_this_week(engine: Engine, pair: Pair, name: str) -> int:
    """Like `times`, but only in this calendar week."""
    return sum([so_far(engine, used)[1] for used in uses_named(engine, pair, name)])


@_counting(NEW_DAY, unmet=NOT_NOW)
def days_since(engine: Engine, pair: Pair, name: str) -> int:
    """The days since it last came up; 1,000,000 if it never has."""
    last = max([used[1] for used in uses_named(engine, pair, name)], default=None)
    return NEVER_DONE if last is None else engine.clock.day - engine.clock.day_of(last)


@_counting(NEW_DAY, unmet=NOT_NOW)
def years_since(engine: Engine, pair: Pair, name: str) -> float:
    """Years since it last came up. `years_since("wedding") % 1 == 0` is an anniversary."""
    return float(days_since(engine, pair, name)) / engine.rules.settings.days_per_year
