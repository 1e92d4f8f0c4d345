"""Bonds as the game sets and reads them, those with a faction or a home included."""

from collections.abc import Iterator
from dataclasses import dataclass

from heartstrings.relationships.refusals import NO_ROMANCE
from heartstrings.relationships.standing import records_of, refresh_all
from heartstrings.rules.phrases import Template
from heartstrings.rules.tables.town import AFFILIATIONS, LEADER_OF, MEMBER_OF, RESIDENT_OF
from heartstrings.town.bonds import (
    FIXED,
    begin,
    bonds_between,
    bonds_of,
    end,
    is_spoken_for,
    key_of,
)
from heartstrings.town.census import changing
from heartstrings.town.events import BondEnded, BondFormed
from heartstrings.town.kind import Kind
from heartstrings.town.residents import Resident
from heartstrings.town.town import Town

ALREADY = Template("They have that bond already")
NO_SUCH_BOND = Template("They have no such bond")
AT_CAP = Template("{name} has no room for another such bond")
RULED_OUT = Template("Another bond between them rules it out: {bond}")


@dataclass(slots=True)
class Bond:
    """A bond. The target is a character, or for the built-in kinds a faction or a location."""

    source: str
    kind: str
    target: str


def add_bond(town: Town, source: Resident, kind: Kind, target: Resident) -> str:
    """Sets a bond that neither fades nor sours. Gives the reason if the rules say no.

    Bonds that formed by themselves make way for it, so that a story does not hang on luck.
    """
    key = key_of(source, kind, target)
    if source.ties.get(target.id, 0) & kind.out:
        if key in town.fixed:
            return ALREADY()
        town.ends.pop(key, None)
        town.fixed.add(key)
        return ""
    if reason := _objection(town, source, kind, target):
        return reason
    for a, held, b in list(bonds_between(town, source, target)):
        if kind.rule.kin and held.romantic:
            end(town, a, held, b, "kin")
        elif held is not kind and held.both & kind.blocked_by:
            end(town, a, held, b, "replaced")
    for resident in kind.holders(source, target):
        while resident.counts[kind.index] >= kind.cap:
            passing = (b for b in _held(town, resident, kind) if key_of(*b) not in town.fixed)
            end(town, *next(passing), "replaced")
    begin(town, source, kind, target, FIXED)
    return ""


def allows_romance(town: Town, a: Resident, b: Resident) -> bool:
    """Whether romance is open to both."""
    both = a.character.romanceable and b.character.romanceable
    return both and town.graph.book.settings.romance


def affiliations(resident: Resident, kind: str) -> tuple[str, ...]:
    """The targets of someone's bonds of a built-in kind."""
    if kind == LEADER_OF:
        return resident.leads
    target = resident.character.faction if kind == MEMBER_OF else resident.character.home
    return (target,) if target else ()


def affiliate(town: Town, resident: Resident, kind: str, targets: tuple[str, ...]) -> None:
    """Replaces someone's bonds of a built-in kind."""
    graph, before = town.graph, affiliations(resident, kind)
    with changing(town, resident) as character:
        if kind == LEADER_OF:
            resident.leads = targets
        elif kind == RESIDENT_OF:
            character.home = "".join(targets)
        else:
            character.faction = "".join(targets)
    graph.events += [BondEnded(resident.id, kind, t, "removed") for t in before if t not in targets]
    graph.events += [BondFormed(resident.id, kind, t) for t in targets if t not in before]
    if kind != RESIDENT_OF:
        refresh_all(graph, records_of(character))


def list_bonds(town: Town, who: Resident | None, kind: str | None) -> Iterator[Bond]:
    """Someone's bonds, at either end, or else everyone's, each once."""
    for resident in [who] if who else town.everyone:
        for built_in in AFFILIATIONS:
            if kind in (None, built_in):
                for affiliation in affiliations(resident, built_in):
                    yield Bond(resident.id, built_in, affiliation)
        for source, held, target in bonds_of(town, resident):
            listed_here = source is resident and not (held.mutual and target.id < source.id)
            if kind in (None, held.id) and (who or listed_here):
                yield Bond(source.id, held.id, target.id)


def count_bonds(town: Town) -> dict[str, int]:
    """How many bonds there are of each kind."""
    counts = {kind.id: town.totals[kind.index] for kind in town.kinds}
    for kind in AFFILIATIONS:
        counts[kind] = sum(len(affiliations(resident, kind)) for resident in town.everyone)
    return counts


def _objection(town: Town, source: Resident, kind: Kind, target: Resident) -> str:
    if kind.romantic and not allows_romance(town, source, target):
        return NO_ROMANCE()
    for a, held, b in bonds_between(town, source, target):
        clashes = held is not kind and held.both & kind.blocked_by
        if clashes and key_of(a, held, b) in town.fixed:
            return RULED_OUT(bond=held.label)
    for resident in kind.holders(source, target):
        if resident.counts[kind.index] >= kind.cap:
            lasting = sum(key_of(*bond) in town.fixed for bond in _held(town, resident, kind))
            if lasting >= kind.cap:
                return AT_CAP(name=resident.character.name)
    if not (source.character.player or target.character.player):
        for resident in source, target:
            if is_spoken_for(town, resident, kind):
                return AT_CAP(name=resident.character.name)
    return ""


def _held(town: Town, resident: Resident, kind: Kind) -> list[tuple[Resident, Kind, Resident]]:
    return [bond for bond in bonds_of(town, resident) if bond[:2] == (resident, kind)]
