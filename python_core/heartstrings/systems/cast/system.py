"""Brings in the characters that the rules name, at the start and again after a patch.

Each entry of `[characters]` stays bound to one person, whatever becomes of their id.
"""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from heartstrings.engine import population
from heartstrings.engine.attributes import (
    drawn_value,
    fitted_attributes,
    renamed_attributes,
    set_attribute,
    undrawn,
)
from heartstrings.engine.compiled.effect import VALUE, Change
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.relatives import close_kin
from heartstrings.engine.pairs.bonds import Link, bonds_of, has_bond, terms_of
from heartstrings.engine.pairs.ledger import START
from heartstrings.engine.system import Patch, System
from heartstrings.errors import Problem, RulesError
from heartstrings.model.character import Character
from heartstrings.model.fields import Texts
from heartstrings.model.tables import StateTable
from heartstrings.rules import Rules
from heartstrings.rules.names import PLAYER
from heartstrings.rules.renames import Renames
from heartstrings.rules.tables import cast as tables
from heartstrings.rules.texts import NAME_KEYS
from heartstrings.saves.tables import renamed
from heartstrings.systems.bonds.changes import end
from heartstrings.systems.bonds.commands import add_bond
from heartstrings.systems.bonds.patching import refit_bonds
from heartstrings.systems.cast import describing
from heartstrings.systems.cast.describing import (
    ATTRIBUTES,
    DETAILS,
    Find,
    details_of,
    new_character,
)
from heartstrings.systems.cast.parents import bind_family

Entries = Mapping[Character, tables.Character]
"""What the rules say of each person."""
_HOLD_IDS = [name for name, kind in DETAILS.items() if kind is not bool]
_BLANK = tables.Character.model_construct()


class OwnKeys(NamedTuple):
    """The keys that the game set for someone whom a mod also describes. They outlast the mod."""

    who: Character
    keys: Texts


OWN_KEYS = StateTable(
    "own_keys", OwnKeys, key=("who",), on_death="drop", on_forget="keep", on_succeed="keep"
)


class CastSystem(System):
    """The rules' cast."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._own_keys = self.open(OWN_KEYS)

    def begin(self) -> None:
        engine = self.engine
        self._make(list(_cast_of(engine.rules.tables)))
        entries = self._entries()
        for child in [each for each in entries if each.parents]:
            bind_family(engine, child)
        problems = [
            Problem("", ("characters", who.id, "bonds", kind), f'cannot include "{id}". {reason}.')
            for who, rule in entries.items()
            for kind, id, reason in describing.set_bonds(engine, who, rule.bonds, engine.cast.get)
        ]
        if problems:
            raise RulesError(problems)
        self._follow_feelings({}, engine.cast.get, entries)

    def can_change(self) -> list[Change]:
        cast = self.engine.rules.tables.characters.values()
        starts = (values for character in cast for values in character.feels.values())
        return [Change(VALUE, name, value) for each in starts for name, value in each.items()]

    def add(self, id: str, table: tables.Character, given: Collection[str]) -> str:
        """Adds a character, or returns why one of their bonds is refused.

        If the rules have an entry for this id whose character was removed, that entry supplies
        every key that is not `given`.
        """
        engine, former = self.engine, self.engine.cast.get(id)
        is_vacant = former is None or former.presence == "removed"
        rule = engine.rules.tables.characters.get(id) if is_vacant else None
        details = details_of(id, table, engine.find)
        if rule:
            keys = {*given, *(() if set(NAME_KEYS).isdisjoint(given) else NAME_KEYS)}
            own = {key: value for key, value in details.items() if key in keys}
            details = details_of(id, rule, engine.cast.get) | own | {"optional": False}
        location = (rule if rule and "location" not in given else table).location
        character = new_character(engine, id, details, location)
        character.typed_names = describing.typed_names(table)
        if (refusal := describing.add(engine, character, table)) or not rule:
            return refusal
        self._bind(id, character)
        character.named = True
        if rule.optional:
            self._own_keys.put(OwnKeys(character, tuple(sorted(given))))
        entries = self._entries()
        entries[character] = rule.model_copy(
            update={k: {} for k in ("bonds", "feels") if k in given}
        )
        for child, entry in entries.items():
            if former in child.parents and id in entry.parents and child.present:
                parents = tuple(character if each is former else each for each in child.parents)
                describing.change_details(engine, child, {"parents": parents})

        def find_others(name: str) -> Character | None:
            return None if name == id else engine.cast.get(name)

        others = {who: entry for who, entry in entries.items() if who is not character}
        self._follow_bonds(self._bonds_in(others, find_others, {}), entries)
        self._follow_feelings(others, find_others, entries)
        return ""

    def claim(self, who: Character, table: tables.Character, given: Collection[str]) -> str:
        """Hands a character that a mod created over to the game, which has added the same id."""
        given = [key for key in given if getattr(table, key) != getattr(_BLANK, key)]
        if not (refusal := describing.update(self.engine, who, table, given)):
            population.change_details(self.engine, who, {"optional": False})
            self._own_keys.put(OwnKeys(who, (*sorted(given), *_keys_of(table.attributes))))
        return refusal

    def patch(self, patch: Patch) -> None:
        """Applies each change in the rules' cast, except to values that play has changed since."""
        engine, cast, renames = self.engine, _cast_of(self.engine.rules.tables), patch.renames

        def find_old(id: str) -> Character | None:
            return engine.cast.get(renames.get("character", {}).get(id, id))

        saved = _cast_of(patch.saved_rules)
        old = {who: rule for id, rule in saved.items() if (who := find_old(id))}
        old_ids = {find_old(id): id for id in saved}
        for who in engine.everyone:
            for id, value in undrawn(engine, who).items():
                set_attribute(engine, who, id, value)
        families = {each: (each.parents, close_kin(each)) for each in engine.cast.values()}
        unbound = [id for id in cast if id not in engine.cast and id not in engine.removed]
        for id in cast:
            is_vacant = id in unbound or (
                id in engine.cast and engine.cast[id].presence == "removed"
            )
            if is_vacant and (found := engine.find(id)) and found.entry not in cast:
                self._bind(id, found)
                families[found] = found.parents, close_kin(found)
        made = self._make([id for id in unbound if id not in engine.cast])
        # If a removed mod described a character without creating them, undo its description.
        entries = {who: _BLANK for who, rule in old.items() if rule.optional and not who.optional}
        entries |= self._entries()
        for who, rule in entries.items():
            if who.present and who not in made and who not in patch.returned:
                if rule.optional and who not in old:
                    self._own_keys.put(OwnKeys(who, self._keys_set_for(who)))
                own = row.keys if (row := self._own_keys.get(who)) else ()
                if rule is _BLANK and own:
                    old[who] = old[who].model_copy(
                        update={key: {} for key in ("bonds", "feels") if key in own}
                    )
                before = details_of(old_ids.get(who, who.entry), old.get(who, _BLANK), find_old)
                if who not in old or row:  # Only the entry that created them may remove them.
                    before["optional"] = None
                self._follow_details(
                    who, before, rule, renames, own if rule.optional or rule is _BLANK else ()
                )
        refit_bonds(engine)
        for who in entries:
            parents, family = families.get(who, ((), []))
            if who.present and (who.parents != parents or who in patch.returned):
                bind_family(engine, who, family, quiet=True)
        known = self._bonds_in(old, find_old, renames)
        # Characters who return from dormancy bring their saved bonds, so those are not set again.
        for bond in self._bonds_in(entries, engine.cast.get, {}):
            if not patch.returned.isdisjoint(bond) and made.isdisjoint(bond):
                known[bond] = None
        self._follow_bonds(known, entries)
        self._follow_feelings(old, find_old, entries)

    def _entries(self) -> dict[Character, tables.Character]:
        people, cast = self.engine.cast, _cast_of(self.engine.rules.tables)
        return {people[id]: rule for id, rule in cast.items() if id in people}

    def _keys_set_for(self, who: Character) -> Texts:
        blank = details_of(who.id, _BLANK, self.engine.find)
        keys = [key for key, value in blank.items() if getattr(who, key) != value]
        keys += ["feels"] * any(START in pair.ledger for pair in who.pairs.values())
        own = [id for id, v in who.attributes.items() if v != drawn_value(self.engine, who, id)]
        return (*keys, *_keys_of(own), *["bonds"] * bool(bonds_of(self.engine, who)))

    def _bind(self, id: str, character: Character) -> None:
        engine = self.engine
        if former := engine.cast.get(id):
            former.entry = ""
        engine.cast.pop(character.entry, None)
        engine.cast[id], character.entry = character, id
        population.presence_changed(engine, id)

    def _make(self, ids: list[str]) -> set[Character]:
        """Adds the people of these entries. A child's may come before their parents'."""
        engine, cast, made = self.engine, _cast_of(self.engine.rules.tables), []
        for id in ids:
            details = details_of(id, cast[id], lambda _: None)
            made.append(character := new_character(engine, id, details, cast[id].location))
            character.id = engine.numbered_id(id) if engine.find(id) else id
            engine.cast[id], character.entry = character, id
            character.named = cast[id] is not _BLANK
            population.add_character(engine, character)
        for each in made:
            if cast[each.entry].parents:
                parents = details_of(each.entry, cast[each.entry], engine.cast.get)["parents"]
                population.change_details(engine, each, {"parents": parents})
        return set(made)

    def _follow_details(
        self,
        who: Character,
        old: dict[str, object],
        rule: tables.Character,
        renames: Renames,
        own: Texts,
    ) -> None:
        engine, new = self.engine, details_of(who.entry, rule, self.engine.cast.get)
        old |= {name: renamed(DETAILS[name], old[name], renames) for name in _HOLD_IDS if renames}
        self._follow_attributes(who, old.pop(ATTRIBUTES), new.pop(ATTRIBUTES), renames, own)
        untouched = {
            name: value
            for name, value in new.items()
            if getattr(who, name) == old[name] and name not in own
        }
        if not untouched.keys() >= set(NAME_KEYS):  # The game has renamed them.
            untouched = {name: value for name, value in untouched.items() if name not in NAME_KEYS}
        population.change_details(engine, who, untouched)
        who.named = who.named or rule is not _BLANK
        if who.crowd:
            who.crowd = False
            engine.cast_changed()
            for pair in who.records():
                pair.crowd = False

    def _follow_attributes(
        self, who: Character, old: Any, new: Any, renames: Renames, own: Texts
    ) -> None:
        engine, rules = self.engine, self.engine.rules.tables
        new_ids = renames.get("attribute", {})
        before = fitted_attributes(rules, renamed_attributes(old, new_ids))
        for id in [each for each in before | new if each in rules.attributes]:
            is_own = not set(own).isdisjoint(_keys_of([id, *rules.attributes[id].was]))
            first = before.get(id), drawn_value(engine, who, id), None
            is_untouched = who.attributes.get(id) in first and not is_own
            if is_untouched and before.get(id) != new.get(id):
                set_attribute(engine, who, id, new.get(id))

    def _bonds_in(self, entries: Entries, find: Find, renames: Renames) -> dict[Link, None]:
        """A mutual bond is there both ways, whichever of the two entries lists it."""
        kinds, found = self.engine.rules.bonds.by_id, dict[Link, None]()
        for who, rule in entries.items():
            for name, targets in rule.bonds.items():
                if kind := kinds.get(renames.get("bond", {}).get(name, name)):
                    for target in filter(None, map(find, targets)):
                        found[who, kind, target] = None
                        if kind.mutual:
                            found[target, kind, who] = None
        return found

    def _follow_bonds(self, old: dict[Link, None], entries: Entries) -> None:
        """Starts and ends set bonds to match the rules. One that play ended gets no replacement."""
        engine, new = self.engine, self._bonds_in(entries, self.engine.cast.get, {})
        here = {who for who in entries if who.present}  # Only the rules' cast can lose a bond.
        dropped = [bond for bond in old if bond not in new and {bond[0], bond[2]} <= here]
        played = {bond[:2] for bond in dropped if not has_bond(*bond)}
        for bond in dropped:
            if has_bond(*bond) and terms_of(engine, bond).origin == "set":
                end(engine, bond, "removed", quiet=True)
        for a, kind, b in new:
            is_free = (a, kind) not in played and (b, kind) not in played
            if (a, kind, b) not in old and {a, b} <= here and is_free:
                # A refusal is no mistake here: the bonds that play has made stand.
                add_bond(engine, (a, kind, b), "set", quiet=True)

    def _follow_feelings(self, old: Entries, find_old: Find, entries: Entries) -> None:
        for who, rule in entries.items():
            before = {find_old(id): values for id, values in old.get(who, _BLANK).feels.items()}
            now = {self.engine.cast.get(id): values for id, values in rule.feels.items()}
            for toward in now | before:
                are_here = who.present and toward and toward.present and toward is not who
                if toward and are_here and now.get(toward) != before.get(toward):
                    describing.set_starting_values(self.engine, who, toward, now.get(toward, {}))


def _keys_of(attributes: Collection[str]) -> list[str]:
    """One key for each attribute, as the game may set some attributes and a mod others."""
    return [f"{ATTRIBUTES}.{id}" for id in sorted(attributes)]


def _cast_of(rules: Rules) -> dict[str, tables.Character]:
    """The cast, with the player first, whether or not the rules describe them."""
    return {PLAYER: _BLANK, **rules.characters}
