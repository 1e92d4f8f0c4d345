"""What the lints read."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from heartstrings.analysis.game_values import game_values
from heartstrings.analysis.proofs.logic import Logic
from heartstrings.analysis.proofs.reach import Reach
from heartstrings.analysis.proofs.sources import Source
from heartstrings.analysis.written import Use, conditions_in, tables_in
from heartstrings.engine.compiled.effect import ATTRIBUTE
from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.references import references
from heartstrings.rules.names import PLAYER
from heartstrings.rules.statements import Keys
from heartstrings.rules.tables.activities import Result

GATED = ("activities", "gifts", "items", "storylets", "barks")


class Assignment(NamedTuple):
    """One entry under `sets` or `adds`. `whose` is "" for a flag."""

    path: Keys
    whose: str
    id: str
    value: Any

    @property
    def key(self) -> tuple[str, str]:
        """What it changes, as a `Change` names it."""
        return ATTRIBUTE if self.whose else "flag", self.id


class Bound(NamedTuple):
    """That `word` is above `edge`, or below it."""

    word: ast.expr
    is_lower: bool
    edge: ast.expr
    clause: ast.Compare

    @property
    def number(self) -> float | None:
        """The edge, if it is a plain number."""
        text = ast.unparse(self.edge)
        return float(text) if text.lstrip("-").replace(".", "", 1).isdigit() else None


class Subject:
    """The rules under lint, with the indexes that all checks share.

    Attributes:
        ungated: The bounds if every result could happen, so that one mistake is reported once.
        own_results: The results in entries that are the game's own.
        gates: The `when` and `requires` of those entries, in deeds, scenes and barks.
        tested: By kind, the ids in conditions.
        npcs: The ids of the cast, and `players` those of the players.
    """

    def __init__(
        self,
        logic: Logic,
        compiled: CompiledRules,
        reach: Reach,
        sources: list[Source],
        is_own: Callable[[Keys], bool],
    ) -> None:
        self.is_own = is_own
        self.logic, self.compiled, self.reach = logic, compiled, reach
        self.rules = rules = compiled.tables
        self.ungated = Reach(logic, compiled, [replace(each, gates=()) for each in sources])
        self.conditions = [
            (path, text)
            for path, text in conditions_in(rules, rules.names)
            if text.strip() and not text.replace(".", "").lstrip("-").isdigit()
        ]
        self.results = [(path, each) for path, each in tables_in(rules) if isinstance(each, Result)]
        self.own_results = [each for each in self.results if is_own(each[0])]
        self.gates = [
            (path, text)
            for path, text in self.conditions
            if path[0] in GATED and path[-1] in ("when", "requires")
            if is_own(path)
        ]
        self.tested: dict[str, list[Use]] = defaultdict(list)
        for path, text in self.conditions:
            for each in references(parse(text), rules.dimensions):
                self.tested[each.kind].append((path, each.id))
        cast = rules.characters
        self.players = [PLAYER, *(id for id, each in cast.items() if each.player and id != PLAYER)]
        self.npcs = [id for id in cast if id not in self.players]

    def own(self, table: str) -> dict[str, Any]:
        """The entries of a table that are the game's own."""
        entries = getattr(self.rules, table)
        return {id: each for id, each in entries.items() if self.is_own((table, id))}

    def assignments(self, key: str) -> Iterator[Assignment]:
        """Every assignment under `key`, which is "sets" or "adds"."""
        for path, result in self.results:
            yield from assignments_in(result, key, path)

    def comparisons(self) -> Iterator[tuple[Keys, tuple[str, str], ast.cmpop, ast.expr]]:
        """Each flag or attribute that is compared: where, which, how and with what."""
        for path, text in self.conditions:
            for node in ast.walk(parse(text)):
                if not isinstance(node, ast.Compare):
                    continue
                sides = [node.left, *node.comparators]
                for left, op, right in zip(sides, node.ops, sides[1:], strict=False):
                    for one, other in (left, right), (right, left):
                        if key := self.stored(one):
                            yield from ((path, key, op, e) for e in getattr(other, "elts", [other]))

    def stored(self, node: ast.expr) -> tuple[str, str] | None:
        """The flag or the attribute that a node reads, as a `Change` names it."""
        key = game_values(self.compiled).key_of(node)
        return key if key and key[0] != "arg" else None


def assignments_in(result: Result, key: str, path: Keys = ()) -> Iterator[Assignment]:
    """One result's assignments under `key`, which is "sets" or "adds"."""
    for name, value in getattr(result, key).items():
        if isinstance(value, dict):
            yield from (Assignment((*path, key, name, k), name, k, v) for k, v in value.items())
        else:
            yield Assignment((*path, key, name), "", name, value)


def bounds_in(parts: Iterable[ast.expr]) -> Iterator[Bound]:
    """The comparisons by size among some clauses, each read from both sides."""
    for part in parts:
        if not isinstance(part, ast.Compare):
            continue
        sides = [part.left, *part.comparators]
        for left, op, right in zip(sides, part.ops, sides[1:], strict=False):
            if isinstance(op, ast.Gt | ast.GtE | ast.Lt | ast.LtE):
                is_lower = isinstance(op, ast.Gt | ast.GtE)
                clause = ast.Compare(left, [op], [right])
                yield Bound(left, is_lower, right, clause)
                yield Bound(right, not is_lower, left, clause)
