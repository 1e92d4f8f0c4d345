"""Effects that bring about what their own condition has already asked for."""

import ast
from collections.abc import Iterator

from heartstrings.analysis.findings import Graded, note
from heartstrings.analysis.lint.subject import Subject, assignments_in
from heartstrings.rules.conditions.parser import clauses
from heartstrings.rules.names import ACTOR, TARGET
from heartstrings.rules.tables.activities import Also, Result

_PREFIXES = {TARGET: "", ACTOR: "other."}


def settled_effects(subject: Subject) -> Iterator[Graded]:
    """Finds effects that change nothing, which usually means a lost `not` or a flipped value."""
    gates = {path[:-1]: set(map(ast.unparse, clauses(text))) for path, text in subject.gates}
    for path, result in subject.own_results:
        asked = gates.get(path, set())
        if path[0] == "storylets" and path[2:] and not isinstance(result, Also):
            opening = subject.rules.storylets[str(path[1])]
            changed = {key for key, _ in _outcomes(opening)}
            asked = asked | (set() if changed else gates.get(path[:2], set()))
        for key, clause in _outcomes(result):
            if clause in asked:
                message = f"changes nothing, as the condition needs `{clause}` already."
                yield note("idle-effect", (*path, key), f"{message} Is one of the two reversed?")


def _outcomes(result: Result) -> Iterator[tuple[str, str]]:
    """The clauses that hold afterwards, each after the key that makes it so."""
    keys = vars(result)
    for each in assignments_in(result, "sets"):
        whose = _PREFIXES.get(each.whose, f"{each.whose}.")
        if isinstance(each.value, bool):
            word = whose + each.id if each.whose else f"flag({each.id!r})"
            yield "sets", word if each.value else f"not {word}"
    yield from (("starts_bonds", f"bond({id!r})") for id in keys["starts_bonds"])
    yield from (("ends_bonds", f"not bond({id!r})") for id in keys["ends_bonds"])
    yield from (("forgets", f"not remembers({id!r})") for id in keys["forgets"])
    if keys["memory"]:
        yield "memory", f"remembers({keys['memory']!r})"
    if keys["leaves"] == TARGET:
        yield "leaves", "away"
