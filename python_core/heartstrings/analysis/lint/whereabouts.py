"""Where a schedule has someone, and when."""

from collections.abc import Iterator
from typing import NamedTuple

from heartstrings.analysis.proofs.formulas import Formula, Range, joined, negated
from heartstrings.analysis.proofs.logic import Logic
from heartstrings.analysis.proofs.regions import variables_of
from heartstrings.rules.conditions.parser import clauses
from heartstrings.rules.tables.cast import Schedule, Stop

PLACE_WORDS = ("location", "spot", "doing")


class Stay(NamedTuple):
    """A stop, with the days and the times at which someone may be there."""

    stop: Stop
    days: Formula
    times: Range


def stays_of(logic: Logic, schedule: Schedule, first: Stop) -> Iterator[Stay]:
    """Every stay that a schedule allows. Before a day's first stop, last night's one holds."""
    opens, closes = logic.clock.time.bounds
    in_day = logic.rules.names.year.in_day

    def end(stops: list[Stop], after: float) -> float:
        sure = (in_day(each.minute) for each in stops if not (each.when or each.weekdays))
        return min((at - 1 for at in sure if at > after), default=closes)

    last = [s for plan in schedule.plans for s in plan if end(plan, in_day(s.minute)) == closes]
    for stops, days in zip(schedule.plans, _days_of_plans(logic, schedule), strict=True):
        for stop in stops:
            start = in_day(stop.minute)
            yield Stay(stop, days, (start, end(stops, start)))
        for stop in first, *last:
            yield Stay(stop, days, (opens, max(opens, end(stops, opens - 1))))
    # A game may begin after the day's first stops.
    begins = logic.rules.names.year.start
    latest = max(end(plan, begins) for plan in schedule.plans)
    yield Stay(first, logic.condition("day == 0"), (begins, latest))


def _days_of_plans(logic: Logic, schedule: Schedule) -> Iterator[Formula]:
    """Each plan's calendar conditions. Others may have changed since the plan was chosen."""
    misses: list[Formula] = []
    for when in (*(day.when for day in schedule.days), ""):
        parts = [logic.all_of([each]) for each in clauses(when)]
        dated = [p for p in parts if set(variables_of(p)) <= set(logic.clock.of_the_day)]
        yield joined(True, [*dated, *misses])
        if len(dated) == len(parts):
            misses.append(negated(joined(True, dated)))
