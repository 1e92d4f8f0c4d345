"""Heartstrings' share of a frame in the demo, measured in headless Godot.

The time is an upper bound: it is all that the scripts do in the frame, the demo's own included.
"""

import json
import re
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.report import Row, show
from tests.demo.project import demo_project

TARGET_USEC = 1000
# The kinds of frame that demo.gd measures, and whether the target is meant for them.
FRAMES = {
    "idle": ("An ordinary frame of the demo", True),
    "hover": ("A frame in which the mouse reaches an activity", True),
    "activity": ("A frame in which an activity is done and the screen is read again", False),
    "walk": ("A frame in which the player walks to another place", False),
    "night": ("A frame in which a night passes and the notice board opens", False),
}


def measure() -> list[Row]:
    """The median of each kind of frame, over three weeks of play."""
    with tempfile.TemporaryDirectory() as folder:
        script = Path(__file__).with_suffix(".gd").read_text("utf-8")
        output = demo_project(Path(folder)).run_script(script, timeout=600)
    samples = json.loads(re.findall(r"^samples (.*)", output, re.MULTILINE)[0])
    rows = []
    for kind, (case, has_target) in FRAMES.items():
        usec, waiting, calls = map(median, zip(*samples[kind], strict=True))
        result = (
            f"{usec / 1000:.3f} ms of scripts; {waiting / 1000:.3f} ms in {calls:.0f} core calls"
        )
        target, met = ("1 ms", usec < TARGET_USEC) if has_target else ("", None)
        rows.append(Row(case, result, "a frame at 60 Hz: 16.7 ms", target, met))
    return rows


if __name__ == "__main__":
    show(measure())
