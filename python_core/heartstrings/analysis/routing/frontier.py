"""The positions that a search has yet to go on from."""

from heapq import heappop, heappush
from itertools import count
from math import inf
from sys import float_info

from heartstrings.analysis.routing.estimate import Estimate
from heartstrings.analysis.routing.stage import Position

GREEDY = inf
"""The weight at which only the estimate counts, and not the activities so far."""

Entry = tuple[float, float, int, int, int, Position]


class Frontier:
    """Gives the most promising position first.

    A greedy search takes turns between the fewest activities and the fewest points, because each
    of the two estimates has dead ends that the other walks out of.

    Attributes:
        gained: Whether the last position taken was nearer to the goal than any before it.
    """

    def __init__(self, start: Position, weight: float) -> None:
        self._weight, self._serials = weight, count()
        self._queues: list[list[Entry]] = [[], []] if weight == GREEDY else [[]]
        self._nearest = [(inf, inf) for _ in self._queues]
        self._waiting: set[Position] = set()
        self._turn, self.gained = 0, False
        self.add(start, (float_info.max, float_info.max))

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def add(self, position: Position, estimate: Estimate) -> None:
        """Takes a position in."""
        left, points = estimate
        # The story's calls come first only once the values are right.
        effort = position.count + (position.stories if left else 0)
        ties = effort, position.length, next(self._serials), position
        self._waiting.add(position)
        if self._weight == GREEDY:
            heappush(self._queues[0], (left, points, *ties))
            heappush(self._queues[1], (points, left, *ties))
        else:
            heappush(self._queues[0], (position.count + self._weight * left, points, *ties))

    def take(self) -> Position:
        """The next position. A queue keeps its turn for as long as it gains."""
        turn = self._turn
        while (entry := heappop(self._queues[turn]))[-1] not in self._waiting:
            pass
        self._waiting.remove(entry[-1])
        self.gained = entry[:2] < self._nearest[turn]
        if self.gained:
            self._nearest[turn] = entry[:2]
        else:
            self._turn = (turn + 1) % len(self._queues)
        return entry[-1]
