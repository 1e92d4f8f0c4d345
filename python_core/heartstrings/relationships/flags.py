"""Story flags."""

from heartstrings.relationships.events import FlagChanged
from heartstrings.relationships.graph import Graph
from heartstrings.rules.conditions.compiler import as_number
from heartstrings.rules.tables.fields import MAX_FLAG


def set_flags(graph: Graph, flags: dict[str, bool | int | str]) -> None:
    """Replaces `graph.flags`, if any differs, so that a preview can put the old ones back."""
    for name, value in flags.items():
        old = graph.flags.get(name)
        if old != value or type(old) is not type(value):
            graph.flags = {**graph.flags, name: value}
            graph.events.append(FlagChanged(name))


def add_to_flags(graph: Graph, amounts: dict[str, int]) -> None:
    """Adds to flags that the rules give a number."""
    for name, amount in amounts.items():
        total = as_number(graph.flags[name]) + amount
        set_flags(graph, {name: max(-MAX_FLAG, min(MAX_FLAG, total))})
