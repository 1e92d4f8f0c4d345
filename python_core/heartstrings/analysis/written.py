"""Goes through the rules as they are written."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, get_args

from heartstrings.rules.layers import PRESETS, read_file, read_layers
from heartstrings.rules.names import Names
from heartstrings.rules.statements import Keys
from heartstrings.rules.tables.assignments import formulas_in
from heartstrings.rules.tables.cast import Schedule, Stop
from heartstrings.rules.tables.fields import Table

Use = tuple[Keys, str]
"""An id or a condition, after the key that has it."""


def tables_in(value: object, path: Keys = ()) -> Iterator[tuple[Keys, Table]]:
    """Every table that has been written, after its keys."""
    if isinstance(value, Table):
        yield path, value
        for name, inner in vars(value).items():
            if inner and not isinstance(inner, str | int):
                yield from tables_in(inner, (*path, name))
    elif isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from tables_in(inner, (*path, key))


def conditions_in(value: object, names: Names) -> Iterator[Use]:
    """Every condition and formula in the rules, by the mark that the schema gives its field."""
    for path, table in tables_in(value):
        for name, kind in _marked_fields(type(table)):
            inner = getattr(table, name)
            if kind == "condition":
                yield (*path, name), str(inner)
            elif isinstance(inner, dict):
                found = formulas_in(names, inner) if kind == "assigns" else _by_key(inner)
                yield from (((*path, name, *keys), text) for keys, text in found)


def plans_in(id: str, schedule: Schedule) -> Iterator[tuple[Keys, list[Stop]]]:
    """The key path and the stops of each of a schedule's plans."""
    for at, day in enumerate(schedule.days):
        yield ("schedules", id, "days", at, "stops"), day.stops
    yield ("schedules", id, "stops"), schedule.stops


def is_in_a_preset(path: Keys, value: object = None) -> bool:
    """Whether a preset has this key; with a `value`, whether the entry there has that text."""
    return (path if value is None else (path[0], value)) in _in_presets()


@cache
def _in_presets() -> set[object]:
    found: set[object] = set()

    def note(path: Keys, value: object) -> None:
        found.add(path)
        if isinstance(value, dict | list):
            for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                note((*path, key), inner)
        elif isinstance(value, str):
            found.add((path[0], value))

    for preset in PRESETS:
        for layer in read_layers(preset, read_file):
            note((), layer.tables)
    return found


def _by_key(table: dict[str, Any]) -> Iterator[tuple[tuple[str, ...], str]]:
    return (((key,), str(text)) for key, text in table.items())


@cache
def _marked_fields(table: type[Table]) -> list[tuple[str, str]]:
    marked = []
    for name, field in table.model_fields.items():
        inner = get_args(field.annotation)
        if _is_condition(field.metadata):
            marked.append((name, "condition"))
        elif inner and _is_condition(getattr(inner[-1], "__metadata__", ())):
            marked.append((name, "conditions"))
        elif isinstance(extra := field.json_schema_extra, dict) and "x-assigns" in extra:
            marked.append((name, "assigns"))
    return marked


def _is_condition(metadata: Iterable[Any]) -> bool:
    return any("x-condition" in each.marks() for each in metadata if hasattr(each, "marks"))
