"""Keeps a game's own entries apart from those of a preset that happen to have the same id."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from heartstrings.errors import Problem
from heartstrings.rules.documents import PRESETS, Document, Layer, entries_at
from heartstrings.rules.names import TABLES
from heartstrings.rules.phrases import in_words

INHERIT = "inherit"
PRESET_PREFIX = "preset_"
"""The prefix of every id added to a preset after 0.2.0. A game's own ids may not have it."""

CONTENT = {
    "storylets": {"text", "choices", "who", "once"},
    "barks": {"lines"},
    "promises": {"days", "kept_by"},
    "feelings": {"effects"},
    "activities": {"label", "effects"},
}
"""The tables in which presets have entries that no menu shows, with the keys that make an entry."""
_NAMED_BY = {
    "storylets": ("next", "played|chose"),
    "promises": ("promise", "promised"),
    "feelings": ("feeling|ends_feelings", "feeling"),
}
"""For each table, the result keys and the condition words that refer to its entries."""


def is_own(table: str, entry: Document) -> bool:
    """Whether an entry stands by itself: it has some of the `CONTENT`, and more than one key."""
    if isinstance(inherit := entry.get(INHERIT), bool):
        return not inherit
    keys = entry.keys() - {"enabled", "was"}
    return entry.get("enabled") is not False and len(keys) > 1 and bool(keys & CONTENT[table])


def unseen_ids(layers: Sequence[Layer], table: str) -> set[str]:
    """The ids of the presets' entries in a table that no menu shows, and that lack the prefix."""
    return {
        id
        for layer in layers
        if layer.file in PRESETS and table in CONTENT
        for id, entry in entries_at(layer.tables, table).items()
        if (table != "activities" or entry.get("townsfolk_only"))
        and not id.startswith(PRESET_PREFIX)
    }


def with_own_entries_apart(layers: Sequence[Layer]) -> Sequence[Layer]:
    """The layers, in which a preset's entry has the prefix if the game has its own of that id."""
    for table in CONTENT:
        first: dict[str, Layer] = {}
        for layer in reversed(layers):
            if layer.file not in PRESETS and table in layer.tables:
                first |= dict.fromkeys(entries_at(layer.tables, table), layer)
        for id in sorted(unseen_ids(layers, table) & first.keys() if first else ()):
            if is_own(table, first[id].tables[table][id]):
                # A game that came before the mod means the preset's too.
                by_mod = first[id].is_mod
                origin = next(e for e in layers if id in entries_at(e.tables, table))
                layers = [
                    _moved(e, table, id, e is origin)
                    if e.file in PRESETS or (by_mod and not e.is_mod)
                    else e
                    for e in layers
                ]
    return layers


def reserved_ids(layers: Sequence[Layer]) -> Iterator[Problem]:
    """Each new entry whose id is of the kind that presets keep for themselves."""
    taken = set()
    for layer in layers:
        for table in (key for key in TABLES.values() if key in layer.tables):
            for id in entries_at(layer.tables, table):
                if layer.file in PRESETS:
                    taken.add((table, id))
                elif id.startswith(PRESET_PREFIX) and (table, id) not in taken:
                    advice = f'only presets have ids that begin with "{PRESET_PREFIX}". Rename it.'
                    yield Problem(layer.file, (table, id), advice)


def _moved(layer: Layer, table: str, id: str, is_origin: bool) -> Layer:
    """A preset's layer with one entry, and all that names it, under the prefix."""
    new, (key, words) = PRESET_PREFIX + id, _NAMED_BY.get(table, ("", ""))

    def renamed(value: Any, under: str = "") -> Any:
        if isinstance(value, dict):
            return {name: renamed(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [renamed(inner, under) for inner in value]
        if not isinstance(value, str):
            return value
        return (
            new
            if value == id and under in key.split("|")
            else re.sub(rf"""\b({words})\((['"]?){id}\2(?=[,)])""", rf"\1('{new}'", value)
        )

    tables = renamed(layer.tables) if key else dict(layer.tables)
    if id in (entries := tables.get(table, {})):
        entry = ({"label": in_words(id)} if is_origin and table != "barks" else {}) | entries[id]
        tables[table] = {
            (new if k == id else k): (entry if k == id else e) for k, e in entries.items()
        }
    return replace(layer, tables=tables)
