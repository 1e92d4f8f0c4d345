"""Parts of conditions and formulas that are always false, or by mistake always true."""

import ast
from collections.abc import Iterator

from heartstrings.analysis.findings import Lint
from heartstrings.analysis.lint.subject import Subject
from heartstrings.analysis.proofs.formulas import Range, Variable, joined, negated
from heartstrings.analysis.proofs.reasons import beyond_reach, contradiction, quoted, ranges_in
from heartstrings.analysis.proofs.regions import can_hold
from heartstrings.analysis.written import is_in_a_preset
from heartstrings.engine.compiled.effect import VALUE
from heartstrings.rules.conditions.parser import clauses, parse
from heartstrings.rules.conditions.questions import question_in
from heartstrings.rules.conditions.words import COUNT_PEOPLE
from heartstrings.systems.storylets.compiled import storylets_of

_CONDITIONS = ("when", "requires", "until", "ends_when")


def idle_clauses(subject: Subject) -> Iterator[Lint]:
    """The first such part of each condition. `[expect]` is skipped: it may ask the impossible."""
    judged: dict[tuple[str, bool], str] = {}
    waiting = storylets_of(subject.compiled).undated
    apart = {("storylets", each.id, "when") for each in waiting}
    for path, whole in subject.conditions:
        # The dates of a storylet that waits need not hold together with the rest.
        for text in map(ast.unparse, clauses(whole)) if path in apart else [whole]:
            key = text, path[-1] in _CONDITIONS or path[-2] == "cast"
            if key not in judged:
                parts = _tests_in(parse(text), key[1])
                judged[key] = next(filter(None, (_fault(subject, each) for each in parts)), "")
                judged[key] = judged[key] or next(_hidden_branches(subject, parse(text)), "")
            if judged[key] and path[0] != "expect" and not is_in_a_preset(path, whole):
                yield "idle-clause", path, judged[key]


def _tests_in(node: ast.AST, is_test: bool) -> Iterator[ast.expr]:
    """Each part that is true or false, the innermost first."""
    is_logic = isinstance(node, ast.BoolOp) or isinstance(getattr(node, "op", None), ast.Not)
    question = question_in(node)
    for child in ast.iter_child_nodes(node):
        is_counted = bool(
            question and question.name == COUNT_PEOPLE and child in (question.args or ())
        )
        yield from _tests_in(child, is_logic or is_counted or child is getattr(node, "test", None))
    is_word = is_test and question and question.name not in ("true", "false")
    if isinstance(node, ast.expr) and (is_word or isinstance(node, ast.BoolOp | ast.Compare)):
        yield from _alternatives(node)
        yield node


def _alternatives(node: ast.expr) -> Iterator[ast.expr]:
    """The equalities that `!=` and `in` are made of."""
    match node:
        case ast.Compare(
            left=left, ops=[ast.In() | ast.NotIn() | ast.NotEq()], comparators=[right]
        ):
            yield from (ast.Compare(left, [ast.Eq()], [e]) for e in getattr(right, "elts", [right]))


def _fault(subject: Subject, part: ast.expr) -> str:
    logic, formula = subject.logic, subject.logic.all_of([part])

    def domain(variable: Variable) -> Range:
        # A script may well move a value, and a cap's own condition sees past the cap.
        return variable.bounds if variable.word == VALUE else subject.ungated.domain(variable)

    if not can_hold(formula, domain):
        if can_hold(formula):
            return f"{quoted([part])} is never true: {beyond_reach(subject.ungated, formula)}"
        is_and = isinstance(part, ast.BoolOp) and isinstance(part.op, ast.And)
        return contradiction(logic, getattr(part, "values", []) if is_and else [part])
    is_or = isinstance(part, ast.BoolOp) and isinstance(part.op, ast.Or)
    if (is_or or _is_past_a_range(subject, part)) and not can_hold(negated(formula)):
        advice = ["Should `or` be `and`?"] if is_or else ranges_in(logic, part)
        return " ".join([f"{quoted([part])} is always true.", *advice])
    return ""


def _hidden_branches(subject: Subject, tree: ast.expr) -> Iterator[str]:
    """In `a if x else b if y else c`, a `y` that holds only where `x` does."""
    for node in ast.walk(tree):
        earlier: list[ast.expr] = []
        while isinstance(node, ast.IfExp):
            misses = (negated(subject.logic.all_of([each])) for each in earlier)
            if earlier and not can_hold(joined(True, [subject.logic.all_of([node.test]), *misses])):
                yield f"{quoted([node.test])} never counts: an earlier `if` wins. Put it first."
            earlier.append(node.test)
            node = node.orelse


def _is_past_a_range(subject: Subject, part: ast.expr) -> bool:
    """Whether it compares a word with a number that is not even next to its range."""
    match part:
        case ast.Compare(left=left, comparators=[right]):
            for word, number in (left, right), (right, left):
                span = question_in(word) and subject.logic.span(word)
                edge = subject.logic.span(number)
                if span and edge and edge[0] == edge[1] and getattr(word, "id", "") != "time":
                    return not span[0] - 1 <= edge[0] <= span[1] + 1
    return False
