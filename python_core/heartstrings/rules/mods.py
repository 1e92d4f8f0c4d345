"""Adds players' mods after a game's rules. A mod is rules like any others, and runs no code."""

import posixpath
from collections.abc import Callable, Sequence
from itertools import islice

from heartstrings.errors import HeartstringsError, Problem, RulesError
from heartstrings.rules.documents import entries_at, table_at
from heartstrings.rules.layers import Layer, Read, merge, read_additions, read_layers
from heartstrings.rules.loader import validate_rules
from heartstrings.rules.mod_limits import forbidden_changes
from heartstrings.rules.schema import Rules

MAX_MODS = 200
MAIN_FILE = "mod.toml"
"""Where a mod that is a folder begins. Any other mod is one file."""

_SHOWN_PROBLEMS = 5


def load_with_mods(source: str, mods: Sequence[str], read: Read) -> Rules:
    """The game's rules, then those of each mod's file in turn. Raises a `RulesError`."""
    game = read_layers(source, read)
    layers = game
    for mod in mods:
        layers = _with_mod(game, layers, mod, read)
    return validate_rules(merge(layers), layers)


def find_mistakes(
    source: str, mods: Sequence[str], read: Read, check: Callable[[Rules], object]
) -> dict[str, str]:
    """Why each mod that cannot be used cannot. Each is tried on top of the good ones before it.

    Args:
        source: The game's own rules.
        mods: Each mod's file, in order.
        read: Gives a file's bytes from its path.
        check: Raises if rules that are valid still cannot be played.
    """
    game = read_layers(source, read)
    layers = game
    mistakes = dict.fromkeys(mods[MAX_MODS:], f"a game can have {MAX_MODS} mods.")
    for mod in mods[:MAX_MODS]:
        try:
            extended = _with_mod(game, layers, mod, read)
            check(validate_rules(merge(extended), extended))
        except RulesError as error:
            mistakes[mod] = "\n".join(map(str, error.problems[:_SHOWN_PROBLEMS]))
        except HeartstringsError as error:
            mistakes[mod] = str(error)
        except Exception as error:  # Whatever a stranger's file sets off, the game must start.
            mistakes[mod] = f"it ran into a bug in Heartstrings: {error!r}"
        else:
            layers = extended
    return mistakes


def _with_mod(game: list[Layer], layers: list[Layer], mod: str, read: Read) -> list[Layer]:
    folder, name = posixpath.split(mod)

    def read_own(file: str) -> bytes:
        is_inside = file.startswith(f"{folder}/") and ".." not in file.replace("\\", "/").split("/")
        if file != mod and not (name.lower() == MAIN_FILE and is_inside):
            message = f'"{file}" is outside the mod. Only a {MAIN_FILE} can extend its own files.'
            raise RulesError([Problem(mod, ("extends",), message)])
        return read(file)

    own_cast = table_at(merge(game), "characters")
    added = read_additions(mod, read_own, layers)
    for layer in added:
        for id, character in entries_at(layer.tables, "characters").items():
            if character.get("enabled") is not False and id not in own_cast:
                character["optional"] = True  # So that they lie dormant while the mod is gone.
    extended = [*layers, *added]
    after = merge(extended)
    # Against the game too, or one mod could remove a child and the next bring them back as adult.
    for before in game, layers:
        if changes := list(islice(forbidden_changes(merge(before), after), _SHOWN_PROBLEMS)):
            raise RulesError([Problem(mod, *change) for change in changes])
    return extended
