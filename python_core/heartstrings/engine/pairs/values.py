"""A value is a base plus modifiers, within its range and under its caps."""

from collections.abc import Sequence
from itertools import compress
from operator import sub

from heartstrings.engine.compiled.dimension import Cap, Dimension
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import is_platonic
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair, Shifts


def modifiers(engine: Engine, pair: Pair) -> Shifts:
    """All that bonds, factions and timed feelings add to the base."""
    return engine.rules.bonds.modifiers(pair.who, pair.toward) + pair.felt


def values_of(engine: Engine, pair: Pair) -> list[int]:
    """A pair's values as they should be now."""
    rules = engine.rules
    values = pair.base[: rules.width]
    if shifts := rules.bonds.modifiers(pair.who, pair.toward) + pair.felt:
        for index, amount, low, high in rules.summed(shifts):
            value = values[index] + amount
            values[index] = low if value < low else high if value > high else value
    if pair.platonic:
        for dimension in rules.romantic:
            values[dimension.index] = dimension.start
    for cap in rules.caps:
        if values[cap.index] > cap.max and not cap.lifted(values, pair, engine):
            values[cap.index] = cap.max
    return values


def value_between(engine: Engine, who: Character, toward: Character, dimension: Dimension) -> int:
    """One value, without making a pair. With no record it is what bonds and factions give."""
    if pair := who.pairs.get(toward):
        return pair.values[dimension.index]
    value = dimension.start
    for index, amount in engine.rules.bonds.modifiers(who, toward):
        if index == dimension.index:
            value += amount
    if value == dimension.start or (dimension.romantic and is_platonic(engine, who, toward)):
        return dimension.start
    return dimension.clamp(value)


def holding_cap(engine: Engine, pair: Pair, dimension: Dimension) -> Cap | None:
    """The lowest cap on a dimension that the story has not lifted."""
    return next((cap for cap in dimension.caps if not cap.lifted(pair.values, pair, engine)), None)


def changes_between(engine: Engine, before: Sequence[int], after: Sequence[int]) -> dict[str, int]:
    """How far each value moved; those that did not are left out."""
    if before == after:
        return {}
    steps = list(map(sub, after, before))
    return dict(compress(zip(engine.rules.dimension, steps), steps))  # noqa: B905


def summed_changes(
    engine: Engine, before: Sequence[Sequence[int]], pairs: Sequence[Pair]
) -> dict[str, int]:
    """How far each value moved in several pairs together. `before` has each pair's old values."""
    after = (pair.values for pair in pairs)
    totals = ([sum(column) for column in zip(*each, strict=True)] for each in (before, after))
    return changes_between(engine, *totals)
