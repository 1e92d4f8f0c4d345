"""Heartstrings' share of the worst frames in the demo, measured in headless Godot.

Its share is the addon's scripts, the controls' included, and the wait for the core. The same week
is played several times. Each frame counts with its best time, which leaves out the machine's own
hiccups and the first loading of pictures, and with its most calls.
"""

import json
import re
import tempfile
from pathlib import Path

from benchmarks.report import Row, show
from tests.demo.project import demo_project
from tests.godot.harness import Project

HERE = Path(__file__).parent
TARGET_CALLS = 8
# The kinds of frame that demo.gd measures, each with its target in milliseconds.
FRAMES = {
    "idle": ("Nothing happens", 2),
    "hover": ("The mouse reaches a meter or an activity", 2),
    "activity": ("An activity is done, or a gift given", 2),
    "storylet": ("A storylet is answered", 2),
    "chat": ("A message is sent", 2),
    "walk": ("The player walks to another place", 2),
    "screen": ("A tab or a screen opens or closes", 2),
    "night": ("A night passes", 4),
    "years": ("The epilogue's years pass", 4),
    "save": ("The game is saved", 2),
    "load": ("A game starts or is loaded, or the epilogue begins", 50),
}
# Where the addon can be entered, from a game or from the engine. The rest is called only from here.
ADDON_SCRIPTS = ["*.gd", "api/*.gd", "nodes/*.gd", "controls/*.gd", "results/*.gd"]
ADDON_SCRIPTS += [f"controls/parts/{name}.gd" for name in ("view", "gauge", "*_canvas")]
INNER_SCRIPTS = ("phrases.gd", "read_cache.gd", "followers.gd", "signals.gd", "calls.gd")
FUNCTION = re.compile(r"^((?:static )?func [^#]*?-> [\w\[\], .]+:\n)((?:\t.*\n|\n)*)", re.MULTILINE)
AWAITING_LINE = re.compile(r"^(\t+)(?:var \w+ := )?await .*\n", re.MULTILINE)


def measure() -> list[Row]:
    """The worst frame of each kind, those that follow the click included."""
    with tempfile.TemporaryDirectory() as folder:
        project = demo_project(Path(folder))
        mark_functions(project)
        return rows_of(project.run_script((HERE / "demo.gd").read_text("utf-8"), timeout=900))


def mark_functions(project: Project) -> None:
    """Has each function say whose it is, as it begins and again after each `await`."""
    addon = project.path / "addons/heartstrings"
    own = [path for pattern in ADDON_SCRIPTS for path in addon.glob(pattern)]
    for path in (*own, *(project.path / "godot_demo").rglob("*.gd")):
        enter = f"FrameShare.enter({json.dumps(path in own)})\n"
        resumed = rf"\1_share = null\n\g<0>\1_share = {enter}"
        parts = FUNCTION.split(path.read_text("utf-8"))
        bodies = (AWAITING_LINE.sub(resumed, body) for body in parts[2::3])
        parts[2::3] = [f"\tvar _share := {enter}{body}" for body in bodies]
        if path.name not in (*INNER_SCRIPTS, "autoplay.gd"):
            path.write_text("".join(parts), "utf-8")
    project.write("frame_share.gd", (HERE / "frame_share.gd").read_text("utf-8"))
    project.import_files()


def rows_of(output: str) -> list[Row]:
    """The rows for what demo.gd printed."""
    weeks = map(json.loads, re.findall(r"^samples (.*)", output, re.MULTILINE))
    frames = [list(zip(*repeats, strict=True)) for repeats in zip(*weeks, strict=True)]
    rows = []
    for kind, (case, target) in FRAMES.items():
        own = [(*map(min, times), max(calls)) for kinds, *times, calls in frames if kind in kinds]
        share, waiting, scripts, calls = map(max, zip(*own, strict=True))
        result = f"{share / 1000:.2f} ms, {calls} calls ({waiting / 1000:.2f} ms in the core)"
        baseline = f"with the demo's scripts and Godot's layout: {scripts / 1000:.2f} ms"
        is_in_play = kind != "load"
        met = share <= target * 1000 and (calls <= TARGET_CALLS or not is_in_play)
        limits = f"{target} ms" + f", {TARGET_CALLS} calls" * is_in_play
        rows.append(Row(case, result, baseline, limits, met))
    return rows


if __name__ == "__main__":
    show(measure())
