"""Conditions as formulas over whole-number variables, which can be judged on whole ranges.

Whatever has no exact form here becomes a variable of its own that may be true or false. That
can only make more seem possible, so what is found impossible is impossible.
"""

import ast
import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache, reduce
from typing import Any, NamedTuple

from heartstrings.rules import Rules
from heartstrings.rules.conditions.parser import dotted_name, parse
from heartstrings.rules.conditions.vocabulary import FUNCTIONS, MATH, NAMES

VALUE, OPAQUE, FLAG_IS, FLAG_NUMBER = "(value)", "(opaque)", "(flag is)", "(flag number)"
COUNTS = frozenset(
    ("hour", "day", "weekday", "day_of_year", "interactions", "days_apart", "times", "feeling")
) | {"bonds", "companion.tier"}
"""The words that give whole numbers."""

HISTORY = frozenset(("mood", "habit"))
"""The words that read the order of recent interactions."""


class Variable(NamedTuple):
    """Something that a condition reads.

    Attributes:
        word: Its word in the condition language, or one of this module's constants.
        subject: A function's id, the dimension, or the text that the word is compared with.
        source: A condition or a formula that gives its value.
        literal: What a flag is compared with.
    """

    word: str
    subject: str
    source: str
    literal: object = None


Span = tuple[float, float]
Box = Mapping[Variable, tuple[int, int]]


@dataclass(frozen=True, slots=True)
class Term:
    """A number. `span` gives its lowest and highest within a box."""

    span: Callable[[Box], Span]
    variables: tuple[Variable, ...] = ()
    is_variable: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Below:
    """`left < right`, or `left <= right` if not strict."""

    left: Term
    right: Term
    strict: bool


@dataclass(frozen=True, slots=True, eq=False)
class Joint:
    """All of the parts, or any of them."""

    needs_all: bool
    parts: tuple["Formula", ...]


Formula = bool | Below | Joint


def joined(needs_all: bool, parts: Iterable[Formula]) -> Formula:
    """All or any of the parts, without those that are settled."""
    kept: list[Formula] = []
    for part in parts:
        if not isinstance(part, bool):
            kept.append(part)
        elif part != needs_all:
            return part
    return Joint(needs_all, tuple(kept)) if len(kept) > 1 else kept[0] if kept else needs_all


def negated(formula: Formula) -> Formula:
    """The opposite."""
    if isinstance(formula, bool):
        return not formula
    if isinstance(formula, Below):
        return Below(formula.right, formula.left, not formula.strict)
    return Joint(not formula.needs_all, tuple(map(negated, formula.parts)))


def value_of(dimension: str) -> Variable:
    """The variable for a dimension."""
    return Variable(VALUE, dimension, dimension)


def at_most(dimension: str, value: int) -> Formula:
    """That a dimension is no higher than this."""
    return Below(_read(value_of(dimension)), _constant(value), False)


def mentions(rules: Rules, text: str) -> frozenset[tuple[str, str]]:
    """Each word that a condition or a formula reads, with its id. A dimension's word is VALUE."""
    return _mentions(tuple(rules.dimensions), text) if text.strip() else frozenset()


@lru_cache(maxsize=32_768)
def _mentions(dimensions: tuple[str, ...], text: str) -> frozenset[tuple[str, str]]:
    def search(node: ast.AST) -> set[tuple[str, str]]:
        if isinstance(node, ast.Call) and (word := dotted_name(node.func)) not in MATH:
            return {(VALUE if word == "band" else word, _subject(node))}
        if isinstance(node, ast.Name | ast.Attribute):
            name = dotted_name(node)
            return {(VALUE, name) if name in dimensions else (name, "")}
        inner = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
        return {mention for each in inner for mention in search(each)}

    return frozenset(search(parse(text)) - {("true", ""), ("false", "")})


class Logic:
    """Translates the conditions of one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._of_text = cache(lambda text: self._truth(parse(text)))
        self.ranked = sorted(rules.states, key=lambda state: -rules.states[state].priority)
        self.matches = {
            name: self.condition(state.when, state.requires) for name, state in rules.states.items()
        }
        self._misses = [negated(self.matches[state]) for state in self.ranked]

    def condition(self, *texts: str) -> Formula:
        """That all of these hold."""
        return joined(True, (self._of_text(text) for text in texts if text.strip()))

    def under_one(self, formula: str) -> Formula:
        """That a formula gives less than 1."""
        return self._compare(parse(formula), ast.Lt(), ast.Constant(1))

    def entry(self, state: str) -> Formula:
        """What holds whenever a state begins. Margins only ever delay that."""
        return joined(True, [self.matches[state], *self._misses[: self.ranked.index(state)]])

    def _truth(self, node: ast.expr) -> Formula:
        match node:
            case ast.Constant(value=bool() as value):
                return value
            case ast.Name(id="true" | "false" as name):
                return name == "true"
            case ast.BoolOp(op=op, values=parts):
                return joined(isinstance(op, ast.And), map(self._truth, parts))
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return negated(self._truth(operand))
            case ast.Compare(left=left, ops=ops, comparators=rights):
                return joined(True, map(self._compare, [left, *rights], ops, rights))
        return _holds(_variable(node))

    def _compare(self, left: ast.expr, op: ast.cmpop, right: ast.expr) -> Formula:
        if isinstance(op, ast.Eq | ast.NotEq | ast.In | ast.NotIn):
            choices = right.elts if isinstance(right, ast.List | ast.Tuple) else [right]
            same = joined(False, (self._equal(left, choice) for choice in choices))
            return same if isinstance(op, ast.Eq | ast.In) else negated(same)
        a, b = self._number(left), self._number(right)
        if a is None or b is None:
            return _opaque(left, op, right)
        strict = isinstance(op, ast.Lt | ast.Gt)
        return Below(a, b, strict) if isinstance(op, ast.Lt | ast.LtE) else Below(b, a, strict)

    def _equal(self, left: ast.expr, right: ast.expr) -> Formula:
        if _literal(left) is not None:
            left, right = right, left
        literal, source = _literal(right), ast.unparse(ast.Compare(left, [ast.Eq()], [right]))
        word = dotted_name(left.func if isinstance(left, ast.Call) else left)
        if word == "flag" and isinstance(left, ast.Call) and literal is not None:
            return _holds(Variable(FLAG_IS, _subject(left), source, literal))
        if word == "band" and isinstance(left, ast.Call) and isinstance(literal, str) and literal:
            return self._in_band(_subject(left), literal)
        if isinstance(literal, str) and word in NAMES:
            return _holds(Variable(word, literal, source))
        a, b = self._number(left), self._number(right)
        # A flag that holds text is 0 in a sum, yet equal to no number.
        if a is None or b is None or "flag(" in source:
            return _opaque(left, ast.Eq(), right)
        return Joint(True, (Below(a, b, False), Below(b, a, False)))

    def _in_band(self, dimension: str, band: str) -> Formula:
        bands, value = self.rules.dimensions[dimension].bands, _read(value_of(dimension))
        lowest = bands[band].min
        later = [each.min for name, each in bands.items() if (each.min, name) > (lowest, band)]
        ends = (Below(value, _constant(end), True) for end in later)
        return joined(True, [Below(_constant(lowest), value, False), *ends])

    def _number(self, node: ast.expr) -> Term | None:
        match node:
            case ast.Constant(value=int() | float() as value):
                return _constant(value)
            case ast.Name(id=name) if name in self.rules.dimensions:
                return _read(value_of(name))
            case ast.UnaryOp(op=ast.UAdd() | ast.USub() as op, operand=operand):
                sign = _constant(-1 if isinstance(op, ast.USub) else 1)
                return _combine(_corners(operator.mul), [sign, self._number(operand)])
            case ast.BinOp(left=left, op=op, right=right):
                return _combine(_ARITHMETIC[type(op)], [self._number(left), self._number(right)])
            case ast.Call(func=ast.Name(id=name), args=args) if name in _MATH:
                return _combine(_MATH[name], list(map(self._number, args)))
            case ast.Call(func=ast.Name(id="flag")):
                source = f"{_variable(node).source} + 0"
                return _read(Variable(FLAG_NUMBER, _subject(node), source))
            case ast.Name(id="mood"):
                mood = _read(Variable("mood", "", "mood * 1000"))
                return _combine(_ARITHMETIC[ast.Div], [mood, _constant(1000)])
            case ast.Name() | ast.Attribute() | ast.Call() if _variable(node).word in COUNTS:
                return _read(_variable(node))
        return None


def _subject(call: ast.Call) -> str:
    argument = call.args[0]
    return str(argument.value) if isinstance(argument, ast.Constant) else dotted_name(argument)


def _variable(node: ast.expr) -> Variable:
    if isinstance(node, ast.Call) and (word := dotted_name(node.func)) in FUNCTIONS:
        return Variable(word, _subject(node), f"{word}({_subject(node)!r})")
    return Variable(dotted_name(node) or OPAQUE, "", ast.unparse(node))


def _literal(node: ast.expr) -> object:
    if isinstance(node, ast.Name):
        return {"true": True, "false": False}.get(node.id)
    return node.value if isinstance(node, ast.Constant) else None


def _opaque(left: ast.expr, op: ast.cmpop, right: ast.expr) -> Formula:
    return _holds(Variable(OPAQUE, "", ast.unparse(ast.Compare(left, [op], [right]))))


def _holds(variable: Variable) -> Formula:
    return Below(_constant(0), _read(variable), True)


def _constant(value: float) -> Term:
    return Term(lambda box: (value, value))


def _read(variable: Variable) -> Term:
    return Term(operator.itemgetter(variable), (variable,), is_variable=True)


def _combine(rule: Callable[..., Span], parts: list[Term | None]) -> Term | None:
    terms = [term for term in parts if term]
    if len(terms) < len(parts):
        return None
    variables = tuple(variable for term in terms for variable in term.variables)
    return Term(lambda box: rule(*[term.span(box) for term in terms]), variables)


def _corners(operation: Callable[[Any, Any], Any]) -> Callable[..., Span]:
    """Lifts an operation that only rises or only falls with each side, as play's floats do."""

    def of_two(a: Span, b: Span) -> Span:
        ends = [operation(x, y) for x in a for y in b]
        return min(ends), max(ends)

    return lambda *spans: reduce(of_two, spans)


def _size(span: Span) -> Span:
    low, high = span
    return max(0, low, -high), max(-low, high)


_ARITHMETIC: dict[type[ast.operator], Callable[..., Span]] = {
    ast.Add: _corners(operator.add),
    ast.Sub: _corners(operator.sub),
    ast.Mult: _corners(operator.mul),
    ast.Div: _corners(operator.truediv),
}
_MATH: dict[str, Callable[..., Span]] = {"abs": _size, "min": _corners(min), "max": _corners(max)}
