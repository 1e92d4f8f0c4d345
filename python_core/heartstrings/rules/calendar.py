"""The shape of a year, and days as people write them."""

import datetime
import re

from heartstrings.errors import shown, unknown
from heartstrings.rules.documents import Document, list_at, table_at

DAYS_PER_WEEK, DAYS_PER_YEAR = 7, 365

_THURSDAY = 3  # As 1 January 1970 was.
_DAY_OF_SEASON = re.compile(r"(.+?)\s*(\d{1,6})")


_TIME = re.compile(r"(\d{1,2})(?:[:.](\d\d))?\s*(?:([ap])\.?m\.?)?", re.IGNORECASE)
HOUR = 60
DAY = 24 * HOUR
USUAL_START = 8 * HOUR


def minute_of_day(written: object) -> int:
    """The minutes after midnight that "18:30" or "6:30 pm" means. Else ValueError."""
    if isinstance(written, datetime.time):  # As TOML reads 18:30:00 with no quotes.
        raise ValueError(f'needs a time in quotes: "{written:%H:%M}".')
    parts = _TIME.fullmatch(written.strip()[:20]) if isinstance(written, str) else None
    if parts and (parts[2] or parts[3]):
        hour, minute = int(parts[1]), int(parts[2] or 0)
        if parts[3]:
            hour = hour % 12 + 12 * (parts[3] in "pP") if 1 <= hour <= 12 else 25
        if minute < HOUR and hour * HOUR + minute <= DAY:
            return hour * HOUR + minute
    raise ValueError(f'needs a time from "0:00" to "24:00", such as "18:30"; not {shown(written)}.')


def clock_face(time: int) -> str:
    """Such as "18:30"."""
    return f"{time % DAY // HOUR}:{time % HOUR:02}"


class Year:
    """Seasons and weekdays, read from rules that may still hold mistakes.

    Attributes:
        days: The length of the year, and `week` that of the week.
        seasons: The days of the year that each season has.
        weekdays: The names of the first days of the week.
        day_start: The minute after midnight at which the date turns.
        start: The time at which a game begins, which is on day 0.
    """

    def __init__(self, document: Document) -> None:
        calendar, settings = table_at(document, "calendar"), table_at(document, "settings")
        lengths = {id: n for id, n in table_at(calendar, "seasons").items() if _length(n)}
        names = [id for id in list_at(calendar, "weekdays") if isinstance(id, str)]
        total = sum(lengths.values())
        self.days = _length(settings.get("days_per_year")) or total or DAYS_PER_YEAR
        self.week = _length(settings.get("days_per_week")) or len(names) or DAYS_PER_WEEK
        self.weekdays = names[: self.week]
        self.day_start = _time(settings.get("day_starts_at"), 0)
        self.start = self.in_day(_time(settings.get("start_time"), USUAL_START))
        self.seasons: dict[str, range] = {}
        passed = 0
        for id, length in lengths.items():
            start, passed = passed, passed + length
            self.seasons[id] = range(start * self.days // total, passed * self.days // total)

    def in_day(self, minute: int) -> int:
        """A time of day as minutes that rise through the day, so that 1:00 can come after 23:00."""
        return minute if minute >= self.day_start else minute + DAY

    def season_on(self, day: int) -> tuple[str, int]:
        """A day's season, or "", and its number from 1 in that season or else in the year."""
        day %= self.days
        for id, days in self.seasons.items():
            if day in days:
                return id, day - days.start + 1
        return "", day + 1

    def weekday_on(self, day: int) -> str:
        """The name of a day of the week, or "" if it has none."""
        day %= self.week
        return self.weekdays[day] if day < len(self.weekdays) else ""

    def real_weekday(self, days_since_1970: int) -> int:
        """A real date's place in a week of seven days, which starts on Monday unless it names one.

        A week of another length has no real days, and gives 0.
        """
        if self.week != DAYS_PER_WEEK:
            return 0
        mondays = (at for at, id in enumerate(self.weekdays) if id.lower() in ("monday", "mon"))
        return (days_since_1970 + _THURSDAY + next(mondays, 0)) % self.week

    def day_of_year(self, written: object) -> int:
        """The day, from 0, that a number or text such as "spring 12" means. Else ValueError."""
        if type(written) is int:
            if not 0 <= written < self.days:
                raise ValueError(f"days of the year run from 0 to {self.days - 1}.")
            return written
        if not self.seasons:
            raise ValueError(
                f"needs a whole number, as [calendar] has no seasons; not {shown(written)}."
            )
        parts = (
            _DAY_OF_SEASON.fullmatch(written.strip()[:300]) if isinstance(written, str) else None
        )
        if not parts or str(written).strip().isdigit():
            example = f'"{next(iter(self.seasons))} 1"'
            raise ValueError(f"needs a day such as {example}, or a number; not {shown(written)}.")
        season = _find("season", parts[1], list(self.seasons))
        days, day = self.seasons[season], int(parts[2])
        if not 1 <= day <= len(days):
            raise ValueError(f"the days of {season} run from 1 to {len(days)}.")
        return days[day - 1]

    def day_of_week(self, written: object) -> int:
        """The day, from 0, that a number or a weekday's name means. Else ValueError."""
        if isinstance(written, str):
            return self.weekdays.index(_find("weekday", written, self.weekdays))
        if type(written) is not int or not 0 <= written < self.week:
            raise ValueError(f"weekdays run from 0 to {self.week - 1}.")
        return written


def _find(kind: str, written: str, ids: list[str]) -> str:
    for id in ids:
        if id.casefold() == written.casefold():
            return id
    raise ValueError(unknown(kind, written, ids))


def _time(written: object, default: int) -> int:
    try:
        return minute_of_day(written) % DAY
    except ValueError:
        return default


def _length(value: object) -> int:
    return value if type(value) is int and value > 0 else 0
