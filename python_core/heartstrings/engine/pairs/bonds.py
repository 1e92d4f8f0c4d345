"""Stores and reads bonds. What comes of one beginning or ending is up to the bonds system."""

from collections.abc import Iterator
from functools import partial

from heartstrings.engine.compiled.bond_type import BondType
from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.records import edit, edit_all
from heartstrings.model.bonds import USUAL, BondTerms, SavedBond
from heartstrings.model.character import Character, by_serial
from heartstrings.rules.topics import BOND

Link = tuple[Character, BondType, Character]
"""A bond: its source, its kind and its target."""


def link(
    engine: Engine,
    source: Character,
    kind: BondType,
    target: Character,
    terms: BondTerms = USUAL,
    effects: tuple[bool, bool] = (True, True),
) -> None:
    """Stores a bond. `effects` says whether it adds to the source's feelings, and the target's."""
    index = kind.index
    there, back = (kind.both, kind.both) if kind.mutual else (kind.out, kind.into)
    if effects != (True, True):
        there |= 0 if effects[0] else kind.no_effects
        back |= 0 if effects[1] else kind.no_effects
    source.ties[target] = source.ties.get(target, 0) | there
    target.ties[source] = target.ties.get(source, 0) | back
    source.bond_counts[index] += 1
    if kind.mutual:
        target.bond_counts[index] += 1
    engine.bonds.totals[index] += 1
    engine.touch(BOND)
    if engine.undo is not None:
        engine.undo.append(partial(unlink, engine, source, kind, target))
    if terms is not USUAL:
        set_terms(engine, (source, kind, target), terms)
    if kind.kin:
        _update_kin(engine, source, target)


def unlink(engine: Engine, source: Character, kind: BondType, target: Character) -> None:
    """Erases a bond."""
    bonds, index = engine.bonds, kind.index
    terms = bonds.terms.pop(kind.key(source, target), USUAL)
    if engine.undo is not None:
        effects = _has_effects(source, kind, target)
        engine.undo.append(partial(link, engine, source, kind, target, terms, effects))
    there, back = (kind.both, kind.both) if kind.mutual else (kind.out, kind.into)
    if left := source.ties.pop(target) & ~(there | kind.no_effects):
        source.ties[target] = left
    if left := target.ties.pop(source) & ~(back | kind.no_effects):
        target.ties[source] = left
    for freed in kind.holders(source, target):
        freed.bond_counts[index] -= 1
        if index in bonds.candidates and freed.place:
            bonds.candidates[index].add(freed)
    bonds.totals[index] -= 1
    engine.touch(BOND)
    if kind.kin:
        _update_kin(engine, source, target)


def bond_changed(engine: Engine, source: Character, kind: BondType, target: Character) -> None:
    """Has all that depends on a bond recomputed, after a `link` or an `unlink`."""
    if target in source.pairs:
        edit(engine, source.pairs[target])
    if source in target.pairs:
        edit(engine, target.pairs[source])
    if kind.kin:  # It also closes romance with the other's relatives.
        edit_all(engine, [*source.records(), *target.records()])
    if BOND in engine.watchers:
        engine.changed(BOND, source)
        engine.changed(BOND, target)


def terms_of(engine: Engine, bond: Link) -> BondTerms:
    """How a bond came about, and how long it lasts."""
    source, kind, target = bond
    return engine.bonds.terms.get(kind.key(source, target), USUAL)


def set_terms(engine: Engine, bond: Link, terms: BondTerms) -> None:
    """Changes a bond's terms, and schedules its end if it has one."""
    source, kind, target = bond
    key = kind.key(source, target)
    engine.put(engine.bonds.terms, key, terms)
    engine.touch(BOND)
    if terms.ends:
        engine.bonds.ending.setdefault(terms.ends, []).append(key)


def give_effects(engine: Engine, bond: Link) -> None:
    """Lets a bond add its effects to the feelings of both, though it was earned without them."""
    source, kind, target = bond
    source.ties[target] &= ~kind.no_effects
    target.ties[source] &= ~kind.no_effects
    bond_changed(engine, *bond)


def saved_bond(engine: Engine, bond: Link) -> SavedBond:
    """A bond with its terms and effects, as a save holds it."""
    source, kind, target = bond
    return SavedBond(source, kind.id, target, *terms_of(engine, bond), *_has_effects(*bond))


def link_saved(engine: Engine, saved: SavedBond) -> Link:
    """Stores a saved bond. If its last day passed while it lay dormant, it ends tomorrow."""
    source, name, target, origin, ends, since, *effects = saved
    kind = engine.rules.bonds.by_id[name]
    ends = max(ends, engine.clock.day + 1) if ends and kind.lasts_days else 0
    terms = BondTerms(origin, ends, since) if (origin, ends, since) != USUAL else USUAL
    link(engine, source, kind, target, terms, (effects[0], effects[1]))
    return source, kind, target


def _has_effects(source: Character, kind: BondType, target: Character) -> tuple[bool, bool]:
    """Whether a bond adds to the source's feelings, and to the target's."""
    return not source.ties[target] & kind.no_effects, not target.ties[source] & kind.no_effects


def has_bond(source: Character, kind: BondType, target: Character) -> bool:
    """Whether that bond runs from one to the other."""
    return source.ties.get(target, 0) & kind.out != 0


def bonds_between(engine: Engine, who: Character, other: Character) -> Iterator[Link]:
    """Each bond between two. A mutual one runs from `who`."""
    mask = who.ties.get(other, 0)
    for kind in engine.rules.bonds.all:
        if mask & kind.out:
            yield who, kind, other
        if mask & kind.into and not kind.mutual:
            yield other, kind, who


def bonds_of(engine: Engine, who: Character) -> list[Link]:
    """Each bond that someone is at either end of, in an order that a load does not change."""
    others = sorted(who.ties, key=by_serial)
    return [bond for other in others for bond in bonds_between(engine, who, other)]


def bonded(who: Character, bits: int) -> list[Character]:
    """Those for whom someone holds any of these bits, in order of serial."""
    return sorted([other for other, mask in who.ties.items() if mask & bits], key=by_serial)


def _update_kin(engine: Engine, a: Character, b: Character) -> None:
    if a.ties.get(b, 0) & engine.rules.bonds.kin:
        a.kin, b.kin = a.kin | {b}, b.kin | {a}
    else:
        a.kin, b.kin = a.kin - {b}, b.kin - {a}
