"""Finds numbers that never reach what a condition needs, as all that raises them locks first."""

import ast
from collections.abc import Iterator
from math import ceil, floor

from heartstrings.analysis.findings import Graded, warning
from heartstrings.analysis.lint.subject import Assignment, Subject, bounds_in
from heartstrings.analysis.proofs.formulas import Range, Variable
from heartstrings.analysis.proofs.reasons import conflict, quoted
from heartstrings.analysis.proofs.regions import can_hold, variables_of
from heartstrings.rules.conditions.compiler import as_number
from heartstrings.rules.conditions.parser import clauses
from heartstrings.rules.names import ACTOR, TARGET
from heartstrings.rules.statements import Keys

_READ_AS = {"": "", TARGET: "", ACTOR: "other"}


def capped_totals(subject: Subject) -> Iterator[Graded]:
    """Warns of such flags and attributes, unless the game's scripts set them."""
    logic, added = subject.logic, list(subject.assignments("adds"))
    assigned = {each.key for each in subject.assignments("sets")}
    for key in dict.fromkeys(each.key for each in added if each.key not in assigned):
        raises = [e for e in added if e.key == key and not (type(e.value) is int and e.value <= 0)]
        limits = [limit for each in raises if (limit := _limit(subject, each))]
        number = Variable(key[1], "number", word=key[0], subject=key[1])
        if not (limits and len(limits) == len(raises) and subject.reach.stored.is_closed(number)):
            continue
        most, where, clause = max(limits, key=lambda limit: limit[0])
        most = max(most, *map(as_number, subject.reach.stored.starts(number)))

        def domain(each: Variable, key: tuple[str, str] = key, most: int = most) -> Range:
            low, high = each.bounds
            if (each.word, each.subject) != key:
                return low, high
            if each.form == "equals":
                return 0, int(not isinstance(each.literal, int) or each.literal <= most)
            return low, max(low, min(high, most))

        for path, text in subject.gates:
            when = logic.condition(text)
            reads = any((each.word, each.subject) == key for each in variables_of(when))
            if reads and can_hold(when) and not can_hold(when, domain):
                message = (
                    f"{key[1]} never passes {most}: {where[0]}.{where[1]} raises it only while"
                    f" {clause}. But {path[0]}.{path[1]} needs"
                    f" {quoted(conflict(logic, clauses(text), domain))}."
                )
                yield warning("short-total", where, message)


def _limit(subject: Subject, raised: Assignment) -> tuple[int, Keys, str] | None:
    """The highest value that a result can reach, and the key and clause that cap it; or None."""
    if type(raised.value) is not int or "also" in raised.path:
        return None
    for path, text in subject.gates:
        is_around = raised.path[: len(path) - 1] == path[:-1]
        for bound in bounds_in(clauses(text)) if is_around else ():
            if bound.is_lower or bound.number is None or subject.stored(bound.word) != raised.key:
                continue
            [variable] = variables_of(subject.logic.all_of([bound.clause]))
            if variable.who == _READ_AS.get(raised.whose):
                is_strict = isinstance(bound.clause.ops[0], ast.Lt | ast.Gt)
                last = ceil(bound.number) - 1 if is_strict else floor(bound.number)
                return last + _gain_per_play(subject, raised), path, quoted([bound.clause])
    return None


def _gain_per_play(subject: Subject, raised: Assignment) -> int:
    """The most that one play adds: the scene's own gain, plus that of its best choice."""
    gains = [
        each
        for each in subject.assignments("adds")
        if each.key == raised.key and each.path[:2] == raised.path[:2] and type(each.value) is int
    ]
    own = sum(max(0, each.value) for each in gains if "choices" not in each.path)
    return int(own + max([0, *(each.value for each in gains if "choices" in each.path)]))
