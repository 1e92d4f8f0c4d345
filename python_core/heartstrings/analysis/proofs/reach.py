"""Bounds on all that play can bring about. What lies outside them is proven unreachable.

They start from a new game, and grow by every source whose gate could hold, until none adds more.
"""

from collections import Counter, defaultdict
from functools import cache
from typing import cast

from heartstrings.analysis.proofs.formulas import Formula, Range, Variable, hull
from heartstrings.analysis.proofs.logic import Logic
from heartstrings.analysis.proofs.regions import can_hold
from heartstrings.analysis.proofs.sources import NEXT, Source
from heartstrings.analysis.proofs.stored import STORED, StoredValues
from heartstrings.engine.compiled.dimension import Dimension
from heartstrings.engine.compiled.effect import MODIFIER, VALUE, Change
from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.rules.conditions.words import OTHER
from heartstrings.rules.names import STORYLET

_OF_SCENES = ("played", "chose", NEXT)
_WORKED_OUT = ("state", "unlocked")


class Reach:
    """The bounds under some sources.

    Args:
        logic: The rules' conditions.
        rules: The rules.
        sources: All that can happen.
        platonic: Whether romance is shut off.
    """

    def __init__(
        self, logic: Logic, rules: CompiledRules, sources: list[Source], platonic: bool = False
    ) -> None:
        self._logic, self._rules, self._platonic = logic, rules, platonic
        self.stored = StoredValues(rules)
        stops = [s for each in rules.tables.schedules.values() for p in each.plans for s in p]
        self._of_stops = {key: {"", *(getattr(s, key) for s in stops)} for key in ("spot", "doing")}
        names = Counter(name for each in rules.names_of_counter.values() for name in set(each))
        self._counted_once = {
            name for id in logic.single_plays for name in (id, STORYLET + id) if names[name] == 1
        }
        self._changes: dict[tuple[str, str], list[Change]] = defaultdict(list)
        self._bases: dict[str, Range] = {d.id: (d.start, d.start) for d in rules.dimensions}
        self._values: dict[str, Range] = {}
        self._is_unbounded = False
        waiting = [each for each in sources if not (each.romantic and platonic)]
        self._update_values()
        while opened := self._opened(waiting):
            waiting = [each for each in waiting if each not in opened]
            for source in opened:
                self._record(source)
            self._update_values()

    def domain(self, variable: Variable) -> Range:
        """The lowest and the highest that a variable could be."""
        word, is_of_the_two = variable.word, variable.who in ("", OTHER)
        if self._is_unbounded:
            return variable.bounds
        if word == VALUE:
            values = self._values[variable.subject]
            return values if is_of_the_two else hull([*values, 0])
        changes = self._changes.get((word, variable.subject), [])
        if word in STORED:
            return self.stored.domain(variable, changes)
        if word in self._of_stops and variable.form == "equals":
            return 0, int(variable.literal in self._of_stops[word])
        # A state is worked out even for someone who is missing.
        is_closed = variable.only_effects and (not variable.who or word not in _WORKED_OUT)
        if not (is_closed or word in _OF_SCENES):
            return variable.bounds
        if word == "times" and changes and variable.subject in self._counted_once:
            return 0, 1
        if any(each.adds or each.to is None for each in changes):
            return variable.bounds
        start = "" if variable.form == "equals" else False
        given = [start, *(change.to for change in changes if change.to is not None)]
        return hull(map(variable.reading, given))

    def allows(self, *formulas: Formula) -> bool:
        """False only if one of these is proven never to hold."""
        return all(can_hold(each, self.domain) for each in formulas)

    def changes(self, word: str, subject: str) -> list[Change]:
        """All that can happen to one thing."""
        return self._changes.get((word, subject), [])

    def _opened(self, sources: list[Source]) -> dict[Source, None]:
        allows = cache(self.allows)  # Hundreds of gifts have the same gate.
        return {each: None for each in sources if allows(*each.gates)}

    def _record(self, source: Source) -> None:
        self._is_unbounded |= source.changes is None
        for change in source.changes or ():
            self._changes[change.word, change.subject].append(change)
            if change.word == VALUE:
                self._move_base(change)

    def _move_base(self, change: Change) -> None:
        """Widens a value's range. Gates are ignored, as a group's members gain without them."""
        dimension = self._rules.dimension[change.subject]
        ends = [dimension.min, dimension.max]
        if isinstance(change.to, int) and not change.adds:
            ends = [change.to]
        elif isinstance(change.to, int):
            ends = [ends[change.to > 0]] if change.to else []
        self._bases[dimension.id] = _clamped(dimension, hull([*self._bases[dimension.id], *ends]))

    def _modifiers(self, dimension: Dimension) -> Range:
        """The lowest and highest sum of modifiers, with every timed feeling fully stacked."""
        amounts = [cast(int, change.to) for change in self._changes[MODIFIER, dimension.id]]
        for rule in self._rules.tables.feelings.values():
            amounts.append(rule.effects.get(dimension.id, 0) * rule.stack)
        return sum(n for n in amounts if n < 0), sum(n for n in amounts if n > 0)

    def _update_values(self) -> None:
        dimensions = self._rules.dimension
        self._values = {name: self._uncapped(each) for name, each in dimensions.items()}
        # A cap's condition sees the values before any cap.
        ceilings = {name: self._ceiling(each) for name, each in dimensions.items()}
        for name, (low, high) in self._values.items():
            self._values[name] = min(low, ceilings[name]), min(high, ceilings[name])

    def _uncapped(self, dimension: Dimension) -> Range:
        (low, high), (least, most) = self._bases[dimension.id], self._modifiers(dimension)
        if dimension.romantic and self._platonic:
            low, high, least, most = dimension.start, dimension.start, 0, 0
        # Decay under a cap takes the base down to that cap.
        low = min([low, *(cap.max for cap in dimension.caps)])
        return _clamped(dimension, (low + least, high + most))

    def _ceiling(self, dimension: Dimension) -> int:
        caps = dimension.rule.caps.values()
        lasting = (cap.max for cap in caps if not self.allows(self._logic.condition(cap.until)))
        return min(lasting, default=dimension.max)


def _clamped(dimension: Dimension, span: Range) -> Range:
    return dimension.clamp(int(span[0])), dimension.clamp(int(span[1]))
