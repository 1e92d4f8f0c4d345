"""What 100 walkers in view add to a frame, with a running clock, measured in headless Godot.

All set off in the same minute, and cross the example's village. The same 15 seconds are played
five times, and each frame counts with its median time, which leaves out the machine's own hiccups.
"""

import json
import re
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median

from benchmarks.report import Row, show
from tests.godot.bodies_example import add_scenes
from tests.godot.harness import Project

TARGET_MEDIAN, TARGET_WORST = 1, 3
RULES = """
extends = "village"
schedules.east.stops = [{ at = "8:01", location = "cottage" }]
schedules.west.stops = [{ at = "8:01", location = "bakery" }]
[characters]
""" + "".join(
    f'npc_{n} = {{ location = "{location}", schedule = "{schedule}" }}\n'
    for n, (location, schedule) in enumerate([("bakery", "east"), ("cottage", "west")] * 50)
)


def measure() -> Iterator[Row]:
    """A row for each kind of body."""
    with tempfile.TemporaryDirectory() as folder:
        project = Project.create(Path(folder), RULES)
        add_scenes(project)
        script = project.script_arguments(Path(__file__).with_suffix(".gd").read_text("utf-8"))
        for body, kind in product(("Node", "CharacterBody"), ("2d", "3d")):
            output = project.run(["--fixed-fps", "60", *script, "--", kind, body], timeout=600)
            own, plain = frames_in(output, "addon"), frames_in(output, "plain")
            usual, worst = median(own) - median(plain), max(own) - median(plain)
            yield Row(
                f"100 of `{body}{kind.upper()}`",
                f"{usual:+.2f} ms in the median frame, {worst:+.2f} ms in the worst",
                f"with a plain script: {median(plain):.2f} ms, at worst {max(plain):.2f} ms",
                f"{TARGET_MEDIAN} ms, {TARGET_WORST} ms",
                usual <= TARGET_MEDIAN and worst <= TARGET_WORST,
            )


def frames_in(output: str, side: str) -> list[float]:
    """Each frame's median time over the runs, in milliseconds."""
    runs = map(json.loads, re.findall(rf"^{side} (.*)", output, re.MULTILINE))
    return [median(times) / 1000 for times in zip(*runs, strict=True)]


if __name__ == "__main__":
    show(measure())
