"""What an edit did to a file, in a form that can be undone after later changes elsewhere."""

import tomllib
from contextlib import suppress
from dataclasses import dataclass

from heartstrings.editor.rewriting import parse
from heartstrings.editor.tables import differences, dotted, shared_length
from heartstrings.errors import HeartstringsError


@dataclass(frozen=True, slots=True)
class Patch:
    """Some lines of a file before and after an edit, with enough around them to find them by.

    Attributes:
        file: The file's path.
        old: The lines before, in UTF-8: Godot would drop a BOM from text.
        new: The lines after.
        keys: The keys whose values changed.
    """

    file: str
    old: bytes
    new: bytes
    keys: list[str]


def make_patch(file: str, before: str, after: str) -> Patch:
    """The patch that turns one text into the other."""
    old, new = (tuple(text.splitlines(keepends=True)) for text in (before, after))
    head = shared_length(old, new)
    tail = shared_length(old[head:][::-1], new[head:][::-1])
    context = 1
    while True:
        start, cut = max(head - context, 0), max(tail - context, 0)
        was, now = ("".join(lines[start : len(lines) - cut]) for lines in (old, new))
        if (_is_once_in(before, was) and _is_once_in(after, now)) or not (start or cut):
            return Patch(file, was.encode(), now.encode(), _changed_keys(before, after))
        context *= 2


def apply_patch(patch: Patch, text: str, backwards: bool) -> str:
    """Redoes or undoes an edit, unless that would change anything that the edit did not."""
    old, new = (patch.new, patch.old) if backwards else (patch.old, patch.new)
    if _is_once_in(text, old.decode()):
        result = text.replace(old.decode(), new.decode())
        with suppress(tomllib.TOMLDecodeError):
            if _changed_keys(text, result) == patch.keys:
                return result
    raise HeartstringsError(
        f"That cannot be {'undone' if backwards else 'redone'}: the same lines of {patch.file} "
        "have been changed elsewhere since. The file was left as it is."
    )


def _is_once_in(text: str, part: str) -> bool:
    return 0 <= text.find(part) == text.rfind(part)


def _changed_keys(before: str, after: str) -> list[str]:
    return sorted(map(dotted, differences(parse(before), parse(after))))
