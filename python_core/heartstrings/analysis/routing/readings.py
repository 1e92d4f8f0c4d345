"""The values of variables in a real relationship."""

from functools import cache, lru_cache

from heartstrings.analysis.proofs.logic import (
    COUNTS,
    FLAG_IS,
    FLAG_NUMBER,
    HISTORY,
    VALUE,
    Logic,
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
    """Reads variables, by the engine's own compiler."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self.reader, self._changes = cache(self._compile), cache(self._can_change)

    def pinned(self, variable: Variable, pair: Relationship, graph: Graph) -> int | None:
        """The value of a variable that no route can change; None for any other."""
        has_birthday = "birthday" in variable.source and pair.who.birthday is not None
        if has_birthday or self._changes(variable):
            return None
        return int(self.reader(variable)(pair.values, pair, graph))

    def _can_change(self, variable: Variable) -> bool:
        return any(word in _CHANGING for word, _ in mentions(self._rules, variable.source))

    def _compile(self, variable: Variable) -> Reader[float]:
        compiler = Compiler(self._rules.names)
        is_number = variable.word in COUNTS or variable.word in (FLAG_NUMBER, "mood")
        return (compiler.formula if is_number else compiler.condition)(variable.source)


@lru_cache(maxsize=1)
def readings_for(logic: Logic) -> Readings:
    """The readings that all searches under the same rules share."""
    return Readings(logic.rules)
