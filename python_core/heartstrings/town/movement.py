"""Characters move by a schedule, or by chance."""

from heartstrings.rules.tables.cast import Stop
from heartstrings.town.census import move
from heartstrings.town.draws import each_with_chance
from heartstrings.town.town import Town


def wander(town: Town) -> None:
    """Those whose trip is over go home, and a few others set off."""
    today, draw, cast = town.graph.clock.day, town.random.random, town.graph.book.rules.characters
    for id in [id for id, day in town.trips.items() if day <= today]:
        resident = town.residents[id]
        del town.trips[id]
        if resident.place and resident.character.home:
            move(town, resident, resident.character.home)
    restless = each_with_chance(town.everyone, town.rules.move_chance, draw)
    locations = town.public_places() if restless else []
    for resident in restless:
        character = resident.character
        scheduled = character.named and character.id in cast and cast[character.id].schedule
        if resident.place and character.home and not scheduled and len(locations) > 1:
            there = locations[int(draw() * (len(locations) - 1))]
            move(town, resident, locations[-1] if there == character.location else there)
            if town.rules.trip_days:
                town.trips[resident.id] = today + town.rules.trip_days


def follow_schedules(town: Town) -> None:
    """Moves those who have a stop at this hour."""
    hour, rules = town.graph.clock.hour, town.graph.book.rules
    for id, character in rules.characters.items():
        resident = town.residents.get(id)
        if character.schedule and resident and resident.character.simulated:
            stop = latest_stop(town, character.schedule)
            if stop and stop.hour == hour and (there := stop.location or resident.character.home):
                move(town, resident, there)


def latest_stop(town: Town, schedule: str) -> Stop | None:
    """The last of today's stops whose hour has come."""
    graph = town.graph
    hour, weekday = graph.clock.hour, graph.weekday()
    stops = [
        stop
        for stop in graph.book.rules.schedules[schedule].stops
        if stop.hour <= hour and (not stop.weekdays or weekday in stop.weekdays)
    ]
    return max(reversed(stops), key=lambda stop: stop.hour, default=None)
