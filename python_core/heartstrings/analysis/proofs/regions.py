"""Where a formula can hold, found by cutting ranges until it is settled on each piece."""

from collections.abc import Callable, Iterator
from math import ceil, floor

from heartstrings.analysis.proofs.logic import Below, Box, Formula, Joint, Variable, joined

Range = tuple[int, int]
Domain = Callable[[Variable], Range]
"""The lowest and the highest that each variable can be."""

MAX_CUTS = 4000


def tests_of(formula: Formula) -> Iterator[Below]:
    """Every comparison in a formula."""
    if isinstance(formula, Below):
        yield formula
    elif isinstance(formula, Joint):
        for part in formula.parts:
            yield from tests_of(part)


def variables_of(formula: Formula) -> list[Variable]:
    """All that a formula reads, in order."""
    found = (each.left.variables + each.right.variables for each in tests_of(formula))
    return list(dict.fromkeys(variable for group in found for variable in group))


def can_hold(formula: Formula, domain: Domain) -> bool:
    """False only if the formula is proven to fail throughout the domain."""
    return next(cover(formula, domain), None) is not None


def cover(formula: Formula, domain: Domain, *, rough: bool = False) -> Iterator[Box]:
    """Boxes that together hold every point at which the formula does, and perhaps others.

    Args:
        formula: The formula.
        domain: Where to look.
        rough: Cut at plain thresholds only, which gives far fewer boxes.
    """
    whole = {variable: domain(variable) for variable in variables_of(formula)}
    waiting, cuts = [(formula, whole)], 0
    while waiting:
        unsettled, box = waiting.pop()
        rest = _within(unsettled, box)
        if rest is False:
            continue
        cut = _choose_cut(rest, box, rough) if cuts < MAX_CUTS else None
        if cut is None:
            yield box
            continue
        cuts += 1
        variable, last = cut
        low, high = box[variable]
        waiting += [(rest, box | {variable: part}) for part in ((low, last), (last + 1, high))]


def _within(formula: Formula, box: Box) -> Formula:
    """What is left of a formula once all that the box settles is taken out."""
    if isinstance(formula, bool):
        return formula
    if isinstance(formula, Joint):
        return joined(formula.needs_all, (_within(part, box) for part in formula.parts))
    (left_low, left_high), (right_low, right_high) = formula.left.span(box), formula.right.span(box)
    if left_high < right_low or (left_high == right_low and not formula.strict):
        return True
    if left_low > right_high or (left_low == right_high and formula.strict):
        return False
    return formula


def _choose_cut(formula: Formula, box: Box, rough: bool) -> tuple[Variable, int] | None:
    """A variable, and the last value of its lower piece."""
    for test in tests_of(formula):
        left, right = test.left, test.right
        if left.is_variable and not right.variables:
            edge = right.span(box)[0]
            return left.variables[0], ceil(edge) - 1 if test.strict else floor(edge)
        if right.is_variable and not left.variables:
            edge = left.span(box)[0]
            return right.variables[0], floor(edge) if test.strict else ceil(edge) - 1
    if rough or formula is True:
        return None
    widest = max(variables_of(formula), key=lambda each: box[each][1] - box[each][0])
    return widest, sum(box[widest]) // 2
