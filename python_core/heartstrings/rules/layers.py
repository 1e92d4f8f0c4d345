"""Reads a rules file and those that it extends, as layers."""

import posixpath
import re
import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NoReturn

from heartstrings.errors import Problem, RulesError, cause_of, unknown
from heartstrings.rules.documents import PARTS, table_at
from heartstrings.rules.documents import PRESETS as PRESETS
from heartstrings.rules.documents import Layer as Layer
from heartstrings.rules.statements import has_more_dots, line_of_long_key

Parsed = dict[tuple[str, bytes], dict[str, Any]]
Read = Callable[[str], bytes]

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


def check_depth(file: str, document: dict[str, Any]) -> None:
    """Refuses tables and lists that are nested past the limit."""
    level: list[Any] = [document]
    for _ in range(MAX_DEPTH):
        inner = (item.values() if isinstance(item, dict) else item for item in level)
        level = [item for items in inner for item in items if isinstance(item, dict | list)]
    if level:
        _refuse(file, _TOO_DEEP)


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
