"""Bonds that the game, the rules or a result asks for, and the bonds that those replace."""

from collections.abc import Collection

from heartstrings.engine.compiled.bond_type import BondType
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import (
    courting_refusal,
    is_platonic,
    romance_barrier,
    why_platonic,
)
from heartstrings.engine.pairs.bonds import (
    Link,
    bonds_between,
    bonds_of,
    has_bond,
    set_terms,
    terms_of,
)
from heartstrings.engine.pairs.records import pair_of
from heartstrings.model.bonds import BondTerms, Origin
from heartstrings.model.character import Character
from heartstrings.rules.phrases import Template
from heartstrings.systems.bonds.changes import begin, end
from heartstrings.systems.bonds.marriage import step_kin_of, would_join_a_couple

ALREADY = Template("They have that bond already", "bonds")
NO_SUCH_BOND = Template("They have no such bond", "bonds")
AT_CAP = Template("{name} has no room for another such bond", "bonds")
CHILDREN_TOGETHER = Template("It would make step-siblings of a couple", "bonds")
RULED_OUT = Template("Another bond between them rules it out: {bond}", "bonds")


def add_bond(engine: Engine, bond: Link, origin: Origin, quiet: bool = False) -> str:
    """Makes a bond that does not fade, or gives the reason why the rules say no.

    It replaces any bond in its way that formed by chance, so that a story does not hang on luck.
    """
    source, kind, target = bond
    if has_bond(*bond):
        terms = terms_of(engine, bond)
        if terms.origin in (origin, "set"):
            return ALREADY()
        set_terms(engine, bond, terms._replace(origin=origin, ends=0))
        return ""
    if reason := objection(engine, bond, origin):
        return reason
    for part in _parts(engine, bond):
        add_bond(engine, part, origin, quiet)
    for held in list(bonds_between(engine, source, target)):
        if kind.kin and held[1].romantic:
            end(engine, held, "kin", quiet=quiet)
        elif _clashes(held[1], kind):
            end(engine, held, "replaced", quiet=quiet)
    for holder in kind.holders(source, target):
        while holder.bond_counts[kind.index] >= kind.cap:
            held = next(
                b for b in _held(engine, holder, kind) if _can_replace(engine, holder, b, origin)
            )
            end(engine, held, "replaced" if origin == "set" else "left", holder, quiet)
    effects = (True, True)
    if origin == "earned" and kind.rule.head_start:
        effects = (_needs_effects(engine, *bond), _needs_effects(engine, target, kind, source))
    begin(engine, bond, BondTerms(origin), effects, quiet)
    for each in step_kin_of(source, target) if kind.marriage else ():
        end_barred(engine, each, "kin", quiet)
    return ""


def end_barred(engine: Engine, who: Character, reason: str, quiet: bool = False) -> None:
    """Ends each romance that someone can no longer have."""
    for bond in bonds_of(engine, who):
        if is_barred(engine, *bond):
            end(engine, bond, reason, quiet=quiet)


def objection(engine: Engine, bond: Link, origin: Origin, ending: Collection[str] = ()) -> str:
    """Why a new bond is refused, or "". The pair's bonds of the `ending` kinds are ignored."""
    source, kind, target = bond
    if kind.romantic and (reason := _romance_objection(engine, source, target, origin)):
        return reason
    if kind.marriage and would_join_a_couple(engine, source, target):
        return CHILDREN_TOGETHER()
    for part in _parts(engine, bond):
        if not has_bond(*part) and (reason := objection(engine, part, origin, ending)):
            return reason
    for held in bonds_between(engine, source, target):
        other = held[1]
        is_in_the_way = _clashes(other, kind) and other.id not in ending
        if is_in_the_way and not _can_replace(engine, None, held, origin):
            return RULED_OUT(bond=other.label)
    for holder in kind.holders(source, target):
        if holder.bond_counts[kind.index] >= kind.cap:
            staying = (
                not _can_replace(engine, holder, b, origin) for b in _held(engine, holder, kind)
            )
            if sum(staying) >= kind.cap:
                return AT_CAP(name=holder.mention)
    return ""


def is_barred(engine: Engine, source: Character, kind: BondType, target: Character) -> bool:
    """Whether the bond is romantic, and romance is ruled out on either side."""
    return kind.romantic and bool(_romance_objection(engine, source, target, "set"))


def _romance_objection(engine: Engine, a: Character, b: Character, origin: Origin) -> str:
    for who, toward in (a, b), (b, a):
        # The rules and the game may make a couple of two who have a relative in common.
        if romance_barrier(engine, who, toward) or (
            origin != "set" and is_platonic(engine, who, toward)
        ):
            return why_platonic(engine, who, toward)
    return "" if origin == "set" else courting_refusal(engine, a, b)


def _parts(engine: Engine, bond: Link) -> list[Link]:
    source, kind, target = bond
    return [(source, engine.rules.bonds.by_id[name], target) for name in kind.rule.includes]


def _clashes(held: BondType, new: BondType) -> bool:
    return held is not new and held.both & new.blocked_by != 0


def _held(engine: Engine, holder: Character, kind: BondType) -> list[Link]:
    return [bond for bond in bonds_of(engine, holder) if bond[:2] == (holder, kind)]


def _can_replace(engine: Engine, holder: Character | None, held: Link, newcomer: Origin) -> bool:
    """Whether a new bond may replace `held`. A player's is replaced only if `breakable`."""
    origin = terms_of(engine, held).origin
    if origin == "chance":
        return True
    if newcomer == "set" or (holder and holder.player):
        return False
    source, kind, target = held
    return kind.rule.breakable or (
        origin == "earned" and not (holder and (source.player or target.player))
    )


def _needs_effects(engine: Engine, who: Character, kind: BondType, toward: Character) -> bool:
    """Whether the bond would end at once without its head start."""
    pair = pair_of(engine, who, toward)
    return bool(kind.ends_when and not who.player and kind.ends_when(pair.values, pair, engine))
