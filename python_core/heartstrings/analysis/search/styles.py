"""The styles in which one goal is tried again and again."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, cycle

from heartstrings.analysis.search.conditions import Style

_NOISES = (0.3, 1.0, 0.6, 1.0, 0.1)
FOR_ANY_WAY = ((False, 0.0), (True, 0.0))
FOR_FEW_DAYS = ((False, 0.0), (False, 0.5), (True, 0.75), (True, 0.0))
FOR_FEW_MOVES = ((False, 1.0), (True, 1.0), (False, 0.5), (True, 0.0))
"""Each manner's `is_eager` and `thrift`."""


def styles(base: Style, manners: tuple[tuple[bool, float], ...] = FOR_ANY_WAY) -> Iterator[Style]:
    """Each manner once with no noise, and then for ever with some."""
    for number, (is_eager, thrift) in zip(count(), cycle(manners)):
        noise = _NOISES[number % len(_NOISES)] if number >= len(manners) else 0.0
        seed = base.seed * 1_000_003 + number
        yield replace(base, seed=seed, noise=noise, is_eager=is_eager, thrift=thrift)
