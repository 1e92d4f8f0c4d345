"""Reads rules before they are validated. Whatever has the wrong type reads as empty."""

from dataclasses import dataclass
from typing import Any, Literal, get_args

Document = dict[str, Any]
PRESETS = ("blank", "classic", "village", "generations")
Part = Literal["voices", "work", "pace", "consequences", "family"]
"""A file or a folder of the presets that a game can leave out."""
PARTS: tuple[Part, ...] = get_args(Part)


@dataclass(frozen=True, slots=True)
class Layer:
    """One file's own tables.

    Attributes:
        file: Its path, or a preset's name.
        tables: What it says, without `extends`.
        is_mod: Whether a player's mod has added it.
        part: For a preset's, which of the `PARTS` it is in, or "".
    """

    file: str
    tables: dict[str, Any]
    is_mod: bool = False
    part: str = ""


def table_at(value: object, *keys: str) -> Document:
    """The table that these keys lead to."""
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, dict) else {}


def entries_at(value: object, *keys: str) -> dict[str, Document]:
    """The entries of that table that are tables themselves."""
    return {id: entry for id, entry in table_at(value, *keys).items() if isinstance(entry, dict)}


def list_at(table: Document, key: str) -> list[Any]:
    """The list under a key."""
    return found if isinstance(found := table.get(key), list) else []
