"""Corrects the ids in a sheet to the spelling that the rules use."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any
from unicodedata import normalize

from heartstrings.editor.cast_sheet.cells import EMPTY_LIST, items_in, unguarded
from heartstrings.editor.cast_sheet.reading import Row
from heartstrings.editor.cast_sheet.tables import CAST
from heartstrings.editor.stack import Stack
from heartstrings.editor.tables import ABSENT, Keys
from heartstrings.errors import unknown
from heartstrings.rules.documents import entries_at, table_at

_ANYONE = ("anyone", "anybody", "everyone", "everybody", "any", "all")
_SYNONYMS = ("woman", "women", "female", "f"), ("man", "men", "male", "m")


class Spelling:
    """Matches ids whatever their capitals, width, accents' encoding, spaces or full stop."""

    def __init__(self, stack: Stack, rows: Sequence[Row] = (), table: str = CAST) -> None:
        def of(*kinds: str) -> list[str]:
            return [id for kind in kinds for id in stack.names.of(kind)]

        def in_use(defined: Iterable[str], *keys: str) -> dict[str, str]:
            """A lookup of free-form ids. The rules' spelling wins, and then lower case."""
            cells = (unguarded(row.cells.get((key,)) or "") for row in rows for key in keys)
            given = [entry.get(key) for entry in cast for key in keys]
            given += [each for value in given if isinstance(value, list) for each in value]
            known = _lookup([*(each for each in given if isinstance(each, str)), *defined])
            return {_plain(id): id for id in sorted({*chain(*map(items_in, cells))})} | known

        people = [*of("character"), *(row.id for row in rows if table == CAST)]
        cast = entries_at(stack.document, table).values()
        crowds = table_at(stack.document, "crowd", "genders")
        genders = in_use(crowds, "gender")
        self._in_headings = _lookup([*people, *of("dimension", "bond", "item or item tag")])
        self._attributes = _lookup(of("attribute"))
        self._in_cells = {
            "gender": genders,
            "attracted_to": _with_synonyms(genders, crowds),
            **dict.fromkeys(("parents", "bonds"), _lookup(people)),
            **dict.fromkeys(("home", "location"), in_use(of("location"), "home", "location")),
            **dict.fromkeys(("faction", "leads"), in_use(of("faction"), "faction", "leads")),
            "traits": in_use(of("trait"), "traits"),
            "tags": in_use((), "tags"),
            "schedule": _lookup(of("schedule")),
            "tastes": _lookup(of("taste")),
        }

    def keys(self, keys: Keys) -> Keys:
        """A column's keys, with their ids respelled."""
        ids = self._attributes if keys[0] == "attributes" else self._in_headings
        return keys[0], *(_respelled(key, ids) for key in keys[1:])

    def value(self, keys: Keys, value: Any) -> Any:
        """A cell's value, respelled. Raises ValueError for an attraction to an unknown gender."""
        ids = self._in_cells.get(str(keys[0]), {})
        if not isinstance(value, list):
            return _respelled(value, ids)
        for each in value if keys[0] == "attracted_to" else ():
            if _plain(each) not in ids:
                if _plain(each) in _ANYONE:
                    return ABSENT
                raise ValueError(
                    unknown("gender", each, dict.fromkeys([*ids.values(), _ANYONE[0], EMPTY_LIST]))
                )
        return [_respelled(each, ids) for each in value]


def _lookup(ids: Collection[str]) -> dict[str, str]:
    return {_plain(id): id for id in ids} | {id: id for id in ids}


def _with_synonyms(genders: dict[str, str], crowds: Collection[str]) -> dict[str, str]:
    """Adds plurals and synonyms for "woman" and "man", each mapped to the id that the cast uses."""
    ordered = sorted(genders.values(), key=lambda id: id not in crowds)
    same = {
        word: id for id in ordered for words in _SYNONYMS if _plain(id) in words for word in words
    }
    return {f"{word}s": id for word, id in (same | genders).items()} | same | genders


def _respelled(value: Any, ids: Mapping[str, str]) -> Any:
    return ids.get(value) or ids.get(_plain(value), value) if isinstance(value, str) else value


def _plain(text: str) -> str:
    return re.sub(r"[ -]", "_", normalize("NFKC", text).casefold().removesuffix("."))
