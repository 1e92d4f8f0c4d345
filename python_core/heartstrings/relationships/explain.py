"""The reasons for a value, which add up to it exactly."""

from collections.abc import Iterator

from heartstrings.relationships.dimension import Dimension
from heartstrings.relationships.effects import limit_reason
from heartstrings.relationships.feelings import felt_amounts
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.ledger import START
from heartstrings.relationships.relationship import Cause, Relationship
from heartstrings.relationships.results import Reason
from heartstrings.rules.phrases import Phrase, Template, label_of

TIMES = Template("{reason} ×{count}")
_UNCOUNTED = {
    "start": Template("From the start"),
    "decay": Template("Time apart"),
    "folded": Template("Other things, long ago"),
    "story": Template("The story"),
}


def explain(graph: Graph, pair: Relationship, dimension: Dimension) -> list[Reason]:
    """What was asked of the value, then one item for all that a range or a cap cut off."""
    items = asked_for(graph, pair, dimension)
    if cut := pair.values[dimension.index] - sum(item.amount for item in items):
        items.append(Reason(limit_reason(graph, pair, dimension), cut))
    return items


def asked_for(graph: Graph, pair: Relationship, dimension: Dimension) -> list[Reason]:
    """What was asked of the value, whether or not it fitted."""
    return [
        Reason(reason if count == 1 else TIMES(reason=reason, count=count), amount)
        for reason, count, amount in _asked(graph, pair, dimension)
        if amount
    ]


def _asked(
    graph: Graph, pair: Relationship, dimension: Dimension
) -> Iterator[tuple[Phrase, int, int]]:
    index = dimension.index
    given = pair.ledger[START][index + 1] if START in pair.ledger else 0
    yield _UNCOUNTED["start"](), 1, dimension.start + given
    for cause, line in pair.ledger.items():
        if line[index + 1] and cause != START:
            count = 1 if cause[0] in _UNCOUNTED else line[0]
            yield _describe(graph, pair, cause), count, line[index + 1]
    felt: dict[Phrase, list[int]] = {}
    for feeling, at, amount in felt_amounts(graph, pair):
        if at == index:
            felt.setdefault(feeling.label, []).append(amount)
    for reason, amounts in felt.items():
        yield reason, len(amounts), sum(amounts)
    for reason, shifts in graph.society.reasons(pair.who, pair.toward):
        yield reason, 1, dict(shifts).get(index, 0)


def _describe(graph: Graph, pair: Relationship, cause: Cause) -> Phrase:
    kind, subject, detail = cause[:3]
    if kind in _UNCOUNTED:
        return _UNCOUNTED[kind]()
    if kind == "reason":
        return Phrase(subject)
    if kind == "activity":
        activity = graph.book.deeds.get(subject)
        result = activity.results.get(detail) if activity else None
        return result.label if result else label_of(subject)
    return graph.society.describe(pair, cause) or _UNCOUNTED["folded"]()
