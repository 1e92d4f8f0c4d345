"""Numbers that only scenes which play once raise, and that do not add up to what a scene needs."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import inf

from heartstrings.analysis.findings import Lint
from heartstrings.analysis.lint.subject import Subject
from heartstrings.analysis.proofs.formulas import Range, Variable
from heartstrings.analysis.proofs.logic import plays_once
from heartstrings.analysis.proofs.regions import can_hold, variables_of
from heartstrings.analysis.proofs.sources import openings_of
from heartstrings.engine.compiled.activity import Activity, Result
from heartstrings.engine.compiled.effect import ATTRIBUTE, MODIFIER, VALUE, Change
from heartstrings.rules.conditions.compiler import as_number
from heartstrings.rules.conditions.words import SELF
from heartstrings.rules.names import EACH, NOBODY, TARGET
from heartstrings.systems.storylets.compiled import Storylet, results_of, storylets_of


def short_totals(subject: Subject) -> Iterator[Lint]:
    """Finds storylets that need more than one-time scenes can add, over all the rules' players."""
    storylets = storylets_of(subject.compiled).ranked
    readers: dict[tuple[Variable, str], list[Storylet]] = defaultdict(list)
    for storylet in storylets:
        for variable in variables_of(subject.logic.condition(storylet.when)):
            is_stored = subject.reach.stored.is_closed(variable) or variable.word == VALUE
            if is_stored and variable.form == "number" and not variable.who:
                for who in sorted(storylet.who) or [""]:
                    readers[variable, who].append(storylet)
    once = set(plays_once(subject.rules))
    scenes = [each for each in storylets if each.id in once]
    is_finite = {v: _only_raised_by(subject, v, scenes) for v in {v for v, _ in readers}}
    for (variable, who), needing in readers.items():
        if not is_finite[variable]:
            continue
        most = _total(subject, variable, who, scenes)
        for storylet in needing:
            if not _opens(subject, storylet, variable, most):
                message = (
                    f"{variable.source} is {most:.15g} at most before this: only scenes that play"
                    " once raise it. Does an earlier one lack its effect?"
                )
                yield "short-total", ("storylets", storylet.id, "when"), message


def _gains(result: Result, variable: Variable) -> list[Change]:
    changes = (change for effect in result.effects for change in effect.can_change() or ())
    return [c for c in changes if c[:2] == (variable.word, variable.subject) and _may_raise(c)]


def _may_raise(change: Change) -> bool:
    return not change.adds or change.to is None or int(change.to) > 0


def _deeds(storylet: Storylet) -> list[Activity]:
    return [storylet.opening, *storylet.choices.values()]


def _only_raised_by(subject: Subject, variable: Variable, scenes: list[Storylet]) -> bool:
    rules, id = subject.rules, variable.subject
    results = [r for each in scenes for deed in _deeds(each) for r in deed.results.values()]
    own = [change for result in results for change in _gains(result, variable)]
    every = list(filter(_may_raise, subject.ungated.changes(variable.word, id)))
    if variable.word == VALUE:
        dimension = rules.dimensions[id]
        is_scaled = dimension.gain_scales or any(each.gains for each in rules.traits.values())
        has_formulas = any(r.has_formulas for r in results if _gains(r, variable))
        is_modified = any(id in each.effects for each in rules.feelings.values())
        is_modified |= any(each.to for each in subject.ungated.changes(MODIFIER, id))
        if is_scaled or has_formulas or is_modified:
            return False
        own += [Change(VALUE, id, 1, adds=True)] * bool(
            rules.life.legacy and not dimension.romantic
        )
    is_plain = all(each.adds and each.to is not None for each in own)
    return bool(results) and is_plain and not Counter(every) - Counter(own)


def _total(subject: Subject, variable: Variable, who: str, scenes: list[Storylet]) -> float:
    """The most that it reaches for someone, or with "" for anyone."""
    if variable.word == VALUE:
        most: float = subject.rules.dimensions[variable.subject].start
    else:
        most = max(map(as_number, subject.reach.stored.starts(variable, [who] if who else None)))
    gains = {each: gain for each in scenes if (gain := _gain(subject, each, variable, who))}
    while opened := [each for each in gains if _opens(subject, each, variable, most)]:
        most += sum(map(gains.pop, opened))
    return most


def _gain(subject: Subject, storylet: Storylet, variable: Variable, who: str) -> float:
    """The most that all its plays add: its own result and its best choice, each time."""
    rule = storylet.rule
    is_single = rule.shared or NOBODY in rule.who
    partners = inf if rule.toward and not rule.is_alone else len(subject.players)

    def amount(change: Change) -> float:
        if variable.word == "flag" or change.who not in (SELF, TARGET) or rule.mutual:
            plays = partners * (1 if is_single else len(rule.who) or inf)
        elif who and rule.who and who not in rule.who:
            plays = 0
        else:
            plays = partners if variable.word == ATTRIBUTE else 1
        is_for_many = any(
            EACH in (each.who, each.toward) for r in results_of(rule) for each in vars(r)["also"]
        )
        return plays and int(change.to or 0) * (inf if is_for_many else plays)

    opening, *choices = (
        max(sum(map(amount, _gains(result, variable))) for result in deed.results.values())
        for deed in _deeds(storylet)
    )
    return opening + max(choices, default=0)


def _opens(subject: Subject, storylet: Storylet, variable: Variable, most: float) -> bool:
    def domain(each: Variable) -> Range:
        low, high = subject.reach.domain(each)
        return low, (max(low, min(high, most)) if each == variable else high)

    return all(can_hold(each, domain) for each in openings_of(subject.logic, storylet))
