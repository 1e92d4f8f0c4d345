"""Heuristic warnings for rules that load but are probably not what was meant."""

from collections.abc import Collection, Iterator

from heartstrings.analysis.findings import Graded
from heartstrings.analysis.lint.alternatives import loose_alternatives
from heartstrings.analysis.lint.amounts import odd_numbers, wrong_signs
from heartstrings.analysis.lint.bounds import odd_bounds
from heartstrings.analysis.lint.cast import unfit_cast
from heartstrings.analysis.lint.ceilings import capped_totals
from heartstrings.analysis.lint.clauses import idle_clauses
from heartstrings.analysis.lint.costs import short_requirements, unguarded_costs
from heartstrings.analysis.lint.duplicates import duplicates
from heartstrings.analysis.lint.ids import doubtful_ids
from heartstrings.analysis.lint.loose_ends import (
    left_to_scripts,
    unlabelled_secrets,
    unused_entries,
)
from heartstrings.analysis.lint.people import unfit_for_romance, wrong_people
from heartstrings.analysis.lint.prices import odd_prices
from heartstrings.analysis.lint.promises import odd_promises
from heartstrings.analysis.lint.results import idle_results
from heartstrings.analysis.lint.settled import settled_effects
from heartstrings.analysis.lint.siblings import odd_ones_out, odd_uses
from heartstrings.analysis.lint.sides import wrong_sides
from heartstrings.analysis.lint.subject import Subject
from heartstrings.analysis.lint.timing import odd_approach_hours, odd_repeats
from heartstrings.analysis.lint.totals import short_totals
from heartstrings.analysis.lint.town import idle_town, nowhere_to_meet
from heartstrings.analysis.lint.triggers import idle_triggers
from heartstrings.analysis.lint.values import wrong_values
from heartstrings.rules.statements import Keys

_OF_CONDITIONS = (idle_clauses, unfit_cast, short_totals)
_OTHERS = (
    doubtful_ids,
    wrong_values,
    idle_results,
    short_requirements,
    idle_town,
    idle_triggers,
)


_GRADED = (
    capped_totals,
    odd_prices,
    wrong_signs,
    wrong_people,
    wrong_sides,
    unfit_for_romance,
    odd_repeats,
    odd_approach_hours,
    odd_promises,
    settled_effects,
    loose_alternatives,
    odd_bounds,
    duplicates,
    odd_numbers,
    unused_entries,
    odd_uses,
    odd_ones_out,
    nowhere_to_meet,
)


def lint(subject: Subject, reported: Collection[Keys]) -> Iterator[Graded]:
    """Every likely mistake. A condition that has a warning gets no other for being false."""
    seen = set(reported)
    for find in _OTHERS:
        for each in find(subject):
            seen.add(each[1])
            yield "warning", each
    for find in _OF_CONDITIONS:
        for each in find(subject):
            if seen.isdisjoint((each[1], each[1][:2])):
                seen.add(each[1])
                yield "warning", each
    for each in unlabelled_secrets(subject):
        yield "warning", each
    yield from _one_for_each_entry(subject, {path[:2] for path in seen})


def _one_for_each_entry(subject: Subject, entries: set[Keys]) -> Iterator[Graded]:
    """At most one finding for each entry, as a single mistake often trips several checks."""
    found = [each for find in _GRADED for each in find(subject)]
    notes: list[Graded] = [
        ("note", e) for e in (*unguarded_costs(subject), *left_to_scripts(subject))
    ]
    for severity, each in sorted(notes + found, key=lambda graded: graded[0] == "note"):
        if each[1][:2] not in entries:
            entries.add(each[1][:2])
            yield severity, each
