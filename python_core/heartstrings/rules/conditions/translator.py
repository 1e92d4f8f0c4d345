"""Checks a condition's tree against the vocabulary, and writes the Python that it means.

Nothing of the user's text reaches that Python except numbers and strings, through `repr`.
"""

import ast
from dataclasses import dataclass

from heartstrings.errors import unknown
from heartstrings.rules.conditions.parser import dotted_name
from heartstrings.rules.conditions.vocabulary import FUNCTIONS, MATH, NAMES, Scope, Type, Word
from heartstrings.rules.names import Names

MAX_NUMBER = 10**9
# With this few factors, no product can overflow a float.
MAX_FACTORS = 12
# The middle of a < b < c is written out twice, so nesting such chains doubles the code each time.
_MAX_CODE = 40_000

_ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
_ORDERS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_WORDS = {"number": "a number", "text": "text", "truth": "true or false", "flag": "a flag"}


@dataclass(frozen=True, slots=True)
class _Term:
    code: str
    type: Type
    ids: str = ""
    literal: str | float | None = None
    has_value: bool = False
    factors: int = 1


class Translator:
    """Translates conditions under one set of rules.

    Attributes:
        topics: What the conditions translated so far read outside the relationship.
    """

    def __init__(self, names: Names, scope: Scope = "pair") -> None:
        self._names = names
        self._scope = scope
        self._dimensions = {name: index for index, name in enumerate(names.of("dimension"))}
        self.topics: set[str] = set()

    def truth(self, node: ast.expr, margin: int = 0) -> str:
        """Python for a condition, with thresholds on values eased by `margin`.

        Raises:
            ValueError: If it holds anything outside the language.
        """
        return self._typed(node, "truth", margin).code

    def number(self, node: ast.expr) -> str:
        """Python for a formula."""
        return self._typed(node, "number").code

    def _typed(self, node: ast.expr, wanted: Type, margin: int = 0) -> _Term:
        term = self._term(node, margin)
        if len(term.code) > _MAX_CODE:
            raise ValueError("this condition is too intricate. Write a < b < c as two comparisons.")
        if term.type == wanted:
            return term
        if term.type == "flag" and wanted == "truth":
            return _Term(f"bool({term.code})", wanted)
        if term.type == "flag" and wanted == "number":
            return _Term(f"as_number({term.code})", wanted)
        found = _WORDS[term.type]
        raise ValueError(f'"{ast.unparse(node)}" is {found}, where {_WORDS[wanted]} is needed.')

    def _term(self, node: ast.expr, margin: int = 0) -> _Term:
        match node:
            case ast.Constant(value=bool() | int() | float() | str() as value):
                return _constant(value)
            case ast.Name() | ast.Attribute() if name := dotted_name(node):
                return self._name(name)
            case ast.Call(func=func, args=args, keywords=[]) if name := dotted_name(func):
                return self._call(name, args)
            case ast.BoolOp(op=op, values=parts):
                joint = " and " if isinstance(op, ast.And) else " or "
                return _Term(f"({joint.join(self.truth(p, margin) for p in parts)})", "truth")
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return _Term(f"(not {self.truth(operand, -margin)})", "truth")
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as op, operand=operand):
                sign = "-" if isinstance(op, ast.USub) else "+"
                term = self._typed(operand, "number")
                return _combined(f"({sign}{term.code})", [term])
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                return self._arithmetic(left, _ARITHMETIC[type(op)], right)
            case ast.Compare(left=left, ops=ops, comparators=rights):
                links = zip([left, *rights], ops, rights, strict=False)
                code = " and ".join(self._compare(*link, margin) for link in links)
                return _Term(f"({code})", "truth")
            case ast.IfExp(test=test, body=body, orelse=orelse):
                yes, no = self._typed(body, "number"), self._typed(orelse, "number")
                return _combined(f"({yes.code} if {self.truth(test)} else {no.code})", [yes, no])
        raise ValueError(f'"{ast.unparse(node)[:100]}" is not part of the condition language.')

    def _name(self, name: str) -> _Term:
        if name in self._dimensions:
            return _Term(f"v[{self._dimensions[name]}]", "number", has_value=True)
        if name in FUNCTIONS and name not in NAMES:
            raise ValueError(f'"{name}" needs an id, as in {name}("…").')
        word = self._word(NAMES, "name", name, list(self._dimensions))
        return _Term(word.code, word.type, word.ids)

    def _call(self, name: str, args: list[ast.expr]) -> _Term:
        if name in MATH:
            fewest, most = MATH[name]
            if not fewest <= len(args) <= most:
                raise ValueError(f"{name}() takes {fewest} to {most} numbers, not {len(args)}.")
            terms = [self._typed(arg, "number") for arg in args]
            return _combined(f"{name}({', '.join(term.code for term in terms)})", terms)
        if name == "band" or (name == "change" and self._scope == "reaction"):
            dimension = _argument(name, args)
            self._names.check("dimension", dimension)
            index = self._dimensions[dimension]
            if name == "change":
                return _Term(f"r.requested[{index}]", "number")
            code = f"f.book.dimensions[{index}].band(v[{index}])"
            return _Term(code, "text", f"{dimension} band")
        word = self._word(FUNCTIONS, "function", name, [*MATH, "band"])
        argument = _argument(name, args)
        if word.ids:
            self._names.check(word.ids, argument)
        return _Term(word.code.format(repr(argument)), word.type)

    def _word(self, words: dict[str, Word], kind: str, name: str, others: list[str]) -> Word:
        word = words.get(name)
        if word is None:
            usable = [known for known, word in words.items() if self._scope in word.scopes]
            raise ValueError(unknown(kind, name, others + usable))
        if self._scope not in word.scopes:
            where = "in reactions" if word.scopes == ("reaction",) else "outside states and caps"
            raise ValueError(f'"{name}" can only be used {where}.')
        if word.topic:
            self.topics.add(word.topic)
        return word

    def _arithmetic(self, left: ast.expr, sign: str, right: ast.expr) -> _Term:
        a, b = self._typed(left, "number"), self._typed(right, "number")
        if sign == "/" and not (isinstance(b.literal, int | float) and b.literal >= 1e-6):
            raise ValueError("a condition can only divide by a plain number above 0.")
        factors = a.factors + b.factors if sign in "*/" else max(a.factors, b.factors)
        if factors > MAX_FACTORS:
            raise ValueError(f"a product may have at most {MAX_FACTORS} factors.")
        has_value = a.has_value or b.has_value
        return _Term(f"({a.code} {sign} {b.code})", "number", has_value=has_value, factors=factors)

    def _compare(self, left: ast.expr, op: ast.cmpop, right: ast.expr, margin: int) -> str:
        if sign := _ORDERS.get(type(op)):
            a, b = self._typed(left, "number"), self._typed(right, "number")
            ease = margin if sign[0] == "<" else -margin
            eased = f" + {ease}" if ease and (a.has_value or b.has_value) else ""
            return f"{a.code} {sign} {b.code}{eased}"
        a = self._term(left)
        if isinstance(op, ast.Eq | ast.NotEq):
            sign = "==" if isinstance(op, ast.Eq) else "!="
            return f"{a.code} {sign} {self._comparable(a, right)}"
        if isinstance(op, ast.In | ast.NotIn) and isinstance(right, ast.Tuple | ast.List):
            choices = "".join(f"{self._comparable(a, choice)}, " for choice in right.elts)
            return f"{a.code} {'in' if isinstance(op, ast.In) else 'not in'} ({choices})"
        raise ValueError('compare with <, <=, >, >=, ==, != or in ["a", "b"].')

    def _comparable(self, a: _Term, node: ast.expr) -> str:
        b = self._term(node)
        if a.type != b.type and "flag" not in (a.type, b.type):
            raise ValueError(f"cannot compare {_WORDS[a.type]} with {_WORDS[b.type]}.")
        for holder, text in ((a, b.literal), (b, a.literal)):
            if holder.ids and isinstance(text, str) and text:
                self._names.check(holder.ids, text)
        return b.code


def _constant(value: bool | float | str) -> _Term:
    if isinstance(value, bool):
        return _Term(repr(value), "truth")
    if isinstance(value, str):
        return _Term(repr(value), "text", literal=value)
    if value > MAX_NUMBER:
        raise ValueError(f"a number in a condition may be at most {MAX_NUMBER:,}.")
    return _Term(repr(value), "number", literal=value)


def _combined(code: str, terms: list[_Term]) -> _Term:
    has_value = any(term.has_value for term in terms)
    return _Term(code, "number", has_value=has_value, factors=max(t.factors for t in terms))


def _argument(function: str, args: list[ast.expr]) -> str:
    match args:
        case [ast.Constant(value=str() as name)] | [ast.Name(id=name)]:
            return name
    raise ValueError(f'{function}() takes one id, as in {function}("…").')
