"""The errors that Heartstrings raises for a mistake, as opposed to the game saying no."""

import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

# A suggestion must stay quick in a town of any size. The cast comes first.
_MAX_COMPARED = 5000


class HeartstringsError(Exception):
    """A mistake in a call or a file. Nothing has changed."""


class SaveError(HeartstringsError):
    """A save that cannot be read or written."""


@dataclass(frozen=True, slots=True)
class Problem:
    """One mistake in a rules file.

    Attributes:
        file: The file that holds the key, or a preset's name.
        path: The keys that lead to it; empty if the whole file is at fault.
        message: What is wrong, and the way out.
    """

    file: str
    path: tuple[str | int, ...]
    message: str

    def __str__(self) -> str:
        where = ".".join(str(key) for key in self.path)
        return ": ".join(part for part in (self.file, where, self.message) if part)


class RulesError(HeartstringsError):
    """Rules that cannot be used, with every mistake that was found in `problems`."""

    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__(problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return "\n".join(str(problem) for problem in self.problems)


def cause_of(error: Exception) -> str:
    """Why a file could not be used, without the number and path that an OSError adds."""
    return str(getattr(error, "strerror", None) or error)


def shown(value: object) -> str:
    """A value as a message quotes it: short, whatever it is."""
    if isinstance(value, int) and value.bit_length() > 256:
        return "a number that long"
    return reprlib.repr(value)


def unknown(kind: str, name: object, known: Iterable[str]) -> str:
    """Says that there is no `kind` called `name`, and suggests the nearest."""
    from difflib import get_close_matches  # Only a mistake pays for this import.

    text = name[:100].encode(errors="replace").decode() if isinstance(name, str) else shown(name)
    choices = {choice.casefold(): choice for choice in islice(known, _MAX_COMPARED)}
    message = f'no {kind} "{text}".'
    if nearest := get_close_matches(text.casefold(), choices, n=1):
        return f'{message} Did you mean "{choices[nearest[0]]}"?'
    if 0 < len(choices) <= 12:
        return f"{message} Choose from: {', '.join(choices.values())}."
    return message
