"""Moves base values, and keeps the account of why that `explain` reads."""

from collections.abc import Iterable

from heartstrings.relationships.dimension import Cap, Dimension
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.relationship import Cause, Relationship

START: Cause = ("start", "", "")
"""What the rules gave a pair to begin with, which is where decay leads back to."""
DECAY: Cause = ("decay", "", "")
FOLDED: Cause = ("folded", "", "")


def shift(
    graph: Graph, pair: Relationship, cause: Cause, shifts: Iterable[tuple[int, int]]
) -> None:
    """Moves the base as far as ranges and caps allow. The ledger takes the whole amounts."""
    base, dimensions = pair.base, graph.book.dimensions
    line = line_for(graph, pair, cause)
    line[0] += 1
    for index, amount in shifts:
        dimension = dimensions[index]
        if pair.platonic and dimension.romantic:
            continue
        line[index + 1] += amount
        old = base[index]
        new = old + amount
        if dimension.caps and (cap := holding_cap(graph, pair, dimension)):
            # Nothing is banked above a cap, and a loss shows at once.
            new = max(old, min(new, cap.max)) if amount > 0 else min(old, cap.max) + amount
        base[index] = dimension.clamp(new)


def holding_cap(graph: Graph, pair: Relationship, dimension: Dimension) -> Cap | None:
    """The lowest cap on a dimension that the story has not lifted."""
    return next((cap for cap in dimension.caps if not cap.lifted(pair.values, pair, graph)), None)


def line_for(graph: Graph, pair: Relationship, cause: Cause) -> list[int]:
    """A cause's line, which is made if it is new. A full ledger folds its smallest first."""
    ledger = pair.ledger
    line = ledger.get(cause)
    if line is None:
        limit = graph.book.settings.explain_limit
        if not pair.lasting:
            limit = min(limit, graph.book.settings.crowd_details)
        while len(ledger) >= limit:
            apart = (each for each in ledger if each not in (FOLDED, START))
            fold(pair, min(apart, key=lambda each: sum(map(abs, ledger[each][1:]))))
        line = ledger[cause] = [0] * (len(pair.base) + 1)
    return line


def fold(pair: Relationship, cause: Cause) -> None:
    """Forgets a cause, and keeps its amounts among the folded ones."""
    line = pair.ledger.pop(cause)
    folded = pair.ledger.setdefault(FOLDED, [0] * len(line))
    for column, amount in enumerate(line):
        folded[column] += amount
