"""Costs that someone can pay without having enough, since a number stops at its `min`."""

from collections.abc import Iterator
from typing import NamedTuple

from heartstrings.analysis.findings import Lint
from heartstrings.analysis.lint.subject import Assignment, Subject, assignments_in
from heartstrings.analysis.proofs.formulas import joined
from heartstrings.analysis.proofs.regions import can_hold, variables_of
from heartstrings.rules.names import ACTOR
from heartstrings.rules.tables.activities import Activity, Item
from heartstrings.rules.tables.stories import Choice


class _Cost(NamedTuple):
    """A cost. `is_tested`: a condition reads the number. `is_covered`: it ensures enough."""

    paid: Assignment
    needed: str
    is_tested: bool
    is_covered: bool


def short_requirements(subject: Subject) -> Iterator[Lint]:
    """Costs whose condition asks for less than they take, or asks it of someone else."""
    for paid, needed, is_tested, is_covered in _costs(subject):
        if is_tested and not is_covered:
            message = f"takes {-paid.value}, but `requires` does not make sure of that much."
            yield "unpaid-cost", paid.path, f"{message} Ask for `{needed}`."


def unguarded_costs(subject: Subject) -> Iterator[Lint]:
    """Costs with no condition, of a number that is a price elsewhere. They may be mere losses."""
    costs = list(_costs(subject))
    prices = {each.paid.key for each in costs if each.is_covered}
    for paid, needed, is_tested, _ in costs:
        if paid.key in prices and not is_tested:
            message = f'is free for one who has none. If it is a price, add requires = "{needed}".'
            yield "unpaid-cost", paid.path, message


def _costs(subject: Subject) -> Iterator[_Cost]:
    logic, rules = subject.logic, subject.rules
    for path, deed in subject.results:
        if not isinstance(deed, Activity | Choice | Item):
            continue
        for paid in assignments_in(deed, "adds", path):
            rule = subject.reach.stored.rule(*paid.key)
            is_cost = type(paid.value) is int and paid.value < 0 and paid.whose in ("", ACTOR)
            if not (is_cost and rule and rule.min is not None):
                continue
            before = rules.storylets[str(path[1])].when if isinstance(deed, Choice) else ""
            before = rules.gifts.requires if isinstance(deed, Item) else before
            gate, least = logic.condition(deed.requires, before), rule.min - paid.value
            names = (
                [f"other.{paid.id}", f"{ACTOR}.{paid.id}"] if paid.whose else [f"flag({paid.id!r})"]
            )
            if getattr(deed, "target", "") == "none" and paid.whose:
                names.append(paid.id)
            short = logic.condition(*(f"{name} < {least}" for name in names))
            own = logic.condition(deed.requires)
            is_tested = any((each.word, each.subject) == paid.key for each in variables_of(own))
            is_covered = not can_hold(joined(True, [gate, short]))
            yield _Cost(paid, f"{names[0]} >= {least}", is_tested or is_covered, is_covered)
