"""Storylets, ready for use. A choice is an activity, and goes through the same pipeline."""

import ast
from collections.abc import Iterator
from functools import cache

from heartstrings.engine.compiled.activity import BACKFIRE, SUCCESS, Activity
from heartstrings.engine.compiled.limits import Limits
from heartstrings.engine.compiled.rules import BACKFIRED, CompiledRules, compiled_once
from heartstrings.engine.condition_index import is_date
from heartstrings.engine.deeds.own_deeds import count_shared
from heartstrings.engine.engine import Engine
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.parser import clause_texts, parse
from heartstrings.rules.conditions.words import OTHER, SELF
from heartstrings.rules.names import STORYLET
from heartstrings.rules.phrases import REASON, Phrase, Template, label_of, plain
from heartstrings.rules.tables import stories as tables
from heartstrings.rules.tables.activities import Result, Terms
from heartstrings.rules.texts import variants_of
from heartstrings.systems.storylets.dates import names_one_day
from heartstrings.systems.storylets.situations import Situation, Situations

CHOICE = Template("{storylet}: {choice}", "storylets")
_TERMS = Terms.model_construct()
BIRTHDAY = {"birthday", f"{SELF}.birthday"}
_AS_IN_CONDITIONS = {"target": SELF, "actor": OTHER}


class Storylet(Situation):
    """One storylet.

    Attributes:
        opening: What happens as it starts.
        chained: Whether only a `next` leads to it.
    """

    def __init__(self, rules: CompiledRules, id: str, place: int, chained: bool) -> None:
        self.rule = rule = rules.tables.storylets[id]
        has_limit = rule.daily_limit or rule.weekly_limit or rule.cooldown_minutes
        once = not (has_limit or rule.cooldown_days or chained) and rule.once is None
        super().__init__(rules, id, place, rule, list(dict.fromkeys(_couples(rules, rule))), once)
        self.chained, self.is_alone = chained, rule.is_alone
        self.label = label = label_of("storylet", id, rule.label)
        terms = _TERMS.model_copy(update={"resets_decay": rule.resets_decay})
        roles = self.cast.names
        self.opening = rules.activity(STORYLET + id, label, terms, {SUCCESS: (rule, label)}, roles)
        self.opening.mutual, rules.deeds[self.opening.id] = rule.mutual, self.opening
        self.opening.counted_as = rules.count_as(self.opening.id, self.opening.id, id, *rule.tags)
        dates = [parse(each) for each in clause_texts(self.when) if is_date(rules.names, each)]
        is_for_anyone = self.is_alone and not rule.who
        self.is_yearly = is_for_anyone and not BIRTHDAY.isdisjoint(map(ast.unparse, dates))
        if self.is_yearly:
            self.cast.keep_to_the_town()
        self.waits = bool(dates) and bool(rule.waits)
        if dates and rule.waits is None and self.limiter.fixed.once:
            self.waits = names_one_day(rules, dates)
        texts = (rule.text, *(each.label for each in rule.choices.values()))
        self.has_variants = any(isinstance(each, list) for each in texts)
        self.choices = {name: self._choice(rules, name) for name in rule.choices}
        romantic = [each.romantic for each in self.choices.values()]
        courts = rules.is_courting(rule) or (any(romantic) and all(romantic))
        self.romantic = courts if rule.romantic is None else rule.romantic

    def limits(self, engine: Engine, pair: Pair) -> Limits:
        limits = super().limits(engine, pair)
        return limits._replace(daily=1) if self.rule.automatic else limits

    def next_after(self, choice: str, result: str) -> str:
        """The storylet that follows a choice which turned out this way, or ""."""
        rule = self.rule.choices[choice]
        own = rule.next if result == SUCCESS else rule.backfire.next if rule.backfire else ""
        return own or self.rule.next

    def _choice(self, rules: CompiledRules, name: str) -> Activity:
        rule, roles = self.rule.choices[name], self.cast.names
        id = f"{STORYLET}{self.id}:{name}"
        label = CHOICE(storylet=self.label, choice=lasting_label(id, name, rule.label))
        backfire = rule.backfire or _no_result()
        backfired = plain(REASON, backfire.label) or BACKFIRED(activity=label)
        own = {key: value for key, value in vars(rule).items() if key in vars(_TERMS)}
        terms = _TERMS.model_copy(update=own | {"resets_decay": self.rule.resets_decay})
        results = {SUCCESS: (rule, label), BACKFIRE: (backfire, backfired)}
        choice = rules.activity(id, label, terms, results, roles, counter=id)
        choice.mutual = self.rule.mutual
        choice.counted_as = rules.count_as(id, f"{self.id}:{name}", name, *rule.tags)
        if rule.shared:
            count_shared(rules, id)
        choice.chance = rules.chance(rule.chance, 0, 1, roles)
        choice.romantic = rules.is_courting(rule) if rule.romantic is None else rule.romantic
        rules.deeds[choice.id] = choice
        return choice


@cache
def _no_result() -> Result:
    return Result.model_construct()


def lasting_label(context: str, id: str, label: str | list[str]) -> Phrase:
    """What a ledger calls a choice. It outlives the scene, and so cannot fill in its people."""
    return label_of(context, id, next((each for each in variants_of(label) if "{" not in each), ""))


class Storylets(Situations):
    """Every storylet.

    Attributes:
        ranked: Best first.
        alone: The triggers that are between no two people, but for the `yearly`.
        undated: For each that waits past its dates, the other clauses of its condition.
        watched: Those whose becoming ready has to be noticed, and not only asked for.
        timed: Those whose limits can end at another time than the start of a day.
        refusable: Those with an opening that can be refused; `guarded` adds those with a cast.
    """

    def __init__(self, rules: CompiledRules) -> None:
        table = rules.tables.storylets
        chained = _chained(table)
        ids = sorted(table, key=lambda id: (table[id].filler, -table[id].priority))
        self.ranked = ranked = [Storylet(rules, id, n, id in chained) for n, id in enumerate(ids)]
        super().__init__(rules, ranked, for_npcs=False)
        self.by_id = {each.id: each for each in ranked}
        self.choice_ids = dict.fromkeys(id for each in ranked for id in each.choices)
        self.chained = sum(each.bit for each in ranked if each.chained)
        self.automatic = sum(each.bit for each in ranked if each.rule.automatic)
        self.alone = [each for each in ranked if each.is_alone and not each.is_yearly]
        self.yearly = [each for each in ranked if each.is_yearly]
        self._by_tag[""] &= ~self.automatic
        self.approaching = sum(each.bit for each in ranked if each.rule.approach) & self.tagged("")
        self.waiting = sum(each.bit for each in ranked if each.waits)
        self.watched = self.tagged("") | self.automatic | self.waiting
        self.undated = {
            each: [parse(c) for c in clause_texts(each.when) if not is_date(rules.names, c)]
            for each in ranked
            if each.bit & self.waiting
        }
        self.timed = [
            e for e in ranked if e.limiter.has_formulas or e.limiter.fixed.cooldown_minutes
        ]
        self.refusable = sum(each.bit for each in ranked if each.opening.guards)
        self.guarded = self.with_cast | self.refusable


@compiled_once
def storylets_of(rules: CompiledRules) -> Storylets:
    """The compiled storylets."""
    return Storylets(rules)


def results_of(rule: tables.Storylet) -> list[tables.Storylet | tables.Choice | tables.Backfire]:
    """A storylet's own result, and each way in which a choice can turn out."""
    choices = rule.choices.values()
    return [rule, *choices, *(each.backfire for each in choices if each.backfire)]


def sequels_of(rule: tables.Storylet) -> list[str]:
    """The storylets that it can lead to."""
    return [each.next for each in results_of(rule) if each.next]


def _chained(table: dict[str, tables.Storylet]) -> set[str]:
    """Those that a `next` names. A loop with no way in is entered at its first."""
    sequels = {id: sequels_of(rule) for id, rule in table.items()}
    named = {sequel for id in table for sequel in sequels[id] if sequel != id}
    chained = {id for id, r in table.items() if (id in named if r.chained is None else r.chained)}

    def after(starts: list[str]) -> set[str]:
        found: set[str] = set()
        while starts:
            fresh = set(sequels[starts.pop()]) - found
            found |= fresh
            starts += fresh
        return found

    reached = after([id for id in table if id not in chained])
    for id, rule in table.items():
        if id in chained and id not in reached and rule.chained is None and id in after([id]):
            chained.remove(id)
            reached |= after([id])
    return chained


def _couples(rules: CompiledRules, rule: tables.Storylet) -> Iterator[tuple[str, str]]:
    """The pairs in a scene between whom one of its results is romantic."""
    known = {**_AS_IN_CONDITIONS, **{role: role for role in rule.cast}}
    for result in results_of(rule):
        for also in getattr(result, "also", ()):
            if also.who in known and also.toward in known and rules.is_courting(also):
                yield known[also.who], known[also.toward]
