"""Where a formula can hold, found by cutting ranges until it is settled on each piece."""

from collections.abc import Callable, Iterator
from math import ceil, floor, inf, nextafter
from operator import attrgetter

from heartstrings.analysis.proofs.formulas import (
    Box,
    Formula,
    Group,
    LessThan,
    Range,
    Variable,
    joined,
)

Domain = Callable[[Variable], Range]
"""The lowest and the highest that each variable can be."""

MAX_CUTS = 4000
BOUNDS: Domain = attrgetter("bounds")


def tests_of(formula: Formula) -> Iterator[LessThan]:
    """Every comparison in a formula."""
    if isinstance(formula, LessThan):
        yield formula
    elif isinstance(formula, Group):
        for part in formula.parts:
            yield from tests_of(part)


def variables_of(formula: Formula) -> list[Variable]:
    """All that a formula reads, in order."""
    found = (each.left.variables + each.right.variables for each in tests_of(formula))
    return list(dict.fromkeys(variable for group in found for variable in group))


def can_hold(formula: Formula, domain: Domain = BOUNDS) -> bool:
    """False only if the formula is proven to fail throughout the domain."""
    return next(_cover(formula, domain), None) is not None


def _cover(formula: Formula, domain: Domain) -> Iterator[Box]:
    """Boxes that together hold every point at which the formula does, and perhaps others."""
    whole: Box = {variable: domain(variable) for variable in variables_of(formula)}
    waiting, cuts = [(formula, whole)], 0
    while waiting:
        unsettled, box = waiting.pop()
        rest = _within(unsettled, box)
        if rest is False:
            continue
        cut = _choose_cut(rest, box) if cuts < MAX_CUTS else None
        if cut is None:
            yield box
            continue
        cuts += 1
        variable, last = cut
        low, high = box[variable]
        first = last + 1 if variable.is_whole else nextafter(last, inf)
        waiting += [(rest, _narrowed(box, variable, part)) for part in ((low, last), (first, high))]


def _within(formula: Formula, box: Box) -> Formula:
    """What is left of a formula once all that the box settles is taken out."""
    if isinstance(formula, bool):
        return formula
    if isinstance(formula, Group):
        return joined(formula.needs_all, (_within(part, box) for part in formula.parts))
    (left_low, left_high), (right_low, right_high) = formula.left.span(box), formula.right.span(box)
    if left_high < right_low or (left_high == right_low and not formula.strict):
        return True
    if left_low > right_high or (left_low == right_high and formula.strict):
        return False
    return formula


def _choose_cut(formula: Formula, box: Box) -> tuple[Variable, float] | None:
    """A variable, and the last value of its lower piece."""
    for test in tests_of(formula):
        left, right = test.left, test.right
        if left.is_variable and not right.variables:
            return _cut_at(left.variables[0], right.span(box)[0], not test.strict)
        if right.is_variable and not left.variables:
            return _cut_at(right.variables[0], left.span(box)[0], test.strict)

    def width(variable: Variable) -> float:
        return box[variable][1] - box[variable][0] if variable.is_whole else 0

    # The comparison that the fewest cuts can settle goes first.
    widest = (max(t.left.variables + t.right.variables, key=width) for t in tests_of(formula))
    chosen = min(filter(width, widest), key=width, default=None)
    return (chosen, sum(box[chosen]) // 2) if chosen else None


def _narrowed(box: Box, variable: Variable, part: Range) -> Box:
    """A box with one variable narrowed. If it becomes true, others of its `one_of` are false."""
    piece = {**box, variable: part}
    if variable.one_of and part == (1, 1):
        for each in box:
            if each.one_of == variable.one_of and each.literal != variable.literal:
                piece[each] = 0, 0
    return piece


def _cut_at(variable: Variable, edge: float, edge_is_lower: bool) -> tuple[Variable, float]:
    if variable.is_whole:
        return variable, floor(edge) if edge_is_lower else ceil(edge) - 1
    return variable, edge if edge_is_lower else nextafter(edge, -inf)
