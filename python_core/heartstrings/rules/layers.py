"""Reads a rules file and those that it extends, and merges them."""

import posixpath
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, NoReturn

from heartstrings.errors import Problem, RulesError, cause_of, unknown
from heartstrings.rules.documents import PARTS, entries_at, table_at
from heartstrings.rules.documents import PRESETS as PRESETS
from heartstrings.rules.documents import Layer as Layer
from heartstrings.rules.hidden_words import with_words_qualified, words_hidden_by
from heartstrings.rules.names import MAX_SUGGESTIONS, TABLES
from heartstrings.rules.own_entries import INHERIT, with_own_entries_apart
from heartstrings.rules.statements import has_more_dots, line_of_long_key

Parsed = dict[tuple[str, bytes], dict[str, Any]]
Read = Callable[[str], bytes]

STORY_TABLES = ("storylets", "barks", "promises")
MAX_FILE_BYTES = 4_000_000
MAX_FILES = 200
MAX_DEPTH = 16
MAX_DOTS = 400_000
_LOOKALIKES = {
    "“”„‘’": " That line has curly quotes; TOML needs straight ones.",
    "\u00a0\u202f\u3000\u200b": " That line has a special space; type it again as a plain one.",
    "−–": ' That line has a long dash; TOML needs "-".',
}
_PRESET_FOLDER = Path(__file__).parent / "presets"
_TOO_DEEP = f"tables and lists may be nested {MAX_DEPTH} deep; these are deeper."
_EXPECTATIONS = "expect.toml"


def read_file(path: str) -> bytes:
    """A file's bytes, or just enough of them to show that there are too many."""
    with Path(path).open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def read_layers(source: str, read: Read, parsed: Parsed | None = None) -> list[Layer]:
    """The file and all that it extends, each once, in the order in which they apply.

    Calls that share `parsed` parse the same contents only once.
    """
    if source in PRESETS:
        return [*_preset_layers(source), *_expectations(source)]
    layers, bases = _read_files(source, read, set(), {} if parsed is None else parsed)
    # A part of a split-up game names no preset, and must not bring classic into a blank one.
    base = max(bases, key=PRESETS.index, default="classic")
    return [*_preset_layers(base), *layers]


def read_additions(source: str, read: Read, earlier: Sequence[Layer]) -> list[Layer]:
    """The file and all that it extends, but for presets and the files that are in use already."""
    return _read_files(source, read, {layer.file for layer in earlier}, {})[0]


def _read_files(
    source: str, read: Read, in_use: set[str], parsed: Parsed
) -> tuple[list[Layer], list[str]]:
    """The files' layers, and the presets that they name."""
    layers: dict[str, Layer] = {}
    bases: list[str] = []

    def visit(file: str, trail: list[str]) -> None:
        if file in trail:
            _refuse(trail[-1], f"goes in a circle: {' → '.join([*trail, file])}.", "extends")
        if file in layers or file in in_use:
            return
        if len(layers) + len(trail) >= MAX_FILES:
            _refuse(source, f"rules may span at most {MAX_FILES} files.", "extends")
        if (key := (file, _contents(file, read, trail))) not in parsed:
            parsed[key] = _parse(*key)
        tables = dict(parsed[key])
        for parent in _parents(file, tables.pop("extends", [])):
            if parent in PRESETS:
                bases.append(parent)
            else:
                visit(parent, [*trail, file])
        layers[file] = Layer(file, tables)

    visit(source, [])
    return list(layers.values()), bases


def merge(layers: Sequence[Layer]) -> dict[str, Any]:
    """Tables merge by key, lists and seasons replace, and `enabled = false` removes an entry."""
    merged: dict[str, Any] = {}
    for layer in _with_words_kept(_without_unwanted(with_own_entries_apart(layers))):
        calendar = layer.tables.get("calendar")
        if isinstance(calendar, dict) and "seasons" in calendar:  # Their order is the year's.
            merged = _merged(merged, {"calendar": {"seasons": {"enabled": False}}})
        for id, storylet in entries_at(layer.tables, "storylets").items():
            if storylet.get("once") is True:  # It takes the place of an inherited cooldown.
                table_at(merged, "storylets", id).pop("cooldown_days", None)
        own = layer.tables
        for key in own.keys() & {"flags", "attributes"}:
            merged, own = _with_long_forms(merged, own, key), _with_long_forms(own, merged, key)
        if layer.file not in PRESETS:
            _drop_slow_decay(merged, own)
        merged = _merged(merged, own)
        for key in layer.tables.keys() & TABLES.values() if layer.file not in PRESETS else ():
            for id, entry in entries_at(layer.tables, key).items():
                if isinstance(entry.get(INHERIT), bool) and id in table_at(merged, key):
                    merged[key][id] = merged[key][id] if entry[INHERIT] else _merged({}, entry)
                    del merged[key][id][INHERIT]
    return merged


def _drop_slow_decay(merged: dict[str, Any], own: dict[str, Any]) -> None:
    """A game's own rate of decay holds in the states for which it inherits only a fraction."""
    for id in table_at(own, "dimensions"):
        if "amount" in table_at(own, "dimensions", id, "decay"):
            by_state = table_at(merged, "dimensions", id, "decay", "by_state")
            for state in [key for key, n in by_state.items() if isinstance(n, float) and n % 1]:
                del by_state[state]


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


def check_depth(file: str, document: dict[str, Any]) -> None:
    """Refuses tables and lists that are nested past the limit."""
    level: list[Any] = [document]
    for _ in range(MAX_DEPTH):
        inner = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for items in inner for item in items if isinstance(item, dict | list)]
    if level:
        _refuse(file, _TOO_DEEP)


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


@cache
def _preset_layers(name: str) -> tuple[Layer, ...]:
    """Its parts come after its other files, so that they can build on those."""
    folder, layers = _PRESET_FOLDER / name, []
    for path in sorted(set(folder.rglob("*.toml")) - {folder / _EXPECTATIONS}):
        part = path.relative_to(folder).parts[0].removesuffix(".toml")
        layers.append(Layer(name, _parse(name, path.read_bytes()), part=part * (part in PARTS)))
    layers.sort(key=lambda each: bool(each.part))
    inherited = _preset_layers(PRESETS[PRESETS.index(name) - 1]) if name != "blank" else ()
    for table in (table_at(each.tables, key) for each in layers for key in ("storylets", "barks")):
        for entry in table.values():
            entry["filler"] = True
    return (*inherited, *layers)


@cache
def _expectations(name: str) -> list[Layer]:
    """What a preset promises of itself. A game that changes it does not inherit that."""
    paths = (_PRESET_FOLDER / name).glob(_EXPECTATIONS)
    return [Layer(name, _parse(name, path.read_bytes())) for path in paths]


def _contents(file: str, read: Read, trail: list[str]) -> bytes:
    try:
        return read(file)
    except (OSError, ValueError) as error:
        message = f'cannot read "{file}": {cause_of(error)}.'
        if posixpath.splitext(file)[1] in ("", "."):
            message += f" There is also {unknown('preset', posixpath.basename(file), PRESETS)}"
        if trail:
            _refuse(trail[-1], message, "extends")
        _refuse("", message)


def _parse(file: str, data: bytes) -> dict[str, Any]:
    if len(data) > MAX_FILE_BYTES:
        _refuse(file, f"a rules file may have {MAX_FILE_BYTES:,} bytes. Split it with extends.")
    try:
        text = data.decode("utf-8-sig")
        if file not in PRESETS:
            _check_keys(file, text)
        tables = tomllib.loads(text)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        _refuse(file, f"is not UTF-8 text (at line {line}). Save it again as UTF-8.")
    except ValueError as error:
        _refuse(file, f"is not valid TOML: {error}.{_hint(data, str(error))}")
    except RecursionError:
        _refuse(file, _TOO_DEEP)
    check_depth(file, tables)
    return tables


def _check_keys(file: str, text: str) -> None:
    """Comes before tomllib, whose time and memory grow with the square of a key's parts."""
    if has_more_dots(text, MAX_DOTS):
        limit = f"{MAX_DOTS:,} dots in its keys and numbers"
        _refuse(file, f"a rules file may have {limit}. Split it with extends.")
    if line := line_of_long_key(text, MAX_DEPTH):
        _refuse(file, f"a key may be nested {MAX_DEPTH} deep; one is deeper (at line {line}).")


def _hint(data: bytes, error: str) -> str:
    """Names a character that looks right on the faulty line and is not, as pasted text has."""
    place = re.search(r"at line (\d+)", error)
    line = data.split(b"\n")[int(place[1]) - 1].decode() if place else ""
    return next((hint for signs, hint in _LOOKALIKES.items() if set(signs) & set(line)), "")


def _parents(file: str, extends: object) -> list[str]:
    names: list[Any] = extends if isinstance(extends, list) else [extends]
    if not all(isinstance(name, str) and name for name in names):
        _refuse(file, "needs a preset's name, a file's path, or a list of them.", "extends")
    scheme, separator, path = file.rpartition("://")
    folder = posixpath.dirname(path)

    def locate(name: str) -> str:
        if name in PRESETS or "://" in name:
            return name
        joined = posixpath.join(folder, name.replace("\\", "/"))
        return scheme + separator + posixpath.normpath(joined)

    return [locate(name) for name in names]


def _refuse(file: str, message: str, *path: str) -> NoReturn:
    raise RulesError([Problem(file, path, message)]) from None
