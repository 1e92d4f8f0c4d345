"""Calls for the clock."""

from heartstrings.engine.outcome import Outcome
from heartstrings.engine.time import advance
from heartstrings.errors import HeartstringsError
from heartstrings.model.clock import DAY, HOUR, MAX_ADVANCE_DAYS, MAX_TIME
from heartstrings.rules.calendar import minute_of_day
from heartstrings.systems.town import WalkSystem
from heartstrings.world import arguments as check
from heartstrings.world.calls import Calls
from heartstrings.world.declarations import CLOCK, reads, town_acts


class TimeCalls(Calls):
    """The clock, which starts at `settings.start_time` on day 0 and moves only when told."""

    @town_acts
    def advance_minutes(self, n: int) -> Outcome:
        """Lets a whole number of minutes pass."""
        return self._advance("minutes", n, 1)

    @town_acts
    def advance_hours(self, n: int) -> Outcome:
        """Lets hours pass."""
        return self._advance("hours", n, HOUR)

    @town_acts
    def advance_days(self, n: int) -> Outcome:
        """Lets days pass. For many days in a large town, GDScript has `advance_over_frames`."""
        return self._advance("days", n, DAY)

    @town_acts
    def advance_to(self, time: str) -> Outcome:
        """Lets time pass until the clock next shows a time, such as "6:00": at most a whole day."""
        try:
            minute = minute_of_day(time) % DAY
        except ValueError as error:
            raise HeartstringsError(f"advance_to {error}") from None
        return self._advance("minutes", self._engine.clock.next_at([minute]) - self.time(), 1)

    @reads(CLOCK)
    def time(self) -> int:
        """Minutes since the midnight before day 0. By default, the clock starts at 08:00."""
        return self._engine.clock.now

    @reads(CLOCK)
    def day(self) -> int:
        """The day, from 0."""
        return self._engine.clock.day

    @reads(CLOCK)
    def hour(self) -> int:
        """The hour, from 0 to 23."""
        return self._engine.clock.hour

    @reads(CLOCK)
    def minute(self) -> int:
        """The minute of the hour."""
        return self._engine.clock.now % HOUR

    def _advance(self, unit: str, n: int, length: int) -> Outcome:
        minutes = (
            check.number(f"{unit} to advance", n, 0, MAX_ADVANCE_DAYS * DAY // length) * length
        )
        if abs(minutes - round(minutes)) > 1e-6:
            raise HeartstringsError(f"time moves in whole minutes, and {n} {unit} is none.")
        if self.time() + minutes > MAX_TIME:
            raise HeartstringsError(f"the clock cannot pass minute {MAX_TIME:,}.")
        with self._town_at_work(), self._engine.system(WalkSystem).passing(round(minutes)):
            advance(self._engine, round(minutes))
        return self._done()
