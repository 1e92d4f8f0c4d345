"""Whether two characters could form a bond by themselves, and how readily."""

from heartstrings.engine.compiled.bond_type import BondType
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import is_open_to_romance, is_platonic
from heartstrings.engine.pairs.records import pair_of
from heartstrings.model.character import Character
from heartstrings.model.thousandths import ONE


def is_open_to(engine: Engine, character: Character, kind: BondType) -> bool:
    """Whether someone could be at either end of a new bond."""
    if kind.romantic and not is_open_to_romance(engine, character):
        return False
    return not kind.needs_faction or character.faction != ""


def can_form(engine: Engine, character: Character, kind: BondType, day: int) -> bool:
    """Whether someone could be the source of a new bond on that day."""
    return (
        character.bond_counts[kind.index] < kind.cap
        and character.bond_ready[kind.index] <= day
        and (not kind.selective or is_open_to(engine, character, kind))
    )


def suits(engine: Engine, a: Character, kind: BondType, b: Character) -> bool:
    """Whether two characters could form a bond, given that neither is at the cap."""
    if kind.factions != "any":
        differ = a.faction != b.faction and a.faction != "" != b.faction
        if differ != (kind.factions == "different"):
            return False
    if a.ties.get(b, 0) & kind.blocked_by:
        return False
    if kind.needs_faction and not b.faction:
        return False
    if kind.romantic and (is_platonic(engine, a, b) or is_platonic(engine, b, a)):
        return False
    if kind.requires:
        for who, toward in ((a, b), (b, a)) if kind.mutual else ((a, b),):
            pair = pair_of(engine, who, toward)
            if not kind.requires(pair.values, pair, engine):
                return False
    return True


def affinity(engine: Engine, a: Character, kind: BondType, b: Character) -> float:
    """The factor on this pair's chance to form the bond, at most `town.max_affinity`."""
    rule = kind.rule
    factor = 1 + (rule.prominent_chance - 1) * b.prominence / ONE
    if rule.compatibility != "ignored":
        liking = _liking(engine, a.traits, b.traits) * _liking(engine, b.traits, a.traits)
        factor *= liking if rule.compatibility == "attracts" else 1 / max(liking, 1e-6)
    for tag in a.tags:
        if tag in b.tags:
            factor *= rule.shared_tag
    if rule.friend_of_friend != 1 and _share_a_friend(engine, a, b):
        factor *= rule.friend_of_friend
    return min(factor, engine.rules.tables.town.max_affinity)


def _liking(engine: Engine, own: tuple[str, ...], others: tuple[str, ...]) -> float:
    factor, traits = 1.0, engine.rules.tables.traits
    for name in own:
        if name in traits:
            likes = traits[name].likes
            for other in others:
                factor *= likes.get(other, 1.0)
    return factor


def _share_a_friend(engine: Engine, a: Character, b: Character) -> bool:
    friendly = engine.rules.bonds.friendly
    return any(a.ties[c] & friendly and b.ties[c] & friendly for c in a.ties.keys() & b.ties)
