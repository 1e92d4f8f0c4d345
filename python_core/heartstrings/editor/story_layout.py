"""Sorts the nodes of a graph into groups, and each group into columns."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from math import isqrt

Sources = Mapping[str, Collection[str]]
"""For each node, the others that lead to it."""

_LEAST_HEIGHT = 5


def groups_of(sources: Sources) -> list[list[str]]:
    """The connected components, with the nodes in their original order."""
    neighbours: dict[str, list[str]] = defaultdict(list)
    for id, others in sources.items():
        for other in others:
            neighbours[id].append(other)
            neighbours[other].append(id)
    first_of: dict[str, str] = {}
    groups: dict[str, list[str]] = defaultdict(list)
    for start in sources:
        waiting = [start]
        for id in waiting:
            if id not in first_of:
                first_of[id] = start
                waiting += neighbours[id]
        groups[first_of[start]].append(start)
    return list(groups.values())


def columns_of(group: Iterable[str], sources: Sources) -> list[list[str]]:
    """Each node comes after all that lead to it, unless in a loop, and near the first of those."""
    waiting, places = list(group), dict[str, int]()
    height, columns = max(_LEAST_HEIGHT, isqrt(2 * len(waiting))), list[list[str]]()
    while waiting:
        ready = [id for id in waiting if all(each in places for each in sources[id])]
        ready = ready or [_in_a_loop(waiting, sources)]
        ready.sort(key=lambda id: min((places.get(each, 0) for each in sources[id]), default=0))
        places |= {id: row for row, id in enumerate(ready)}
        waiting = [id for id in waiting if id not in places]
        columns += [ready[at : at + height] for at in range(0, len(ready), height)]
    return columns


def _in_a_loop(waiting: list[str], sources: Sources) -> str:
    """Follows edges backward until a node repeats, and returns that cycle's earliest node."""
    path = [waiting[0]]
    while (id := next(each for each in waiting if each in sources[path[-1]])) not in path:
        path.append(id)
    return min(path[path.index(id) :], key=waiting.index)
