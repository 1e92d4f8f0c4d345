"""The one limiter: how often something may be done, and how often it has been."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from heartstrings.model.clock import DAY, HOUR
from heartstrings.model.pair import Pair, Uses
from heartstrings.rules.conditions.compiler import Compiler, nearest
from heartstrings.rules.names import Names
from heartstrings.rules.phrases import Template
from heartstrings.rules.tables.activities import Limited
from heartstrings.rules.tables.fields import MAX_VALUE
from heartstrings.rules.topics import Topic

if TYPE_CHECKING:
    from heartstrings.engine.engine import Engine

ONCE = Template("This has already happened", "once storylets")
DAILY_LIMIT = Template("Enough for today ({limit} a day)", "daily_limit storylets", count="limit")
WEEKLY_LIMIT = Template("Enough for this week ({limit} a week)", "weekly_limit", count="limit")
WAIT_MINUTES = Template("Too soon: wait {minutes} min", "cooldown_minutes", count="minutes")
WAIT_HOURS = Template("Too soon: wait {hours} h", "cooldown_minutes", count="hours")
WAIT_DAYS = Template("Too soon: wait {days} d", "cooldown_days", count="days")


class Limits(NamedTuple):
    """Each is off at 0. `cooldown_days` counts the starts of days."""

    once: bool = False
    daily: int = 0
    weekly: int = 0
    cooldown_minutes: int = 0
    cooldown_days: int = 0


class Limiter:
    """The limits of one thing in the rules, any of which may be a formula.

    Attributes:
        fixed: The limits that are plain numbers, with 0 for each formula.
        topics: What the formulas read outside the pair.
    """

    __slots__ = ("_formulas", "fixed", "has_formulas", "shared", "topics")

    def __init__(
        self, names: Names, rule: Limited, roles: Sequence[str] = (), once: bool = False
    ) -> None:
        written = rule.daily_limit, rule.weekly_limit, rule.cooldown_minutes, rule.cooldown_days
        numbers = (0 if isinstance(each, str) else each for each in written)
        self.fixed, self.shared = Limits(once or bool(rule.once), *numbers), rule.shared
        self.has_formulas = any(isinstance(each, str) for each in written)
        self.topics: set[Topic] = set()
        if self.has_formulas:
            compiler = Compiler(names, roles=roles)
            self._formulas, self.topics = compiler.formulas(written), compiler.topics

    def __bool__(self) -> bool:
        """Whether it limits anything."""
        return self.has_formulas or self.shared or any(self.fixed)

    def now(self, engine: "Engine", pair: Pair, roles: object = None) -> Limits:
        """The limits for this pair."""
        if not self.has_formulas:
            return self.fixed
        numbers = self._formulas(pair.values, pair, engine, roles)
        whole = [n if type(n) is int and 0 <= n <= MAX_VALUE else _as_limit(n) for n in numbers]
        return Limits(self.fixed.once, *whole)


def _as_limit(number: float) -> int:
    """Rounds a formula's result. Anything above 0 gives at least 1, as 0 means no limit."""
    return min(max(int(number > 0), nearest(number)), MAX_VALUE)


def one_more(engine: "Engine", used: Uses | None) -> Uses:
    """The count after it has been done once more, now."""
    if used is None:
        return 1, engine.clock.now, 1, 1
    today, this_week = so_far(engine, used)
    return used[0] + 1, engine.clock.now, today + 1, this_week + 1


def is_limited(engine: "Engine", limits: Limits, used: Uses | None) -> bool:
    """Whether a limit rules it out now, without the cost of saying which."""
    return used is not None and (limits.once or _reached(engine, limits, used) is not None)


def why_limited(engine: "Engine", limits: Limits, used: Uses | None) -> str:
    """Which limit rules it out now, in words for the player; or ""."""
    if used is None or not (reached := _reached(engine, limits, used)):
        return ""
    template, name, number = reached
    return template(**{name: number} if name else {})


def _reached(engine: "Engine", limits: Limits, used: Uses) -> tuple[Template, str, int] | None:
    once, daily, weekly, minutes, days = limits
    if once:
        return ONCE, "", 0
    if daily or weekly:
        today, this_week = so_far(engine, used)
        if 0 < weekly <= this_week:
            return WEEKLY_LIMIT, "limit", weekly
        if 0 < daily <= today:
            return DAILY_LIMIT, "limit", daily
    if days and (wait := engine.clock.day_of(used[1]) + days - engine.clock.day) > 0:
        return WAIT_DAYS, "days", wait
    if (wait := used[1] + minutes - engine.clock.now) >= 2 * HOUR:
        return WAIT_HOURS, "hours", -(-wait // HOUR)
    return (WAIT_MINUTES, "minutes", wait) if wait > 0 else None


def summed(engine: "Engine", counts: Sequence[Uses]) -> Uses:
    """Adds several counts together."""
    last = max(used[1] for used in counts)
    that_day, that_week = map(
        sum, zip(*(so_far(engine, used, last) for used in counts), strict=True)
    )
    return sum(used[0] for used in counts), last, that_day, that_week


def so_far(engine: "Engine", used: Uses, time: int | None = None) -> tuple[int, int]:
    """How often it has been done today and this week, or on the day and in the week of a time."""
    _, last, that_day, that_week = used
    clock, rules = engine.clock, engine.rules
    now = clock.now if time is None else time
    then, today = (last - clock.day_start) // DAY, (now - clock.day_start) // DAY
    if then == today:
        return that_day, that_week
    week, first = rules.week
    first -= engine.first_weekday()
    return 0, that_week * ((then - first) // week == (today - first) // week)
