"""Eras, set by the game or on a schedule in the rules."""

from heartstrings.relationships.graph import Graph
from heartstrings.relationships.standing import changed
from heartstrings.town.events import EraChanged


def set_era(graph: Graph, era: str) -> None:
    """Begins an era, or with "" ends it."""
    if era != graph.era:
        graph.events.append(EraChanged(graph.era, era))
        graph.era = era
        changed(graph, "era")


def follow_calendar(graph: Graph) -> None:
    """Begins the era that starts today, or else ends the one whose last day is over."""
    eras, today = graph.book.rules.eras, graph.clock.day
    starting = [name for name, era in eras.items() if era.starts_on == today]
    if starting:
        set_era(graph, starting[-1])
    elif graph.era in eras and eras[graph.era].ends_on == today:
        set_era(graph, "")
