"""The built-in kinds of bond, to a faction or a home, and the list of all bonds."""

from collections.abc import Iterator
from dataclasses import dataclass

from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.bonds import bonds_of
from heartstrings.model.character import Character
from heartstrings.rules.tables.town import AFFILIATIONS, LEADER_OF, MEMBER_OF, RESIDENT_OF
from heartstrings.systems.bonds.events import BondEnded, BondFormed

FIELDS = {MEMBER_OF: "faction", LEADER_OF: "leads", RESIDENT_OF: "home"}
"""For each built-in kind of bond, the field of `Character` that holds its targets."""


@dataclass(slots=True)
class Bond:
    """A bond.

    Attributes:
        source: The character whom it runs from.
        kind: Its id in the rules, or a built-in kind.
        target: A character, or for the built-in kinds a faction or a location.
    """

    source: str
    kind: str
    target: str


def affiliations(character: Character, kind: str) -> tuple[str, ...]:
    """The targets of someone's bonds of a built-in kind."""
    held: str | tuple[str, ...] = getattr(character, FIELDS[kind])
    return held if isinstance(held, tuple) else (held,) if held else ()


def announce_affiliations(
    engine: Engine, character: Character, before: dict[str, tuple[str, ...]]
) -> None:
    """Emits an event for each built-in bond that began or ended since `before`."""
    for kind, old in before.items():
        new = affiliations(character, kind)
        engine.events += [BondEnded(character.id, kind, t, "removed") for t in old if t not in new]
        engine.events += [BondFormed(character.id, kind, t) for t in new if t not in old]


def list_bonds(engine: Engine, who: Character | None, kind: str | None) -> Iterator[Bond]:
    """Someone's bonds, at either end, or else everyone's, each once."""
    for character in [who] if who else engine.everyone:
        for built_in in AFFILIATIONS:
            if kind in (None, built_in):
                yield from (
                    Bond(character.id, built_in, t) for t in affiliations(character, built_in)
                )
        if kind not in AFFILIATIONS:
            held = bonds_of(engine, character)
            held.sort(key=lambda bond: (bond[2] if bond[0] is character else bond[0]).id)
            for source, each, target in held:
                listed_here = source is character and not (each.mutual and target.id < source.id)
                if kind in (None, each.id) and (who or listed_here):
                    yield Bond(source.id, each.id, target.id)


def count_bonds(engine: Engine) -> dict[str, int]:
    """How many bonds there are of each kind."""
    counts = dict(zip(engine.rules.bonds.by_id, engine.bonds.totals, strict=True))
    for kind in AFFILIATIONS:
        counts[kind] = sum(len(affiliations(each, kind)) for each in engine.everyone)
    return counts
