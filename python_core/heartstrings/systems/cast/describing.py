"""Creates and updates characters from a `[characters]` table, of the rules or of a call."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import fields
from sys import intern
from typing import Any, cast

from heartstrings.engine import population
from heartstrings.engine.attributes import fitted_attributes, set_attribute
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.relatives import close_kin
from heartstrings.engine.pairs.bonds import bonds_of, terms_of
from heartstrings.engine.pairs.ledger import START, shift
from heartstrings.engine.pairs.records import edit, pair_of, trial
from heartstrings.model.character import Character
from heartstrings.model.names import GENDERS, Name, joined
from heartstrings.model.thousandths import thousandths
from heartstrings.rules.names import PLAYER
from heartstrings.rules.tables import cast as tables
from heartstrings.rules.texts import NAME_KEYS
from heartstrings.systems.bonds.affiliations import FIELDS, affiliations, announce_affiliations
from heartstrings.systems.bonds.changes import end
from heartstrings.systems.bonds.commands import ALREADY, add_bond, end_barred
from heartstrings.systems.cast.events import announce_stage
from heartstrings.systems.cast.parents import bind_family, check_family
from heartstrings.systems.town.movement import send
from heartstrings.systems.town.schedules import ScheduleSystem

ATTRIBUTES = "attributes"
Find = Callable[[str], Character | None]
"""Resolves an id in a table: `Engine.find` for a call, and `Engine.cast.get` for the rules."""
DETAILS = {
    field.name: field.type
    for field in fields(Character)
    if field.init and field.name in tables.Character.model_fields and field.name != "location"
}
"""The keys of the table that a character's constructor takes too, with those fields' types."""


def details_of(id: str, rule: tables.Character, find: Find) -> dict[str, Any]:
    """The `DETAILS` fields, the attributes and the parents that a table gives a character."""
    details = {name: _frozen(getattr(rule, name)) for name in DETAILS}
    name = rule.name or joined(rule.given_name, rule.family_name)
    has_pronouns = "pronouns" in rule.model_fields_set
    return details | {
        "name": name or ("Player" if id == PLAYER else id),
        "pronouns": rule.pronouns if has_pronouns else pronouns_for(rule.gender),
        "faction": intern(rule.faction or "".join(rule.leads[:1])),
        "home": intern(rule.home),
        "player": rule.player or id == PLAYER,
        "prominence": thousandths(rule.prominence),
        ATTRIBUTES: rule.attributes,
        "parents": tuple(dict.fromkeys(filter(None, map(find, rule.parents)))),
    }


def new_character(engine: Engine, id: str, details: dict[str, Any], location: str) -> Character:
    """The character with these details, not yet in the world."""
    character = Character(id, **{name: details[name] for name in DETAILS})
    character.parents, character.bond_counts = details["parents"], [0] * len(engine.bonds.totals)
    character.attributes = fitted_attributes(engine.rules.tables, details[ATTRIBUTES])
    stop = engine.system(ScheduleSystem).latest_stop(character) if character.schedule else None
    character.location = location or (stop and stop.location) or character.home
    if stop and not location:
        character.spot, character.doing = stop.spot, stop.doing
    return character


def add(engine: Engine, character: Character, rule: tables.Character) -> str:
    """Adds a character with a table's bonds and feelings, or returns why a bond is refused."""
    check_family(character, character.age, character.parents)
    if rule.bonds:
        character.serial = engine.serials
        if reason := _bond_refusal(engine, character, {}, rule):
            return reason
    population.add_character(engine, character)
    if character.parents:
        bind_family(engine, character)
    _relate(engine, character, rule)
    return ""


def update(
    engine: Engine, character: Character, rule: tables.Character, keys: Collection[str]
) -> str:
    """Applies these keys of a table, or returns why one of its bonds is refused."""
    described = details_of(character.id, rule, engine.find)
    details = {k: value for k, value in described.items() if k in keys and k != ATTRIBUTES}
    details |= _renaming(character.whole_name, details)
    is_by_gender = character.pronouns == pronouns_for(character.gender)
    if "gender" in details and "pronouns" not in details and is_by_gender:
        details["pronouns"] = described["pronouns"]
    if details.keys() & {"age", "parents"}:
        age, parents = details.get("age", character.age), details.get("parents", character.parents)
        check_family(character, age, parents)
    if rule.bonds and (reason := _bond_refusal(engine, character, details, rule)):
        return reason
    change_details(engine, character, details)
    if ATTRIBUTES in keys:
        for id, value in (rule.attributes or dict.fromkeys(engine.rules.tables.attributes)).items():
            set_attribute(engine, character, id, value)
    if "location" in keys:
        send(engine, character, rule.location)
    _relate(engine, character, rule)
    return ""


def typed_names(rule: tables.Character) -> tuple[str, ...]:
    """The names that a call's table spells out."""
    return tuple(key for key in NAME_KEYS if getattr(rule, key))


def _renaming(old: Name, details: Mapping[str, Any]) -> dict[str, Any]:
    """The name fields that a call changes. A new `name` clears the parts; a part rebuilds it."""
    new = {key: details[key] for key in NAME_KEYS if key in details}
    if not new:
        return {}
    if "name" in new:
        return {"given_name": "", "family_name": "", "typed_names": tuple(new)} | new
    parts = dict(zip(NAME_KEYS[1:], old.parts(), strict=True)) | new
    typed = tuple(key for key in parts if key in new or old.is_typed(key))
    return {"name": joined(**parts) or old.name, "typed_names": typed} | parts


def pronouns_for(gender: object) -> tables.Pronouns:
    """The default pronouns for a gender."""
    found = next((pronouns for pronouns, each in GENDERS.items() if each == gender), "they")
    return cast(tables.Pronouns, found)


def _bond_refusal(
    engine: Engine, character: Character, details: Mapping[str, Any], rule: tables.Character
) -> str:
    """Why a table's bonds would be refused once the character has `details`, or ""."""
    with trial(engine):
        for name, value in details.items():
            engine.assign(character, name, value)
        refusal = _relate(engine, character, rule)
    engine.ancestries.clear()
    return refusal


def _relate(engine: Engine, character: Character, rule: tables.Character) -> str:
    """Sets a table's bonds and starting feelings, and gives the first refusal.

    For each kind of bond that the table lists, it ends the set bonds that the table leaves out.
    """
    for bond in bonds_of(engine, character):
        source, kind, target = bond
        is_replaced = source is character and kind.id in rule.bonds
        is_unlisted = is_replaced and target not in map(engine.find, rule.bonds[kind.id])
        if is_unlisted and terms_of(engine, bond).origin == "set":
            end(engine, bond, "removed")
    refusals = [reason for _, _, reason in set_bonds(engine, character, rule.bonds, engine.find)]
    for id, values in rule.feels.items():
        set_starting_values(engine, character, engine.character(id), values)
    return refusals[0] if refusals else ""


def change_details(engine: Engine, character: Character, details: Mapping[str, Any]) -> None:
    """Sets someone's fields in play, and ends any romance that they can then no longer have."""
    before = {kind: affiliations(character, kind) for kind in FIELDS}
    age, family = character.age, close_kin(character) if "parents" in details else None
    population.change_details(engine, character, details)
    announce_affiliations(engine, character, before)
    if age != character.age:
        announce_stage(engine, character, age)
    if family is not None:
        bind_family(engine, character, family)
    end_barred(engine, character, "removed")


def set_bonds(
    engine: Engine, character: Character, bonds: Mapping[str, Collection[str]], find: Find
) -> Iterator[tuple[str, str, str]]:
    """Sets these bonds, by kind. Gives the kind, target and reason of each refusal."""
    for name, targets in bonds.items():
        for id in targets:
            if (target := find(id)) and target.present:
                bond = character, engine.rules.bonds.by_id[name], target
                if (reason := add_bond(engine, bond, "set")) and reason != ALREADY():
                    yield name, id, reason


def set_starting_values(
    engine: Engine, character: Character, toward: Character, values: Mapping[str, int]
) -> None:
    """Moves each value by as much as its starting value changes."""
    pair = edit(engine, pair_of(engine, character, toward), pin=True)
    given = pair.ledger.get(START, [0] * (engine.rules.width + 1))
    steps = [
        (each.index, values.get(each.id, each.start) - each.start - given[each.index + 1])
        for each in engine.rules.dimensions
    ]
    shift(engine, pair, START, steps)


def _frozen(value: object) -> object:
    if isinstance(value, dict):
        return tuple(value.items())
    return tuple(dict.fromkeys(value)) if isinstance(value, list) else value
