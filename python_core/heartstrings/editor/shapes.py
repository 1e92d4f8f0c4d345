"""The rules' JSON Schema, as forms and edits need it."""

from functools import cache
from typing import Any

from heartstrings.editor.short_forms import START, is_short
from heartstrings.editor.tables import Keys
from heartstrings.rules import Rules
from heartstrings.rules.names import Names
from heartstrings.rules.tables.assignments import is_formula

Shape = dict[str, Any]

TYPES: dict[str, tuple[type, ...]] = {
    "object": (dict,),
    "array": (list,),
    "boolean": (bool,),
    "integer": (int,),
    "number": (int, float),
    "string": (str,),
}
# These hold whole sentences, however short they are so far.
PROSE_FIELDS = ("text", "lines", "look", "persona", "greeting")
# Fields that accept any id, so that the schema names no table, with the table to suggest ids from.
FREE_FIELDS = {
    "location": "locations",
    "locations": "locations",
    "home": "locations",
    "faction": "factions",
    "factions": "factions",
    "leads": "factions",
    "memory": "memories",
}
_TYPE_OF = {bool: "boolean", int: "integer", str: "string"}
_VALUE = list(_TYPE_OF.values())
# Starting values for keys that the schema leaves optional because another key may replace them.
_FRESH = {"Stop": {"at": "9:00"}, "Flag": {"start": False}, "Attribute": {"start": 0}}


@cache
def rules_shape() -> Shape:
    """The schema with its references followed, and "optional" in place of a union with null."""
    schema = Rules.model_json_schema()

    def resolved(shape: Shape) -> Shape:
        if "$ref" in shape:
            shape = schema["$defs"][shape["$ref"].rpartition("/")[2]] | shape
        if "anyOf" in shape:
            choices = [resolved(each) for each in shape["anyOf"] if each.get("type") != "null"]
            types = {"type": [each.get("type") for each in choices]} if len(choices) > 1 else {}
            shape = choices[0] | shape | types | {"optional": len(choices) < len(shape["anyOf"])}
        shape = dict(shape)
        for key in ("items", "additionalProperties", "propertyNames"):
            if isinstance(shape.get(key), dict):
                shape[key] = resolved(shape[key])
        if "properties" in shape:
            shape["properties"] = {k: resolved(each) for k, each in shape["properties"].items()}
        return shape | _variables_in(shape)

    whole = resolved(schema)
    default = {"type": [*_VALUE, "number"], "description": "What it is unless a call passes it."}
    whole["properties"]["args"]["additionalProperties"] = default
    return whole


def _variables_in(shape: Shape) -> Shape:
    """What a table of flags or attributes holds. "x-variable" is the kind of id that its key is."""
    attribute = {"type": _VALUE, "x-variable": "attribute"}
    if shape.get("propertyNames", {}).get("x-ref") == "attribute":
        return {"additionalProperties": attribute}
    if "x-assigns" not in shape:
        return {}
    kind = "number attribute" if shape["x-assigns"] == "adds" else "attribute"
    flag_or_person = {
        "type": [*_VALUE, "object"],
        "x-variable": "flag",
        "x-assigned": True,
        "propertyNames": {"x-ref": kind},
        "additionalProperties": attribute | {"x-assigned": True},
    }
    return {"additionalProperties": flag_or_person}


def types_of(shape: Shape) -> list[str]:
    """The keys of `TYPES` that a value may have."""
    types = shape.get("type", [])
    return types if isinstance(types, list) else [types]


def takes_variants(shape: Shape) -> bool:
    """Whether it is a text, in whose place a list of texts may stand."""
    return types_of(shape) == ["string", "array"]


def is_map(shape: Shape) -> bool:
    """Whether it is a table whose keys are ids."""
    return "object" in types_of(shape) and "properties" not in shape


def inner_shape(shape: Shape, key: str | int) -> Shape:
    """The shape of what a table or a list holds under a key; empty if it takes no such key."""
    if "properties" in shape:
        found = shape["properties"].get(key)
    else:
        found = shape.get("items") or shape.get("additionalProperties")
    return found if isinstance(found, dict) else {}


def shape_at(path: Keys) -> Shape:
    """The shape of the value at a path."""
    shape = rules_shape()
    for key in path:
        shape = inner_shape(shape, key)
    return shape


def narrowed(shape: Shape, key: str | int, value: Any, names: Names) -> Shape:
    """Narrows a flag's or an attribute's shape to the type of its start. Others are unchanged."""
    if not (kind := shape.get("x-variable")):
        return shape
    if isinstance(value, dict) and "object" in types_of(shape):
        return shape | {"type": "object"}
    own = _TYPE_OF.get(type(names.starts[kind].get(str(key))))
    if shape.get("x-assigned") and is_formula(names, kind, str(key), ""):
        return {"type": [own, "string"], "x-condition": "formula"}
    return {"type": own if own and kind == "attribute" else _VALUE}


def value_shape(path: Keys, names: Names) -> Shape:
    """The shape of a single value at a path. For a flag or an attribute, that of its `start`."""
    shape = shape_at((*path, START) if is_short(path) else path)
    return narrowed(shape, path[-1], None, names)


def fresh_value(shape: Shape, names: Names) -> Any:
    """The smallest valid value of this shape."""
    if shape.get("title") in _FRESH:
        return _FRESH[shape["title"]]
    if "properties" in shape:
        required = shape.get("required", [])
        return {key: fresh_value(shape["properties"][key], names) for key in required}
    if choices := shape.get("enum") or list(names.of(shape.get("x-ref", ""))):
        return choices[0]
    if "x-condition" in shape and shape.get("minLength"):
        return "true"
    kind = next(iter(types_of(shape)), "string")
    value = 1.0 if kind == "number" else TYPES[kind][0]()
    return max(value, shape["minimum"]) if "minimum" in shape else value
