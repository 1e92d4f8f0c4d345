"""Many conditions at once, of which only the parts that depend on a change are tested again.

Each condition is split at its `and`s, and equal clauses are tested once. Clauses that read the same
things form a group, which is one function. It gives the bits of the conditions that it rules out.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from heartstrings.engine.engine import Engine
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.compiler import Compiled, Compiler, reads_of
from heartstrings.rules.conditions.parser import clause_texts
from heartstrings.rules.names import Names
from heartstrings.rules.topics import COUNTED, Topic

_INNER, _OUTER, _DATES = range(3)
"""The tiers of groups: those that read the pair, those that do not, and those that name a date."""
_MAX_REMEMBERED = 4096


def bits_of(mask: int) -> Iterator[int]:
    """The index of each bit that is set, lowest first."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class _Inputs(NamedTuple):
    """What a clause reads. With `anything`, any change to the pair can change it.

    Counting is slow, so each thing that is counted has its own group, which can often be skipped.
    """

    tier: int
    anything: bool
    dimensions: frozenset[int]
    fields: frozenset[str]
    topics: frozenset[str]
    is_slow: bool = False


class Verdicts:
    """Each group's last result for one pair, and the pair's values and fields at that time.

    Attributes:
        stale: The groups to test again.
    """

    __slots__ = ("by_group", "by_tier", "fields", "stale", "values")

    def __init__(self, groups: int) -> None:
        self.by_group = [0] * groups
        self.by_tier = [0, 0, 0]
        self.stale = set(range(groups))
        self.values: Sequence[int] = ()
        self.fields: dict[str, object] = {}

    def ruled_out_in(self, tiers: list[int], undated: int) -> int:
        """The conditions that fail in these tiers."""
        found = 0
        for tier in tiers:
            found |= self.by_tier[tier] & ~undated if tier == _DATES else self.by_tier[tier]
        return found

    def ruled_out(self, undated: int = 0) -> int:
        """The conditions that fail. Those in `undated` need not meet their dates."""
        inner, outer, dates = self.by_tier
        return inner | outer | dates & ~undated


class ConditionIndex:
    """The conditions, each known by the bit of its place in the list.

    Attributes:
        by_topic: The groups that each topic of `Engine.changed` makes stale.
    """

    def __init__(self, names: Names, conditions: Sequence[str]) -> None:
        masks: dict[str, int] = defaultdict(int)
        for place, text in enumerate(conditions):
            for clause in clause_texts(text):
                masks[clause] |= 1 << place
        groups: dict[_Inputs, dict[str, int]] = defaultdict(dict)
        for text, mask in masks.items():
            groups[_inputs_of(names, text)][text] = mask
        self._tests: list[Compiled[int]] = []
        self._tiers: list[int] = []
        self._masks: list[int] = []
        self._anything: list[int] = []
        self._by_dimension: dict[int, list[int]] = {}
        self._by_field: dict[str, list[int]] = {}
        self.by_topic: dict[Topic, list[int]] = {}
        # The slowest come last, so that they can be skipped if earlier groups have failed.
        for inputs in sorted(groups, key=lambda each: (each.tier, each.is_slow)):
            self._add_group(names, inputs, groups[inputs])
        starts = [sum(each < tier for each in self._tiers) for tier in range(4)]
        self._spans = [slice(*starts[tier : tier + 2]) for tier in range(3)]

    def holding(self, engine: Engine, pair: Pair, among: int, undated: int = 0) -> int:
        """The bits of `among` whose conditions hold now. Those in `undated` ignore dates."""
        values = pair.values
        for test, tier, mask in zip(self._tests, self._tiers, self._masks, strict=True):
            if mask & among:
                failing = test(values, pair, engine)
                among &= ~failing | undated if tier == _DATES else ~failing
        return among

    def reach_of(self, groups: list[int]) -> tuple[int, list[int]]:
        """The conditions that use these groups, and the other tiers that may rule those out."""
        mask, own = reduce(or_, (self._masks[n] for n in groups)), {self._tiers[n] for n in groups}
        return mask, [] if _INNER in own else [_INNER] if _DATES in own else [_INNER, _DATES]

    def new_verdicts(self) -> Verdicts:
        """Verdicts in which every group is stale."""
        return Verdicts(len(self._tests))

    def update(self, engine: Engine, pair: Pair, verdicts: Verdicts, among: int) -> None:
        """Tests the stale groups again, and those that read a part of the pair that has changed.

        A group is skipped, and stays stale, if others already rule out all its bits in `among`.
        """
        values, stale, old = pair.values, verdicts.stale, verdicts.values
        stale.update(self._anything)
        if old and values != old:
            for index, groups in self._by_dimension.items():
                if values[index] != old[index]:
                    stale.update(groups)
        verdicts.values, seen = values, verdicts.fields
        for name, groups in self._by_field.items():
            if (now := getattr(pair, name)) != seen.get(name):
                seen[name] = now.copy() if isinstance(now, dict | list) else now
                stale.update(groups)
        by_group, by_tier = verdicts.by_group, verdicts.by_tier
        tiers, masks = self._tiers, self._masks
        for group in stale:
            by_group[group] = 0
        for tier in {tiers[group] for group in stale}:
            by_tier[tier] = reduce(or_, by_group[self._spans[tier]])
        among &= ~(by_tier[_INNER] | by_tier[_OUTER])
        for group in sorted(stale):
            if masks[group] & among:
                stale.remove(group)
                by_group[group] = failing = self._tests[group](values, pair, engine)
                by_tier[tiers[group]] |= failing
                if tiers[group] != _DATES:
                    among &= ~failing

    def _add_group(self, names: Names, inputs: _Inputs, masks: dict[str, int]) -> None:
        group, compiler = len(self._tests), Compiler(names)
        test = compiler.failing(masks)
        if len(inputs.dimensions) == 1 and not (inputs.anything or inputs.fields or inputs.topics):
            test = _remembered(test, *inputs.dimensions)
        self._tests.append(test)
        self._tiers.append(inputs.tier)
        self._masks.append(reduce(or_, masks.values()))
        if inputs.anything:
            self._anything.append(group)
        for index in inputs.dimensions:
            self._by_dimension.setdefault(index, []).append(group)
        for name in inputs.fields:
            self._by_field.setdefault(name, []).append(group)
        for topic in compiler.topics:
            self.by_topic.setdefault(topic, []).append(group)


def _remembered(test: Compiled[int], index: int) -> Compiled[int]:
    """For clauses that read one value and nothing else: each value is tested once."""
    known: dict[int, int] = {}

    def look_up(values: Sequence[int], pair: Any, engine: Any, extra: Any = None) -> int:
        if (mask := known.get(values[index])) is None:
            if len(known) >= _MAX_REMEMBERED:
                known.clear()
            mask = known[values[index]] = test(values, pair, engine)
        return mask

    return look_up


def is_date(names: Names, clause: str) -> bool:
    """Whether a clause does nothing but name a date, as `day == 12` and `birthday` do."""
    reads = reads_of(names, clause)
    return bool(reads.words) and reads.is_dated


def _inputs_of(names: Names, text: str) -> _Inputs:
    reads = reads_of(names, text)
    dimensions = frozenset(reads.dimensions)
    anything = any(word.fields is None for word in reads.own_words)
    fields = frozenset(name for word in reads.own_words for name in word.fields or ())
    if is_date(names, text):
        return _Inputs(_DATES, anything, dimensions, fields, frozenset())
    if anything:
        return _Inputs(_INNER, True, frozenset(), frozenset(), frozenset())
    if fields and (counted := frozenset(e for e in reads.topics if e.kind is COUNTED)):
        return _Inputs(_INNER, False, dimensions, fields, counted, is_slow=True)
    if dimensions or fields:  # Split by topic, these would be many groups that one change wakes.
        is_plain = not (reads.words or reads.topics)
        return _Inputs(_INNER, False, dimensions, fields, frozenset(() if is_plain else ["any"]))
    return _Inputs(_OUTER, False, dimensions, fields, frozenset(reads.topics))
