"""Adds players' mods after a game's rules. A mod is rules like any others, and runs no code."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from heartstrings.errors import HeartstringsError, Problem, RulesError
from heartstrings.rules.documents import Document, entries_at, table_at
from heartstrings.rules.layers import Layer, Read, read_additions, read_layers
from heartstrings.rules.loader import has_valid_entries, validate_rules
from heartstrings.rules.merging import merge, merge_more
from heartstrings.rules.mod_limits import forbidden_changes
from heartstrings.rules.schema import Rules

MAX_MODS = 200
MAIN_FILE = "mod.toml"
"""Where a mod that is a folder begins. Any other mod is one file."""

_SHOWN_PROBLEMS = 5
_MOST_SEARCHES = 3


class ModdedRules(NamedTuple):
    """A game's rules with some mods after them. `game` and `document` are merged, not validated."""

    game: Document
    layers: list[Layer]
    document: Document

    @classmethod
    def of_game(cls, source: str, read: Read) -> "ModdedRules":
        """The game's own rules, with no mod yet."""
        document = merge(layers := read_layers(source, read))
        return cls(document, layers, document)

    def with_mod(self, mod: str, read: Read) -> "ModdedRules":
        """These rules with one more mod. Raises if it makes a change that mods may not."""
        folder, name = posixpath.split(mod)

        def read_own(file: str) -> bytes:
            is_inside = file.startswith(f"{folder}/") and ".." not in re.split(r"[/\\]", file)
            if file != mod and not (name.lower() == MAIN_FILE and is_inside):
                why = f'"{file}" is outside the mod. Only a {MAIN_FILE} can extend its own files.'
                raise RulesError([Problem(mod, ("extends",), why)])
            return read(file)

        own_cast = table_at(self.game, "characters")
        added = [replace(e, is_mod=True) for e in read_additions(mod, read_own, self.layers)]
        for layer in added:
            for id, character in entries_at(layer.tables, "characters").items():
                if character.get("enabled") is not False and id not in own_cast:
                    character["optional"] = True  # So that they lie dormant while the mod is gone.
        after = merge_more(self.document, self.layers, added)
        # Against the game too, or one mod could remove a child and the next bring back an adult.
        for before in self.game, self.document:
            if changes := list(islice(forbidden_changes(before, after), _SHOWN_PROBLEMS)):
                raise RulesError([Problem(mod, *change) for change in changes])
        return ModdedRules(self.game, [*self.layers, *added], after)

    def validated(self) -> Rules:
        """Raises a `RulesError`. Validation changes its document, and so gets its own."""
        return validate_rules(merge(self.layers), self.layers)


def load_with_mods(source: str, mods: Sequence[str], read: Read) -> Rules:
    """The game's rules, then those of each mod's file in turn. Raises a `RulesError`."""
    rules = ModdedRules.of_game(source, read)
    for mod in mods:
        rules = rules.with_mod(mod, read)
    return rules.validated()


def find_mistakes(
    source: str, mods: Sequence[str], read: Read, check: Callable[[Rules], object]
) -> dict[str, str]:
    """The reason for each mod that cannot be used. Each is tried after the good ones before it.

    A full check is slow, so a mod whose own entries are valid skips it. If the mods fail it
    together, a binary search finds the one to check in full; after a few such searches, all are.

    Args:
        source: The game's own rules.
        mods: Each mod's file, in order.
        read: Gives a file's bytes from its path.
        check: Raises if rules that are valid still cannot be played.
    """
    game = ModdedRules.of_game(source, read)
    suspects: set[str] = set()

    def fails(rules: ModdedRules) -> bool:
        with suppress(Exception):
            check(rules.validated())
            return False
        return True

    for searches in range(_MOST_SEARCHES + 1):
        rules, mistakes = game, dict.fromkeys(mods[MAX_MODS:], f"a game can have {MAX_MODS} mods.")
        steps: list[tuple[str, ModdedRules]] = []
        for mod in mods[:MAX_MODS]:
            try:
                extended = rules.with_mod(mod, read)
                added = extended.layers[len(rules.layers) :]
                is_suspect = mod in suspects or searches == _MOST_SEARCHES
                if is_suspect or not has_valid_entries(extended.document, added):
                    check(extended.validated())
                steps.append((mod, rules := extended))
            except RulesError as error:
                mistakes[mod] = "\n".join(map(str, error.problems[:_SHOWN_PROBLEMS]))
            except HeartstringsError as error:
                mistakes[mod] = str(error)
            except Exception as error:  # Whatever a stranger's file sets off, the game must start.
                mistakes[mod] = f"it ran into a bug in Heartstrings: {error!r}"
        if not (steps and fails(rules)):
            break
        first_bad = bisect_left(steps, True, hi=len(steps) - 1, key=lambda step: fails(step[1]))
        suspects.add(steps[first_bad][0])
    return mistakes
