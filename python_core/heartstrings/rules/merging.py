"""Merges the layers of a game's rules into one document."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import count
from typing import Any

from heartstrings.errors import Problem, unknown
from heartstrings.rules.documents import PRESETS as PRESETS
from heartstrings.rules.documents import Layer as Layer
from heartstrings.rules.documents import entries_at, table_at
from heartstrings.rules.hidden_words import with_words_qualified, words_hidden_by
from heartstrings.rules.names import MAX_SUGGESTIONS, TABLES
from heartstrings.rules.own_entries import INHERIT, with_own_entries_apart

STORY_TABLES = ("storylets", "barks", "promises")


def merge(layers: Sequence[Layer]) -> dict[str, Any]:
    """Tables merge by key, lists and seasons replace, and `enabled = false` removes an entry."""
    return _merged_with({}, _prepared(layers))


def merge_more(
    merged: dict[str, Any], layers: Sequence[Layer], added: Sequence[Layer]
) -> dict[str, Any]:
    """`merge` of both lists, given that of the first. The result may share tables with `merged`."""
    before, after = _prepared(layers), _prepared([*layers, *added])
    if after[: len(before)] == before:
        return _merged_with(merged, after[len(before) :])
    return _merged_with({}, after)


def _prepared(layers: Sequence[Layer]) -> list[Layer]:
    """The layers, with what later ones ask to be renamed or left out of earlier ones."""
    return list(_with_words_kept(_without_unwanted(with_own_entries_apart(layers))))


def _merged_with(merged: dict[str, Any], layers: Sequence[Layer]) -> dict[str, Any]:
    for layer in layers:
        calendar = layer.tables.get("calendar")
        if isinstance(calendar, dict) and "seasons" in calendar:  # Their order is the year's.
            merged = _without(merged, "calendar", "seasons")
        for id, storylet in entries_at(layer.tables, "storylets").items():
            if storylet.get("once") is True:  # It takes the place of an inherited cooldown.
                merged = _without(merged, "storylets", id, "cooldown_days")
        own = layer.tables
        for key in own.keys() & {"flags", "attributes"}:
            merged, own = _with_long_forms(merged, own, key), _with_long_forms(own, merged, key)
        if layer.file not in PRESETS:
            merged = _without_slow_decay(merged, own)
        merged = _merged(merged, own)
        for key in layer.tables.keys() & TABLES.values() if layer.file not in PRESETS else ():
            for id, entry in entries_at(layer.tables, key).items():
                if isinstance(entry.get(INHERIT), bool) and id in table_at(merged, key):
                    merged[key][id] = merged[key][id] if entry[INHERIT] else _merged({}, entry)
                    del merged[key][id][INHERIT]
    return merged


def _without(table: dict[str, Any], key: str, *inner: str) -> dict[str, Any]:
    """A table without what is at a path, if anything is. The one given is not changed."""
    if not inner:
        return {name: value for name, value in table.items() if name != key}
    return table | {key: _without(found, *inner)} if (found := table_at(table, key)) else table


def _without_slow_decay(merged: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """A game's own rate of decay holds in the states for which it inherits only a fraction."""
    for id in table_at(own, "dimensions"):
        if "amount" in table_at(own, "dimensions", id, "decay"):
            path = "dimensions", id, "decay", "by_state"
            for state, amount in table_at(merged, *path).items():
                if isinstance(amount, float) and amount % 1:
                    merged = _without(merged, *path, state)
    return merged


def idle_removals(layers: Sequence[Layer]) -> Iterator[Problem]:
    """Each lone `enabled = false` that removes nothing, which is most likely a typo."""
    found = count()

    def search(layer: Layer, path: tuple[str, ...], own: Any, old: list[Any]) -> Iterator[Problem]:
        for key, value in own.items():
            if isinstance(value, dict):
                before = [table[key] for table in old if isinstance(table.get(key), dict)]
                if value == {"enabled": False} and not before:
                    # Each suggestion takes a search.
                    is_early = next(found) < MAX_SUGGESTIONS
                    known = (name for table in old for name in table) if is_early else ()
                    yield Problem(layer.file, (*path, key), unknown("inherited entry", key, known))
                yield from search(layer, (*path, key), value, before)

    for index, layer in enumerate(layers):
        if layer.file not in PRESETS:
            yield from search(layer, (), layer.tables, [each.tables for each in layers[:index]])


def _with_words_kept(layers: Sequence[Layer]) -> Sequence[Layer]:
    """The layers, with the presets' conditions made safe from the game's dimensions."""
    hidden = words_hidden_by(id for each in layers for id in table_at(each.tables, "dimensions"))
    return [
        replace(each, tables=with_words_qualified(each.tables, hidden))
        if hidden and each.file in PRESETS
        else each
        for each in layers
    ]


def _last_value(layers: Sequence[Layer], table: str, key: str) -> Any:
    tables = (table_at(layer.tables, table) for layer in reversed(layers))
    return next((each[key] for each in tables if key in each), None)


def _without_unwanted(layers: Sequence[Layer]) -> Sequence[Layer]:
    """The layers, less the parts of the presets that the game leaves out, or all their stories."""
    if isinstance(parts := _last_value(layers, "settings", "leave_out"), list):
        layers = [each for each in layers if not each.part or each.part not in parts]
    if _last_value(layers, "stories", "preset") is not False:
        return layers
    return [_with_triggers_alone(each) if each.file in PRESETS else each for each in layers]


def _with_triggers_alone(layer: Layer) -> Layer:
    """A layer without its stories, except triggers, which have no text and drive its NPCs."""
    tables = {key: table for key, table in layer.tables.items() if key not in STORY_TABLES}
    storylets = entries_at(layer.tables, "storylets").items()
    if triggers := {id: each for id, each in storylets if each.get("automatic")}:
        tables["storylets"] = triggers
    return replace(layer, tables=tables)


def _with_long_forms(own: dict[str, Any], other: dict[str, Any], key: str) -> dict[str, Any]:
    """`gold = 5` becomes `gold = { start = 5 }` where another file gives it keys."""
    table, long = table_at(own, key), entries_at(other, key)
    short = [id for id in long if id in table and not isinstance(table[id], dict)]
    return own | {key: table | {id: {"start": table[id]} for id in short}} if short else own


def _merged(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    result = dict(old)
    for key, value in new.items():
        if not isinstance(value, dict):
            # A merged document is changed in place, and the presets' layers are shared.
            result[key] = deepcopy(value) if isinstance(value, list) else value
        elif value.get("enabled") is False:
            result.pop(key, None)
        else:
            own = {k: v for k, v in value.items() if not (k == "enabled" and v is True)}
            inherited = result.get(key)
            result[key] = _merged(inherited if isinstance(inherited, dict) else {}, own)
    return result
