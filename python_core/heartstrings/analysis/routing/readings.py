"""The values of variables in a real relationship."""

from functools import cache

from heartstrings.analysis.proofs.logic import (
    COUNTS,
    FLAG_IS,
    FLAG_NUMBER,
    HISTORY,
    VALUE,
    Variable,
    mentions,
)
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.relationship import Relationship
from heartstrings.rules import Rules
from heartstrings.rules.conditions.compiler import Compiler, Reader

_CHANGING = HISTORY | {
    *(VALUE, "state", "emotion", "met", "interactions", "days_apart", "unlocked", "remembers"),
    *("times", "feeling", "flag", FLAG_IS, FLAG_NUMBER, "era", "location", "other.location"),
    *("together", "hour", "day", "weekday", "day_of_year"),
}
"""The words that a route can change."""


class Readings:
    """Reads the variables that stay as they are all along a route, such as traits and bonds."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._reader = cache(self._compile)

    def pinned(self, variable: Variable, pair: Relationship, graph: Graph) -> int | None:
        """The value of a variable that no route can change; None for any other."""
        reader = self._reader(variable)
        if reader is None or ("birthday" in variable.source and pair.who.birthday is not None):
            return None
        return int(reader(pair.values, pair, graph))

    def _compile(self, variable: Variable) -> Reader[float] | None:
        if any(word in _CHANGING for word, _ in mentions(self._rules, variable.source)):
            return None
        compiler = Compiler(self._rules.names)
        return (compiler.formula if variable.word in COUNTS else compiler.condition)(
            variable.source
        )
