"""Values drift back to where they started when two people are apart."""

from collections.abc import Iterator

from heartstrings.relationships.clock import DAY, NEVER
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.ledger import DECAY, START, holding_cap, shift
from heartstrings.relationships.relationship import Relationship


def next_decay(graph: Graph, pair: Relationship) -> int:
    """The next midnight at which something decays."""
    tomorrow = graph.clock.now // DAY + 1
    soonest = NEVER
    for _, _, day in _steps(graph, pair, tomorrow):
        soonest = min(soonest, day * DAY)
    return soonest


def apply_decay(graph: Graph, pair: Relationship) -> None:
    """Takes the step that is due at this very minute, if any is."""
    today, minute = divmod(graph.clock.now, DAY)
    if minute == 0:
        due = [(index, step) for index, step, day in _steps(graph, pair, today) if day == today]
        if due:
            shift(graph, pair, DECAY, due)


def _steps(graph: Graph, pair: Relationship, from_day: int) -> Iterator[tuple[int, int, int]]:
    """For each dimension with room to decay: its index, its next step, and that step's day."""
    if pair.idle_since is None:
        return
    lump = 1 if pair.lasting else graph.book.settings.crowd_decay_days
    given = pair.ledger.get(START)
    for dimension, rule in graph.book.decaying:
        rest = dimension.start
        if given:
            rest = dimension.clamp(rest + given[dimension.index + 1])
        base = pair.base[dimension.index]
        if dimension.caps and (cap := holding_cap(graph, pair, dimension)):
            base, rest = min(base, cap.max), min(rest, cap.max)
        distance = base - rest
        if distance and not (pair.platonic and dimension.romantic):
            step = min(
                abs(distance) - rule.floor, rule.by_state.get(pair.state, rule.amount) * lump
            )
            if step > 0:
                first = pair.idle_since // DAY + rule.after_days + lump
                day = first if first >= from_day else from_day + (first - from_day) % lump
                yield dimension.index, -step if distance > 0 else step, day
