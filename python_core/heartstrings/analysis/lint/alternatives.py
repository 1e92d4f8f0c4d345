"""Finds an `or` that bypasses a clause which the game's other conditions require."""

import ast
from collections import Counter
from collections.abc import Iterator

from heartstrings.analysis.findings import Graded, note, warning
from heartstrings.analysis.lint.subject import GATED, Subject
from heartstrings.analysis.proofs.reasons import quoted
from heartstrings.rules.conditions.parser import clauses, parse
from heartstrings.rules.conditions.questions import question_in

_USUAL = 3
_MANY = 8


def loose_alternatives(subject: Subject) -> Iterator[Graded]:
    """Warns of suspect `or`s. One in brackets, or with each side in brackets, is left alone."""
    needed = Counter(ast.unparse(each) for _, text in subject.gates for each in set(clauses(text)))
    found = [
        (path, text, either)
        for path, text in subject.conditions
        if path[0] in GATED and subject.is_own(path)
        for either in _outer_ors(parse(text))
        if not _is_one_question(either) and any(_is_bare(text, each) for each in either.values)
    ]
    joined_by_and = sum(len(clauses(text)) > 1 for _, text in subject.gates)
    for path, text, either in found:
        ways = [clauses(ast.unparse(each)) for each in either.values]
        parts = [ast.unparse(part) for way in ways for part in way]
        gate, shortest = max(parts, key=needed.__getitem__), min(ways, key=len)
        ands = (each for each in either.values if isinstance(each, ast.BoolOp))
        is_mixed = any(_is_bare(text, each) for each in ands)
        if needed[gate] >= _USUAL and parts.count(gate) < len(ways):
            message = (
                f"the `or` lets this hold without `{gate}`, which {needed[gate]} other conditions"
                " need. Should it be `and`? If not, put each side in brackets."
            )
            is_sure = is_mixed and len(shortest) == 1 and needed[gate] >= _MANY
            yield (warning if is_sure else note)("loose-or", path, message)
        elif is_mixed or (len(found) == 1 and joined_by_and >= _MANY):
            message = (
                f"{quoted(shortest)} is enough by itself. Should `or` be `and`? If not, put each"
                " side in brackets."
            )
            yield note("loose-or", path, message)


def _outer_ors(tree: ast.expr) -> Iterator[ast.BoolOp]:
    """Each `or` that is a whole condition, or a whole argument of a call such as `count`."""
    counted = (arg for node in ast.walk(tree) if isinstance(node, ast.Call) for arg in node.args)
    for node in tree, *counted:
        if isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or):
            yield node


def _is_one_question(either: ast.BoolOp) -> bool:
    """Whether all start with the same word, as in `season == 'spring' or season == 'summer'`."""
    ways = [clauses(ast.unparse(each)) for each in either.values]
    firsts = (question_in(getattr(way[0], "left", way[0])) for way in ways)
    words = {each.name if each else "" for each in firsts}
    return len(words) == 1 and "" not in words and len(set(map(len, ways))) == 1


def _is_bare(text: str, node: ast.expr) -> bool:
    """Whether a node has no brackets of its own. `parse` puts one before the text."""
    lines = f"({text}\n)".encode().splitlines()
    before = b"".join([*lines[: node.lineno - 1], lines[node.lineno - 1][: node.col_offset]])
    end = (node.end_lineno or 1) - 1
    after = b"".join([lines[end][node.end_col_offset :], *lines[end + 1 :]])
    return not (before.rstrip().endswith(b"(") and after.lstrip().startswith(b")"))
