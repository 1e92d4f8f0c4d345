"""Formulas over variables, which can be judged on whole ranges."""

import ast
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from math import ceil, floor
from typing import Any, Literal, NamedTuple

from heartstrings.rules.conditions.compiler import as_number, nearest
from heartstrings.rules.conditions.words import WORDS

Range = tuple[float, float]
Form = Literal["truth", "number", "equals"]

ENDLESS = 2**63


class Variable(NamedTuple):
    """A number that a condition reads. What is true or false is 1 or 0.

    Attributes:
        source: The part of a condition that gives it.
        form: How the word is used: as a truth, as a number, or compared with `literal`.
        bounds: What it can be, whatever the game does.
        word: With `subject`, as a `Change` has them. It is "" for a part that is no single
            word, such as a `count`.
        who: Whom it is asked of, as that is written before it; "" for `self`.
        one_of: Among variables with the same `one_of`, only one `literal` is true at a time.
    """

    source: str
    form: Form = "truth"
    bounds: Range = (0, 1)
    word: str = ""
    subject: str = ""
    literal: object = None
    is_whole: bool = True
    who: str = ""
    one_of: str = ""

    @property
    def only_effects(self) -> bool:
        """Whether it is declared to change only as some `can_change` says."""
        word = WORDS.get(self.word)
        return word is not None and word.only_effects and len(word.takes) <= 1

    def reading(self, given: bool | int | str) -> int:
        """What it is when its word gives this."""
        if self.form == "number":
            return as_number(given)
        return int(given == self.literal if self.form == "equals" else bool(given))


Box = Mapping[Variable, Range]


@dataclass(frozen=True, slots=True)
class Term:
    """A number. `span` gives its lowest and highest within a box."""

    span: Callable[[Box], Range]
    variables: tuple[Variable, ...] = ()
    is_variable: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class LessThan:
    """`left < right`, or `left <= right` if not strict."""

    left: Term
    right: Term
    strict: bool


@dataclass(frozen=True, slots=True, eq=False)
class Group:
    """All of the parts, or any of them."""

    needs_all: bool
    parts: tuple["Formula", ...]


Formula = bool | LessThan | Group


def joined(needs_all: bool, parts: Iterable[Formula]) -> Formula:
    """All or any of the parts, without those that are settled."""
    kept: list[Formula] = []
    for part in parts:
        if not isinstance(part, bool):
            kept.append(part)
        elif part != needs_all:
            return part
    return Group(needs_all, tuple(kept)) if len(kept) > 1 else kept[0] if kept else needs_all


def negated(formula: Formula) -> Formula:
    """The negation of a formula."""
    if isinstance(formula, bool):
        return not formula
    if isinstance(formula, LessThan):
        return LessThan(formula.right, formula.left, not formula.strict)
    return Group(not formula.needs_all, tuple(map(negated, formula.parts)))


def within(term: Term, low: float, high: float) -> Formula:
    """That a term is from `low` to `high`."""
    return Group(
        True, (LessThan(constant(low), term, False), LessThan(term, constant(high), False))
    )


def hull(numbers: Iterable[float]) -> Range:
    """The lowest and the highest."""
    ordered = sorted(numbers)
    return ordered[0], ordered[-1]


def holds(variable: Variable) -> Formula:
    """The formula that a variable is true."""
    return LessThan(constant(0), term_of(variable), True)


def constant(value: float) -> Term:
    """A number that never changes."""
    return Term(lambda box: (value, value))


def term_of(variable: Variable) -> Term:
    """A variable by itself."""
    return Term(operator.itemgetter(variable), (variable,), is_variable=True)


def combined(rule: Callable[..., Range], parts: list[Term | None]) -> Term | None:
    """A term worked out from others; None if any of them is None."""
    terms = [term for term in parts if term]
    if len(terms) < len(parts):
        return None
    variables = tuple(variable for term in terms for variable in term.variables)
    return Term(lambda box: rule(*[term.span(box) for term in terms]), variables)


def corners(operation: Callable[[Any, Any], Any]) -> Callable[..., Range]:
    """Extends an operation to ranges by their corners. It must be monotonic in each argument."""

    def of_two(a: Range, b: Range) -> Range:
        ends = [operation(x, y) for x in a for y in b]
        return min(ends), max(ends)

    return lambda *spans: reduce(of_two, spans)


def _rising(function: Callable[[float], float]) -> Callable[..., Range]:
    return lambda span: (function(span[0]), function(span[1]))


def _size(span: Range) -> Range:
    low, high = span
    return max(0, low, -high), max(-low, high)


def _remainder(span: Range, divisor: Range) -> Range:
    low, high = span
    return (
        (low % divisor[0], low % divisor[0])
        if low == high and divisor[0] == divisor[1]
        else (0, divisor[1])
    )


ARITHMETIC: dict[type[ast.operator], Callable[..., Range]] = {
    ast.Add: corners(operator.add),
    ast.Sub: corners(operator.sub),
    ast.Mult: corners(operator.mul),
    ast.Div: corners(operator.truediv),
    ast.Mod: _remainder,
}
FUNCTIONS: dict[str, Callable[..., Range]] = {
    "abs": _size,
    "min": corners(min),
    "max": corners(max),
    "floor": _rising(floor),
    "ceil": _rising(ceil),
    "round": _rising(nearest),
}
