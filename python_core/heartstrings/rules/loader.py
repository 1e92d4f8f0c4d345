"""Loads rules, and reports every mistake with its file and key."""

import os
from collections.abc import Sequence
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from heartstrings.collector import collector_paused
from heartstrings.errors import HeartstringsError, Problem, RulesError, shown
from heartstrings.rules.coherence import incoherences
from heartstrings.rules.documents import table_at
from heartstrings.rules.layers import PRESETS, Layer, Read, read_file, read_layers
from heartstrings.rules.merging import STORY_TABLES, idle_removals, merge
from heartstrings.rules.misspelt_tags import traced_to_tags
from heartstrings.rules.mistakes import Mistake, describe, path_of
from heartstrings.rules.names import Names
from heartstrings.rules.own_entries import PRESET_PREFIX, reserved_ids, with_own_entries_apart
from heartstrings.rules.renames import ambiguous_renames
from heartstrings.rules.schema import Rules

RulesSource = Rules | str | os.PathLike[str]
MAX_PROBLEMS = 2000


@collector_paused()
def load_rules(source: RulesSource, read: Read | None = None) -> Rules:
    """Loads a preset by its name, or a TOML file by its path.

    Args:
        source: The name or the path. Rules that are loaded already are given back.
        read: Gives a file's bytes from its path, for files that are not on disk.

    Raises:
        RulesError: With every mistake that was found, up to `MAX_PROBLEMS`.
    """
    if isinstance(source, Rules):
        return source
    if not isinstance(source, str | os.PathLike):
        raise HeartstringsError(f"rules must be a preset's name or a path, not {shown(source)}.")
    if source in PRESETS:
        return _preset(source)
    file = source if isinstance(source, str) and "://" in source else Path(source).as_posix()
    layers = read_layers(file, read or read_file)
    return validate_rules(merge(layers), layers)


def validate_rules(document: dict[str, Any], layers: Sequence[Layer] = ()) -> Rules:
    """Validates merged tables. The layers that they came from tell which file is at fault."""
    layers = with_own_entries_apart(layers)
    _add_neutral(document)
    names = Names(document)
    names.limits_suggestions, names.is_from_a_save = True, not layers
    mistakes = [*islice(chain(incoherences(document), ambiguous_renames(document)), MAX_PROBLEMS)]
    try:
        rules = Rules.model_validate(document, context=names)
    except ValidationError as error:
        findings = error.errors(include_url=False)
        if layers and layers[-1].file not in PRESETS and _drop_orphans(document, findings, layers):
            return validate_rules(document, layers)
        mistakes[:0] = traced_to_tags(document, list(map(describe, findings[:MAX_PROBLEMS])))
    located = (_located(mistake, layers) for mistake in mistakes)
    if problems := [
        *islice(chain(located, idle_removals(layers), reserved_ids(layers)), MAX_PROBLEMS)
    ]:
        raise RulesError(problems)
    names.limits_suggestions = False
    rules._document, rules._names = document, names
    return rules


def has_valid_entries(document: dict[str, Any], layers: Sequence[Layer]) -> bool:
    """Whether the entries that these layers touch are all there, and valid. It skips the rest."""
    touched: dict[str, Any] = {}
    try:
        for key, table in (each for layer in layers for each in layer.tables.items()):
            touched[key] = touched.get(key, {}) | {id: document[key][id] for id in table}
        Rules.model_validate(touched | {"settings": document["settings"]}, context=Names(document))
    except (LookupError, TypeError, ValidationError):
        return False
    return not any(incoherences(document))


@cache
def _preset(name: str) -> Rules:
    layers = read_layers(name, read_file)
    return validate_rules(merge(layers), layers)


def _drop_orphans(
    document: dict[str, Any], findings: list[ErrorDetails], layers: Sequence[Layer]
) -> bool:
    """Takes out of a preset's lists and effects whatever the game has disabled.

    A preset's storylet, bark or promise that needs such a thing goes whole, as does any entry
    whose id has the presets' prefix.
    """
    dropped = False
    for finding in reversed(findings):
        path = path_of(finding)
        entry = finding["loc"][-1] == "[key]" or isinstance(path[-1], int)
        keys = [str(key) for key in path]
        depth = next((n for n, key in enumerate(keys, 1) if key.startswith(PRESET_PREFIX)), 0)
        depth = 2 if path[0] in STORY_TABLES and path[1:] else depth
        if depth and _author(path[:depth], layers).file in PRESETS:
            table_at(document, *keys[: depth - 1]).pop(keys[depth - 1], None)
            dropped = True
        elif entry and finding["type"] == "value_error" and _author(path, layers).file in PRESETS:
            holder: Any = document
            for key in path[:-1]:
                holder = holder[key]
            del holder[path[-1]]
            dropped = True
    return dropped


def _author(path: Sequence[str | int], layers: Sequence[Layer]) -> Layer:
    """The last file that holds the most of the key's path."""
    return max(reversed(layers), key=lambda layer: _keys_held(layer.tables, path))


def _add_neutral(document: dict[str, Any]) -> None:
    """A game with no use for emotions, or for states, gets the one that the engine needs."""
    settings = document.get("settings")
    if "emotions" not in document and isinstance(settings, dict):
        document["emotions"] = {"neutral": {}}
        settings.setdefault("default_emotion", "neutral")
    document.setdefault("states", {"neutral": {"priority": 0}})


def _located(mistake: Mistake, layers: Sequence[Layer]) -> Problem:
    path, message = mistake
    if not layers:
        return Problem("", path, message)
    layer = _author(path, layers)
    if layer.file in PRESETS and layer is not layers[-1]:
        if _keys_held(layer.tables, path) == len(path) or not message.startswith("is required"):
            message += f' This comes from the preset "{layer.file}": override it, or disable it.'
        layer = layers[-1]
    return Problem(layer.file, path, message)


def _keys_held(tables: Any, path: Sequence[str | int]) -> int:
    for count, key in enumerate(path):
        try:
            tables = tables[key]
        except (LookupError, TypeError):
            return count
    return len(path)
