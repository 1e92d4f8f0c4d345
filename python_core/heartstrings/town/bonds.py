"""Begins and ends bonds between characters."""

from collections.abc import Iterator

from heartstrings.relationships.records import keep, pair_of
from heartstrings.relationships.relationship import Relationship
from heartstrings.relationships.standing import changed, refresh
from heartstrings.town.events import BondEnded, BondFormed
from heartstrings.town.kind import Kind
from heartstrings.town.news import Story, weight_of
from heartstrings.town.residents import Resident
from heartstrings.town.town import BondKey, Town

FIXED, UNENDING = -1, 0
"""In place of the day on which a bond ends: the game set it, or its kind does not fade."""


def key_of(source: Resident, kind: Kind, target: Resident) -> BondKey:
    """A bond's key in the town's tables."""
    if kind.mutual and target.id < source.id:
        return target.id, kind.index, source.id
    return source.id, kind.index, target.id


def link(town: Town, source: Resident, kind: Kind, target: Resident, ends: int) -> None:
    """Stores a bond, and tells nobody."""
    index = kind.index
    there, back = (kind.both, kind.both) if kind.mutual else (kind.out, kind.into)
    source.ties[target.id] = source.ties.get(target.id, 0) | there
    target.ties[source.id] = target.ties.get(source.id, 0) | back
    source.counts[index] += 1
    if kind.mutual:
        target.counts[index] += 1
    town.totals[index] += 1
    if ends == FIXED:
        town.fixed.add(key_of(source, kind, target))
    elif ends:
        key = key_of(source, kind, target)
        town.ends[key] = ends
        town.ending.setdefault(ends, []).append(key)


def begin(town: Town, source: Resident, kind: Kind, target: Resident, ends: int) -> None:
    """Makes a bond, with its signal, its news and its effect on feelings."""
    graph, a, b = town.graph, source.character, target.character
    with_player = a.player or b.player
    if with_player:
        # A record is what lets the change in feelings reach the game as signals.
        keep(graph, pair_of(graph, a, b))
        keep(graph, pair_of(graph, b, a))
    link(town, source, kind, target, ends)
    if with_player or BondFormed.type in graph.subscribed:
        graph.events.append(BondFormed(a.id, kind.id, b.id))
    _spread_change(town, source, kind, target, "bond_formed", "" if ends != FIXED else None)


def end(town: Town, source: Resident, kind: Kind, target: Resident, reason: str) -> None:
    """Ends a bond, and says why."""
    graph, index = town.graph, kind.index
    there, back = (kind.both, kind.both) if kind.mutual else (kind.out, kind.into)
    if left := source.ties.pop(target.id) & ~there:
        source.ties[target.id] = left
    if left := target.ties.pop(source.id) & ~back:
        target.ties[source.id] = left
    for freed in kind.holders(source, target):
        freed.counts[index] -= 1
        if index in town.hopeful:
            town.hopeful[index].add(freed)
    town.totals[index] -= 1
    key = key_of(source, kind, target)
    if town.ends.pop(key, None) is None:
        town.fixed.discard(key)
    if source.character.player or target.character.player or BondEnded.type in graph.subscribed:
        graph.events.append(BondEnded(source.id, kind.id, target.id, reason))
    by_game = reason in ("removed", "replaced", "gone")
    _spread_change(town, source, kind, target, "bond_ended", None if by_game else reason)


def bonds_between(
    town: Town, resident: Resident, other: Resident
) -> Iterator[tuple[Resident, Kind, Resident]]:
    """Each bond between two, as source, kind and target. A mutual one runs from `resident`."""
    mask = resident.ties.get(other.id, 0)
    for kind in town.kinds:
        if mask & kind.out:
            yield resident, kind, other
        if mask & kind.into and not kind.mutual:
            yield other, kind, resident


def bonds_of(town: Town, resident: Resident) -> list[tuple[Resident, Kind, Resident]]:
    """Each bond that someone is at either end of, in an order that a load does not change."""
    others = (town.residents[id] for id in sorted(resident.ties))
    return [bond for other in others for bond in bonds_between(town, resident, other)]


def is_spoken_for(town: Town, resident: Resident, kind: Kind) -> bool:
    """Whether a player holds the place that this kind of bond would fill."""
    if kind.spoken_for:
        feels = resident.character.feels
        for player in town.graph.players:
            if (pair := feels.get(player.id)) and kind.spoken_for(pair.values, pair, town.graph):
                return True
    return False


def end_faded(town: Town) -> None:
    """Ends the bonds whose day has come."""
    today, residents = town.graph.clock.day, town.residents
    for key in sorted(town.ending.pop(today, ())):
        if town.ends.get(key) == today:
            end(town, residents[key[0]], town.kinds[key[1]], residents[key[2]], "faded")


def end_outlived(town: Town) -> None:
    """Tests each `ends_when` that can come true with no value changing, such as one on a flag."""
    for kind in town.kinds:
        if kind.reads_more_than_values and town.totals[kind.index]:
            for resident in town.everyone:
                for id in sorted(id for id, mask in resident.ties.items() if mask & kind.out):
                    pair = pair_of(town.graph, resident.character, town.graph.characters[id])
                    _end_if_soured(town, pair, kind)


def review(town: Town, pair: Relationship) -> None:
    """Ends the bonds that a relationship has outgrown."""
    resident = town.residents.get(pair.who.id)
    if resident is None or not resident.ties:
        return
    if mask := resident.ties.get(pair.toward.id):
        for kind in town.kinds:
            if mask & kind.out:
                _end_if_soured(town, pair, kind)
    if pair.toward.player:
        for kind in town.kinds:
            if kind.spoken_for and kind.spoken_for(pair.values, pair, town.graph):
                _leave_for_player(town, resident, kind)


def _end_if_soured(town: Town, pair: Relationship, kind: Kind) -> None:
    if kind.ends_when and kind.ends_when(pair.values, pair, town.graph):
        resident, other = town.residents[pair.who.id], town.residents[pair.toward.id]
        if key_of(resident, kind, other) not in town.fixed:
            end(town, resident, kind, other, "soured")


def _leave_for_player(town: Town, resident: Resident, kind: Kind) -> None:
    for source, held, target in bonds_of(town, resident):
        if held is kind and not (source.character.player or target.character.player):
            end(town, source, kind, target, "left")


def _spread_change(
    town: Town, source: Resident, kind: Kind, target: Resident, what: str, news: str | None
) -> None:
    """Refreshes both records. `news` is the story's detail; what the game does makes none."""
    graph, a, b = town.graph, source.character, target.character
    if b.id in a.feels:
        refresh(graph, a.feels[b.id])
    if b.id in a.felt_by:
        refresh(graph, a.felt_by[b.id])
    if town.counts_matter:
        changed(graph, "bond", a)
        changed(graph, "bond", b)
    if kind.notability and news is not None:
        weight = weight_of(kind.notability, a, b)
        if weight > town.news.floor:
            town.news.add(Story((what, kind.id, news, a.id, b.id), graph.clock.now, weight))
