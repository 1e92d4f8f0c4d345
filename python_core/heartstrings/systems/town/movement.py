"""Characters who have no schedule take trips."""

from typing import NamedTuple

from heartstrings.engine.draws import each_with_chance
from heartstrings.engine.engine import Engine
from heartstrings.engine.population import move, public_places
from heartstrings.engine.system import ResultsOnly
from heartstrings.engine.time import every_new_day
from heartstrings.model.character import Character
from heartstrings.model.fields import Tally
from heartstrings.model.tables import StateTable
from heartstrings.systems.town.walks import WALKS, WalkSystem, reach_stop


class Trip(NamedTuple):
    """Someone is away from home until a day."""

    who: Character
    ends: Tally


TRIPS = StateTable(
    "trips", Trip, key=("who",), on_death="drop", on_forget="keep", on_succeed="drop"
)


def send(engine: Engine, character: Character, location: str) -> None:
    """Moves someone, who then stays there rather than coming home from a trip or walking on."""
    trips, walks = engine.rows(TRIPS), engine.rows(WALKS)
    trips.drop(trips.get(character))
    walk = walks.get(character)
    walks.drop(walk)
    move(engine, character, location)
    if walk:  # The game's body must learn that the walk is off, even in the same location.
        reach_stop(engine, character, "", "")


class TripSystem(ResultsOnly):
    """Sends characters with no schedule somewhere else for a few days."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._trips = self.open(TRIPS)
        every_new_day(engine, self._wander)

    def _wander(self) -> None:
        """Those whose trip is over go home, and a few others set off."""
        engine, rules = self.engine, self.engine.rules.tables
        today, draw = engine.clock.day, engine.town_random.random
        for who, _ in self._trips.where(lambda trip: trip.ends <= today):
            self._set_off(who, who.home if who.place and who.home else who.location)
        leaving = each_with_chance(engine.everyone, rules.town.move_chance, draw)
        locations = public_places(engine) if leaving else []
        for character in leaving if len(locations) > 1 else ():
            if character.place and character.home and character.schedule not in rules.schedules:
                there = locations[int(draw() * (len(locations) - 1))]
                self._set_off(character, locations[-1] if there == character.location else there)
                if rules.town.trip_days:
                    self._trips.put(Trip(character, today + rules.town.trip_days))

    def _set_off(self, who: Character, location: str) -> None:
        self._trips.drop(self._trips.get(who))
        if not self.engine.system(WalkSystem).set_off(who, location):
            send(self.engine, who, location)
