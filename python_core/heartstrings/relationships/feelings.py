"""Timed feelings, which stack to a limit and fade."""

from collections.abc import Iterator

from heartstrings.relationships.book import Feeling
from heartstrings.relationships.clock import NEVER
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.relationship import Relationship
from heartstrings.relationships.thousandths import ONE, scaled


def add_feeling(graph: Graph, pair: Relationship, name: str) -> None:
    """Starts one more of a feeling. At its limit, the oldest makes way."""
    felt = [*pair.feelings, (name, graph.clock.now)]
    if pair.stacks(name) >= graph.book.feelings[name].stack:
        felt.remove(next(each for each in felt if each[0] == name))
    pair.feelings = tuple(felt)


def drop_expired(graph: Graph, pair: Relationship) -> None:
    """Ends the feelings whose time is up. One whose rule is gone stays, dormant."""
    rules, now = graph.book.feelings, graph.clock.now
    pair.feelings = tuple(
        (name, start)
        for name, start in pair.feelings
        if name not in rules or now < start + rules[name].lasts
    )


def felt_amounts(graph: Graph, pair: Relationship) -> Iterator[tuple[Feeling, int, int]]:
    """What each feeling adds now: the feeling, a dimension's index and the amount."""
    now = graph.clock.now
    for feeling, end, weight in _stacks(graph, pair):
        for index, amount in feeling.effects:
            if weight != ONE:
                amount = scaled(amount, weight)
            if end - now < feeling.fades:
                amount = scaled(amount, end - now, feeling.fades)
            yield feeling, index, amount


def next_feeling_change(graph: Graph, pair: Relationship) -> int:
    """The next minute at which a feeling's rounded amount drops, or one ends."""
    soonest, now = NEVER, graph.clock.now
    for feeling, end, weight in _stacks(graph, pair):
        soonest = min(soonest, end)
        if not feeling.fades:
            continue
        for _, amount in feeling.effects:
            full = abs(scaled(amount, weight))
            if shown := scaled(full, min(end - now, feeling.fades), feeling.fades):
                # It rounds to less once full × left ÷ fades is under shown − ½.
                left = (feeling.fades * (2 * shown - 1) - 1) // (2 * full)
                soonest = min(soonest, end - left)
    return soonest


def _stacks(graph: Graph, pair: Relationship) -> Iterator[tuple[Feeling, int, int]]:
    weights: dict[str, int] = {}
    for name, start in reversed(pair.feelings):
        if feeling := graph.book.feelings.get(name):
            weight = weights.get(name, ONE)
            weights[name] = weight * feeling.stack_scale // ONE
            yield feeling, start + feeling.lasts, weight
