"""What flags and attributes can hold."""

from collections.abc import Iterable, Sequence

from heartstrings.analysis.game_values import game_values
from heartstrings.analysis.proofs.formulas import ENDLESS, Range, Variable, hull
from heartstrings.engine.compiled.effect import ATTRIBUTE, Change
from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.rules.conditions.compiler import as_number
from heartstrings.rules.conditions.words import OTHER
from heartstrings.rules.tables.variables import Flag, Value

STORED = ("flag", ATTRIBUTE)


class StoredValues:
    """The ranges of flags and attributes. One that the game sets may be anything in its range."""

    def __init__(self, rules: CompiledRules) -> None:
        self._tables, self._game = rules.tables, game_values(rules)

    def rule(self, word: str, id: str) -> Flag | None:
        """The declaration of a flag or an attribute; None for an undeclared flag."""
        return (self._tables.attributes if word == ATTRIBUTE else self._tables.flags).get(id)

    def is_closed(self, variable: Variable) -> bool:
        """Whether it is a flag or an attribute that only the rules set."""
        word = variable.word
        return word in STORED and not self._game.is_set_by_game(word, variable.subject)

    def starts(self, variable: Variable, people: Iterable[str] | None = None) -> list[Value]:
        """What it is in a new game, for these people or for anyone."""
        id, cast = variable.subject, self._tables.characters
        if not (rule := self.rule(variable.word, id)):
            return [False]
        if variable.word != ATTRIBUTE:
            return [rule.start]
        usual: list[Value] = [rule.start, *self._tables.attributes[id].one_of]
        if people is not None:
            own = (cast[p].attributes.get(id) if p in cast else None for p in people)
            return [value for each in own for value in (usual if each is None else [each])]
        missing = [] if variable.who in ("", OTHER) else [type(rule.start)()]
        return [*usual, *missing, *self.starts(variable, cast)]

    def domain(
        self, variable: Variable, changes: Sequence[Change], people: Iterable[str] | None = None
    ) -> Range:
        """Its lowest and highest under these changes, for these people or for anyone."""
        rule = self.rule(variable.word, variable.subject)
        values = self.starts(variable, people)
        values += [each.to for each in changes if not each.adds and each.to is not None]
        values += [rule.clamp(each) for each in values if rule and type(each) is int]
        is_free = not self.is_closed(variable) or any(each.to is None for each in changes)
        steps = [-1, 1] if is_free else [int(c.to or 0) for c in changes if c.adds]
        if not (rule and type(rule.start) is int):
            return variable.bounds if steps else hull(map(variable.reading, values))
        # A start is kept as it is written, and all else is clamped.
        starts = self.starts(variable, people)
        values = [v for v in values if type(v) is not int or v in starts or v == rule.clamp(v)]
        if not steps:
            return hull(map(variable.reading, values))
        numbers = [*map(as_number, values)]
        numbers += [rule.clamp(ENDLESS * (1 if n > 0 else -1)) for n in steps if n]
        low, high = hull(numbers)
        if variable.form == "number":
            return low, high
        literal = variable.literal
        is_outside = isinstance(literal, int | float) and not low <= literal <= high
        return 0, int(not is_outside)
