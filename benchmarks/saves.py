"""A save beside the same world in format 1, as the release that wrote that format loads it."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.report import Row, show
from benchmarks.timing import seconds, unpack
from heartstrings import World

FORMAT_1_COMMIT = "ab7ceb2"
ROOT = Path(__file__).parent.parent

# Plays a village of 1,000 for two years, and prints the best of five loads and of five saves.
_IN_FORMAT_1 = """
import gc, sys, time
sys.path.insert(0, sys.argv[1] + "/python_core")
from heartstrings import World

def best(work):
    times = []
    for _ in range(5):
        gc.collect()
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)

world = World("village", seed=1)
world.populate(1000, locations=[f"place_{n}" for n in range(40)])
world.advance_days(730)
data = world.snapshot()
open(sys.argv[1] + "/village.save", "wb").write(data)
print(best(lambda: World.restore(data, world.rules)), best(world.snapshot))
"""


def _in_format_1() -> tuple[bytes, float, float]:
    """The save, and the seconds to load it and to write it."""
    with TemporaryDirectory() as folder:
        unpack(FORMAT_1_COMMIT, Path(folder), "python_core")
        printed = subprocess.check_output([sys.executable, "-c", _IN_FORMAT_1, folder])
        load, save = map(float, printed.split())
        return Path(folder, "village.save").read_bytes(), load, save


def measure() -> list[Row]:
    """The size, and the times to load, to write and to migrate."""
    old, old_load, old_save = _in_format_1()
    migrating = seconds(partial(World.restore, old))
    world = World.restore(old)
    data = world.snapshot()
    load = min(seconds(partial(World.restore, data, world.rules)) for _ in range(5))
    save = min(seconds(world.snapshot) for _ in range(5))
    return [
        Row(
            "The save of a village of 1,000, after two years",
            f"{len(data) / 1e6:.2f} MB",
            f"format 1: {len(old) / 1e6:.2f} MB",
            "at most a quarter larger",
            len(data) <= 1.25 * len(old),
        ),
        Row(
            "Loading it",
            f"{load * 1e3:.0f} ms",
            f"format 1: {old_load * 1e3:.0f} ms",
            "no slower",
            load <= old_load,
        ),
        Row("Writing it", f"{save * 1e3:.0f} ms", f"format 1: {old_save * 1e3:.0f} ms"),
        Row("Opening it from format 1, once", f"{migrating * 1e3:.0f} ms"),
    ]


if __name__ == "__main__":
    show(measure())
