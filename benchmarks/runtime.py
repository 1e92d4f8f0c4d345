"""The size of each runtime, and how soon this machine's answers, beside a bare interpreter."""

import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.report import Row, show
from heartstrings.bridge.client import Client
from heartstrings.tooling.interpreter import program
from heartstrings.tooling.runtimes import MANIFEST, build_runtime
from heartstrings.tooling.targets import TARGETS, Target, host

RUNS = 21
MOST_MEGABYTES = 60
MOST_MILLISECONDS = 300


def measure() -> list[Row]:
    """Builds every runtime, and starts this machine's."""
    with tempfile.TemporaryDirectory() as game:
        built = {target: build_runtime(Path(game), target) for target in TARGETS.values()}
        return [*map(_size, built, built.values()), *_starts(program(built[host()], host()))]


def _size(target: Target, runtime: Path) -> Row:
    files = json.loads((runtime / MANIFEST).read_bytes())["game_files"]
    size = sum((runtime / file).stat().st_size for file in files) / 1e6
    result = f"{size:.1f} MB in {len(files)} files"
    return Row(f"Exported runtime, {target}", result, "", "60 MB", size <= MOST_MEGABYTES)


def _starts(python: Path) -> list[Row]:
    def bare() -> float:
        with subprocess.Popen([python, "-I", "-uc", "print()"], stdout=subprocess.PIPE) as child:
            assert child.stdout
            child.stdout.read(1)
            return time.perf_counter()

    def handshake() -> float:
        with Client(python) as core:
            core.call("hello")
            return time.perf_counter()

    def first_world() -> float:
        with Client(python) as core:
            core.call("start", "village", {}, 1)
            return time.perf_counter()

    baseline = f"a bare interpreter: {_median_ms(bare):.0f} ms"
    cases = {"Runtime, start to handshake": handshake, "Runtime, start to a village": first_world}
    timings = {case: _median_ms(start) for case, start in cases.items()}
    return [
        Row(case, f"{ms:.0f} ms", baseline, "300 ms", ms <= MOST_MILLISECONDS)
        for case, ms in timings.items()
    ]


def _median_ms(start: Callable[[], float]) -> float:
    """`start` starts a process, and returns the time at which it answered."""
    timings = []
    for _ in range(RUNS):
        began = time.perf_counter()
        timings.append(start() - began)
    return statistics.median(timings) * 1000


if __name__ == "__main__":
    show(measure())
