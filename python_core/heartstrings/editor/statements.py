"""Cuts valid TOML into its statements, so that an edit can leave all the others untouched."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from heartstrings.editor.tables import Keys

_QUOTED = r""""(?:\\.|[^"\\])*"|'[^']*'"""
_TOKEN = re.compile(
    rf'''"""(?:\\.|[^\\])*?"{{3,5}}|'{{3}}.*?'{{3,5}}|{_QUOTED}|#[^\n]*|[][{{}}\n]''', re.S
)
_KEY = re.compile(rf"([\w-]+|{_QUOTED})[ \t]*(\.[ \t]*)?")
_OPENING = re.compile(r"\s*(\[{0,2})\s*")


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


def split(text: str) -> list[Statement]:
    """The statements, whose texts add up to `text`."""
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
