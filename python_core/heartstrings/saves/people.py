"""Characters and bonds in a save."""

from itertools import chain, count

from heartstrings.engine.attributes import fitted_attributes, renamed_attributes
from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.bonds import link, link_saved
from heartstrings.engine.population import MAX_CHARACTERS, admit
from heartstrings.model.bonds import USUAL, Origin, SavedBond
from heartstrings.model.character import Character, by_serial
from heartstrings.model.fields import BondId, CharacterId, Int64, Tally
from heartstrings.rules.names import PLAYER
from heartstrings.rules.renames import passed_over
from heartstrings.rules.tables.cast import MAX_PARENTS
from heartstrings.saves.tables import (
    ObjectTable,
    SaveReader,
    SaveWriter,
    Table,
    impossible,
    require,
)

CHARACTERS = ObjectTable("characters", Character)
PARENTS = Table("parents", child=Character, parent=Character)
SPOUSES = Table("spouses", who=Character, spouse=Character, former=bool)
MARRIAGE_ENDS = Table("marriage_ends", who=Character, spouse=Character, serial=Tally)
ATTRIBUTES = Table("attributes", who=Character, id=str, value=bool | Int64 | str)
REMOVED = Table("removed", id=CharacterId)
_BOND = {
    "source": Character,
    "kind": BondId,
    "target": Character,
    "origin": Origin,
    "ends": Tally,
    "since": Tally,
    "source_effects": bool,
    "target_effects": bool,
}
BONDS = Table("bonds", **_BOND)
DORMANT_BONDS = Table("dormant_bonds", **_BOND)
COOLDOWNS = Table("cooldowns", who=Character, kind=BondId, ends=Tally)


def save_characters(engine: Engine, writer: SaveWriter) -> None:
    """Writes the characters. It comes last, as a removed one is kept only if mentioned."""
    kept = writer.mentioned[Character] - {None}
    kept.update(engine.everyone, engine.dormant_characters, engine.dead(), engine.cast.values())
    fresh = kept
    while (
        fresh := {c for each in fresh for c in each.parents + each.children + each.spouses} - kept
    ):
        kept |= fresh
    everyone = sorted(kept, key=by_serial)
    writer.objects(CHARACTERS, everyone)
    writer.rows(PARENTS, [(each, parent) for each in everyone for parent in each.parents])
    writer.rows(SPOUSES, [(c, s, s in c.former_spouses) for c in everyone for s in c.spouses])
    writer.rows(MARRIAGE_ENDS, [(c, *each) for c in everyone for each in c.marriage_ends])
    writer.rows(ATTRIBUTES, [(c, *each) for c in everyone for each in sorted(c.attributes.items())])
    writer.rows(REMOVED, [(id,) for id in engine.removed])


def read_characters(engine: Engine, reader: SaveReader) -> list[Character]:
    """Reads the characters, so that other tables can point at them. None is in the world yet."""
    characters = reader.objects(CHARACTERS)
    serials = [each.serial for each in characters]
    require(serials == sorted(set(serials)), "its characters are out of order")
    require(not serials or serials[-1] < engine.serials, "it has more characters than it counts")
    require(len(characters) <= 2 * MAX_CHARACTERS, "it has too many characters")
    reader.numbered[Character] = {None: None, **dict(zip(serials, characters, strict=True))}
    _follow_renames(engine, characters, reader.renames.get("character", {}))
    for child, parent in reader.rows(PARENTS):
        require(len(child.parents) < MAX_PARENTS, "someone has too many parents")
        child.parents += (parent,)
        parent.children += (child,)
    for who, spouse, is_former in reader.rows(SPOUSES):
        who.spouses += (spouse,)
        who.former_spouses += (spouse,) * is_former
    for who, spouse, serial in reader.rows(MARRIAGE_ENDS):
        who.marriage_ends += ((spouse, serial),)
    for who, id, value in reader.rows(ATTRIBUTES):
        who.attributes[id] = value
    for who in characters:
        if who.attributes:
            saved = renamed_attributes(who.attributes, reader.renames.get("attribute", {}))
            who.attributes = fitted_attributes(engine.rules.tables, saved)
    engine.removed = {id: None for (id,) in reader.rows(REMOVED)}
    return characters


def _follow_renames(engine: Engine, characters: list[Character], new_ids: dict[str, str]) -> None:
    """Gives each renamed entry's own character the new id, unless that id is in use."""
    here = [each for each in characters if each.presence != "removed"]
    for old, new in list(new_ids.items()):
        bound = [each for each in characters if each.entry == old]
        if any(new in each.ids for each in here) or any(new == each.entry for each in characters):
            del new_ids[old]
            if any(old in each.ids for each in here):
                engine.load_report.append(passed_over("character", old, new))
            continue
        for each in bound or [each for each in here if old in each.ids and not each.entry]:
            for name in ("entry", "own_id") if each.own_id else ("entry", "id"):
                if getattr(each, name) == old:
                    setattr(each, name, new)


def admit_characters(engine: Engine, characters: list[Character], patched: bool) -> set[Character]:
    """Puts the characters into the world, and returns those who were dormant until now."""
    returned = _follow_cast(engine, characters) if patched else set()
    for each in characters:
        is_dead = each.presence == "dead"
        require(is_dead == (each.died is not None), "someone is both dead and not")
        if each.entry and engine.cast.setdefault(each.entry, each) is not each:
            raise impossible(f'the entry "{each.entry}" has made two characters')
        if each.presence == "dormant":
            engine.dormant_characters.append(each)
        elif each.presence != "removed":
            if not each.id or engine.find(each.id) or engine.find(each.own_id):
                raise impossible(f'the character "{each.id}" is there twice, or has no id')
            if is_dead:
                each.bond_counts = [0] * len(engine.bonds.totals)
                engine.other_ids |= dict.fromkeys(filter(None, (each.id, each.own_id)), each)
            else:
                admit(engine, each)
    player = engine.find(PLAYER)
    require(player and player.player and PLAYER in engine.cast, "it has no player")
    return returned


def _follow_cast(engine: Engine, characters: list[Character]) -> set[Character]:
    """One whom an optional entry made lies dormant while the rules lack it. An heir never does.

    If their id has gone to another meanwhile, they return with a number after it.
    """
    cast, returning = engine.rules.names.of("character"), []
    for each in characters:
        is_unwanted = each.optional and each.entry and each.entry not in cast and not each.own_id
        if each.present and is_unwanted:
            each.presence = "dormant"
            engine.load_report.append(f'The rules no longer have "{each.id}", who lies dormant.')
        elif each.presence == "dormant" and not is_unwanted:
            returning.append(each)
    here = (each for each in characters if each.presence in ("present", "dead"))
    taken = {id for each in here for id in (each.id, each.own_id)} if returning else set()
    for each in returning:
        ids = chain([each.id], (f"{each.id}_{number}" for number in count(1)))
        if (free := next(id for id in ids if id not in taken)) != each.id:
            engine.load_report.append(f'"{each.id}" returns as "{free}", as another has their id.')
        each.id, each.presence = free, "present"
        taken.add(each.id)
        engine.removed.pop(each.id, None)
    return set(returning)


def save_bonds(engine: Engine, writer: SaveWriter) -> None:
    """Writes every bond once, and the cooldowns that are still running."""
    kinds, terms, today = engine.rules.bonds.all, engine.bonds.terms, engine.clock.day
    by_mask = {}
    rows = []
    for source in engine.everyone:
        for target in sorted(source.ties, key=by_serial):
            mask = source.ties[target]
            if mask not in by_mask:
                by_mask[mask] = [kind for kind in kinds if mask & kind.out]
            for kind in by_mask[mask]:
                if not kind.mutual or source.id < target.id:
                    own = terms.get(kind.key(source, target), USUAL)
                    there, back = mask & kind.no_effects, target.ties[source] & kind.no_effects
                    rows.append((source, kind.id, target, *own, not there, not back))
    writer.rows(BONDS, rows)
    writer.rows(DORMANT_BONDS, engine.bonds.dormant)
    running = [
        (who, kind.id, who.bond_ready[kind.index])
        for who in engine.everyone
        if max(who.bond_ready, default=0) > today
        for kind in kinds
        if who.bond_ready[kind.index] > today
    ]
    writer.rows(COOLDOWNS, running + engine.bonds.dormant_cooldowns)


def load_bonds(engine: Engine, reader: SaveReader, patched: bool) -> None:
    """A bond whose kind or character is not in this world lies dormant."""
    kinds, dormant = engine.rules.bonds.by_id, engine.bonds.dormant
    dormant += map(SavedBond._make, reader.rows(DORMANT_BONDS))
    plain = (*USUAL, True, True)
    for row in reader.rows(BONDS):
        source, name, target = row[:3]
        kind = kinds.get(name)
        if kind is None or source is target or not source.presence == target.presence == "present":
            dormant.append(SavedBond._make(row))
        elif source.ties.get(target, 0) & kind.out:
            require(patched, f'a bond "{name}" is there twice')  # A patch can make it mutual.
        elif row[3:] == plain:
            link(engine, source, kind, target)
        else:
            link_saved(engine, SavedBond._make(row))
    for each in dormant:
        if each.source is each.target or "removed" in (each.source.presence, each.target.presence):
            raise impossible(f'a bond "{each.kind}" is not between two of its characters')
    for who, name, day in reader.rows(COOLDOWNS):
        if name in kinds and who.present:
            who.bond_ready[kinds[name].index] = day
        else:
            engine.bonds.dormant_cooldowns.append((who, name, day))
