"""Eras, set by the game or on a schedule in the rules."""

from heartstrings.relationships.graph import Graph
from heartstrings.relationships.standing import changed
from heartstrings.rules import Rules
from heartstrings.town.events import EraChanged


def set_era(graph: Graph, era: str) -> None:
    """Begins an era, or with "" ends it."""
    if era != graph.era:
        graph.events.append(EraChanged(graph.era, era))
        graph.era = era
        changed(graph, "era")


def follow_calendar(graph: Graph) -> None:
    """Turns to the era that starts today, or away from one whose last day is over."""
    eras, today = graph.book.rules.eras, graph.clock.day
    over = graph.era in eras and eras[graph.era].ends_on == today
    if over or any(era.starts_on == today for era in eras.values()):
        set_era(graph, scheduled_era(graph.book.rules, today))


def follow_patch(graph: Graph, old_rules: Rules) -> None:
    """Takes up a changed schedule, unless the game has set an era of its own."""
    before, now = (scheduled_era(rules, graph.clock.day) for rules in (old_rules, graph.book.rules))
    on_schedule = graph.era == before or (now and not graph.current_era())
    if now != before and on_schedule and (now or graph.current_era()):
        set_era(graph, now)


def scheduled_era(rules: Rules, day: int) -> str:
    """Of the eras whose days include this one, the last to begin; or ""."""
    begun = [
        (era.starts_on, place, name)
        for place, (name, era) in enumerate(rules.eras.items())
        if era.starts_on is not None and era.starts_on <= day < (era.ends_on or day + 1)
    ]
    return max(begun)[2] if begun else ""
