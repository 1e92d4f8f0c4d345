"""Whether two characters could form a bond, and how readily."""

from heartstrings.relationships.records import pair_of
from heartstrings.relationships.thousandths import ONE
from heartstrings.town.bonds import is_spoken_for
from heartstrings.town.kind import Kind
from heartstrings.town.residents import Resident
from heartstrings.town.town import Town


def is_open_to(town: Town, resident: Resident, kind: Kind) -> bool:
    """Whether someone could be at either end of a new bond."""
    character = resident.character
    if kind.romantic and not (character.romanceable and town.graph.book.settings.romance):
        return False
    if kind.needs_faction and not character.faction:
        return False
    return not (kind.spoken_for and is_spoken_for(town, resident, kind))


def can_form(town: Town, resident: Resident, kind: Kind, day: int) -> bool:
    """Whether someone could be the source of a new bond on that day."""
    return (
        resident.counts[kind.index] < kind.cap
        and resident.ready[kind.index] <= day
        and is_open_to(town, resident, kind)
    )


def suits(town: Town, source: Resident, kind: Kind, target: Resident, day: int) -> bool:
    """Whether a source who can form a bond could form it with this target."""
    a, b = source.character, target.character
    if kind.factions != "any":
        differ = a.faction != b.faction and a.faction != "" != b.faction
        if differ != (kind.factions == "different"):
            return False
    if source.ties.get(target.id, 0) & kind.blocked_by:
        return False
    if kind.mutual:
        if not can_form(town, target, kind, day):
            return False
    elif kind.selective and not is_open_to(town, target, kind):
        return False
    if kind.requires:
        for who, toward in ((a, b), (b, a)) if kind.mutual else ((a, b),):
            pair = pair_of(town.graph, who, toward)
            if not kind.requires(pair.values, pair, town.graph):
                return False
    return True


def affinity(town: Town, source: Resident, kind: Kind, target: Resident) -> float:
    """What multiplies the chance for this pair, up to `town.max_affinity`."""
    rule, a, b = kind.rule, source.character, target.character
    factor = 1 + (rule.prominent_chance - 1) * b.prominence / ONE
    if rule.compatibility != "ignored":
        liking = _liking(town, a.traits, b.traits) * _liking(town, b.traits, a.traits)
        factor *= liking if rule.compatibility == "attracts" else 1 / max(liking, 1e-6)
    for tag in a.tags:
        if tag in b.tags:
            factor *= rule.shared_tag
    if rule.friend_of_friend != 1 and _share_a_friend(town, source, target):
        factor *= rule.friend_of_friend
    return min(factor, town.rules.max_affinity)


def _liking(town: Town, own: tuple[str, ...], others: tuple[str, ...]) -> float:
    factor, traits = 1.0, town.graph.book.rules.traits
    for name in own:
        if name in traits:
            likes = traits[name].likes
            for other in others:
                factor *= likes.get(other, 1.0)
    return factor


def _share_a_friend(town: Town, a: Resident, b: Resident) -> bool:
    friendly = town.friendly
    return any(a.ties[id] & friendly and b.ties[id] & friendly for id in a.ties.keys() & b.ties)
