"""Traces errors to a misspelt tag. Tags are not declared, so its correct uses are what fail."""

import re
from collections import defaultdict
from collections.abc import Iterator

from heartstrings.rules.mistakes import Mistake
from heartstrings.rules.statements import Keys

_SUGGESTION = re.compile(
    r'no (?:deed|memory|thing to count|[\w ,]*tag[\w ,]*) "(.+)"\. Did you mean "(.+)"\?'
)
_NAMED = 3


def traced_to_tags(document: object, mistakes: list[Mistake]) -> list[Mistake]:
    """Where several lines ask for one id and a single line gives a near one, blames that line."""
    askers: dict[tuple[str, str], list[Mistake]] = defaultdict(list)
    for each in mistakes:
        if found := _SUGGESTION.search(each[1]):
            askers[found[1], found[2]].append(each)
    for (asked, given), several in askers.items():
        places = list(_places_giving(given, document, ())) if several[1:] else []
        if len(places) == 1:
            keys = ", ".join(".".join(map(str, path)) for path, _ in several[:_NAMED])
            message = (
                f'has "{given}", but {len(several)} places ask for "{asked}", which nothing has:'
                f" {keys}{' and more' * (len(several) > _NAMED)}. Change this, or all of those."
            )
            mistakes = [(places[0], message), *(e for e in mistakes if e not in several)]
    return mistakes


def _places_giving(id: str, value: object, path: Keys) -> Iterator[Keys]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if key in ("tags", "memory") and id in (inner if isinstance(inner, list) else [inner]):
                yield *path, key
            yield from _places_giving(id, inner, (*path, key))
