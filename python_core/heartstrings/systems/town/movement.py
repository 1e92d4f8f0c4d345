"""Characters move by a schedule, or by chance."""

from heartstrings.engine.draws import each_with_chance
from heartstrings.engine.engine import Engine
from heartstrings.engine.population import move, public_places
from heartstrings.engine.records import pair_of
from heartstrings.engine.system import ResultsOnly
from heartstrings.engine.time import every_day_at
from heartstrings.model.character import Character
from heartstrings.model.clock import Phase
from heartstrings.model.fields import Tally
from heartstrings.rules.names import PLAYER
from heartstrings.rules.tables.cast import Stop
from heartstrings.saves.tables import SaveReader, SaveWriter, Table

TRIPS = Table("trips", who=Character, ends=Tally)


class MovementSystem(ResultsOnly):
    """Schedules and trips."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._trip_ends: dict[Character, int] = {}
        schedules = engine.rules.tables.schedules.values()
        hours = sorted({stop.hour for schedule in schedules for stop in schedule.stops})
        every_day_at(engine, [0], Phase.TRIPS, self._wander)
        every_day_at(engine, hours, Phase.SCHEDULES, self._follow_schedules)
        engine.hooks.on_removal.append(self._cancel_trip)

    def send(self, character: Character, location: str) -> None:
        """Moves someone, who then stays there rather than coming home from a trip."""
        self._cancel_trip(character)
        move(self.engine, character, location)

    def save(self, writer: SaveWriter) -> None:
        writer.rows(TRIPS, list(self._trip_ends.items()))

    def load(self, reader: SaveReader) -> None:
        self._trip_ends = dict(reader.rows(TRIPS))

    def _cancel_trip(self, character: Character) -> None:
        self._trip_ends.pop(character, None)

    def _wander(self) -> None:
        """Those whose trip is over go home, and a few others set off."""
        engine, rules = self.engine, self.engine.rules.tables
        today, draw = engine.clock.day, engine.town_random.random
        for character in [each for each, day in self._trip_ends.items() if day <= today]:
            del self._trip_ends[character]
            if character.place and character.home:
                move(engine, character, character.home)
        leaving = each_with_chance(engine.everyone, rules.town.move_chance, draw)
        locations = public_places(engine) if leaving else []
        for character in leaving if len(locations) > 1 else ():
            if character.place and character.home and character.schedule not in rules.schedules:
                there = locations[int(draw() * (len(locations) - 1))]
                self.send(character, locations[-1] if there == character.location else there)
                if rules.town.trip_days:
                    self._trip_ends[character] = today + rules.town.trip_days

    def _follow_schedules(self) -> None:
        """Moves those who have a stop at this hour. An heir's schedule waits while they play."""
        everyone = self.engine.everyone
        for character in [c for c in everyone if c.schedule and c.simulated and not c.own_id]:
            stop = latest_stop(self.engine, character)
            if stop and stop.hour == self.engine.clock.hour and (stop.location or character.home):
                self.send(character, stop.location or character.home)


def latest_stop(engine: Engine, character: Character) -> Stop | None:
    """The last of someone's stops today whose hour has come, and whose condition holds."""
    schedule = engine.rules.tables.schedules.get(character.schedule)
    hour, weekday = engine.clock.hour, engine.weekday()
    stops = [
        stop
        for stop in (schedule.stops if schedule else ())
        if stop.hour <= hour and (not stop.weekdays or weekday in stop.weekdays)
    ]
    stops.sort(key=lambda stop: stop.hour)
    return next((stop for stop in reversed(stops) if _applies(engine, character, stop)), None)


def _applies(engine: Engine, character: Character, stop: Stop) -> bool:
    if not (holds := engine.rules.condition(stop.when)):
        return True
    pair = pair_of(engine, character, engine.find(PLAYER) or character)
    return holds(pair.values, pair, engine)
