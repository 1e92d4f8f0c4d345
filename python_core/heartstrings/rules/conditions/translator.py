"""Checks a condition's tree against the declared words, and writes the Python that it means.

Nothing of the user's text reaches that Python except numbers and strings, through `repr`.
"""

import ast
import re
from collections.abc import Sequence
from hashlib import blake2b

from heartstrings.rules.calendar import minute_of_day
from heartstrings.rules.conditions.asking import TOWARD, WHO, Asker
from heartstrings.rules.conditions.questions import asks_about, question_in
from heartstrings.rules.conditions.terms import TYPE_NAMES, Person, Term, combined, constant
from heartstrings.rules.conditions.words import (
    COUNT_PEOPLE,
    DATE,
    MATH,
    OVER_PEOPLE,
    TIME,
    Scope,
    Type,
)
from heartstrings.rules.names import ACTOR, EACH, TARGET, Names
from heartstrings.rules.topics import ACQUAINTANCE, ANYONE, PRESENCE

# With this few factors, no product can overflow a float.
MAX_FACTORS = 12
# The middle of a < b < c is written out twice, so nesting such chains doubles the code each time.
_MAX_CODE = 40_000
_LEAST_DIVISOR = 1e-6

_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Mod: "%"}
_ORDERS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


class Translator(Asker):
    """Translates conditions under one set of rules. Each raises ValueError for a mistake."""

    def __init__(self, names: Names, scope: Scope = "pair", roles: Sequence[str] = ()) -> None:
        cast = {role: Person(f"extra[{role!r}]", ANYONE) for role in roles}
        super().__init__(names, scope, {ACTOR: TOWARD, TARGET: WHO} | cast)

    def truth(self, node: ast.expr, margin: int = 0) -> str:
        """Python for a condition, with thresholds on values eased by `margin`."""
        return self.typed(node, "truth", margin).code

    def number(self, node: ast.expr) -> str:
        """Python for a formula."""
        return self.typed(node, "number").code

    def typed(self, node: ast.expr, wanted: Type, margin: int = 0) -> Term:
        return _as(wanted, node, self.term(node, margin))

    def term(self, node: ast.expr, margin: int = 0) -> Term:
        """Any part of a condition, of whatever type it has."""
        match node:
            case ast.Constant(value=bool() | int() | float() | str() as value):
                return constant(value)
            case ast.Name(id="true" | "false" as name) if name not in self._dimensions:
                return constant(name == "true")
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]) if name in MATH:
                return self._math(name, args)
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]) if (
                name == COUNT_PEOPLE or name in OVER_PEOPLE
            ):
                return self._over_people(name, args)
            case ast.Name() | ast.Attribute() | ast.Call() if question := question_in(node):
                return self.ask(question)
            case ast.BoolOp(op=op, values=parts):
                joint = " and " if isinstance(op, ast.And) else " or "
                return Term(f"({joint.join(self.truth(p, margin) for p in parts)})", "truth")
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return Term(f"(not {self.truth(operand, -margin)})", "truth")
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as op, operand=operand):
                sign = "-" if isinstance(op, ast.USub) else "+"
                term = self.typed(operand, "number")
                return combined(f"({sign}{term.code})", [term])
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                return self._arithmetic(left, _ARITHMETIC[type(op)], right)
            case ast.Compare(left=left, ops=ops, comparators=rights):
                links = zip([left, *rights], ops, rights, strict=False)
                code = " and ".join(self._compare(*link, margin) for link in links)
                return Term(f"({code})", "truth")
            case ast.IfExp(test=test, body=body, orelse=orelse):
                yes, no = self.typed(body, "number"), self.typed(orelse, "number")
                return combined(f"({yes.code} if {self.truth(test)} else {no.code})", [yes, no])
        raise ValueError(f'"{ast.unparse(node)[:100]}" is not part of the condition language.')

    def _math(self, name: str, args: list[ast.expr]) -> Term:
        fewest, most = MATH[name]
        if not fewest <= len(args) <= most:
            raise ValueError(f"{name}() takes {fewest} to {most} numbers, not {len(args)}.")
        terms = [self.typed(arg, "number") for arg in args]
        floors = [term.least for term in terms if term.least is not None and name == "max"]
        code = f"{name}({', '.join(term.code for term in terms)})"
        return combined(code, terms, max(floors, default=None))

    def _over_people(self, name: str, args: list[ast.expr]) -> Term:
        """Translates `count`, `sum`, `highest` or `lowest`."""
        if self._counting is not None:
            raise ValueError(f"{name}(…) cannot stand inside another that goes through people.")
        is_count = name == COUNT_PEOPLE
        if is_count and len(args) != 1:
            raise ValueError(f"it takes one condition, as in {COUNT_PEOPLE}({EACH}.alive).")
        if not 1 <= len(args) <= 2:
            example = f"{name}({EACH}.age, {EACH}.alive)"
            raise ValueError(f"it takes a formula, and may take a condition, as in {example}.")
        outer, named = self.people, dict[str, str]()
        self.people, self._counting = outer | {EACH: Person(EACH, ANYONE)}, named
        try:
            number = constant(1) if is_count else self.typed(args[0], "number")
            test = self.truth(args[-1]) if is_count or args[1:] else "True"
        finally:
            self.people, self._counting = outer, None
        self.reads.topics |= {PRESENCE.about(ANYONE), ACQUAINTANCE.about(ANYONE)}
        self.reads.is_dated = False
        has_players = any(asks_about(each, EACH, "player") for each in args)
        players = "" if has_players else f" and not {EACH}.player"
        lookups = "".join(f" for {alias} in [{code}]" for code, alias in named.items())
        found = f"[{number.code}{lookups} for {EACH} in engine.countable() if {test}{players}]"
        count = OVER_PEOPLE.get(name, "len({})").format(found)
        if not re.search(r"\b(values|extra|given)\b|\bpair\b(?!\.)", count):
            # It reads no more than who the two are, so many pairs can share one answer.
            ends = "".join(f"{each.code}, " for each in (WHO, TOWARD) if each.code in count)
            key = blake2b(count.encode("utf-8", "replace"), digest_size=16).hexdigest()
            count = f"engine.counted(({key!r}, {ends}), lambda: {count})"
        return Term(self._once(count), "number", factors=number.factors)

    def _arithmetic(self, left: ast.expr, sign: str, right: ast.expr) -> Term:
        a, b = self.typed(left, "number"), self.typed(right, "number")
        if sign in "/%" and (b.least or 0) < _LEAST_DIVISOR:
            raise ValueError(
                "a condition can only divide by a plain number above 0, or by max(1, …)."
            )
        factors = a.factors + b.factors if sign in "*/" else max(a.factors, b.factors)
        if factors > MAX_FACTORS:
            raise ValueError(f"a product may have at most {MAX_FACTORS} factors.")
        has_value = a.has_value or b.has_value
        return Term(f"({a.code} {sign} {b.code})", "number", has_value=has_value, factors=factors)

    def _compare(self, left: ast.expr, op: ast.cmpop, right: ast.expr, margin: int) -> str:
        a = self.term(left)
        if isinstance(op, ast.In | ast.NotIn) and isinstance(right, ast.Tuple | ast.List):
            choices = "".join(f"{self._comparable(a, each)[1].code}, " for each in right.elts)
            return f"{a.code} {'in' if isinstance(op, ast.In) else 'not in'} ({choices})"
        if isinstance(op, ast.Eq | ast.NotEq):
            a, b = self._comparable(a, right)
            return f"{a.code} {'==' if isinstance(op, ast.Eq) else '!='} {b.code}"
        if not (sign := _ORDERS.get(type(op))):
            raise ValueError('compare with <, <=, >, >=, ==, != or in ["a", "b"].')
        b = self.term(right)
        a, b = _as("number", left, self._beside(b, a)), _as("number", right, self._beside(a, b))
        ease = margin if sign[0] == "<" else -margin
        eased = f" + {ease}" if ease and (a.has_value or b.has_value) else ""
        return f"{a.code} {sign} {b.code}{eased}"

    def _comparable(self, a: Term, node: ast.expr) -> tuple[Term, Term]:
        b = self.term(node)
        a, b = self._beside(b, a), self._beside(a, b)
        if a.type != b.type and "flag" not in (a.type, b.type):
            raise ValueError(f"cannot compare {TYPE_NAMES[a.type]} with {TYPE_NAMES[b.type]}.")
        for holder, text in ((a, b.literal), (b, a.literal)):
            if holder.ids and isinstance(text, str) and text:
                self._names.check(holder.ids, text)
        return a, b

    def _beside(self, word: Term, term: Term) -> Term:
        """A term as it is read beside a word: after `time`, "18:30" is a number."""
        if word.ids not in (TIME, DATE) or term.literal is None:
            return term
        year = self._names.year
        try:
            if word.ids == DATE:
                return constant(year.day_of_year(term.literal))
            return constant(year.in_day(minute_of_day(term.literal)))
        except ValueError as error:
            raise ValueError(f"{word.ids}: {error}") from None


def _as(wanted: Type, node: ast.expr, term: Term) -> Term:
    if len(term.code) > _MAX_CODE:
        raise ValueError("this condition is too intricate. Write a < b < c as two comparisons.")
    if term.type == wanted:
        return term
    if term.type == "flag":
        convert = {"truth": "bool", "number": "as_number"}.get(wanted, "")
        return Term(f"{convert}({term.code})", wanted)
    found, needed = TYPE_NAMES[term.type], TYPE_NAMES[wanted]
    way_out = {"truth": " Compare it, as in x > 0.", "number": " Write 1 if x else 0."}
    advice = way_out.get(wanted, "") if "text" not in (term.type, wanted) else ""
    raise ValueError(f'"{ast.unparse(node)}" is {found}, where {needed} is needed.{advice}')
