"""Ids as the rules spell them, however a spreadsheet or a keyboard has."""

import re
from collections.abc import Collection, Mapping
from typing import Any
from unicodedata import normalize

from heartstrings.editor.stack import Stack
from heartstrings.editor.tables import Keys, dig


class Spelling:
    """Matches ids whatever their capitals, width, accents' encoding, spaces or full stop."""

    def __init__(self, stack: Stack, new_ids: list[str]) -> None:
        def of(*kinds: str) -> list[str]:
            return [id for kind in kinds for id in stack.names.of(kind)]

        people, genders = [*of("character"), *new_ids], dig(stack.document, ("crowd", "genders"))
        self._in_headings = _lookup([*people, *of("dimension", "bond", "item or item tag")])
        self._in_cells = {
            **dict.fromkeys(
                ("gender", "attracted_to"), _lookup(genders if isinstance(genders, dict) else ())
            ),
            **dict.fromkeys(("parents", "bonds"), _lookup(people)),
            **dict.fromkeys(("home", "location"), _lookup(of("location"))),
            **dict.fromkeys(("faction", "leads"), _lookup(of("faction"))),
            "traits": _lookup(of("trait")),
            "tastes": _lookup(of("taste")),
        }

    def keys(self, keys: Keys) -> Keys:
        """A column's keys."""
        return keys[0], *(_respelled(key, self._in_headings) for key in keys[1:])

    def value(self, keys: Keys, value: Any) -> Any:
        """A value in that column."""
        ids = self._in_cells.get(str(keys[0]), {})
        return (
            [_respelled(v, ids) for v in value]
            if isinstance(value, list)
            else _respelled(value, ids)
        )


def _lookup(ids: Collection[str]) -> dict[str, str]:
    return {_plain(id): id for id in ids} | {id: id for id in ids}


def _respelled(value: Any, ids: Mapping[str, str]) -> Any:
    return ids.get(value) or ids.get(_plain(value), value) if isinstance(value, str) else value


def _plain(text: str) -> str:
    return re.sub(r"[ -]", "_", normalize("NFKC", text).casefold().removesuffix("."))
