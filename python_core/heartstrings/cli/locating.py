"""Finds the rules that a command was given."""

import os
from pathlib import Path

from heartstrings.rules.layers import PRESETS, Read, read_file
from heartstrings.tooling.game import Game


def locate_rules(rules: str | None) -> tuple[str, Read]:
    """The rules that were meant, and how to read them, `res://` paths included."""
    if rules is None:
        rules = "." if Path("project.godot").is_file() else "classic"
    if rules in PRESETS:
        return rules, read_file
    path = Path(rules)
    if path.is_dir() or path.name == "project.godot":
        game = Game(path)
        rules = game.rules or "classic"
        if rules.startswith("res://"):
            folder = path if path.is_dir() else path.parent
            rules = (folder / rules.removeprefix("res://")).as_posix()
    project = project_folder(rules)

    def read(file: str) -> bytes:
        if not file.startswith("res://"):
            return read_file(file)
        if project is None:
            raise ValueError("there is no project.godot above the rules, for res:// to start from")
        return read_file(str(project / file.removeprefix("res://")))

    return rules, read


def project_folder(rules: str) -> Path | None:
    """The folder that `res://` stands for in these rules."""
    place = Path.cwd() if "://" in rules else Path(rules).absolute()
    return next((f for f in (place, *place.parents) if (f / "project.godot").is_file()), None)


def translations_of(rules: str) -> list[Path]:
    """The translation files of the project that holds these rules, if it is set to use them."""
    if not (project := project_folder(rules)):
        return []
    game = Game(project)
    own = game.rules if game.rules in PRESETS else game.rules and game.path_of(game.rules)
    if own and own != (rules if rules in PRESETS else Path(rules).resolve()):
        return []
    listed = game.settings.strings("internationalization", "locale/translations")
    return [Path(os.path.relpath(game.path_of(each))) for each in listed]
