"""The state map, in the form in which the editor draws it."""

from collections import defaultdict
from typing import Any

from heartstrings.analysis import state_map
from heartstrings.editor.people import names_of
from heartstrings.errors import HeartstringsError
from heartstrings.rules import Rules
from heartstrings.rules.phrases import in_words

Run = tuple[int, int, int, int]
"""Cells of one state side by side: the row, the first column, how many, and the state's index."""


def chart(
    rules: Rules, x: str, y: str, who: str, values: dict[str, int], gates_open: bool
) -> dict[str, Any]:
    """The map over two dimensions. A dimension or character that the rules lack is replaced."""
    if len(rules.dimensions) < 2:
        raise HeartstringsError("A map needs two dimensions, and these rules have fewer.")
    x = x if x in rules.dimensions else next(id for id in rules.dimensions if id != y)
    y = y if y in rules.dimensions and y != x else next(id for id in rules.dimensions if id != x)
    others = {
        id: min(max(values.get(id, rule.start), rule.min), rule.max)
        for id, rule in rules.dimensions.items()
        if id not in (x, y)
    }
    who = who if who in names_of(rules) else ""
    found = state_map(rules, x, y, who=who or None, values=others, gates_open=gates_open)
    runs = _runs(found.cells)
    spots = _label_spots(runs)
    return {
        "x": x,
        "y": y,
        "who": who,
        "xs": found.xs,
        "ys": found.ys,
        "runs": runs,
        "note": found.note,
        "has_gates": any(each.requires.strip() for each in rules.states.values()),
        "others": others,
        "cast": list(names_of(rules).items()),
        "dimensions": {
            id: (rule.label or in_words(id), rule.min, rule.max)
            for id, rule in rules.dimensions.items()
        },
        "states": [
            {
                "id": id,
                "label": str(label),
                "share": count / (len(found.xs) * len(found.ys)),
                "when": " and ".join(
                    filter(None, (rules.states[id].when, rules.states[id].requires))
                ),
                "spot": spots.get(index),
            }
            for index, (id, label, count) in enumerate(
                zip(found.states, found.labels, found.counts, strict=True)
            )
        ],
    }


def _runs(cells: list[list[int]]) -> list[Run]:
    runs: list[Run] = []
    for row, states in enumerate(cells):
        edges = [i for i in range(len(states)) if not i or states[i] != states[i - 1]]
        ends = [*edges[1:], len(states)]
        runs += [(row, a, b - a, states[a]) for a, b in zip(edges, ends, strict=True)]
    return runs


def _label_spots(runs: list[Run]) -> dict[int, tuple[int, int, int, int]]:
    """For each state, its largest rectangle: column, row, width and height."""
    by_row: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    for row, start, length, state in runs:
        by_row[state, row].append((start, start + length))
    best: dict[int, tuple[int, int, int, int]] = {}
    for row, left, length, state in runs:
        right, height = left + length, 1
        while right > left:
            _, _, old_width, old_height = best.get(state, (0, 0, 0, 0))
            if (right - left) * height > old_width * old_height:
                best[state] = (left, row, right - left, height)
            above = [(max(left, a), min(right, b)) for a, b in by_row[state, row + height]]
            left, right = max(above, key=lambda span: span[1] - span[0], default=(0, 0))
            height += 1
    return best
