"""The times of day at which a condition on the clock can change, so that no others are watched."""

import ast
from itertools import pairwise

from heartstrings.rules.calendar import DAY, HOUR, minute_of_day
from heartstrings.rules.conditions.parser import dotted_name
from heartstrings.rules.conditions.words import SELF, TIME
from heartstrings.rules.names import Names

CLOCK_WORDS = ("hour", "minute", TIME)
_HOURS = range(0, DAY, HOUR)


def turning_times(node: ast.AST, names: Names) -> set[int]:
    """The minutes after midnight at which a valid condition can change."""
    if word := _clock_word(node, names):
        return set(_HOURS if word == "hour" else range(DAY))
    if not isinstance(node, ast.Compare):
        return set().union(*(turning_times(each, names) for each in ast.iter_child_nodes(node)))
    times: set[int] = set()
    for (left, right), op in zip(pairwise([node.left, *node.comparators]), node.ops, strict=True):
        for side, other in (left, right), (right, left):
            bounds = other.elts if isinstance(other, ast.List | ast.Tuple) else [other]
            written = [each.value for each in bounds if isinstance(each, ast.Constant)]
            if (word := _clock_word(side, names)) and len(written) == len(bounds):
                is_reached = isinstance(op, ast.GtE | ast.Lt if side is left else ast.LtE | ast.Gt)
                for bound in written:
                    times |= _edges(word, bound, is_reached, names.year.day_start)
            else:
                times |= turning_times(side, names)
    return times


def _edges(word: str, bound: object, is_reached: bool, day_start: int) -> set[int]:
    """The minutes at which a clock word reaches the bound, passes it, and wraps round."""
    if word == TIME:
        at = minute_of_day(bound)
        return {at % DAY, (at + (not is_reached)) % DAY, day_start}
    number = bound if isinstance(bound, int | float) else 0
    steps = {0, int(number), int(number) + (not is_reached or number % 1 > 0)}
    if word == "hour":
        return {step * HOUR for step in steps if step < 24}
    return {hour + step for hour in _HOURS for step in steps if step < HOUR}


def _clock_word(node: ast.AST, names: Names) -> str:
    name = dotted_name(node) if isinstance(node, ast.expr) else ""
    word = name.removeprefix(f"{SELF}.")
    return word if word in CLOCK_WORDS and name not in names.of("dimension") else ""
