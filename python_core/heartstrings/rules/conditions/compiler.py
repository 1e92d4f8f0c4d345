"""Makes functions of conditions. A whole list becomes one function, which is what makes it fast."""

import ast
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar, cast

from heartstrings.rules.conditions.parser import dotted_name, parse
from heartstrings.rules.conditions.translator import Translator
from heartstrings.rules.conditions.vocabulary import Scope
from heartstrings.rules.names import Names

T = TypeVar("T")
Reader = Callable[[Sequence[int], Any, Any], T]
"""Takes the values, the relationship and the graph."""

ALL_HOURS = frozenset(range(24))


def as_number(flag: bool | int | str) -> int:
    """A flag in arithmetic, where text counts as 0."""
    return 0 if isinstance(flag, str) else flag


_VISIBLE = {"abs": abs, "min": min, "max": max, "any": any, "bool": bool, "as_number": as_number}


class Compiler:
    """Compiles conditions, and keeps track of what they depend on.

    Attributes:
        hours: The hours at whose start one of them can change.
    """

    def __init__(self, names: Names, scope: Scope = "pair") -> None:
        self._translator = Translator(names, scope)
        self._parameters = "v, p, f, r" if scope == "reaction" else "v, p, f"
        self.hours: set[int] = set()

    @property
    def topics(self) -> set[str]:
        """What the conditions read outside the relationship."""
        return self._translator.topics

    def condition(self, text: str, margin: int = 0) -> Reader[bool]:
        """Whether the condition holds. An empty one always does."""
        return self._function(f"return {self._truth(text, margin)}")

    def tree(self, tree: ast.expr) -> Reader[bool]:
        """The same for a condition that is parsed already, or a part of one."""
        return self._function(f"return {self._translator.truth(tree)}")

    def formula(self, text: str | float) -> Reader[float]:
        """The formula's number."""
        return self._function(f"return {self._number(text)}")

    def formulas(self, texts: Iterable[str | float]) -> Reader[tuple[float, ...]]:
        """The number of each formula."""
        return self._function(f"return ({''.join(f'{self._number(t)}, ' for t in texts)})")

    def each(self, texts: Iterable[str]) -> Reader[tuple[bool, ...]]:
        """Whether each condition holds."""
        return self._function(f"return ({''.join(f'{self._truth(t)}, ' for t in texts)})")

    def first(self, rows: Iterable[Sequence[tuple[str, int]]]) -> Callable[..., int]:
        """The index of the first row whose conditions all hold, or −1.

        Each condition comes with a margin, which applies while the row is the current one:
        the function's last argument.
        """
        lines = []
        for index, row in enumerate(rows):
            parts = [
                f"({self._truth(text, margin)} if now == {index} else {self._truth(text)})"
                if margin
                else self._truth(text)
                for text, margin in row
            ]
            lines.append(f"if {' and '.join(parts)}: return {index}")
        return self._function(*lines, "return -1", extra=", now=-1")

    def _truth(self, text: str, margin: int = 0) -> str:
        return self._translator.truth(self._parse(text), margin) if text.strip() else "True"

    def _number(self, text: str | float) -> str:
        return self._translator.number(self._parse(str(text)))

    def _parse(self, text: str) -> ast.expr:
        tree = parse(text)
        if "hour" in text:
            self.hours |= _turning_hours(tree)
        return tree

    def _function(self, *lines: str, extra: str = "") -> Callable[..., Any]:
        body = "".join(f"\n {line}" for line in lines)
        namespace: dict[str, Any] = {"__builtins__": _VISIBLE}
        # Only the translator's own output is run; it refuses all that it does not know.
        exec(f"def condition({self._parameters}{extra}):{body}", namespace)
        return cast(Callable[..., Any], namespace["condition"])


def _turning_hours(node: ast.AST) -> frozenset[int]:
    if isinstance(node, ast.Compare):
        sides = [node.left, *node.comparators]
        numbers = [side.value for side in sides if isinstance(side, ast.Constant)]
        if [dotted_name(s) for s in sides if not isinstance(s, ast.Constant)] == ["hour"]:
            edges = {
                int(n) + step for n in numbers if isinstance(n, int | float) for step in (0, 1)
            }
            return ALL_HOURS & (edges | {0})
    if isinstance(node, ast.Name) and node.id == "hour":
        return ALL_HOURS
    return frozenset().union(*map(_turning_hours, ast.iter_child_nodes(node)))
