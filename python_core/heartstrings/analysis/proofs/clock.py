"""The words for the date and the time, as terms of a few variables, so that they agree."""

from collections.abc import Callable

from heartstrings.analysis.proofs.formulas import (
    Box,
    Formula,
    Range,
    Term,
    Variable,
    joined,
    term_of,
    within,
)
from heartstrings.rules import Rules
from heartstrings.rules.calendar import DAY, HOUR

_YEARS = 2**32


class ClockTerms:
    """The terms for the date and time words under one calendar.

    Attributes:
        time: The variable for the time of day.
        of_the_day: The variables that say which day it is; `variables` adds the time.
        terms: By word.
    """

    def __init__(self, rules: Rules) -> None:
        self._year = year = rules.names.year
        self.time = time = Variable("time", "number", (year.day_start, year.day_start + DAY - 1))
        date = Variable("date", "number", (0, year.days - 1))
        years = Variable("year", "number", (0, _YEARS))
        weekday = Variable("weekday", "number", (0, year.week - 1))
        self.of_the_day = date, years, weekday
        self.variables = time, *self.of_the_day
        longest = max(map(len, year.seasons.values()), default=year.days)
        first = rules.calendar.first_year

        def day(box: Box) -> Range:
            (first_year, last_year), (first_date, last_date) = box[years], box[date]
            return first_year * year.days + first_date, last_year * year.days + last_date

        self.terms = {
            "time": term_of(time),
            "hour": _cycle(time, lambda n: (n // DAY, n % DAY // HOUR), (0, 23)),
            "minute": _cycle(time, lambda n: divmod(n, HOUR), (0, HOUR - 1)),
            "date": term_of(date),
            "day_of_year": term_of(date),
            "day_of_season": _cycle(date, year.season_on, (1, longest)),
            "day": Term(day, (years, date)),
            "year": Term(lambda box: (box[years][0] + first, box[years][1] + first), (years,)),
            # In a year of whole weeks, a date has the same weekday every year.
            "weekday": term_of(weekday)
            if year.days % year.week
            else _cycle(date, lambda n: divmod(n, year.week), weekday.bounds),
        }

    def named(self, word: str, name: object) -> Formula | None:
        """That it is this season or weekday; None for any other word or name."""
        if word == "season" and name in self._year.seasons:
            days = self._year.seasons[str(name)]
            return within(self.terms["date"], days.start, days.stop - 1)
        if word == "weekday_name" and name in self._year.weekdays:
            places = (at for at, each in enumerate(self._year.weekdays) if each == name)
            return joined(False, (within(self.terms["weekday"], at, at) for at in places))
        return None


def _cycle(variable: Variable, place: Callable[[int], tuple[object, int]], whole: Range) -> Term:
    """A cyclic term, such as the hour. `place` gives a value's cycle and its position in it."""

    def span(box: Box) -> Range:
        (first, low), (last, high) = (place(int(end)) for end in box[variable])
        return (low, high) if first == last else whole

    return Term(span, (variable,))
