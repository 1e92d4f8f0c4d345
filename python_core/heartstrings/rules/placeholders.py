"""The syntax of text: `{path}`, and ICU MessageFormat's `select` and `plural`.

A brace that begins neither is text. `results/placeholders.gd` reads the same, but for `plural`.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

SELECT, PLURAL = "select", "plural"
ONE, OTHER = "one", "other"
MAX_NESTING = 10
STORED_PERSON = re.compile(r"\{(\w+)\}")
"""How `sets` names a person whose id it is to store."""

_PATH = r"\w+(?:\.\w+)*(?:\([^(){}]*\))?"
_FIELD = re.compile(rf"\{{\s*({_PATH})\s*\}}")
_CHOICE = re.compile(rf"\{{\s*({_PATH})\s*,\s*({SELECT}|{PLURAL})\s*,")
_MISTYPED_CHOICE = re.compile(rf"\{{(?=[^{{}}]*\{{)[^{{}}]*?(?:,|{SELECT}|{PLURAL})")
_KEY = re.compile(r"\s*(?:([\w-]+)\s*\{|\})")
_BRACE = re.compile(r"[{}]")
_BRACES = frozenset("{}｛｝")
_EXAMPLE = "{who.gender, select, woman {…} other {…}}"


class Field(NamedTuple):
    """Such as `{who}` or `{rival.their}`."""

    path: str


class Choice(NamedTuple):
    """A wording for each value that a path can have."""

    path: str
    kind: str
    branches: "dict[str, Parts]"


Parts = tuple[str | Field | Choice, ...]


@lru_cache(maxsize=8192)
def parts_of(text: str) -> Parts:
    """A text, taken apart. It raises ValueError for a broken choice."""
    return _read(text, 0, 0)[0]


def placeholders_in(parts: Parts) -> Iterator[Field | Choice]:
    """Every placeholder, at any depth, in order."""
    for part in parts:
        if not isinstance(part, str):
            yield part
        for branch in part.branches.values() if isinstance(part, Choice) else ():
            yield from placeholders_in(branch)


def paths_in(*texts: str) -> list[str]:
    """The paths of these texts' placeholders, each once. A text that is broken has none."""
    paths: dict[str, None] = {}
    for text in texts:
        with suppress(ValueError):
            paths |= dict.fromkeys(each.path for each in placeholders_in(parts_of(text)))
    return list(paths)


@lru_cache(maxsize=8192)
def has_loose_braces(text: str) -> bool:
    """Whether it would show a brace, of either width. A text that is broken would."""
    try:
        parts = parts_of(text)
    except ValueError:
        return True
    choices = (each for each in placeholders_in(parts) if isinstance(each, Choice))
    runs = (parts, *(branch for each in choices for branch in each.branches.values()))
    return any(isinstance(e, str) and not _BRACES.isdisjoint(e) for run in runs for e in run)


def head_and_word(path: str) -> tuple[str, str]:
    """`rival.their` is ("rival", "their"). A path with no dot before any bracket has no head."""
    head, _, word = path.partition(".")
    return (head, word) if word and "(" not in head else ("", path)


def in_form(parts: Parts, form: str, count: str = "") -> str:
    """The text with one form of each `plural`, which is how gettext has it."""
    pieces = []
    for part in parts:
        if isinstance(part, str):
            pieces.append(part.replace("#", f"{{{count}}}") if count else part)
        elif isinstance(part, Field):
            pieces.append(f"{{{part.path}}}")
        elif part.kind == PLURAL:
            branch = part.branches.get(form, part.branches[OTHER])
            pieces.append(in_form(branch, form, part.path))
        else:
            branches = (
                f"{k} {{{in_form(each, form, count)}}}" for k, each in part.branches.items()
            )
            pieces.append(f"{{{part.path}, {SELECT}, {' '.join(branches)}}}")
    return "".join(pieces)


def rewritten(parts: Parts, path: Callable[[str], str], case: Callable[[str, str], str]) -> str:
    """The text, with a new spelling for each path, and for each case of a select on a path."""
    pieces = []
    for part in parts:
        if isinstance(part, Choice):
            branches = part.branches.items()
            cases = (f"{case(part.path, k)} {{{rewritten(v, path, case)}}}" for k, v in branches)
            pieces.append(f"{{{path(part.path)}, {part.kind}, {' '.join(cases)}}}")
        else:
            pieces.append(part if isinstance(part, str) else f"{{{path(part.path)}}}")
    return "".join(pieces)


def _read(text: str, at: int, depth: int) -> tuple[Parts, int]:
    """Up to the brace that closes a branch, or at depth 0 to the end."""
    parts: list[str | Field | Choice] = []
    start, unclosed = at, 0
    while brace := _BRACE.search(text, at):
        place, at = brace.span()
        if brace[0] == "}":
            if depth and not unclosed:
                return tuple(filter(None, (*parts, text[start:place]))), at
            unclosed = max(0, unclosed - 1)
        elif field := _FIELD.match(text, place):
            parts += text[start:place], Field(field[1])
            start = at = field.end()
        elif opening := _CHOICE.match(text, place):
            choice, at = _read_choice(text, opening, depth + 1)
            parts += text[start:place], choice
            start = at
        elif _MISTYPED_CHOICE.match(text, place):
            raise ValueError(f'cannot read "{text[place : place + 40]}". Write {_EXAMPLE}.')
        else:
            unclosed += 1
    if depth:
        raise ValueError('a wording in a select or a plural lacks its closing "}".')
    return tuple(filter(None, (*parts, text[start:]))), len(text)


def _read_choice(text: str, opening: re.Match[str], depth: int) -> tuple[Choice, int]:
    choice, at = Choice(opening[1], opening[2], {}), opening.end()
    name = f"the {choice.kind} on {choice.path}"
    if depth > MAX_NESTING:
        raise ValueError(f"selects can be nested at most {MAX_NESTING} deep.")
    while (key := _KEY.match(text, at)) and key[1]:
        if key[1] in choice.branches:
            raise ValueError(f'{name} has "{key[1]}" twice.')
        choice.branches[key[1]], at = _read(text, key.end(), depth)
    if not key:
        found = f'has "{text[at : at + 20].strip()}"' if text[at:].strip() else "ends"
        raise ValueError(f'{name} {found} where a case or "}}" should be. Write {_EXAMPLE}.')
    if OTHER not in choice.branches:
        raise ValueError(f'{name} needs the case "{OTHER}", for when no other fits.')
    if choice.kind == PLURAL and choice.branches.keys() - {ONE, OTHER}:
        raise ValueError(f'{name} takes only "one" and "other". For an exact number, use select.')
    return choice, key.end()
