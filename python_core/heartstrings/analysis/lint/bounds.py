"""Comparisons that point the wrong way, or whose number is out of step with the others."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from itertools import permutations

from heartstrings.analysis.findings import Graded, note, warning
from heartstrings.analysis.lint.subject import Bound, Subject, assignments_in, bounds_in
from heartstrings.analysis.proofs.formulas import joined, negated
from heartstrings.analysis.proofs.reasons import quoted
from heartstrings.analysis.proofs.regions import can_hold
from heartstrings.rules.conditions.parser import calls_to, clauses, parse
from heartstrings.rules.conditions.questions import question_in
from heartstrings.rules.conditions.references import argument_of
from heartstrings.rules.statements import Keys

_USUAL = 2
_MANY = 5


def odd_bounds(subject: Subject) -> Iterator[Graded]:
    """Finds comparisons that look reversed, redundant or mistyped."""
    yield from _one_sided_ranges(subject)
    yield from _lone_upper_bounds(subject)
    yield from _lone_upper_requirement(subject)
    yield from _easier_sequels(subject)


def _one_sided_ranges(subject: Subject) -> Iterator[Graded]:
    """Two bounds on one word, of which one is redundant."""
    logic = subject.logic
    for path, text in dict.fromkeys(subject.gates):
        bounds = [each for each in bounds_in(clauses(text)) if not question_in(each.edge)]
        for one, other in permutations(bounds, 2):
            is_alike = one.is_lower == other.is_lower and ast.dump(one.word) == ast.dump(other.word)
            if not (is_alike and question_in(one.word)):
                continue
            strict, loose = logic.all_of([one.clause]), logic.all_of([other.clause])
            if not can_hold(joined(True, [strict, negated(loose)])):
                message = (
                    f"{quoted([other.clause])} adds nothing to {quoted([one.clause])}. Is one of"
                    " them the wrong way round, or meant for another word?"
                )
                yield warning("odd-bound", path, message)


def _lone_upper_bounds(subject: Subject) -> Iterator[Graded]:
    """The only upper limit on a number for which other conditions ask for a minimum."""
    uses: dict[str, list[tuple[Keys, Bound]]] = defaultdict(list)
    states = [each for each in subject.conditions if each[0][0] == "states"]
    for path, text in (*subject.gates, *states):
        for bound in bounds_in(_unnegated(parse(text))):
            question, start = question_in(bound.word), _start_of(subject, bound.word)
            is_sum = bound.number is None and isinstance(bound.edge, ast.BinOp)
            if question and start is not None and (is_sum or (bound.number or start) > start):
                uses[question.name].append((path, bound))
    for name, found in uses.items():
        opening = [path for path, bound in found if bound.is_lower]
        shutting = [
            (path, bound)
            for path, bound in found
            if not (path in opening or path[0] == "states" or _counts_up(subject, path, name))
        ]
        if len(shutting) == 1 and len(opening) >= _USUAL:
            path, bound = shutting[0]
            message = (
                f"{quoted([bound.clause])} is the only upper limit on {name}, and {len(opening)}"
                " conditions ask for at least some. Is it reversed, or is a minus missing?"
            )
            yield note("odd-bound", path, message)


def _unnegated(node: ast.expr) -> list[ast.expr]:
    """The parts that `and` and `or` join."""
    if isinstance(node, ast.BoolOp):
        return [part for each in node.values for part in _unnegated(each)]
    return [node]


def _lone_upper_requirement(subject: Subject) -> Iterator[Graded]:
    """The one deed that is locked for having too much, where all others need enough."""
    bounds = [
        (path, bound)
        for path, text in subject.gates
        for bound in bounds_in(clauses(text))
        if path[-1] == "requires" and not question_in(bound.edge)
        if subject.stored(bound.word) or ast.unparse(bound.word) in subject.rules.dimensions
    ]
    upper = [(path, bound) for path, bound in bounds if not bound.is_lower]
    lower = [path for path, bound in bounds if bound.is_lower]
    if len(upper) == 1 and len(lower) >= _MANY and upper[0][0] not in lower:
        path, bound = upper[0]
        message = (
            f"{quoted([bound.clause])} locks it for those who have more, and the other"
            f" {len(lower)} requirements ask for at least some. Is it reversed?"
        )
        yield note("odd-bound", path, message)


def _start_of(subject: Subject, word: ast.expr) -> int | None:
    """The starting value of a number that grows in play; None for any other word."""
    question, rules = question_in(word), subject.rules
    name = question.name if question else ""
    rule = rules.dimensions.get(name) or rules.attributes.get(name)
    if rule and type(rule.start) is int:
        return rule.start
    return 0 if name == "days_since" else None


def _counts_up(subject: Subject, path: Keys, name: str) -> bool:
    """Whether the entry raises this attribute, so that the bound is where it stops."""
    results = (each for keys, each in subject.own_results if keys[:2] == path[:2])
    return any(each.id == name for result in results for each in assignments_in(result, "adds"))


def _easier_sequels(subject: Subject) -> Iterator[Graded]:
    gates = {path[:-1]: text for path, text in subject.gates}
    for path, text in subject.gates:
        for earlier in _prerequisites(subject, text):
            before = _thresholds(subject, gates.get(earlier, ""))
            for name, least in _thresholds(subject, text).items():
                if path[0] != "barks" and 2 * least < before.get(name, 0):
                    message = (
                        f'needs {name} of {least:.15g}, but follows "{earlier[1]}", which needs'
                        f" {before[name]:.15g}. Is a digit missing here, or one too many there?"
                    )
                    yield note("odd-bound", path, message)


def _prerequisites(subject: Subject, text: str) -> Iterator[Keys]:
    """The scenes that a condition waits for, and the only deed to start a bond that it needs."""
    for call in calls_to("played", text):
        yield "storylets", str(argument_of(call.args[0]))
    for call in calls_to("bond", text):
        bond = argument_of(call.args[0])
        starters = [path for path, each in subject.results if bond in vars(each)["starts_bonds"]]
        yield from starters if len(starters) == 1 else ()


def _thresholds(subject: Subject, text: str) -> dict[str, float]:
    return {
        name: bound.number
        for bound in bounds_in(clauses(text))
        if bound.is_lower and bound.number and bound.number > 0
        if (name := ast.unparse(bound.word)) in subject.rules.dimensions
    }
