"""Why a condition never holds, in words, with the way out."""

import ast
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from heartstrings.analysis.proofs.formulas import Formula, Range, Variable
from heartstrings.analysis.proofs.logic import Logic
from heartstrings.analysis.proofs.reach import Reach
from heartstrings.analysis.proofs.regions import BOUNDS, Domain, can_hold, variables_of
from heartstrings.engine.compiled.effect import ATTRIBUTE, VALUE
from heartstrings.errors import unknown
from heartstrings.rules.calendar import clock_face
from heartstrings.rules.conditions.questions import question_in

T = TypeVar("T")
_NAMED = 4
_HUGE = 2**31


def minimal(items: Sequence[T], is_enough: Callable[[list[T]], bool]) -> list[T]:
    """A minimal subset that still passes `is_enough`. Later items are dropped first."""
    kept = list(items)
    for item in items[::-1]:
        if is_enough(rest := [each for each in kept if each is not item]):
            kept = rest
    return kept


def conflict(logic: Logic, parts: Sequence[ast.expr], domain: Domain = BOUNDS) -> list[ast.expr]:
    """A minimal subset of the clauses that cannot hold together."""
    return minimal(parts, lambda some: not can_hold(logic.all_of(some), domain))


def quoted(parts: Sequence[ast.expr]) -> str:
    """Clauses, for a message."""
    return " and ".join(f"`{ast.unparse(each)}`" for each in parts)


def either(names: Sequence[str]) -> str:
    """The first few names joined by "or", and a count of the rest."""
    more = [f"one of {len(names) - _NAMED} more"] if len(names) > _NAMED else []
    return " or ".join([*names[:_NAMED], *more])


def contradiction(logic: Logic, parts: Sequence[ast.expr]) -> str:
    """Sentences on clauses that fail whatever the game does."""
    parts = conflict(logic, parts)
    variables = variables_of(logic.all_of(parts))
    if len(parts) == 1:
        said = [f"{quoted(parts)} is never true.", *ranges_in(logic, parts[0])]
    else:
        said = [f"{quoted(parts)} are never true together. Change one, or join them with `or`."]
    if logic.clock.time in variables:
        start = clock_face(logic.rules.names.year.day_start)
        said.append(f"A day runs from {start} to {start}, by settings.day_starts_at.")
    said += dict.fromkeys(
        f'"{each.subject.partition(":")[0]}" plays once, so only one of its choices is made.'
        for each in variables
        if each.word == "chose" and each.one_of and parts[1:]
    )
    return " ".join(said)


def ranges_in(logic: Logic, part: ast.expr) -> Iterator[str]:
    """A sentence on each bounded number that a comparison has."""
    for side in [part.left, *part.comparators] if isinstance(part, ast.Compare) else ():
        question = question_in(side)
        span = question and question.name not in ("time", "date") and logic.span(side)
        if span and min(map(abs, span)) < _HUGE:
            yield f"{ast.unparse(side)} is always {_span_in_words(span, 'from')}."


def limits(formula: Formula, domain: Domain) -> dict[Variable, Range]:
    """The fewest bounds that are enough to rule a formula out."""
    bounds = {each: domain(each) for each in variables_of(formula)}
    for variable in list(bounds)[::-1]:
        bound = bounds.pop(variable)
        if can_hold(formula, lambda each: bounds.get(each) or each.bounds):
            bounds[variable] = bound
    return dict(reversed(bounds.items()))


def in_words(bounds: dict[Variable, Range]) -> str:
    """Such as "gold stays within 0 to 5, and flag('open') never holds"."""
    return ", and ".join(
        f"{each.source} stays {_span_in_words(bound, 'within')}"
        if each.form == "number"
        else f"{each.source} {'always' if bound[0] else 'never'} holds"
        for each, bound in bounds.items()
    )


def beyond_reach(reach: Reach, formula: Formula) -> str:
    """Which bounds rule a formula out, and then sentences on what would lift them."""
    bounds = limits(formula, reach.domain)
    ways = dict.fromkeys(filter(None, (_way_out(reach, each) for each in bounds)))
    return " ".join([f"{in_words(bounds)}.", *ways])


def _way_out(reach: Reach, variable: Variable) -> str:
    word, id = variable.word, variable.subject
    if reach.stored.is_closed(variable):
        table = "attributes" if word == ATTRIBUTE else "flags"
        way = f"If your scripts set it, give {table}.{id} set_by_game = true."
        values = [*reach.stored.starts(variable), *(c.to for c in reach.changes(word, id))]
        texts = dict.fromkeys(each for each in values if each and isinstance(each, str))
        if texts and isinstance(variable.literal, str):
            return f"There is {unknown('value', variable.literal, texts)} {way}"
        return way
    if word in ("spot", "doing"):
        return f'No stop in a schedule has {word} = "{variable.literal}".'
    return {
        VALUE: "Only a call of the game's own, such as adjust(), could change that.",
        "remembers": "If your scripts give that memory, list it under [memories].",
    }.get(word, "")


def _span_in_words(span: Range, lead: str) -> str:
    low, high = span
    if max(-low, high) >= _HUGE:
        return f"at {low} or more" if high >= _HUGE else f"at {high} or less"
    return f"at {low}" if low == high else f"{lead} {low} to {high}"
