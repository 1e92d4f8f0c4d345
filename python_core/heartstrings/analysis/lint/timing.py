"""Triggers that repeat when they should not, or the other way round; and hours for approaches."""

import re
from collections.abc import Iterator

from heartstrings.analysis.findings import Graded, note, warning
from heartstrings.analysis.lint.subject import Subject, bounds_in
from heartstrings.analysis.proofs.reasons import quoted
from heartstrings.analysis.proofs.regions import variables_of
from heartstrings.rules.calendar import HOUR
from heartstrings.rules.conditions.parser import calls_to, clauses
from heartstrings.rules.conditions.questions import question_in
from heartstrings.rules.conditions.references import argument_of
from heartstrings.systems.storylets.compiled import Storylet, storylets_of

_ONE_OFF = ("starts_bonds", "ends_bonds", "moves", "reveals")
_NOON = 12


def odd_repeats(subject: Subject) -> Iterator[Graded]:
    """Finds storylets that repeat, or fail to, where that looks unintended."""
    yield from _odd_triggers(subject)
    yield from _counted_though_once(subject)
    yield from _skipped_years(subject)


def _skipped_years(subject: Subject) -> Iterator[Graded]:
    year = subject.rules.names.year.days
    for id, rule in subject.own("storylets").items():
        days, words = rule.cooldown_days, re.findall(r"\w+", rule.when)
        if type(days) is int and days > year and days % year and {"date", "season"} & {*words}:
            message = f"is longer than the year of {year} days, so this misses its next date."
            yield note("odd-repeat", ("storylets", id, "cooldown_days"), message)


def _odd_triggers(subject: Subject) -> Iterator[Graded]:
    storylets = storylets_of(subject.compiled).by_id
    forgotten = {id for _, each in subject.results for id in vars(each)["forgets"]}
    for id, rule in subject.own("storylets").items():
        if not rule.automatic:
            continue
        path, storylet = ("storylets", id), storylets[id]
        needed = [str(argument_of(call.args[0])) for call in calls_to("remembers", rule.when)]
        if storylet.limiter.fixed.once:
            if rule.once is None and (spent := [each for each in needed if each in rule.forgets]):
                message = f'forgets "{spent[0]}" to play again, but plays once. Add once = false.'
                yield note("odd-repeat", path, message)
        elif not (rule.cooldown_days or rule.weekly_limit or _ends_itself(subject, storylet)):
            way = f'Add forgets = ["{needed[0]}"]' if needed else "Have it change that"
            message = (
                f"plays again each day that it can, as its result leaves its condition true. {way},"
                " or let it play once."
            )
            if key := next((key for key in _ONE_OFF if getattr(rule, key)), ""):
                yield (warning if needed else note)("odd-repeat", (*path, key), message)
            elif needed and (needed[0] not in forgotten or not _changes(storylet)):
                yield note("odd-repeat", path, message)


def _counted_though_once(subject: Subject) -> Iterator[Graded]:
    for path, text in subject.gates:
        for bound in bounds_in(clauses(text)):
            question = question_in(bound.word)
            if not (question and question.name == "times" and question.args):
                continue
            id = argument_of(question.args[0])
            if id in subject.logic.single_plays and (bound.number or 0) > 1:
                message = (
                    f"plays once, but {path[0]}.{path[1]} counts its plays in"
                    f" {quoted([bound.clause])}. To let it repeat, set once = false."
                )
                yield note("odd-repeat", ("storylets", str(id)), message)


def _changes(storylet: Storylet) -> set[tuple[str, str]]:
    effects = storylet.opening.results["success"].effects
    return {(c.word, c.subject) for effect in effects for c in effect.can_change() or ()}


def _ends_itself(subject: Subject, storylet: Storylet) -> bool:
    """Whether playing it may change what its condition reads."""
    rule, changes = vars(storylet.rule), _changes(storylet)
    words = {word for word, _ in changes} - {"remembers", "flag"}
    if rule["leaves"] or rule["dies"] or rule["next"] or rule["cast"]:
        return True
    return any(
        (each.word, each.subject) in changes
        or each.word in ("", "state", "bonds", *words)
        or each.subject in (storylet.id, *storylet.rule.tags)
        for each in variables_of(subject.logic.condition(storylet.when))
        if each not in subject.logic.clock.variables
    )


def odd_approach_hours(subject: Subject) -> Iterator[Graded]:
    """Warns of approach hours that run through the night and into the next day."""
    stories, day_start = subject.rules.stories, subject.rules.names.year.day_start
    first, last = stories.approach_from, stories.approach_until
    if first > last and (last >= _NOON or 0 < day_start < last * HOUR):
        message = (
            f"approaches run from {first}:00, through the night, until {last}:00 on the next day."
            " Hours are on a 24-hour clock, and midnight is 24."
        )
        yield warning("odd-number", ("stories", "approach_until"), message)
