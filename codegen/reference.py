"""The reference parts of the manual, and the rules' JSON Schema."""

import inspect
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from codegen import (
    api,
    command_reference,
    gdscript,
    markdown,
    node_reference,
    preset_reference,
    scripts,
    wrappers,
)
from codegen.notes import Notes
from heartstrings import World
from heartstrings.analysis import file_schema
from heartstrings.engine.compiled.effect import EFFECTS
from heartstrings.rules import Rules
from heartstrings.rules.conditions.words import NUMBER, PERSON, WORDS, Word
from heartstrings.rules.names import TABLES
from heartstrings.rules.schema import IdKind
from heartstrings.world.declarations import declaration_of, is_write, wrapper_name

DOCS = Path(__file__).parents[1] / "docs"
MARK = "<!-- The rest is written by reference.py. -->\n"
_TYPES = {"integer": "whole number", "string": "text", "boolean": "true or false"}
_RESULT = "RESULT"


def _usage(name: str, word: Word) -> str:
    """How a word is written, with the kind of each argument in capitals."""
    kinds = ["ID" if " to " in kind else kind.split()[-1].upper() for kind in word.takes]
    bare = (PERSON.upper(), NUMBER.upper())
    arguments = ", ".join(kind if kind in bare else f'"{kind}"' for kind in kinds)
    return f"{name}({arguments})" if kinds else name


def _in_order(schema: dict[str, Any]) -> dict[str, Any]:
    """Sorts the keys that are added on import: effects by module, and systems' tables by name."""
    effects = sorted(EFFECTS, key=lambda key: EFFECTS[key].__module__)
    for table in schema["$defs"].values():
        if "told" in table.get("properties", ()):
            _sort_keys(table, effects)
    marks = {key: Rules.model_fields[key].metadata for key in TABLES.values()}
    _sort_keys(schema, sorted(k for k in marks if not any(isinstance(m, IdKind) for m in marks[k])))
    return schema


def _sort_keys(table: dict[str, Any], order: Iterable[str]) -> None:
    """Puts these keys in this order, in the places that they hold among the others."""
    keys = table["properties"]
    moved = [key for key in order if key in keys]
    following = iter(moved)
    placed = [next(following) if key in moved else key for key in keys]
    table["properties"] = {key: keys[key] for key in placed}


def _about(word: Word) -> str:
    return "a person" if word.is_about_a_person else "a pair" if word.is_about_a_pair else ""


class _RulesPage:
    """A section for each table of the schema, named by where it first stands.

    The keys of a result are listed once, and not in each table that has them.
    """

    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._schema = _in_order(Rules.model_json_schema())
        self._result = self._schema["$defs"]["Result"]
        self._places = {"Result": _RESULT}

    def sections(self) -> Iterator[str]:
        words = [
            [f"`{_usage(name, word)}`", self._notes.beside(word.doc, f"word {name}"), _about(word)]
            for name, word in sorted(WORDS.items(), key=lambda each: each[1].function.__module__)
        ]
        yield "### Names and functions\n\n" + markdown.table("Word | Meaning | About", words)
        yield "## Tables\n"
        yield from self._section("", self._schema)
        yield from self._section(_RESULT, self._result)

    def _section(self, path: str, table: dict[str, Any]) -> Iterator[str]:
        inner: list[tuple[str, str]] = []
        rows = []
        keys = table["properties"]
        shared = (
            self._result["properties"]
            if {"told", "effects"} <= keys.keys() and path != _RESULT
            else {}
        )
        for key, field in keys.items():
            if field == shared.get(key):
                continue
            kind = self._kind(field, f"{path}.{key}".lstrip("."), inner)
            default = "required" if key in table.get("required", []) else ""
            if field.get("default") not in (None, "", [], {}):
                default = f"`{json.dumps(field['default'], ensure_ascii=False)}`"
            # pydantic leaves out a description that is the same as its table's.
            about = field.get("description") or self._table_of(field)["description"]
            about = self._notes.beside(about, "rules " + f"{path}.{key}".lstrip("."))
            rows.append([f"`{key}`", kind, default, about])
        about = table["description"].split("\n\n")[0].replace("\n", " ")
        if shared:
            lacking = "".join(f", except `{key}`" for key in shared if key not in keys)
            about += f" It also has every key of [a result](#{_RESULT.lower()}){lacking}."
        heading = f"### `{path}`\n\n{about}\n\n" if path else ""
        section = heading + markdown.table("Key | Type | Default | Meaning", rows)
        yield self._notes.below(section, f"table {path}")
        for name, place in inner:
            yield from self._section(place, self._schema["$defs"][name])

    def _table_of(self, field: dict[str, Any]) -> Any:
        return self._schema["$defs"][field["$ref"].rpartition("/")[2]]

    def _kind(self, field: dict[str, Any], path: str, inner: list[tuple[str, str]]) -> str:
        if "x-assigns" in field:
            return "flag → value, or person → attribute → value"
        if not (field := field.get("anyOf", [field])[0]):
            return "value"
        if "$ref" in field:
            name = field["$ref"].rpartition("/")[2]
            if name not in self._places:
                self._places[name] = path
                inner.append((name, path))
            anchor = re.sub(r"[^\w]", "", self._places[name]).lower()
            return f"[table](#{anchor})"
        if "x-condition" in field:
            return "number or formula" if field["x-condition"] == "formula" else "condition"
        if "enum" in field:
            return ", ".join(f'`"{choice}"`' for choice in field["enum"])
        if field["type"] == "array":
            return "list of " + self._kind(field["items"], path, inner)
        if field["type"] == "object":
            key = field.get("propertyNames", {}).get("x-ref", "id")
            values = field["additionalProperties"]
            return f"{key} → " + self._kind({} if values is True else values, f"{path}.ID", inner)
        if field["type"] == ["string", "array"]:
            return "text, or a list of variants"
        if isinstance(field["type"], list):
            return "flag value" if "boolean" in field["type"] else "whole number or text"
        return str(field.get("x-ref") or _TYPES.get(field["type"], field["type"]))


def _signature(function: Any) -> str:
    signature = inspect.signature(function)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    return str(function.__name__) + str(inspect.Signature(bare)).replace("'", '"')


def _title(group: type) -> str:
    return "The world" if group is World else group.__name__.removesuffix("Calls") + " calls"


def _python_sections() -> Iterator[str]:
    for group in api.groups():
        rows = []
        for call in api.calls_in(group):
            gives = inspect.formatannotation(inspect.signature(call).return_annotation)
            gives = re.sub(r"(\w+\.)+", "", gives)
            about = "" if declaration_of(call).has_wrapper else f": {api.docs_of(call)[0]}"
            rows.append([f"`{_signature(call)}`{about}", f"`{gives}`"])
        anchor = _title(group).lower().replace(" ", "-")
        yield f"## [{_title(group)}](gdscript-api.md#{anchor})\n\n" + markdown.table(
            "Call | Gives", rows
        )
    rows = [[f"`{result.__name__}`", _field_names(result)] for result in api.results()]
    yield "## Results\n\n" + markdown.table("Type | Fields", rows)


def _gdscript_sections(notes: Notes) -> Iterator[str]:
    for group in api.groups():
        rows = []
        for call in api.wrapped_calls_in(group):
            positional, options = api.parameters_of(call)
            names = ", ".join([each.name for each in positional] + ["options"] * any(options))
            keys = ", ".join(f"`{each.name}`" for each in options if each.kind is each.KEYWORD_ONLY)
            about = re.sub(r"\bNone\b", f"`{wrappers.none_in_docs(call)}`", api.docs_of(call)[0])
            about += f" Options: {keys}." if keys else ""
            about = notes.beside(about, f"call {wrapper_name(call)}")
            gives = gdscript.type_of(inspect.signature(call, eval_str=True).return_annotation)
            mark = "✎ " * is_write(call)
            rows.append([f"{mark}`{wrapper_name(call)}({names})`", f"`{gives}`", about])
        heading = f"### {_title(group)}\n\n{inspect.cleandoc(group.__doc__ or '').splitlines()[0]}"
        section = f"{heading}\n\n" + markdown.table("Call | Gives | Meaning", rows)
        yield notes.below(section, f"calls {_title(group).removesuffix(' calls')}")
    rows = [
        [
            f"`{e.type}({', '.join(e.__match_args__)})`",
            notes.beside(api.docs_of(e)[0], f"signal {e.type}"),
        ]
        for e in api.events()
    ]
    yield "### Event signals\n\n" + markdown.table("Signal | Meaning", rows)
    rows = [[f"`{gdscript.class_name(r)}`", _field_names(r)] for r in scripts.result_classes()]
    yield "### Results\n\n" + markdown.table("Class | Members", rows)


def _field_names(result: Any) -> str:
    return ", ".join(field.name for field in fields(result))


def pages() -> dict[Path, str]:
    """The schema, and each page: its opening, as it was written, and then the reference."""
    notes = Notes()
    written = {
        "presets.md": preset_reference.sections(notes),
        "nodes.md": node_reference.sections(notes),
        "commands.md": command_reference.sections(notes),
        "rules.md": _RulesPage(notes).sections(),
        "python-api.md": _python_sections(),
        "gdscript-api.md": _gdscript_sections(notes),
    }
    schema = json.dumps(_in_order(file_schema()), indent=2) + "\n"
    texts = {
        DOCS / name: (DOCS / name).read_text("utf-8").split(MARK)[0] + "\n".join([MARK, *sections])
        for name, sections in written.items()
    }
    notes.check_all_placed()
    return texts | {DOCS / "rules.schema.json": schema}
