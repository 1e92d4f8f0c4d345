"""Plans for counts and sums over people."""

from collections.abc import Iterator
from math import ceil
from operator import itemgetter

from heartstrings.analysis.search.needs import Need, Want
from heartstrings.analysis.search.planner import MOST_PEOPLE, Fact, Planner, plans_for
from heartstrings.analysis.search.plans import (
    NO_WAY,
    Cause,
    Plan,
    Scope,
    all_of,
    together,
)
from heartstrings.rules.conditions.words import COUNT_PEOPLE, OVER_PEOPLE
from heartstrings.rules.names import EACH


@plans_for(COUNT_PEOPLE)
def _for_count(planner: Planner, fact: Fact) -> Plan:
    """A plan to change the count, through as many of the easiest people as it takes."""
    need = fact.leaf.inner if fact.is_wanted else fact.leaf.opposite
    if not need:
        return NO_WAY
    scopes = [
        (planner.distance(need, planner.context(each)), each) for each in _each(planner, fact)
    ]
    failing = [(far * planner.bias((need, s.roles[EACH])), s) for far, s in scopes if far]
    plans: list[Plan] = []
    wanted, blocked = ceil(fact.want.gap), NO_WAY
    for _, scope in sorted(failing, key=itemgetter(0)) if wanted <= len(failing) else ():
        if (plan := _for_one_of_many(planner, need, scope)).is_possible:
            plans.append(plan)
        elif blocked is NO_WAY:
            blocked = plan.because(Cause(f"{scope.roles[EACH].id}, as {EACH}"))
        if len(plans) == wanted:
            return all_of(plans)
    return blocked


def _for_one_of_many(planner: Planner, need: Need, scope: Scope) -> Plan:
    """One person's plan, cached until a call names them, names nobody or passes time."""
    calls, each = planner.game.calls, scope.roles[EACH]
    key = need, scope.who, scope.toward, *scope.roles.values(), planner.is_thorough
    plan, since = planner.of_many.get(key, (None, 0))
    is_stale = any(
        c.kind not in ("activity", "gift", "chat") or not c.args[1:] or each.id in c.args
        for c in calls[since:]
    )
    if plan is None or is_stale:
        plan = planner.condition(need, scope)
    planner.of_many[key] = plan, len(calls)
    return plan


@plans_for(*OVER_PEOPLE)
def _for_sum(planner: Planner, fact: Fact) -> Plan:
    plans: list[Plan] = []
    for scope in _each(planner, fact):
        context = planner.context(scope)
        if fact.leaf.inner and fact.leaf.inner.holds(*context) and len(plans) < MOST_PEOPLE:
            wants = [
                (each, Want(each.read(*context), each.sign, fact.want.gap))
                for each in fact.leaf.terms
            ]
            plans += [planner.leaf(leaf, want, scope, fact.test) for leaf, want in wants]
    return together(plans)


def _each(planner: Planner, fact: Fact) -> Iterator[Scope]:
    has_players = f"{EACH}.player" in fact.leaf.text
    for each in planner.engine.countable():
        if has_players or not each.player:
            yield fact.scope._replace(roles={**fact.scope.roles, EACH: each})
