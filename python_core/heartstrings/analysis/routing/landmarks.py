"""The regions of values that every way to a goal has to pass through."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache

from heartstrings.analysis.proofs.goals import gate_texts
from heartstrings.analysis.proofs.logic import (
    FLAG_IS,
    FLAG_NUMBER,
    VALUE,
    Box,
    Formula,
    Variable,
    at_most,
    joined,
    mentions,
    value_of,
)
from heartstrings.analysis.proofs.reach import Reach
from heartstrings.analysis.proofs.regions import Range, can_hold, cover, variables_of
from heartstrings.analysis.routing.moves import Act
from heartstrings.analysis.routing.stage import Position, Stage
from heartstrings.rules.names import state_memory

MAX_DAYS = 1000
"""No route is looked for past this day."""

_MAX_DEPTH = 3
_MAX_WAYS = 12
_MAX_AREAS = 24
_CUES = frozenset(
    ("flag", FLAG_IS, FLAG_NUMBER, "era", "location", "other.location", "together", "hour")
) | {"remembers", "times", "feeling"}


@dataclass(frozen=True, slots=True)
class Area:
    """Where and when a formula can hold.

    Attributes:
        ranges: One for each dimension of the stage.
        first_day: The first that the calendar allows.
        cues: A hint at what else is asked: indexes into `Landmarks.cues`, each with its range.
    """

    ranges: tuple[Range, ...]
    first_day: int
    cues: tuple[tuple[int, Range], ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True, eq=False)
class Leg:
    """Getting into one of some areas.

    Attributes:
        first: An act that it has to begin with.
        barred: Acts that it does without, apart from `first` and one use of `once`.
    """

    areas: tuple[Area, ...]
    first: Act | None = None
    barred: frozenset[Act] = frozenset()
    once: Act | None = None


Way = tuple[Leg, ...]


class Landmarks:
    """Works back from a goal, through the memories and the unlocks that it waits for.

    Attributes:
        goal: What holds at the goal, and `gates` what does before each act.
        cues: What those read, apart from values, that a move can put right.
    """

    def __init__(self, stage: Stage, reach: Reach) -> None:
        self._stage, self._reach, self._logic = stage, reach, stage.logic
        self.goal = joined(True, [stage.goal.formula, *self._under_caps()])
        self.areas, self._ways = cache(self._areas), cache(self._find_ways)
        self._rationed = cache(self._ration)
        self.straight = cache(lambda formula: Leg(self.areas(formula)))
        self._entry = cache(self._logic.entry)
        self.gates = {
            act: self._logic.condition(*gate_texts(act.activity)) for act in stage.scope.acts
        }
        read = (v for each in (self.goal, *self.gates.values()) for v in variables_of(each))
        self.cues = [each for each in dict.fromkeys(read) if each.word in _CUES]
        given = {each.args[1] for each in stage.stories if each.call == "remember"}
        self._marks = [
            (word, subject)
            for word in ("remembers", "unlocked")
            for subject in stage.scope.subjects(word)
            if word == "unlocked" or subject not in given
        ]
        self._spender = next(self._spenders(), None)

    def ways(self, position: Position, formula: Formula) -> list[Way]:
        """Every route from a position to where a formula holds follows one of these."""
        pair = position.pair
        held = [
            subject in (pair.memories if word == "remembers" else pair.unlocked)
            for word, subject in self._marks
        ]
        return self._rationed(formula, tuple(held))

    def _spenders(self) -> Iterator[tuple[Act, tuple[str, str]]]:
        """Each act that uses up a memory that it requires, as a break-up does."""
        automatic = set(map(state_memory, self._logic.ranked))
        for act, gate in self.gates.items():
            for memory in sorted({*act.result.forgets} - {*act.result.memories} - automatic):
                mark = "remembers", memory
                if mark in self._marks and self._in_the_way(gate, {mark: False}):
                    yield act, mark

    def _ration(self, formula: Formula, held: tuple[bool, ...]) -> list[Way]:
        """After the last time that its memory is given, a spender is used once at most."""
        ways = self._ways(formula, held, _MAX_DEPTH)
        if self._spender is None:
            return ways
        (act, mark), rationed = self._spender, []
        for *earlier, last in ways:
            once = act if earlier or held[self._marks.index(mark)] else None
            rationed.append((*earlier, replace(last, barred=frozenset([act]), once=once)))
            for gate, giver in self._changes(mark, False):
                back = Leg(self.areas(gate), last.first)
                rationed.append((*earlier, back, Leg(last.areas, giver, frozenset([act]), act)))
        return rationed

    def _under_caps(self) -> list[Formula]:
        """A value is over a cap only once the story has lifted it."""
        return [
            joined(False, [at_most(dimension.id, cap.max), self._logic.condition(cap.until)])
            for dimension in self._stage.dimensions
            for cap in dimension.rule.caps.values()
            if all(word != VALUE for word, _ in mentions(self._logic.rules, cap.until))
        ]

    def _find_ways(self, formula: Formula, held: tuple[bool, ...], depth: int) -> list[Way]:
        areas = self.areas(formula)
        marks = (
            self._in_the_way(formula, dict(zip(self._marks, held, strict=True))) if depth else {}
        )
        ways = [
            (*way[:-1], replace(way[-1], barred=frozenset([act] if act else [])), Leg(areas, act))
            for mark, is_held in marks.items()
            for before, act in self._changes(mark, is_held)
            for way in self._ways(before, held, depth - 1)
        ]
        return ways if marks and len(ways) <= _MAX_WAYS else [(Leg(areas),)]

    def _in_the_way(
        self, formula: Formula, held: dict[tuple[str, str], bool]
    ) -> dict[tuple[str, str], bool]:
        """A few marks of which at least one has to change; none if none has to."""
        marks = {each[:2]: held[each[:2]] for each in variables_of(formula) if each[:2] in held}

        def domain(variable: Variable) -> Range:
            value = marks.get(variable[:2])
            return self._reach.domain(variable) if value is None else (value, value)

        if can_hold(formula, domain):
            return {}
        for mark in list(marks):
            value = marks.pop(mark)
            if can_hold(formula, domain):
                marks[mark] = value
        return marks

    def _changes(self, mark: tuple[str, str], is_held: bool) -> list[tuple[Formula, Act | None]]:
        """Each way in which a mark can change: what holds then, and the act that does it."""
        word, subject = mark
        names = {s if word == "unlocked" else state_memory(s): s for s in self._logic.ranked}
        changes: list[tuple[Formula, Act | None]] = []
        if subject in names and not is_held:
            changes.append((self._entry(names[subject]), None))
        for act, gate in self.gates.items() if word == "remembers" else ():
            gives, takes = subject in act.result.memories, subject in act.result.forgets
            if (takes and not gives) if is_held else gives:
                changes.append((gate, act))
        return changes

    def _areas(self, formula: Formula) -> tuple[Area, ...]:
        boxes = cover(formula, self._reach.domain, rough=True)
        areas = list(dict.fromkeys(map(self._area, boxes)))
        if len(areas) > _MAX_AREAS:
            sides = zip(*(area.ranges for area in areas), strict=True)
            ranges = tuple((min(a for a, _ in side), max(b for _, b in side)) for side in sides)
            return (Area(ranges, min(area.first_day for area in areas)),)
        return tuple(a for a in areas if not any(b is not a and _holds(b, a) for b in areas))

    def _area(self, box: Box) -> Area:
        stage, settings = self._stage, self._stage.book.settings
        values = [value_of(dimension.id) for dimension in stage.dimensions]
        ranges = tuple(box.get(each) or self._reach.domain(each) for each in values)

        def suits(day: int) -> bool:
            date = day % settings.days_per_year
            calendar = {"day": day, "weekday": day % settings.days_per_week, "day_of_year": date}
            calendar["birthday"] = date == stage.who.birthday
            return all(low <= calendar.get(v.word, low) <= high for v, (low, high) in box.items())

        cues = tuple((index, box[each]) for index, each in enumerate(self.cues) if each in box)
        return Area(ranges, next(filter(suits, range(MAX_DAYS + 1)), MAX_DAYS + 1), cues)


def _holds(outer: Area, inner: Area) -> bool:
    pairs = zip(outer.ranges, inner.ranges, strict=True)
    return outer.first_day <= inner.first_day and all(a <= c and d <= b for (a, b), (c, d) in pairs)
