"""The rules as they stand in their files, mistakes and all."""

from dataclasses import dataclass, replace
from typing import Any, Self

from heartstrings.editor.short_forms import in_full
from heartstrings.editor.tables import ABSENT, Keys, dig
from heartstrings.errors import Problem, RulesError
from heartstrings.rules import Rules, validate_rules
from heartstrings.rules.layers import PRESETS, Layer
from heartstrings.rules.merging import merge
from heartstrings.rules.names import EACH, Names
from heartstrings.rules.own_entries import INHERIT, with_own_entries_apart


@dataclass(frozen=True, slots=True)
class Stack:
    """A rules file and all that it extends.

    Attributes:
        layers: The presets, then the game's own files, ending with the one that it names.
        document: Their tables, merged.
        names: The ids in them.
        problems: Their mistakes.
        rules: The validated rules, if there is no mistake.
    """

    layers: list[Layer]
    document: dict[str, Any]
    names: Names
    problems: list[Problem]
    rules: Rules | None

    @classmethod
    def of(cls, layers: list[Layer]) -> Self:
        """Merges and validates."""
        layers = [replace(each, tables=in_full(each.tables)) for each in layers]
        layers = list(with_own_entries_apart(layers))
        document = merge(layers)
        try:
            rules = validate_rules(document, layers)
        except RulesError as error:
            return cls(layers, document, Names(document), error.problems, None)
        return cls(layers, document, rules.names, [], rules)

    def holders(self, path: Keys) -> list[Layer]:
        """The layers that give a path a value that counts. The last one wins."""
        found: list[Layer] = []
        for layer in self.layers:
            if self._shuts_out_earlier(layer, path):
                found.clear()
            if dig(layer.tables, path) is not ABSENT:
                found.append(layer)
        return found

    def own_holders(self, path: Keys) -> list[Layer]:
        """Those of `holders` that are the game's own files."""
        return [layer for layer in self.holders(path) if layer.file not in PRESETS]

    def is_in_preset(self, path: Keys) -> bool:
        """Whether a preset has a path, so that deleting it from the game's files is not enough."""
        return any(layer.file in PRESETS for layer in self.holders(path))

    def disabled(self, path: Keys) -> list[str]:
        """The keys of a table that `enabled = false` has taken out."""
        tables = [dig(layer.tables, path) for layer in self.holders(path)]
        keys = dict.fromkeys(key for table in tables if isinstance(table, dict) for key in table)
        return [key for key in keys if self.disabler((*path, key))]

    def disabler(self, path: Keys) -> Layer | None:
        """The layer whose `enabled = false` keeps an entry out."""
        if dig(self.document, path) is not ABSENT:
            return None
        last = self.holders(path)[-1:]
        return next((each for each in last if dig(each.tables, (*path, "enabled")) is False), None)

    def file_for(self, path: Keys) -> Layer:
        """The file for a value: the last of the game's that has the longest part of its path."""
        for length in range(len(path), 0, -1):
            if own := self.own_holders(path[:length]):
                return own[-1]
        return self.layers[-1]

    def roles_at(self, path: Keys) -> list[str]:
        """The roles that can be named at a path: its storylet's or bark's, and an `also`'s."""
        cast = dig(self.document, (*path[:2], "cast"))
        alsos = (dig(self.document, path[: at + 2]) for at, key in enumerate(path) if key == "also")
        has_each = any(dig(also, (end,)) == EACH for also in alsos for end in ("who", "toward"))
        return [*(cast if isinstance(cast, dict) else ()), *[EACH] * has_each]

    @staticmethod
    def _shuts_out_earlier(layer: Layer, path: Keys) -> bool:
        value: Any = layer.tables
        for key in path:
            value = dig(value, (key,))
            if value is ABSENT:
                return False
            is_apart = any(dig(value, (name,)) is False for name in ("enabled", INHERIT))
            if isinstance(value, list) or is_apart:
                return True
        return False
