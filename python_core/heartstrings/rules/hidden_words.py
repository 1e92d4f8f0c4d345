"""A dimension hides the word that has its id. A preset's conditions must still mean the word."""

import re
from collections.abc import Iterable
from typing import Any

from heartstrings.rules.conditions.words import SELF, WORDS

_CONDITION_KEYS = {"when", "requires", "until", "ends_when", "renews_when", "cast"}
_CONDITION_KEYS |= {"chance", "inclination", "scale", "effects"}


def words_hidden_by(dimensions: Iterable[str]) -> list[str]:
    """A word that takes arguments is never hidden, as a dimension is never called."""
    return [id for id in dimensions if id in WORDS and not WORDS[id].takes]


def with_words_qualified(value: Any, words: list[str], is_condition: bool = False) -> Any:
    """A copy of a preset's tables, whose conditions have `self.` before these words."""
    if isinstance(value, dict):
        return {
            key: with_words_qualified(inner, words, is_condition or key in _CONDITION_KEYS)
            for key, inner in value.items()
        }
    if isinstance(value, list):
        return [with_words_qualified(each, words) for each in value]
    if isinstance(value, str) and is_condition:
        hidden = rf"(?:toward\(\w+\)\.)?(?:{'|'.join(words)})\b"
        return re.sub(rf"""(?<![\w.'"])(?={hidden})""", f"{SELF}.", value)
    return value
