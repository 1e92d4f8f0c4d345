"""Changes to values that are no interaction, and cause no reaction."""

from heartstrings.relationships.dimension import Dimension
from heartstrings.relationships.effects import cuts_at_limits
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.ledger import holding_cap, shift
from heartstrings.relationships.records import keep
from heartstrings.relationships.refusals import NO_ROMANCE
from heartstrings.relationships.relationship import Cause, Relationship, Shifts
from heartstrings.relationships.results import Outcome
from heartstrings.relationships.standing import modifiers, refresh

STORY: Cause = ("story", "", "")


def influence(graph: Graph, pair: Relationship, cause: Cause, shifts: Shifts) -> dict[str, int]:
    """Moves values with no interaction and no reaction, and gives how far they moved."""
    keep(graph, pair)
    if shifts:
        shift(graph, pair, cause, shifts)
        if pair.idle_since is None:
            pair.idle_since = graph.clock.now
    return refresh(graph, pair)


def adjust(
    graph: Graph, pair: Relationship, dimension: Dimension, delta: int, reason: str
) -> Outcome:
    """Moves the base by `delta`."""
    return _move(graph, pair, dimension, delta, delta, reason)


def set_value(
    graph: Graph, pair: Relationship, dimension: Dimension, value: int, reason: str
) -> Outcome:
    """Picks the base that gives this value, as nearly as the range and the caps allow."""
    index = dimension.index
    base = dimension.clamp(value - sum(n for at, n in modifiers(graph, pair) if at == index))
    start = pair.base[index]
    if cap := holding_cap(graph, pair, dimension):
        base, start = min(base, cap.max), min(start, cap.max)
    return _move(graph, pair, dimension, base - start, value - pair.values[index], reason)


def _move(
    graph: Graph, pair: Relationship, dimension: Dimension, step: int, wanted: int, reason: str
) -> Outcome:
    if dimension.romantic and pair.platonic:
        return Outcome(False, NO_ROMANCE())
    cause = ("reason", reason, "") if reason else STORY
    changes = influence(graph, pair, cause, ((dimension.index, step),))
    cuts = cuts_at_limits(graph, pair, ((dimension.index, wanted),), changes)
    return Outcome(True, cuts[0].reason if cuts else "", changes, cuts=cuts)
