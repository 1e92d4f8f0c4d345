"""How long routes, checks and simulations take."""

import multiprocessing
import os
import subprocess
import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from time import perf_counter

from benchmarks.report import Row, show
from heartstrings.analysis import check, find_route
from heartstrings.analysis.proofs.goals import state_goal
from heartstrings.analysis.proofs.logic import Logic
from heartstrings.analysis.routing.stage import Stage
from heartstrings.analysis.simulation import simulate
from heartstrings.analysis.subject import Subject
from heartstrings.rules import load_rules

PRESETS = ("classic", "village")
TARGET_SECONDS = 2
PLAIN_STEPS = 100_000
COMMAND = (sys.executable, "-c", "from heartstrings.cli.main import main; main()")


def seconds(work: Callable[[], object], tries: int = 1) -> float:
    """The best time of a few."""
    times = []
    for _ in range(tries):
        start = perf_counter()
        work()
        times.append(perf_counter() - start)
    return min(times)


def breadth_first(preset: str, state: str, last_day: int) -> str:
    """How a search with no estimate fares on the same moves, even when told the last day."""
    world, start = Subject(load_rules(preset)), perf_counter()
    logic = Logic(world.rules)
    stage = Stage(logic, world.graph, world.graph.characters[world.who], state_goal(logic, state))
    waiting, seen, steps = deque([stage.start]), set(), 0
    while waiting and steps < PLAIN_STEPS:
        for position in stage.onward(waiting.popleft(), last_day, lenient=False):
            steps += 1
            if stage.is_goal(position):
                return f"breadth first: {perf_counter() - start:.2f} s"
            if (key := stage.key(position, decays=False, history=False)) not in seen:
                seen.add(key)
                waiting.append(position)
    return f"breadth first: none in {PLAIN_STEPS:,} steps, {perf_counter() - start:.1f} s"


def route_row(preset: str) -> Row:
    """The whole command, start-up included, for the state that takes longest."""
    routes, times = {}, {}
    for state in load_rules(preset).states:
        start = perf_counter()
        routes[state] = find_route(preset, state)
        times[state] = perf_counter() - start
    slowest = max(times, key=times.__getitem__)
    command = [*COMMAND, "route", slowest, "--rules", preset]
    taken = seconds(partial(subprocess.run, command, check=True, capture_output=True), tries=3)
    proven = sum(route.shortest for route in routes.values())
    return Row(
        f"`heartstrings route`, the slowest state of {preset} (`{slowest}`)",
        f"{taken:.2f} s; {proven} of {len(routes)} routes proven shortest",
        breadth_first(preset, slowest, routes[slowest].days),
        f"{TARGET_SECONDS} s",
        taken <= TARGET_SECONDS,
    )


def check_row(preset: str) -> Row:
    """A check with its searches, beside one with proofs only."""
    whole, quick = (seconds(partial(check, preset, search=on), 2) for on in (True, False))
    return Row(f"`check` of {preset}", f"{whole:.2f} s", f"without the search: {quick:.2f} s")


def simulation_row() -> Row:
    """Runs of 112 days with 30 people, over all cores and on one."""
    with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
        spread = seconds(partial(simulate, "village", seeds=4, executor=pool))
    alone = seconds(partial(simulate, "village", seeds=4))
    case = f"`simulate`, 16 runs of village on {os.cpu_count()} cores"
    return Row(case, f"{spread:.1f} s", f"one core: {alone:.1f} s")


def measure() -> list[Row]:
    """Every row."""
    return [*map(route_row, PRESETS), *map(check_row, PRESETS), simulation_row()]


if __name__ == "__main__":
    show(measure())
