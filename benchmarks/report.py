"""The table that every benchmark prints."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Row:
    """One measurement.

    Attributes:
        case: What was measured.
        result: The figure, with its unit.
        baseline: What it is compared with, measured in the same run.
        target: The goal, or "" if the figure is only reported.
        met: Whether the goal was reached; None if there is none.
    """

    case: str
    result: str
    baseline: str = ""
    target: str = ""
    met: bool | None = None


def show(rows: Iterable[Row]) -> None:
    """Prints the rows as a Markdown table."""
    verdicts = {True: "met", False: "**missed**", None: ""}
    print("| Case | Result | Baseline | Target | |\n|---|---|---|---|---|")
    for row in rows:
        cells = (row.case, row.result, row.baseline, row.target, verdicts[row.met])
        print(f"| {' | '.join(cells)} |", flush=True)
