"""Deeds that ask for a price, and then do not take it."""

import ast
from collections.abc import Iterator

from heartstrings.analysis.findings import Graded, note, warning
from heartstrings.analysis.lint.subject import Assignment, Bound, Subject, assignments_in, bounds_in
from heartstrings.analysis.proofs.reasons import quoted
from heartstrings.rules.conditions.parser import clauses, parse
from heartstrings.rules.names import ACTOR
from heartstrings.rules.statements import Keys


def odd_prices(subject: Subject) -> Iterator[Graded]:
    """Finds prices that are not taken. A number is money if some deed takes what it requires."""
    asked = [
        (path, bound, key, [each for each in assignments_in(deed, "adds", path) if each.key == key])
        for path, deed in subject.own_results
        for bound in bounds_in(clauses(getattr(deed, "requires", "")))
        if bound.is_lower and (key := subject.stored(bound.word))
    ]
    money = {key for _, bound, key, adds in asked if any(_is_paid(bound, each) for each in adds)}
    for path, bound, key, adds in asked:
        own = next((each for each in adds if each.whose in ("", ACTOR)), None)
        if own and _text(own) == ast.unparse(bound.edge) and (key in money or own.value != 1):
            message = (
                f"needs {quoted([bound.clause])}, and then gives that much. Is a minus missing?"
            )
            yield (warning if key in money else note)("odd-price", own.path, message)
        elif key in money:
            yield from _unpaid(path, bound, own, adds)


def _unpaid(
    path: Keys, bound: Bound, own: Assignment | None, adds: list[Assignment]
) -> Iterator[Graded]:
    needs = f"needs {quoted([bound.clause])}"
    if own:
        if not _is_paid(bound, own):
            yield note("odd-price", own.path, f"{needs}, but adds {own.value}. Should they agree?")
    elif taken := [each for each in adds if _is_paid(bound, each)]:
        if ast.unparse(bound.word).startswith(("other.", f"{ACTOR}.")):
            message = (
                f'{needs}, but takes it from "{taken[0].whose}". The one who pays is "{ACTOR}".'
            )
            yield warning("odd-price", taken[0].path, message)
    else:
        message = f"{needs}, but takes none, as other deeds do. If it is a price, add it to `adds`."
        yield note("odd-price", (*path, "requires"), message)


def _text(added: Assignment) -> str:
    return ast.unparse(parse(str(added.value)))


def _is_paid(bound: Bound, added: Assignment) -> bool:
    edge = ast.unparse(bound.edge)
    if bound.number is not None and isinstance(bound.clause.ops[0], ast.Gt | ast.Lt):
        edge = f"{bound.number + 1:.15g}"
    return _text(added) in (f"-{edge}", f"-({edge})")
