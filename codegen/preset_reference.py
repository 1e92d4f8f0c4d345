"""The reference of the presets, from their rules."""

from collections.abc import Iterator
from typing import Any

from codegen.markdown import one_line, table
from codegen.notes import Notes
from heartstrings.rules import load_rules

_PARENTS = {"classic": "", "village": "classic", "generations": "village"}
_LIMITS = "daily_limit", "cooldown_minutes"
_COLUMNS = {
    "dimensions": ("min", "max", "heals"),
    "states": ("priority", "when", "requires", "emotion"),
    "activities": ("requires", "effects", "chance", *_LIMITS),
    "tastes": ("effects",),
    "traits": ("gains", "approves"),
    "bonds": ("mutual", "cap", "chance", "effects"),
    "life_stages": ("from", "adult"),
}


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_cell(each)}" for key, each in value.items())
    if isinstance(value, str):
        return f"`{one_line(value)}`" if value else ""
    return "yes" if value is True else "" if value is None or value is False else f"{value:g}"


def _rows(preset: str, key: str) -> list[list[str]]:
    """A row for each entry that a player can meet. A key that has its default is blank."""
    entries = getattr(load_rules(preset), key).items()
    written = {id: each.model_dump(by_alias=True, exclude_unset=True) for id, each in entries}
    return [
        [f"`{id}`", *(_cell(keys.get(column)) for column in _COLUMNS[key])]
        for id, keys in written.items()
        if not keys.get("townsfolk_only")
    ]


def sections(notes: Notes) -> Iterator[str]:
    """For each preset, what it adds to the one before, or changes."""
    for preset, parent in _PARENTS.items():
        yield notes.below(f"## {preset}\n", f"preset {preset}")
        for key, columns in _COLUMNS.items():
            inherited = _rows(parent, key) if parent else []
            if rows := [each for each in _rows(preset, key) if each not in inherited]:
                listed = table(" | ".join(["Id", *(f"`{each}`" for each in columns)]), rows)
                title = f"{key.replace('_', ' ').capitalize()} in {preset}"
                yield notes.below(f"### {title}\n\n{listed}", f"preset {preset}.{key}")
