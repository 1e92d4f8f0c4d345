"""Puts pydantic's findings into a designer's words."""

from collections.abc import Sequence
from typing import Any, get_args

from pydantic import BaseModel
from pydantic_core import ErrorDetails

from heartstrings.errors import shown, unknown
from heartstrings.rules.schema import Rules

Mistake = tuple[tuple[str | int, ...], str]

_WANTED = {
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "an ordinary number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "list_type": "a list in [brackets]",
    "dict_type": "a table",
    "model_type": "a table",
}


def path_of(error: ErrorDetails) -> tuple[str | int, ...]:
    """The keys that lead to one finding."""
    return tuple(key for key in error["loc"] if key != "[key]")


def describe(error: ErrorDetails) -> Mistake:
    """The key path of one finding, and what to say about it."""
    path, kind, found = path_of(error), error["type"], shown(error["input"])
    if kind == "extra_forbidden":
        return path, unknown("key", path[-1], _keys_at(path[:-1]))
    if kind == "missing":
        return path, "is required."
    if kind == "value_error":
        return path, str(error["ctx"]["error"])
    if kind in _WANTED:
        return path, f"needs {_WANTED[kind]}, not {found}."
    return path, f"{error['msg'].replace('Input should', 'must')}; it is {found}."


def _keys_at(path: Sequence[str | int]) -> list[str]:
    shape: Any = Rules
    for key in path:
        shape = shape.model_fields[key].annotation if _is_table(shape) else get_args(shape)[-1]
        if type(None) in get_args(shape):
            shape = get_args(shape)[0]
    return [*shape.model_fields, "enabled" if path else "extends"]


def _is_table(shape: Any) -> bool:
    return isinstance(shape, type) and not get_args(shape) and issubclass(shape, BaseModel)
