"""The commands' output. Text from rules and saves is only shown, never interpreted."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import fields
from pathlib import Path
from typing import Any

from rich.cells import cell_len

from heartstrings import files

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def say(line: str = "") -> None:
    """Prints a line, with control characters escaped."""
    print(_visible(line))


def show_table(head: Sequence[str], rows: Iterable[Sequence[object]], indent: str = "  ") -> None:
    """Prints columns. Those that hold only numbers are set to the right."""
    body = [list(row) for row in rows]
    table = [[_visible(str(cell)) for cell in row] for row in ([head, *body] if head else body)]
    widths = [max(map(cell_len, column)) for column in zip(*table, strict=True)]
    numeric = [all(isinstance(c, int) or c == "" for c in each) for each in zip(*body, strict=True)]
    for row in table if body else ():
        pads = (" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True))
        cells = (p + c if right else c + p for c, p, right in zip(row, pads, numeric, strict=True))
        say((indent + "  ".join(cells)).rstrip())


def show_json(value: object) -> None:
    """Prints plain values and dataclasses."""
    print(as_json(value))


def as_json(value: object) -> str:
    """Plain values and dataclasses as JSON."""

    def plain(item: Any) -> dict[str, object]:
        return {field.name: getattr(item, field.name) for field in fields(item)}

    return json.dumps(value, default=plain, indent=2)


def counted(count: int, noun: str) -> str:
    """Such as "1 error" or "2 errors"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _visible(text: str) -> str:
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def write_output(path: Path, data: bytes, is_quiet: bool = False) -> None:
    """Writes a file whole or not at all, with the folders on its way, and says so."""
    path.parent.mkdir(parents=True, exist_ok=True)
    files.write(path, data)
    if not is_quiet:
        print(f"Wrote {path}")
