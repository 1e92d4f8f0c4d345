"""Characters arrive, move, change sides and leave."""

from collections.abc import Iterator
from contextlib import contextmanager

from heartstrings.relationships.character import Character
from heartstrings.relationships.events import CharacterAdded, CharacterMoved, CharacterRemoved
from heartstrings.relationships.ledger import fold
from heartstrings.relationships.records import drop
from heartstrings.relationships.standing import changed, records_of
from heartstrings.town.bonds import bonds_of, end
from heartstrings.town.residents import Place, Resident, count_down, remove_from
from heartstrings.town.town import Town

MAX_CHARACTERS = 1_000_000


def add_character(town: Town, character: Character) -> Resident:
    """Brings someone whose id is free into the world."""
    graph = town.graph
    serial = town.everyone[-1].serial + 1 if town.everyone else 0
    resident = Resident(character, serial, len(town.kinds))
    graph.characters[character.id] = character
    town.residents[character.id] = resident
    town.everyone.append(resident)
    if character.player:
        graph.players.append(character)
    _settle(town, resident)
    if character.player or CharacterAdded.type in graph.subscribed:
        graph.events.append(CharacterAdded(character.id))
    return resident


def move(town: Town, resident: Resident, location: str) -> None:
    """Puts someone in a location, or with "" in none."""
    graph, character = town.graph, resident.character
    town.trips.pop(resident.id, None)
    old = character.location
    if location == old:
        return
    took_part = resident.place is not None
    _leave(town, resident)
    character.location = location
    _enter(town, resident)
    if not took_part:
        _give_hope(town, resident)
    if character.player or CharacterMoved.type in graph.subscribed:
        graph.events.append(CharacterMoved(character.id, old, location))
    changed(graph, "place", character)


@contextmanager
def changing(town: Town, resident: Resident) -> Iterator[Character]:
    """Keeps the town's indexes right while a faction, a home or `simulated` is changed."""
    _unsettle(town, resident)
    yield resident.character
    _settle(town, resident)


def remove_character(town: Town, resident: Resident) -> None:
    """Takes someone out of the world, with all that refers to them."""
    graph, character, id = town.graph, resident.character, resident.id
    for pair in records_of(character):
        drop(graph, pair)
    for source, kind, target in bonds_of(town, resident):
        end(town, source, kind, target, "gone")
    _unsettle(town, resident)
    remove_from(town.everyone, resident)
    del town.residents[id], graph.characters[id]
    if character.player:
        graph.players.remove(character)
    _erase_mentions(town, id)
    graph.emit(CharacterRemoved(id), character.player)


def _erase_mentions(town: Town, id: str) -> None:
    for pair in town.graph.records():
        for cause in [cause for cause in pair.ledger if id in cause[3:]]:
            fold(pair, cause)
    town.trips.pop(id, None)
    town.news.forget(id)
    town.rumours = {key: each for key, each in town.rumours.items() if id not in key[1][3:]}
    for rumour in town.rumours.values():
        rumour.story.knowers.discard(id)
        rumour.tellers = [teller for teller in rumour.tellers if teller != id]
    for bonds in town.dormant_bonds.values():
        bonds[:] = [bond for bond in bonds if id not in bond[:2]]
    for cooldowns in town.dormant_cooldowns.values():
        cooldowns.pop(id, None)


def _settle(town: Town, resident: Resident) -> None:
    if home := resident.character.home:
        town.homes[home] += 1
    _enter(town, resident)
    _give_hope(town, resident)


def _unsettle(town: Town, resident: Resident) -> None:
    count_down(town.homes, resident.character.home)
    _leave(town, resident)


def _enter(town: Town, resident: Resident) -> None:
    if location := resident.character.location:
        if location not in town.places:
            town.places[location] = Place()
        town.places[location].enter(resident)


def _leave(town: Town, resident: Resident) -> None:
    if location := resident.character.location:
        place = town.places[location]
        place.leave(resident)
        if not place.present:
            del town.places[location]


def _give_hope(town: Town, resident: Resident) -> None:
    for hopeful in town.hopeful.values():
        hopeful.add(resident)
