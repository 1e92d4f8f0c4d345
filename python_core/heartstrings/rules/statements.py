"""Scans TOML for what parsers do not keep: where each statement is, and how it is written."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

Keys = tuple[str | int, ...]

# A string that is never closed runs to the end, so that no text is scanned twice.
_QUOTED = r""""(?:\\(?:.|\Z)|[^"\\\n])*(?:"|$)|'[^'\n]*(?:'|$)"""
_LONG_QUOTED = r'"""(?:\\(?:.|\Z)|[^\\])*?(?:"{3,5}|\Z)' + r"|'{3}.*?(?:'{3,5}|\Z)"
_PART = rf"[\w-]+|{_QUOTED}"
_FLAGS = re.DOTALL | re.MULTILINE
_TOKEN = re.compile(rf"{_LONG_QUOTED}|{_QUOTED}|#[^\n]*|[][{{}}\n]", _FLAGS)
_KEY = re.compile(rf"({_PART})[ \t]*(\.[ \t]*)?", _FLAGS)
_OPENING = re.compile(r"\s*(\[{0,2})\s*")
_LIST_TOKEN = re.compile(rf"{_LONG_QUOTED}|{_PART}|#[^\n]*|\S", _FLAGS)


@dataclass(slots=True)
class Statement:
    """A header, a key with its value, or a line that says nothing.

    Attributes:
        text: All of it, with its comment and its line ending.
        kind: "other" is a comment or a blank line.
        path: The whole path of the table or the value, with an index for each `[[list]]`.
        table: The path of the header that it stands under.
    """

    text: str
    kind: Literal["header", "value", "other"] = "other"
    path: Keys = ()
    table: Keys = ()


class Lines:
    """The lines of a valid TOML text, by key path."""

    def __init__(self, text: str) -> None:
        self._first: dict[Keys, tuple[int, Statement]] = {}
        number = 1
        for statement in split(text):
            for size in range(1, len(statement.path) + 1):
                self._first.setdefault(statement.path[:size], (number, statement))
            number += statement.text.count("\n")
        self._tables, self._item_offsets = cache(lambda: tomllib.loads(text)), cache(_item_offsets)

    def holds(self, path: Keys) -> bool:
        """Whether the text has this very key."""
        value: Any = self._tables()
        for key in path:
            if key not in (range(len(value)) if isinstance(value, list) else value):
                return False
            value = value[key] if isinstance(value[key], dict | list) else {}
        return True

    def of(self, path: Sequence[str | int]) -> int:
        """The line of a key, from 1, or else of the nearest table around it, or else 0."""
        for size in range(len(path), 0, -1):
            if found := self._first.get(tuple(path[:size])):
                number, statement = found
                index = path[size] if size < len(path) else None
                is_item = isinstance(index, int) and statement.kind == "value"
                return number + (self._item_offsets(statement.text).get(index, 0) if is_item else 0)
        return 0


def line_of_long_key(text: str, most_parts: int) -> int:
    """The line of the first dotted key with more parts than this, or 0. Any text will do."""
    too_long = rf"(?:{_PART})(?:[ \t]*\.[ \t]*(?:{_PART})){{{most_parts}}}"
    for token in re.finditer(rf"{_LONG_QUOTED}|#[^\n]*|({too_long})|{_PART}", text, _FLAGS):
        if token[1]:
            return text.count("\n", 0, token.start()) + 1
    return 0


def has_more_dots(text: str, most: int) -> bool:
    """Whether more than this many dots stand outside strings and comments. Any text will do."""
    skipped = rf"{_LONG_QUOTED}|{_QUOTED}|#[^\n]*"
    return text.count(".") > most and re.sub(skipped, "", text, flags=_FLAGS).count(".") > most


def split(text: str) -> list[Statement]:
    """The statements of valid TOML, whose texts add up to `text`."""
    statements: list[Statement] = []
    table: Keys = ()
    last_index: dict[Keys, int] = {}
    for piece in _pieces(text):
        keys = tuple(_key(found[1]) for found in key_matches(piece))
        opening = piece.lstrip()[:2]
        if not keys:
            statements.append(Statement(piece, table=table))
        elif opening[0] == "[":
            table = _header_path(keys, opening == "[[", last_index)
            statements.append(Statement(piece, "header", table, table))
        else:
            statements.append(Statement(piece, "value", table + keys, table))
    return statements


def key_matches(text: str) -> Iterator[re.Match[str]]:
    """Each part of the dotted key that a statement opens with, as group 1."""
    opening = _OPENING.match(text)
    found = _KEY.match(text, opening.end() if opening else 0)
    while found:
        yield found
        found = _KEY.match(text, found.end()) if found[2] else None


def _pieces(text: str) -> Iterator[str]:
    start = depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "\n" and not depth:
            yield text[start : token.end()]
            start = token.end()
    if text[start:]:
        yield text[start:]


def _item_offsets(statement: str) -> dict[object, int]:
    """For each index in a statement's list, how many lines down its item begins."""
    offsets: dict[object, int] = {}
    depth, lines, counted_to, is_next = 0, 0, 0, False
    for token in _LIST_TOKEN.finditer(statement):
        if not token[0].startswith("#"):
            if is_next:
                lines += statement.count("\n", counted_to, token.start())
                offsets[len(offsets)], counted_to = lines, token.start()
            depth += (token[0] in "[{") - (token[0] in "]}")
            is_next = depth == 1 and token[0] in "[,"
    return offsets


def _key(text: str) -> str:
    return str(tomllib.loads(f"key = {text}")["key"]) if text[0] in "\"'" else text


def _header_path(keys: Keys, is_list: bool, last_index: dict[Keys, int]) -> Keys:
    path: Keys = ()
    for count, key in enumerate(keys, 1):
        path += (key,)
        if is_list and count == len(keys):
            last_index[path] = last_index.get(path, -1) + 1
        if path in last_index:
            path += (last_index[path],)
    return path
