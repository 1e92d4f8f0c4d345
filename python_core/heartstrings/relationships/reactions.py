"""Which face answers a deed."""

from dataclasses import replace

from heartstrings.relationships.graph import Deed, Graph
from heartstrings.relationships.relationship import Relationship, Shifts
from heartstrings.relationships.standing import refresh, show_reaction


def weigh(graph: Graph, pair: Relationship, effects: Shifts) -> tuple[list[int], int, int, int]:
    """The request by dimension, how good it is in all and without romance, and its worst part."""
    dimensions = graph.book.dimensions
    requested = [0] * len(dimensions)
    total = impact = loss = 0
    for index, amount in effects:
        dimension = dimensions[index]
        if not (dimension.romantic and pair.platonic):
            requested[index] += amount
            total += amount * dimension.sign
            impact += 0 if dimension.romantic else amount * dimension.sign
    for index, _ in effects:
        good = requested[index] * dimensions[index].sign
        if good < loss:
            loss = good
    return requested, total, impact, loss


def reaction_to(graph: Graph, deed: Deed) -> str:
    """The emotion of the first rule that applies, or else the resting one."""
    index = graph.book.reaction(deed.pair.values, deed.pair, graph, deed)
    return (index >= 0 and graph.book.rules.reactions[index].emotion) or deed.resting


def react_to(graph: Graph, pair: Relationship, deed: Deed, shifts: Shifts, old_state: str) -> None:
    """Shows the reaction of someone whom another's deed has moved by `shifts`."""
    requested, _, impact, loss = weigh(graph, pair, shifts)
    felt = replace(
        deed,
        pair=pair,
        requested=requested,
        impact=impact,
        loss=loss,
        state_changed=pair.state != old_state,
        resting=graph.book.state[pair.state].resting,
    )
    show_reaction(graph, pair, reaction_to(graph, felt))
    refresh(graph, pair)
