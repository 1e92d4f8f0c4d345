"""Fits saved bonds to changed rules."""

from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.bonds import (
    bond_changed,
    bonded,
    bonds_of,
    link_saved,
    saved_bond,
    unlink,
)
from heartstrings.model.bonds import SavedBond
from heartstrings.systems.bonds.commands import is_barred
from heartstrings.systems.bonds.marriage import note_divorce, note_wedding


def refit_bonds(engine: Engine) -> None:
    """Makes dormant the romances that the rules now bar, and restores those allowed again.

    A dormant bond ends for good if another bond has taken its place meanwhile.
    """
    kinds, waiting, engine.bonds.dormant = engine.rules.bonds.by_id, engine.bonds.dormant, []
    for character in engine.everyone:
        for bond in bonds_of(engine, character):
            if is_barred(engine, *bond):
                engine.bonds.dormant.append(saved_bond(engine, bond))
                unlink(engine, *bond)
                bond_changed(engine, *bond)
    waiting.sort(key=lambda each: each.kind in kinds and bool(kinds[each.kind].rule.includes))
    for saved in waiting:
        source, kind, target = saved.source, kinds.get(saved.kind), saved.target
        are_here = source.present and target.present
        if not (kind and are_here) or is_barred(engine, source, kind, target):
            engine.bonds.dormant.append(saved)
        elif _has_room(engine, saved, kind.id):
            bond_changed(engine, *link_saved(engine, saved))
    _follow_marriages(engine)


def _has_room(engine: Engine, saved: SavedBond, name: str) -> bool:
    source, kind, target = saved.source, engine.rules.bonds.by_id[name], saved.target
    held = source.ties.get(target, 0)
    parts = (part for part in kind.rule.includes if not held & engine.rules.bonds.by_id[part].out)
    return (
        not held & (kind.blocked_by & ~kind.into)
        and all(each.bond_counts[kind.index] < kind.cap for each in kind.holders(source, target))
        and all(_has_room(engine, saved, part) for part in parts)
    )


def _follow_marriages(engine: Engine) -> None:
    """Makes `spouses` agree with the marriage bonds, for characters who are in the world."""
    marriage = sum(kind.both for kind in engine.rules.bonds.all if kind.marriage)
    for who in engine.everyone:
        married = bonded(who, marriage)
        in_family = [each for each in who.spouses if each not in who.former_spouses]
        for other in married + in_family:
            if other.present and (other in married) != (other in in_family):
                (note_wedding if other in married else note_divorce)(engine, who, other)
