"""How fast the Heartstrings tab is with a large cast, in the real editor, headless."""

import re
import statistics
import tempfile
from pathlib import Path

from benchmarks.report import Row, show
from tests.editor.driving import editor_project, run_editor

CAST = 500
RUNS = 3
OPEN_MS = 1000
FRAME_MS = 100

# Milliseconds for the whole of a step, and for its longest frame.
Timings = dict[str, tuple[float, float]]


def rules_with(size: int) -> str:
    """The village, with this many characters, each with a home, a trait, a taste and a bond."""
    return 'extends = "village"\n' + "".join(
        f'\n[characters.person_{number}]\nname = "Person {number}"\nhome = "house_{number % 20}"\n'
        f'traits = ["kind"]\ntastes = {{ cake = "loved" }}\n'
        f'bonds = {{ follower_of = ["person_{(number + 1) % size}"] }}\n'
        for number in range(size)
    )


def time_editor(size: int) -> Timings:
    """The medians of some runs, each in a new editor."""
    found: dict[str, list[tuple[int, int]]] = {}
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as folder:
            suite = Path(__file__).with_suffix(".gd")
            output = run_editor(editor_project(Path(folder), suite, rules_with(size)))
        for name, whole, frame in re.findall(r"^timed (\w+) (\d+) (\d+)", output, re.MULTILINE):
            found.setdefault(name, []).append((int(whole), int(frame)))
    return {
        name: (
            statistics.median(whole for whole, _ in runs) / 1000,
            statistics.median(frame for _, frame in runs) / 1000,
        )
        for name, runs in found.items()
    }


def measure() -> list[Row]:
    """Each step with a large cast, beside the same with two characters."""
    large, small = time_editor(CAST), time_editor(2)

    def whole(case: str, name: str, target: float | None = None) -> Row:
        took = large[name][0]
        return Row(
            f"{case}, {CAST} characters",
            f"{took:.0f} ms",
            f"{small[name][0]:.0f} ms with 2",
            f"{target} ms" if target else "",
            took <= target if target else None,
        )

    def frame(case: str, name: str) -> Row:
        took, longest = large[name]
        return Row(
            f"Editor's longest frame during {case} ({took / 1000:.1f} s), {CAST} characters",
            f"{longest:.0f} ms",
            f"{large['idle'][1]:.0f} ms idle",
            f"{FRAME_MS} ms",
            longest <= FRAME_MS,
        )

    return [
        whole("Open the editor's tab, starting its core", "open", OPEN_MS),
        whole("Check a keystroke", "keystroke"),
        whole("Save an edit and show it", "edit"),
        whole("Open the state map", "map"),
        whole("Open the sandbox", "sandbox"),
        frame("analysis", "analysis"),
        frame("a route search", "route"),
    ]


if __name__ == "__main__":
    show(measure())
