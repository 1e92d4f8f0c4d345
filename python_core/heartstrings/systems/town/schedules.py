"""Daily schedules: each character follows one plan a day."""

from typing import Annotated, NamedTuple

from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.records import pair_of
from heartstrings.engine.system import Patch, ResultsOnly
from heartstrings.engine.time import every_day_at
from heartstrings.model.character import Character
from heartstrings.model.clock import DAY
from heartstrings.model.fields import IdOf, Tally
from heartstrings.model.tables import StateTable
from heartstrings.rules.names import PLAYER
from heartstrings.rules.tables.cast import Schedule, Stop
from heartstrings.rules.topics import AWAY
from heartstrings.systems.town.movement import send
from heartstrings.systems.town.walks import WalkSystem, reach_stop


class Plan(NamedTuple):
    """Which of their schedule's `plans` someone has begun to follow on a day."""

    who: Character
    schedule: Annotated[str, IdOf("schedule")]
    day: Tally
    plan: Tally


PLANS = StateTable(
    "plans", Plan, key=("who",), on_death="drop", on_forget="keep", on_succeed="drop"
)


class ScheduleSystem(ResultsOnly):
    """Moves characters along their schedules, even those who are not `simulated`.

    A day's plan is settled at its first stop, so that the game can set the weather as a day starts.
    """

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._plans, self._schedules = self.open(PLANS), engine.rules.tables.schedules
        # By minute and schedule, the plans that have a stop then.
        self._moving_at: dict[int, dict[str, set[int]]] = {}
        for id, schedule in self._schedules.items():
            for place, plan in enumerate(schedule.plans):
                for stop in plan:
                    self._moving_at.setdefault(stop.minute, {}).setdefault(id, set()).add(place)
        every_day_at(engine, self._moving_at, self._follow_schedules)
        if self._schedules:
            engine.watch([AWAY], self._rejoin)

    def patch(self, patch: Patch) -> None:
        old, new = patch.saved_rules.document, self.engine.rules.tables.document
        if old.get("schedules") != new.get("schedules"):
            for row in self._plans:
                self._plans.drop(row)

    def latest_stop(self, who: Character) -> Stop | None:
        """The last of someone's stops today whose time has come, and whose condition holds."""
        schedule = self._schedules.get(who.schedule)
        return (
            self._stop_in(who, schedule.plans[self._plan_of(who, schedule)]) if schedule else None
        )

    def _follow_schedules(self) -> None:
        """Moves those who have a stop now. An heir's schedule waits while they play."""
        engine, clock = self.engine, self.engine.clock
        minute = clock.now % DAY
        moving, moves = self._moving_at[minute], []
        with engine.counting_once():
            for who in engine.everyone:
                if who.schedule in moving and not (who.own_id or who.away):
                    schedule, row = self._schedules[who.schedule], self._settled(who)
                    if row and row.plan not in moving[who.schedule]:
                        continue
                    plan, is_new = self._plan_of(who, schedule), not row
                    if stop := self._stop_in(who, schedule.plans[plan]):
                        is_new &= bool(schedule.days) and minute != clock.day_start
                        if is_new:
                            self._plans.put(Plan(who, who.schedule, clock.day, plan))
                        moves += [(who, stop)] * (is_new or stop.minute == minute)
        walks = engine.system(WalkSystem)
        for who, stop in moves:
            location = stop.location or who.home or who.location
            if not walks.set_off(who, location, stop.spot, stop.doing):
                self._go(who, stop)

    def _rejoin(self, who: Character | None) -> None:
        if who and not (who.away or who.own_id) and (stop := self.latest_stop(who)):
            self._go(who, stop)

    def _go(self, who: Character, stop: Stop) -> None:
        engine, before = self.engine, (who.location, who.spot, who.doing)
        if location := stop.location or who.home:
            send(engine, who, location)
        if before[1:] != (stop.spot, stop.doing) or (before[0] != who.location and any(before[1:])):
            reach_stop(engine, who, stop.spot, stop.doing)

    def _settled(self, who: Character) -> Plan | None:
        row = self._plans.get(who)
        is_current = row and (row.schedule, row.day) == (who.schedule, self.engine.clock.day)
        return row if is_current else None

    def _plan_of(self, who: Character, schedule: Schedule) -> int:
        if not schedule.days:
            return 0
        if row := self._settled(who):
            return min(row.plan, len(schedule.days))
        fitting = (at for at, day in enumerate(schedule.days) if self._holds(who, day.when))
        return next(fitting, len(schedule.days))

    def _stop_in(self, who: Character, stops: list[Stop]) -> Stop | None:
        engine, in_day = self.engine, self.engine.rules.names.year.in_day
        now, weekday = in_day(engine.clock.now % DAY), engine.weekday()
        due = [
            (at, place)
            for place, stop in enumerate(stops)
            if (at := in_day(stop.minute)) <= now
            and (not stop.weekdays or weekday in stop.weekdays)
        ]
        latest_first = (stops[place] for _, place in sorted(due, reverse=True))
        return next((stop for stop in latest_first if self._holds(who, stop.when)), None)

    def _holds(self, who: Character, condition: str) -> bool:
        """Whether a condition holds between the character and any player."""
        if not condition or not (test := self.engine.rules.condition(condition)):
            return True
        engine = self.engine
        for other in engine.players or [engine.find(PLAYER) or who]:
            pair = pair_of(engine, who, other)
            if test(pair.values, pair, engine):
                return True
        return False
