"""Moves the clock, and runs what falls due on the way."""

from collections.abc import Callable

from heartstrings.relationships.clock import Alarm, Phase
from heartstrings.relationships.events import DayStarted
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.relationship import Relationship
from heartstrings.relationships.standing import changed, wake


def advance(graph: Graph, minutes: int) -> None:
    """Lets time pass. One long step gives the same world as many short ones."""
    for jobs in graph.clock.run_until(graph.clock.now + minutes):
        for job in jobs:
            if isinstance(job, Relationship):
                wake(graph, job)
            elif isinstance(job, Alarm):
                # Not between wakes: a review can refresh a record that has yet to take its decay.
                graph.review()
                job.ring()
        graph.review()


def every_day_at(graph: Graph, hours: list[int], phase: Phase, action: Callable[[], None]) -> None:
    """Runs an action whenever one of these hours begins."""

    def ring() -> None:
        graph.clock.schedule(alarm, graph.clock.next_hour(hours))
        action()

    alarm = Alarm(phase, ring)
    if hours:
        graph.clock.schedule(alarm, graph.clock.next_hour(hours))


def start_days(graph: Graph) -> None:
    """Announces each day, and looks again at conditions when an hour that they test begins."""
    book = graph.book
    hours = book.standing.hours | book.gates.hours
    if "day" in book.standing.topics | book.gates.topics:
        hours.add(0)

    def look_again() -> None:
        changed(graph, "hour")
        if graph.clock.hour == 0:
            changed(graph, "day")

    every_day_at(
        graph, [0], Phase.NEW_DAY, lambda: graph.events.append(DayStarted(graph.clock.day))
    )
    every_day_at(graph, sorted(hours), Phase.CONDITIONS, look_again)
