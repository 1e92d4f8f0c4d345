"""Dates."""

from dataclasses import dataclass

from heartstrings.engine.engine import Engine
from heartstrings.rules.phrases import Template

IN_SEASON = Template("{season} {day}, year {year}")
IN_YEAR = Template("Day {day}, year {year}")


@dataclass(slots=True)
class Date:
    """A day of the calendar.

    Attributes:
        year: From `calendar.first_year`.
        season: Its id, or "" if the calendar has no seasons.
        day: The day of the season from 1, or with no seasons that of the year.
        weekday: The day of the week, from 0.
        weekday_name: Its id in `calendar.weekdays`, or "".
        text: Such as "Spring 12, year 3".
    """

    year: int
    season: str
    day: int
    weekday: int
    weekday_name: str
    text: str


def year_on(engine: Engine, day: int) -> int:
    """The number of a day's year."""
    return engine.rules.tables.calendar.first_year + day // engine.rules.names.year.days


def date_at(engine: Engine, time: int) -> Date:
    """The date of a time."""
    shape, today = engine.rules.names.year, engine.clock.day_of(time)
    year, (season, day) = year_on(engine, today), shape.season_on(today)
    if season:
        text = IN_SEASON(season=engine.rules.label("season", season), day=day, year=year)
    else:
        text = IN_YEAR(day=day, year=year)
    weekday = engine.weekday(today)
    return Date(year, season, day, weekday, shape.weekday_on(weekday), text)
