"""Turns the schema and the rules into the rows of a form. It knows no table's fields."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from heartstrings.editor.edits import list_on
from heartstrings.editor.headings import headings_of
from heartstrings.editor.people import usual_pronouns
from heartstrings.editor.shapes import (
    FREE_FIELDS,
    PROSE_FIELDS,
    TYPES,
    Shape,
    inner_shape,
    is_map,
    narrowed,
    shape_at,
    takes_variants,
    types_of,
    value_shape,
)
from heartstrings.editor.stack import Stack
from heartstrings.editor.tables import ABSENT, Keys, dig, starts_with
from heartstrings.editor.toml_values import spell
from heartstrings.rules.documents import table_at
from heartstrings.rules.layers import PRESETS
from heartstrings.rules.names import EACH, ROLES
from heartstrings.rules.phrases import in_words

_WHOLE = re.compile(r"[+-]?[0-9]{1,18}")
_DECIMAL = re.compile(r"[+-]?([0-9]{1,18}\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]{1,2})?")


@dataclass(slots=True)
class Row:
    """One line of a form.

    Attributes:
        path: The keys that lead to its value.
        kind: How to edit it: "group", "switch", "number", "choice", "text", "prose", "code" or
            "chips"; "stray" for what the schema has no place for.
        depth: How many groups it is inside.
        label: What it is called.
        help: What it means.
        value: For "text", "prose", "code" and "stray", as text.
        origin: "own", "preset" or "default".
        source: The file or the preset that gives the value.
        actions: What else can be done: "add", "append", "enable", "remove", "revert", "move",
            "rename"; "vary" turns a text into the first of a list of variants.
        choices: The ids to offer.
        is_open: Whether an id that is not among them will do.
        limits: A number's least and greatest values, and its step.
        problem: What is wrong with it.
        heading: What it is listed under in a long table.
        has_menus: Whether it is a condition, which can be built from menus.
    """

    path: Keys
    kind: str
    depth: int
    label: str
    help: str
    value: Any = None
    origin: str = "default"
    source: str = ""
    actions: list[str] = field(default_factory=list)
    choices: list[Any] = field(default_factory=list)
    is_open: bool = False
    limits: tuple[float, ...] = ()
    problem: str = ""
    heading: str = ""
    has_menus: bool = False


def form_of(stack: Stack, path: Keys) -> list[Row]:
    """The rows for a table or an entry. The first stands for the whole of it."""
    shape = shape_at(path)
    rows = list(_rows(stack, path, shape, _value(dig(stack.document, path), shape), -1))
    for problem in stack.problems:
        if around := [row for row in rows if starts_with(problem.path, row.path)]:
            row = max(around, key=lambda row: len(row.path))
            row.problem = f"{row.problem}\n{problem.message}".strip()
    return rows


def typed_value(stack: Stack, path: Keys, value: Any) -> Any:
    """What a form's input means for the key at a path. `ABSENT` clears an optional one."""
    shape = value_shape(path, stack.names)
    types = types_of(shape)
    if value is None or (value == "" and shape.get("optional")):
        return ABSENT
    if isinstance(value, str) and types != ["string"]:
        return _read_text(value, types)
    if isinstance(value, float):
        return round(value) if "integer" in types and "number" not in types else round(value, 6)
    return value


def _read_text(text: str, types: list[str]) -> Any:
    word = text.strip()
    if "boolean" in types and word in ("true", "false"):
        return word == "true"
    if {"integer", "number"} & set(types) and _WHOLE.fullmatch(word):
        return int(word)
    return float(word) if "number" in types and _DECIMAL.fullmatch(word) else text


def _rows(
    stack: Stack, path: Keys, shape: Shape, value: Any, depth: int, heading: str = ""
) -> Iterator[Row]:
    if "properties" in shape and stack.disabler(path):
        value = None
    row = Row(path, _kind(path, shape, value), depth, _label(path), shape.get("description", ""))
    row.heading = heading
    row.has_menus = shape.get("x-condition", "formula") != "formula"
    if holders := stack.holders(path):
        row.source = holders[-1].file
        row.origin = "preset" if row.source in PRESETS else "own"
    row.actions = list(_actions(stack, row, shape, value))
    _fill(stack, row, shape, value)
    yield row
    if row.kind != "group" or value is None:
        return
    headings: dict[Any, str] = headings_of(shape)
    keys = range(len(value)) if isinstance(value, list) else headings | value
    for key in keys:
        inner = narrowed(inner_shape(shape, key), key, dig(value, (key,)), stack.names)
        if key == "pronouns" and shape.get("title") == "Character":
            inner = inner | {"default": usual_pronouns(value)}
        found = _value(dig(value, (key,)), inner)
        yield from _rows(stack, (*path, key), inner, found, depth + 1, headings.get(key, ""))


def _value(found: Any, shape: Shape) -> Any:
    if found is not ABSENT:
        return found
    is_table = shape.get("type") == "object" and not shape.get("optional")
    return shape.get("default", {} if is_table else [] if shape.get("type") == "array" else None)


def _kind(path: Keys, shape: Shape, value: Any) -> str:
    types = types_of(shape)
    if not types or not (value is None or _fits(value, types)):
        return "stray"
    key = path[-2] if isinstance(path[-1], int) else path[-1]
    if takes_variants(shape) and isinstance(value, list):
        return "group"
    if types == ["array"] and not {"object", "array"} & set(types_of(shape["items"])):
        return "group" if key in PROSE_FIELDS else "chips"
    if types in (["object"], ["array"]):
        return "group"
    if "x-condition" in shape:
        return "code"
    if "enum" in shape or "x-ref" in shape or (types == ["boolean"] and shape.get("optional")):
        return "choice"
    if types == ["boolean"]:
        return "switch"
    if types in (["integer"], ["number"]) and value is not None and not shape.get("optional"):
        return "number"
    is_long = isinstance(value, str) and (len(value) > 60 or "\n" in value)
    return "prose" if is_long or key in PROSE_FIELDS else "text"


def _fill(stack: Stack, row: Row, shape: Shape, value: Any) -> None:
    """Gives a row its value, and what its kind needs."""
    if row.kind == "group":
        row.value = None if value is None else len(value)
        if "x-assigns" in shape:
            flags = stack.names.of("flag" if shape["x-assigns"] == "sets" else "number flag")
            ids = [*flags, *(_people(stack, row.path) if stack.names.of("attribute") else ())]
            row.choices, row.is_open = [id for id in ids if id not in (value or ())], True
        elif is_map(shape):
            _offer(stack, row, shape.get("propertyNames", {}), taken=value or ())
            row.choices += stack.disabled(row.path)
    elif row.kind == "chips":
        items, days = shape["items"], dict[int, str]()
        if row.path[0] == "schedules" and row.path[-1] == "weekdays":
            days = dict(enumerate(stack.names.of("weekday")))
            items = {"enum": [days.get(d, str(d)) for d in range(min(stack.names.year.week, 1000))]}
        row.value = [days[v] if type(v) is int and v in days else _as_text(v) for v in value or ()]
        _offer(stack, row, items, taken=row.value)
    elif row.kind == "choice":
        row.value = value
        _offer(stack, row, shape)
        row.choices = row.choices if shape["type"] != "boolean" else [True, False]
        if shape.get("optional") or shape.get("default") == "":
            row.choices.insert(0, None if shape.get("optional") else "")
    elif row.kind in ("switch", "number"):
        row.value = value
        step = 1 if shape["type"] == "integer" else 1e-6
        row.limits = (shape.get("minimum", -1e9), shape.get("maximum", 1e9), step)
    else:
        row.value = (
            "" if value is None else spell(value) if row.kind == "stray" else _as_text(value)
        )
        _offer(stack, row, shape)


def _offer(stack: Stack, row: Row, shape: Shape, taken: Any = ()) -> None:
    ids = shape.get("enum") or stack.names.of(shape.get("x-ref", ""))
    if shape.get("x-ref") == "character or role":
        ids = _people(stack, row.path)
    row.is_open = not ids
    if not ids and row.path[-1] in FREE_FIELDS:
        ids = known_ids(stack, FREE_FIELDS[str(row.path[-1])])
    row.choices = [each for each in ids if each not in taken]


def _people(stack: Stack, path: Keys) -> list[str]:
    is_an_end = path[-3:-2] == ("also",) and path[-1] in ("who", "toward")
    roles = [*ROLES, *stack.roles_at(path), *[EACH] * is_an_end]
    return list(dict.fromkeys([*roles, *stack.names.of("character")]))


def known_ids(stack: Stack, table: str) -> list[str]:
    """The ids that a table describes, then any others that characters and schedules use."""
    ids, cast = list(table_at(stack.document, table)), table_at(stack.document, "characters")
    for key in (key for key, suggested in FREE_FIELDS.items() if suggested == table):
        ids += [dig(each, (key,)) for each in cast.values()]
    if table == "locations":
        ids += _stop_locations(table_at(stack.document, "schedules"))
    return list(dict.fromkeys(each for each in ids if each and isinstance(each, str)))


def _stop_locations(part: Any) -> Iterator[Any]:
    if isinstance(part, dict):
        yield part.get("location")
        part = list(part.values())
    for inner in part if isinstance(part, list) else ():
        yield from _stop_locations(inner)


def _actions(stack: Stack, row: Row, shape: Shape, value: Any) -> Iterator[str]:
    is_inner_entry = len(row.path) > 2 and "was" in shape.get("properties", {})
    if is_inner_entry and not stack.is_in_preset(row.path):
        yield "rename"
    outer, is_group = shape_at(row.path[:-1]), row.kind == "group"
    if is_group and value is None:
        yield "enable"
        return
    if is_group and "properties" not in shape:
        yield "add" if is_map(shape) else "append"
    if takes_variants(shape) and value and isinstance(value, str):
        yield "vary"
    in_preset = not list_on(row.path) and stack.is_in_preset(row.path)
    is_removable = is_map(outer) or not shape or (is_group and shape.get("optional"))
    if isinstance(row.path[-1], int):
        yield from ("move", "remove")
    elif is_removable and (not in_preset or isinstance(value, dict)):
        yield "remove"
    is_needed = row.path[-1] in outer.get("required", []) and row.kind != "stray"
    has_default = "properties" in outer and not is_removable and not is_needed
    if row.origin == "own" and (in_preset or has_default):
        yield "revert"


def _label(path: Keys) -> str:
    key = path[-1]
    if isinstance(key, int):
        return str(key + 1)
    return in_words(key) if key in shape_at(path[:-1]).get("properties", {}) else key


def _fits(value: Any, types: list[str]) -> bool:
    is_ordinary = type(value) not in (int, float) or abs(value) < 2**63
    return is_ordinary and any(type(value) in TYPES.get(kind, ()) for kind in types)


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else spell(value)
