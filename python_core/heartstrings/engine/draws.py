"""Random draws. All are built on `Random.random`, the one draw that no Python release changes."""

from collections.abc import Callable, Iterator, Sequence
from hashlib import blake2b
from math import log, log1p
from typing import TypeVar

T = TypeVar("T")
Draw = Callable[[], float]

# Below this a roll could never pass, and its stride would overflow.
LEAST_CHANCE = 1e-15


def pick(items: Sequence[T], draw: Draw) -> T:
    """One of the items."""
    return items[int(draw() * len(items))]


def other_than(one: T, items: Sequence[T], draw: Draw) -> T:
    """One of the items, which must hold `one` and at least one more."""
    other = items[int(draw() * (len(items) - 1))]
    return items[-1] if other is one else other


def shuffled(items: Sequence[T], draw: Draw) -> Iterator[T]:
    """The items in random order, at a cost only for those that are taken."""
    moved: dict[int, int] = {}
    for last in range(len(items) - 1, -1, -1):
        index = int(draw() * (last + 1))
        yield items[moved.get(index, index)]
        moved[index] = moved.get(last, last)


def stride(chance: float) -> float:
    """With this, `int(log(1 - draw()) * stride)` is how many rolls fail before one passes."""
    return 0.0 if chance >= 1 else 1 / log1p(-chance)


def each_with_chance(items: Sequence[T], chance: float, draw: Draw) -> list[T]:
    """Those that pass a roll, in random order, for one draw each rather than one an item."""
    if chance < LEAST_CHANCE:
        return []
    step, index = stride(chance), -1
    passed = []
    while (index := index + 1 + int(log(1 - draw()) * step)) < len(items):
        passed.append(items[index])
    passed.sort(key=lambda _: draw())
    return passed


def weighted_index(weights: Sequence[float], draw: Draw) -> int:
    """An index, as likely as its weight, or −1 if none is above 0."""
    total = 0.0
    for weight in weights:  # Not sum(), which adds floats differently from Python 3.12 on.
        if weight > 0:
            total += weight
    left, chosen = draw() * total, -1
    for index, weight in enumerate(weights):
        if weight > 0:
            chosen, left = index, left - weight
            if left < 0:
                break
    return chosen


def fixed_draw(key: str) -> float:
    """A number from 0 to 1 that looks random, and is always the same for one key."""
    return int.from_bytes(blake2b(key.encode("utf-8", "replace"), digest_size=6).digest()) / 2**48
