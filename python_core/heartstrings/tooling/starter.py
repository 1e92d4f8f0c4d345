"""The rules, and the scene, that a new game starts from."""

from enum import StrEnum
from pathlib import Path

from heartstrings.errors import HeartstringsError
from heartstrings.tooling.config_file import quoted
from heartstrings.tooling.files import copy
from heartstrings.tooling.game import Game
from heartstrings.tooling.shell import say

RULES = "res://heartstrings.toml"
SOURCES = Path(__file__).with_name("starters")


class Starter(StrEnum):
    """A kind of game. Each has a folder in `SOURCES`, and all but village have a scene."""

    VILLAGE = "village"
    FARM = "farm"
    PARTY = "party"
    NOVEL = "novel"
    COMPANION = "companion"


def check_room(game: Game, starter: Starter) -> None:
    """Raises an error if the starter would take the place of any of the developer's own work."""
    if game.rules not in ("", RULES) or (game.has_autoload and not game.rules):
        in_the_way = [game.rules or "classic"]
    else:
        in_the_way = [path for path in _files(starter) if _is_own_work(game, path)]
    if in_the_way:
        raise HeartstringsError(
            f"The {starter} starter would replace the game's own {', '.join(in_the_way)}. "
            "Try it in a new project, or leave out --starter."
        )


def add_starter(game: Game, starter: Starter) -> None:
    """Copies its files in, except over the developer's own, and points the settings at them."""
    for path, source in _files(starter).items():
        if not _is_own_work(game, path):
            copy(source, game.path_of(path))
            say(f"Wrote {game.path_of(path)}, to edit as you like.")
    game.settings.set("heartstrings", "rules/path", quoted(RULES))
    _remove_others(game, starter)
    if starter is Starter.VILLAGE:
        others = ", ".join(each for each in Starter if each is not starter)
        say(f"For rules and a scene that runs at once, add --starter with one of: {others}.")
        return
    scene = f"res://starter/{starter}.tscn"
    if not game.settings.string("application", "run/main_scene"):
        game.settings.set("application", "run/main_scene", quoted(scene))
        say("To play it, open the project and press F5.")
    else:
        say(f"To play it, open {scene} and press F6.")


def _remove_others(game: Game, starter: Starter) -> None:
    """Removes other starters' files, which cannot run on these rules, unless one is edited."""
    for other in (each for each in Starter if each is not starter):
        paths = [path for path in _files(other) if path != RULES]
        if not any(_is_own_work(game, path) for path in paths):
            for path in paths:
                game.path_of(path).unlink(missing_ok=True)
                game.path_of(f"{path}.uid").unlink(missing_ok=True)
        if game.settings.string("application", "run/main_scene") == f"res://starter/{other}.tscn":
            game.settings.set("application", "run/main_scene", quoted(""))


def _files(starter: Starter) -> dict[str, Path]:
    """Each of its files, by the res:// path that it gets."""
    sources = sorted((SOURCES / starter).iterdir())
    return {RULES if f.suffix == ".toml" else f"res://starter/{f.name}": f for f in sources}


def _is_own_work(game: Game, path: str) -> bool:
    """Whether the game has a file there that is not a starter's, as it was installed."""
    file = game.path_of(path)
    installed = (source.read_bytes().splitlines() for source in SOURCES.glob(f"*/{file.name}"))
    return file.exists() and file.read_bytes().splitlines() not in installed
