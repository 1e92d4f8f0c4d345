"""Conditions, taken apart into tests that say how far they are from holding, and what they read."""

import ast
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from math import ceil
from typing import Any, NamedTuple

from heartstrings.engine.compiled.effect import ATTRIBUTE, VALUE
from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.engine.engine import Engine
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.compiler import Compiled, Compiler, as_number
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.questions import id_in_person, question_in
from heartstrings.rules.conditions.references import argument_of
from heartstrings.rules.conditions.turning_times import turning_times
from heartstrings.rules.conditions.words import COUNT_PEOPLE, MATH, OTHER, OVER_PEOPLE, SELF, WORDS
from heartstrings.rules.names import ACTOR, EACH, TARGET

Roles = Mapping[str, Character]
Finder = Callable[[Engine, Pair, Roles], Character | None]
_Guards = tuple[tuple[Compiled[bool], bool], ...]

_ORDERS = {ast.Gt: (1, True), ast.GtE: (1, False), ast.Lt: (-1, True), ast.LtE: (-1, False)}
"""For each comparison, the way that its left side has to go, and whether equal is too little."""
_LEAST_GAP = 0.01


@dataclass(slots=True, eq=False)
class Leaf:
    """One thing that a test reads.

    Attributes:
        word: With `subject`, as a `Change` has them; `detail` is a second argument.
        sign: In a sum, 1 if more of it helps, −1 if less does, and 0 if that depends.
        guards: The tests of the `if`s around it, each with what it must give.
        inner: For a count, its condition, and `opposite` the negation; for a sum, `terms`.
    """

    text: str
    word: str
    subject: str
    detail: str
    who: Finder
    toward: Finder
    read: Compiled[Any]
    sign: int = 0
    guards: _Guards = ()
    inner: "Need | None" = None
    opposite: "Need | None" = None
    terms: "list[Leaf]" = field(default_factory=list)


class Want(NamedTuple):
    """How a leaf should change: by `gap` in the way of `sign`, or to or from one of `values`."""

    now: Any
    sign: int = 0
    gap: float = 1
    values: tuple[Any, ...] | None = None
    avoids: bool = False

    def is_helped_by(self, to: Any, adds: bool = False) -> bool:
        """Whether it helps to set it to something, or to add that. None is anything."""
        if to is None:
            return True
        if adds:
            return bool(to * self.direction >= 0 and to != 0)
        if self.values is None:
            return to != self.now and (as_number(to) - as_number(self.now)) * self.sign >= 0
        if isinstance(self.values[0], bool):
            to = bool(to)
        return (to in self.values) != self.avoids

    @property
    def direction(self) -> int:
        """Which way it has to go as a number; 0 if either may do."""
        if self.values is None or self.avoids or isinstance(self.values[0], str):
            return self.sign
        return 1 if self.values[0] > as_number(self.now) else -1

    @property
    def example(self) -> Any:
        """A value that would satisfy the want."""
        if self.values is not None and not self.avoids:
            return self.values[0]
        if isinstance(self.now, bool) and not self.sign:
            return not self.now
        if isinstance(self.now, str) and not self.sign:
            return "" if self.now else "other"
        return as_number(self.now) + (self.sign or 1) * ceil(self.gap)


@dataclass(slots=True, eq=False)
class Test:
    """A comparison, or a word that has to be true or false.

    Attributes:
        gap: For a comparison of numbers, how far it is from holding: above 0 if it does not.
        wanted: Otherwise what its leaves are to be, or with `avoids` not to be, leaf by leaf.
        times: The times of day at which it can change.
    """

    text: str
    holds: Callable[..., bool]
    leaves: list[Leaf]
    gap: Callable[..., float] | None = None
    wanted: list[Callable[..., tuple[Any, ...]]] | None = None
    avoids: bool = False
    times: list[int] = field(default_factory=list)

    def wants(self, *context: Any) -> Iterator[tuple[Leaf, Want]]:
        """Each change that would help, where it fails. It takes a condition's arguments."""
        gap = self.gap(*context) if self.gap else 1
        for at, leaf in enumerate(self.leaves):
            if all(guard(*context) == wanted for guard, wanted in leaf.guards):
                values = self.wanted[at](*context) if self.wanted else None
                yield leaf, Want(leaf.read(*context), leaf.sign, gap, values, self.avoids)


@dataclass(slots=True, eq=False)
class Group:
    """All of the parts, or any of them."""

    needs_all: bool
    parts: "list[Need]"

    def holds(self, *context: Any) -> bool:
        """Whether the group holds. It takes a compiled condition's arguments."""
        for part in self.parts:
            if part.holds(*context) != self.needs_all:
                return not self.needs_all
        return self.needs_all


Need = Test | Group


class Needs:
    """Takes apart the conditions of one set of rules."""

    def __init__(self, rules: CompiledRules) -> None:
        self._rules = rules
        self.of, self.for_state = cache(self._of), cache(self._for_state)

    def _for_state(self, id: str, now: str) -> Need:
        """That a state's own conditions hold, and that those of each state before it fail."""
        rules, parts = self._rules, list[Need]()
        for state in rules.states[: rules.state[id].index + 1]:
            rule, holds = state.rule, state.id == id
            margin = rules.settings.state_margin if rule.margin is None else rule.margin
            when = self.of(rule.when, (), holds, margin * (state.id == now))
            parts.append(Group(holds, [when, self.of(rule.requires, (), holds)]))
        return Group(True, parts[::-1])

    def _of(
        self, text: str, roles: tuple[str, ...] = (), holds: bool = True, margin: int = 0
    ) -> Need:
        """That a condition holds, or that it fails by more than a margin."""
        return _Reader(self._rules, roles, margin).need(parse(text.strip() or "true"), holds)


class _Reader:
    def __init__(self, rules: CompiledRules, roles: tuple[str, ...], margin: int = 0) -> None:
        self._rules, self._roles, self._margin = rules, roles, margin

    def need(self, node: ast.expr, holds: bool) -> Need:
        match node:
            case ast.BoolOp(op=op, values=parts):
                return Group(isinstance(op, ast.And) == holds, [self.need(p, holds) for p in parts])
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return self.need(operand, not holds)
            case ast.Compare(left=left, ops=[op], comparators=[right]):
                return self._comparison(left, op, right, holds)
            case ast.Compare(left=left, ops=ops, comparators=rights):
                links = zip([left, *rights], ops, rights, strict=False)
                return Group(holds, [self._comparison(*link, holds) for link in links])
        test = self._test(node, holds, list(self._leaves(node, 0)))
        test.wanted = [lambda *_: (holds,)] * len(test.leaves)
        return test

    def _comparison(self, left: ast.expr, op: ast.cmpop, right: ast.expr, holds: bool) -> Need:
        whole = ast.Compare(left, [op], [right])
        if type(op) in _ORDERS:
            sign, strict = _ORDERS[type(op)]
            return self._order(whole, sign if holds else -sign, strict == holds, holds)
        is_equal = isinstance(op, ast.Eq | ast.In) == holds
        choices = right.elts if isinstance(right, ast.List | ast.Tuple) else [right]
        if isinstance(left, ast.Constant) and choices == [right]:
            left, choices = right, [left]
        if (ranges := self._as_ranges(left, choices)) is not None:
            return Group(not is_equal, [self.need(each, is_equal) for each in ranges])
        test = self._test(whole, holds, [])
        test.wanted, test.avoids = [], not is_equal
        for side, others in (left, choices), *((each, [left]) for each in choices):
            readers = [self._compiler().value(each) for each in others]
            for leaf in self._leaves(side, 0):
                test.leaves.append(leaf)
                test.wanted.append(lambda *c, readers=readers: tuple(each(*c) for each in readers))
        return test

    def _as_ranges(self, left: ast.expr, choices: list[ast.expr]) -> list[ast.expr] | None:
        """That a number is one of these, or a value is in one of these bands, as comparisons."""
        question, ids = question_in(left), list(map(argument_of, choices))
        if question and question.name == "band" and question.args and not question.who:
            name = str(argument_of(question.args[0]))
            bands = self._rules.tables.dimensions[name].bands
            if not question.toward and all(id in bands for id in ids):
                lows = [bands[str(id)].min for id in ids]
                ends = [
                    min([b.min for b in bands.values() if b.min > low] or [10**9]) for low in lows
                ]
                return [parse(f"{a} <= {name} < {b}") for a, b in zip(lows, ends, strict=True)]
        try:
            for each in left, *choices:
                self._compiler().formula(ast.unparse(each))
        except ValueError:
            return None
        if question and question.name == "flag":  # It may hold text, which is 0 only in a sum.
            return None
        return [ast.Compare(each, [ast.LtE(), ast.LtE()], [left, each]) for each in choices]

    def _order(self, node: ast.Compare, sign: int, strict: bool, holds: bool) -> Test:
        left, right = node.left, node.comparators[0]
        test = self._test(node, holds, [*self._leaves(left, sign), *self._leaves(right, -sign)])
        try:
            sides = self._compiler().formulas(map(ast.unparse, (left, right)))
        except ValueError:  # It compares the clock or the date with text.
            return test
        margin = self._margin * any(each.word == VALUE for each in test.leaves)

        def gap(*context: Any) -> float:
            a, b = sides(*context)
            short = (b - a) * sign + margin
            return short + _LEAST_GAP if strict and short >= 0 else short

        test.gap = gap
        if margin:
            test.holds = lambda *context: gap(*context) <= 0
        return test

    def _test(self, node: ast.expr, holds: bool, leaves: list[Leaf]) -> Test:
        match node:  # One end of an equation is shown as the equation.
            case ast.Compare(left=ast.Constant() as a, ops=[ast.LtE()], comparators=[b]):
                shown: ast.expr = ast.Compare(b, [ast.GtE()], [a])
            case _:
                shown = node
        tree = shown if holds else ast.UnaryOp(ast.Not(), shown)
        times = sorted(turning_times(node, self._rules.names))
        return Test(ast.unparse(tree), self._compiler().tree(tree), leaves, times=times)

    def _leaves(self, node: ast.expr, sign: int, guards: _Guards = ()) -> Iterator[Leaf]:
        match node:
            case ast.Name(id="true" | "false") | ast.Constant():
                pass
            case ast.UnaryOp(op=op, operand=operand):
                yield from self._leaves(
                    operand, -sign if isinstance(op, ast.USub) else sign, guards
                )
            case ast.BinOp(left=left, op=op, right=right):
                sign = 0 if isinstance(op, ast.Mod) else sign
                for side, other in (left, right), (right, left):
                    is_taken = side is right and isinstance(op, ast.Sub | ast.Div)
                    is_turned = isinstance(op, ast.Mult) and isinstance(other, ast.UnaryOp)
                    yield from self._leaves(side, -sign if is_taken or is_turned else sign, guards)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                guard = self._compiler().tree(test)
                yield from self._leaves(body, sign, (*guards, (guard, True)))
                yield from self._leaves(orelse, sign, (*guards, (guard, False)))
            case ast.Call(func=ast.Name(id=name), args=args) if name in MATH:
                for each in args:
                    yield from self._leaves(each, 0 if name == "abs" else sign, guards)
            case _ if question_in(node):
                leaf = self._leaf(node, sign)
                leaf.guards = guards
                yield leaf

    def _leaf(self, node: ast.expr, sign: int) -> Leaf:
        name, args, who, toward = question_in(node) or ("", None, None, None)
        ids = [*(str(argument_of(each)) for each in args or ()), "", ""]
        word, is_self = WORDS.get(name), isinstance(who, ast.Name) and who.id == SELF
        is_word = word and (is_self or (who and word.is_about_a_person))
        if args is None and name in self._rules.dimension and not is_word:
            name, ids[0] = VALUE, name
        elif args is None and name in self._rules.tables.attributes:
            name, ids[0] = ATTRIBUTE, name
        elif name == "feels" and args:
            name, ids[0], who, toward = VALUE, ids[1], args[0], args[2]
        is_other = isinstance(who, ast.Name) and who.id in (OTHER, ACTOR)
        is_other = is_other and ast.unparse(who or node) not in self._roles
        ends = self._finder(who, SELF), self._finder(toward, SELF if is_other else OTHER)
        read = self._compiler().value(node)
        leaf = Leaf(ast.unparse(node), name, ids[0], ids[1], *ends, read, sign)
        if args and (name == COUNT_PEOPLE or name in OVER_PEOPLE):
            inside = _Reader(self._rules, tuple(dict.fromkeys((*self._roles, EACH))))
            condition = args[-1] if name == COUNT_PEOPLE or args[1:] else ast.Constant(True)
            leaf.inner, leaf.opposite = inside.need(condition, True), inside.need(condition, False)
            leaf.terms = [] if name == COUNT_PEOPLE else list(inside._leaves(args[0], sign))
        return leaf

    def _finder(self, node: ast.expr | None, default: str) -> Finder:
        name = node.id if isinstance(node, ast.Name) else "" if node else default
        if name in self._roles:
            return lambda engine, pair, roles: roles[name]
        if name in (SELF, TARGET):
            return lambda engine, pair, roles: pair.who
        if name in (OTHER, ACTOR):
            return lambda engine, pair, roles: pair.toward
        written = id_in_person(node) or node if node and not name else ast.Constant(name)
        id = self._compiler().value(written)
        return lambda engine, pair, roles: engine.in_rules(
            str(id(pair.values, pair, engine, roles))
        )

    def _compiler(self) -> Compiler:
        return Compiler(self._rules.names, "question", self._roles)
