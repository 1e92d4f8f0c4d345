"""Finds the line that a key stands on, which TOML parsers do not keep."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from typing import Any

KeyPath = tuple[str | int, ...]

_CLOSING = re.compile(r"""(]|}|"{3}|'{3})\s*(#|$)""")
"""Only a line like this can end a statement that is under way."""

_LONGEST_LIST = 300
"""In a list of more lines than this, every item gets the first line."""


class Lines:
    """The lines of a valid TOML text, by key path."""

    def __init__(self, text: str) -> None:
        self._first: dict[KeyPath, int] = {}
        self._long: dict[KeyPath, list[str]] = {}
        self._lengths: dict[KeyPath, int] = {}
        table: KeyPath = ()
        for number, lines, parsed in _statements(text.replace("\r\n", "\n").split("\n")):
            if lines[0].lstrip().startswith("["):
                table = self._enter(parsed, number)
            else:
                self._note(table, parsed, number, lines)

    def holds(self, path: KeyPath) -> bool:
        """Whether the text has this very key."""
        return path in self._first

    def of(self, path: Sequence[str | int]) -> int:
        """The line of a key, from 1, or else of the nearest table around it, or else 0."""
        for size in range(len(path), 0, -1):
            known = tuple(path[:size])
            if known in self._first:
                index = path[size] if size < len(path) else None
                below = isinstance(index, int) and _item_offset(self._long.get(known, []), index)
                return self._first[known] + below
        return 0

    def _enter(self, header: Any, number: int) -> KeyPath:
        path: KeyPath = ()
        while isinstance(header, dict) and header:
            [(key, header)] = header.items()
            path += (key,)
            self._first.setdefault(path, number)
            if isinstance(header, list):
                self._lengths[path] = self._lengths.get(path, 0) + 1
            if path in self._lengths:
                path += (self._lengths[path] - 1,)
                self._first.setdefault(path, number)
        return path

    def _note(self, table: KeyPath, pairs: dict[str, Any], number: int, lines: list[str]) -> None:
        for key, value in pairs.items():
            path = (*table, key)
            self._first.setdefault(path, number)
            if isinstance(value, dict):
                self._note(path, value, number, lines)
            elif 1 < len(lines) <= _LONGEST_LIST:
                self._long[path] = lines


def _parsed(lines: Sequence[str]) -> dict[str, Any] | None:
    try:
        return tomllib.loads("\n".join(lines))
    except ValueError:
        return None


def _statements(lines: list[str]) -> Iterator[tuple[int, list[str], dict[str, Any]]]:
    """Each header or pair: the shortest run of lines that is valid by itself."""
    start = 0
    for end, line in enumerate(lines, 1):
        if end - start == 1 or _CLOSING.search(line):
            parsed = _parsed(lines[start:end])
            if parsed:
                yield start + 1, lines[start:end], parsed
            if parsed is not None:
                start = end


def _item_offset(lines: list[str], index: int) -> int:
    """How far down a list an item is: the first line after which the list, closed, holds it."""
    for offset in range(len(lines)):
        value: Any = _parsed([*lines[: offset + 1], "]"]) or _parsed(lines[: offset + 1])
        while isinstance(value, dict) and len(value) == 1:
            [value] = value.values()
        if isinstance(value, list) and len(value) > index:
            return offset
    return 0
