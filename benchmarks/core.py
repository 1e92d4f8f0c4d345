"""`perform` in the core, at first and after a million calls, and what idle relationships cost."""

import sys
import time
from functools import partial
from itertools import cycle, islice
from statistics import median

from benchmarks.report import Row, show
from benchmarks.timing import seconds
from heartstrings import World

PEOPLE = [f"person_{n}" for n in range(20)]
# A day with each of twenty people, all within village's limits: gains, a repeat and a gamble.
ROUND = ("friendly_chat", "flirt", "friendly_chat", "flirt_boldly", "act_dismissive")


def _village(rules: str = "village", together: int = 1) -> World:
    world = World(rules, seed=1)
    for number, id in enumerate(PEOPLE):
        traits = [("shy", "kind", "proud")[number % 3]]
        world.add_character(id, location=f"place_{number // together}", traits=traits)
    return world


def _play(world: World, calls: int, activities: tuple[str, ...] = ROUND) -> float:
    """Microseconds a call, as the median of the days' means. Passing the days is not timed."""
    day = [(activity, id) for activity in activities for id in PEOPLE]
    means = []
    for _ in range(calls // len(day)):
        start = time.perf_counter()
        applied = sum(world.perform(activity, id).ok for activity, id in day)
        means.append((time.perf_counter() - start) / len(day) * 1e6)
        if applied != len(day):
            raise RuntimeError("A call was refused, so the figure would be too low.")
        world.advance_days(1)
    return median(means)


def _perform() -> list[Row]:
    world = _village()
    _play(world, 10_000)
    early = _play(world, 20_000)
    blocks = sys.getallocatedblocks()
    _play(world, 950_000)
    late = _play(world, 20_000)
    growth = sys.getallocatedblocks() / blocks - 1
    classic = f"classic: {_play(_village('classic'), 20_000):.0f} µs"
    watched = _play(_village(together=5), 10_000, (*ROUND, "say_something_rude"))
    return [
        Row("`perform` under village", f"{early:.0f} µs", classic, "60 µs", early <= 60),
        Row(
            "The same after a million calls",
            f"{late:.0f} µs; memory {growth:+.1%}",
            f"{early:.0f} µs",
            "no longer (within 10%), memory flat",
            late <= early * 1.1 and growth < 0.02,
        ),
        Row(
            "The same with insults, and four others looking on",
            f"{watched:.0f} µs",
            "alone, as above",
        ),
    ]


def _idle() -> Row:
    def year(records: int) -> float:
        world = World(seed=1)
        for number, dimension in enumerate(islice(cycle(("trust", "respect")), records)):
            world.add_character(f"person_{number}")
            world.adjust(f"person_{number}", dimension, 50)
        world.advance_days(1)
        return min(seconds(partial(world.advance_days, 365)) for _ in range(5)) * 1e3

    none, many = year(0), year(20_000)
    case = "A year with 20,000 relationships that have nothing due"
    return Row(case, f"{many:.1f} ms", f"with none: {none:.1f} ms", "the same", many <= none * 1.25)


def measure() -> list[Row]:
    """The core's figures."""
    return [*_perform(), _idle()]


if __name__ == "__main__":
    show(measure())
