"""Characters arrive, move, change and leave."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from heartstrings.engine.attributes import undrawn
from heartstrings.engine.engine import Engine
from heartstrings.engine.events import AwayChanged, CharacterAdded, CharacterMoved, CharacterRemoved
from heartstrings.engine.family.kinship import MAX_DEGREE, descendants
from heartstrings.engine.pairs.records import drop, edit_all
from heartstrings.errors import HeartstringsError
from heartstrings.model.character import Character, Presence, by_serial
from heartstrings.model.places import Place, count_down, remove_from
from heartstrings.rules.texts import NAME_KEYS
from heartstrings.rules.topics import (
    AGE,
    AWAY,
    DETAILS,
    FACTION,
    FOR_BONDED,
    LOCATION,
    PRESENCE,
    Topic,
)

MAX_CHARACTERS = 1_000_000
# Changing these fields moves no value, except through a trait's `feels`. Conditions that read
# them watch `DETAILS`.
_READ_ONLY_BY_WORDS = {
    "typed_names",
    *NAME_KEYS,
    "pronouns",
    "look",
    "traits",
    "tags",
    "tastes",
    "home",
    "schedule",
}
_REMEMBERED = (
    "id",
    *NAME_KEYS,
    "typed_names",
    "gender",
    "pronouns",
    "player",
    "serial",
    "presence",
    "entry",
)


def check_room(engine: Engine, more: int) -> None:
    """Raises if this many more characters would be past the limit."""
    if len(engine.characters) + more > MAX_CHARACTERS:
        raise HeartstringsError(f"a world may have {MAX_CHARACTERS:,} characters.")


def add_character(engine: Engine, character: Character) -> None:
    """Brings someone new, whose id is free, into the world."""
    character.serial = engine.serials
    engine.serials += 1
    engine.removed.pop(character.id, None)
    parents, character.parents = character.parents, ()
    character.set_parents(parents)
    if drawn := undrawn(engine, character):
        character.attributes = character.attributes | drawn
    admit(engine, character)
    _changed_for_parents(engine, character)
    engine.emit(CharacterAdded(character.id), character.player)
    presence_changed(engine, *character.ids)


def admit(engine: Engine, character: Character) -> None:
    """Enters someone in every index. They must have the highest serial so far."""
    kinds = len(engine.bonds.totals)
    character.bond_counts, character.bond_ready = [0] * kinds, [0] * kinds
    engine.characters[character.id] = character
    engine.everyone.append(character)
    if character.own_id:
        engine.other_ids[character.own_id] = character
    if not character.crowd:
        engine.main_cast.append(character)
    if character.player:
        engine.players.append(character)
    _add_to_places(engine, character)


def move(engine: Engine, character: Character, location: str) -> None:
    """Puts someone in a location, or with "" in none."""
    old = character.location
    if location == old:
        return
    took_part = character.place is not None
    _leave(engine, character)
    character.location, character.spot, character.doing = location, "", ""
    _enter(engine, character)
    if not took_part:
        engine.bonds.reconsider(character)
    if character.player or CharacterMoved.type in engine.subscribed:
        engine.events.append(CharacterMoved(character.id, old, location))
    engine.changed(LOCATION, character)


def change_details(engine: Engine, character: Character, details: Mapping[str, Any]) -> None:
    """Sets any of someone's fields but their location, and recomputes what depends on them."""
    changed = {name: value for name, value in details.items() if getattr(character, name) != value}
    if not changed:
        return
    _remove_from_places(engine, character)
    if "parents" in changed:
        _changed_for_parents(engine, character)
        character.set_parents(changed["parents"])
        engine.ancestries.clear()
    for name, value in changed.items():
        setattr(character, name, value)
    if "parents" in changed:
        _changed_for_parents(engine, character)
        for each in descendants(character, MAX_DEGREE):
            edit_all(engine, each.records())
    _add_to_places(engine, character)
    if "player" in changed:
        character.crowd = False
        engine.cast_changed()
        engine.players = [each for each in engine.everyone if each.player]
        engine.changed(PRESENCE)
        for pair in character.records():
            pair.with_player = pair.who.player or pair.toward.player
            pair.crowd, pair.offers = False, ()
    if "away" in changed:
        _away_changed(engine, character)
    is_viewed = engine.rules.bonds.has_views and changed.keys() & {"traits", "tags"}
    if is_viewed or not changed.keys() <= _READ_ONLY_BY_WORDS:
        edit_all(engine, character.records())
        if FOR_BONDED in engine.watchers:  # What a bond gives can change with no record to edit.
            for each in sorted({character, *character.ties}, key=by_serial):
                engine.changed(FOR_BONDED, each)
    engine.changed(DETAILS, character)
    if changed.keys() & {"faction", "leads"}:
        engine.changed(FACTION, character)
    if "age" in changed:
        age_changed(engine, character)


def _away_changed(engine: Engine, character: Character) -> None:
    """The time away does not count toward decay."""
    for pair in () if character.away else character.records():
        if pair.idle_since is not None:
            pair.idle_since = engine.clock.now
    engine.emit(AwayChanged(character.id, character.away))
    engine.changed(LOCATION, character)
    engine.changed(AWAY, character)


def presence_changed(engine: Engine, *ids: str) -> None:
    """Recomputes what names these characters or counts the town, when they come or go."""
    for id in ids:
        engine.changed(PRESENCE.of(id))
    engine.changed(PRESENCE)


def age_changed(engine: Engine, character: Character) -> None:
    """Recomputes what reads someone's age, for their parents too."""
    engine.changed(AGE, character)
    _changed_for_parents(engine, character, AGE)


def _changed_for_parents(engine: Engine, child: Character, topic: Topic = DETAILS) -> None:
    """Marks the parents as changed, living or dead, as conditions can ask about their children."""
    for parent in child.parents:
        if parent.presence in ("present", "dead"):
            engine.changed(topic, parent)


def remove_character(engine: Engine, character: Character) -> None:
    """Takes someone out of the world. They still link relatives, and happenings name them."""
    for pair in character.records():
        drop(engine, pair)
    take_out(engine, character, "removed")
    engine.other_ids.pop(character.own_id, None)
    presence_changed(engine, *character.ids)
    character.story, character.attributes = (), {}
    engine.removed[character.id] = None
    engine.dormant_pairs = [p for p in engine.dormant_pairs if character not in (p.who, p.toward)]
    for field in fields(character):
        if field.init and field.name not in _REMEMBERED:
            setattr(character, field.name, field.default)
    engine.emit(CharacterRemoved(character.id), character.player)


def take_out(engine: Engine, character: Character, presence: Presence) -> None:
    """Takes someone out of every index but their family's, and has the systems let go of them."""
    character.presence = presence
    for hook in engine.hooks.on_removal:
        hook(character)
    let_go(engine, character)
    _remove_from_places(engine, character)
    remove_from(engine.everyone, character)
    del engine.characters[character.id]
    if not character.crowd:
        remove_from(engine.main_cast, character)
    if character.player:
        engine.players.remove(character)
    _changed_for_parents(engine, character)


def let_go(engine: Engine, character: Character) -> None:
    """Has every table follow a removal or a death."""
    for rows in engine.tables.values():
        rows.let_go(character)


def public_places(engine: Engine) -> list[str]:
    """Where townspeople may live and go: the rules' locations, or else where others are."""
    occupied = (name for name, place in engine.places.items() if place.members)
    return list(engine.rules.tables.locations) or sorted({*engine.homes, *occupied})


def locations(engine: Engine) -> list[str]:
    """Those that the rules describe, then any others that someone is in or lives in."""
    in_use = sorted(engine.places.keys() | engine.homes.keys())
    return list(dict.fromkeys([*engine.rules.tables.locations, *in_use]))


def factions(engine: Engine) -> list[str]:
    """Those that the rules describe, then any others that have a member."""
    in_use = sorted({character.faction for character in engine.everyone} - {""})
    return list(dict.fromkeys([*engine.rules.tables.factions, *in_use]))


def _add_to_places(engine: Engine, character: Character) -> None:
    if character.home:
        engine.homes[character.home] += 1
    _enter(engine, character)
    engine.bonds.reconsider(character)


def _remove_from_places(engine: Engine, character: Character) -> None:
    count_down(engine.homes, character.home)
    _leave(engine, character)


def _enter(engine: Engine, character: Character) -> None:
    if (location := character.location) and not character.away:
        if location not in engine.places:
            engine.places[location] = Place()
        engine.places[location].enter(character)


def _leave(engine: Engine, character: Character) -> None:
    if (location := character.location) and not character.away:
        place = engine.places[location]
        place.leave(character)
        if not place.present:
            del engine.places[location]
