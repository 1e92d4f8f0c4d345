"""What a check reports, and where in the files it points."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

from heartstrings.analysis.written import is_in_a_preset
from heartstrings.errors import Problem
from heartstrings.rules.layers import PRESETS, Read, read_layers
from heartstrings.rules.statements import Keys, Lines

Severity = Literal["error", "warning", "note"]
Lint = tuple[str, Keys, str]
"""A code, a key path and a message."""
Graded = tuple[Severity, Lint]

_SYNTAX_PLACE = re.compile(r"\(at (?:line (\d+)[^()]*|end of document)\)\.(?: Save it again.*)?$")


def warning(code: str, path: Keys, message: str) -> Graded:
    """A finding that is nearly always a mistake."""
    return "warning", (code, path, message)


def note(code: str, path: Keys, message: str) -> Graded:
    """A finding that the writer may well have intended."""
    return "note", (code, path, message)


@dataclass(slots=True)
class Finding:
    """One thing that a check found.

    Attributes:
        code: Its kind, which stays the same when the message is reworded.
        line: From 1; 0 if the key is in no file of the game's own.
        path: The keys that lead to it.
    """

    severity: Severity
    code: str
    file: str
    line: int
    path: list[str | int]
    message: str

    @property
    def place(self) -> str:
        """Its file and line, as editors link them."""
        return f"{self.file}:{self.line}" if self.line else self.file

    def __str__(self) -> str:
        parts = (self.place, self.severity, ".".join(map(str, self.path)), self.message)
        return ": ".join(filter(None, parts))


class Files:
    """The files of one set of rules, each read once."""

    def __init__(self, root: str, read: Read) -> None:
        self._root = root
        self.read = cache(read)
        self._lines = cache(lambda file: Lines(self.read(file).decode("utf-8-sig")))
        self._layers = cache(lambda: read_layers(root, self.read) if root else [])

    def is_own(self, path: Keys) -> bool:
        """Whether a key is in an entry that none of the game's presets has."""
        if not self._layers():
            return not is_in_a_preset(path[:2])
        tables = (
            each.tables.get(str(path[0]), {}) for each in self._layers() if each.file in PRESETS
        )
        return not any(path[1] in each for each in tables if path[1:])

    def error(self, problem: Problem) -> Finding:
        """A mistake that stops the rules from loading."""
        file, path, message = problem.file, problem.path, problem.message
        if path and not file:
            return self.finding("error", "invalid", path, message)
        line = 0
        if path and file not in PRESETS:
            line = self._lines(file).of(path)
        elif place := _SYNTAX_PLACE.search(message):
            line = int(place[1] or self.read(file).rstrip().count(b"\n") + 1)
        return Finding("error", "invalid", file, line, list(path), message)

    def finding(
        self, severity: Severity, code: str, path: Keys, message: str, *causes: Keys
    ) -> Finding:
        """A finding at its key, or for an inherited entry at the first of `causes` that is not."""
        own = [layer.file for layer in reversed(self._layers()) if layer.file not in PRESETS]
        for keys in _narrowing([path, *causes]):
            for file in own:
                if self._lines(file).holds(keys):
                    line = self._lines(file).of(keys)
                    return Finding(severity, code, file, line, list(path), message)
        return Finding(severity, code, self._root, 0, list(path), message)


def _narrowing(paths: Sequence[Keys]) -> list[Keys]:
    """Each path, and then the tables around it, up to its entry."""
    return [path[:size] for path in paths for size in range(len(path), min(1, len(path) - 1), -1)]
