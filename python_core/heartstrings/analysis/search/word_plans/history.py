"""Plans for what has been done, heard or waited for."""

from math import ceil

from heartstrings.analysis.search.needs import Want
from heartstrings.analysis.search.planner import (
    LUCKY_DAYS,
    MOST_PEOPLE,
    Fact,
    Planner,
    by_anything,
    in_time,
    plans_for,
    seen,
)
from heartstrings.analysis.search.plans import (
    NO_WAY,
    Plan,
    Trust,
    all_of,
    together,
    waiting,
)
from heartstrings.model.character import Character
from heartstrings.systems.storylets.plays import PlayLog


@plans_for("played", "chose")
def _for_played(planner: Planner, fact: Fact) -> Plan:
    if not fact.is_wanted:
        return NO_WAY
    storylet = planner.engine.system(PlayLog).storylets.by_id[fact.subject]
    is_own = storylet.is_for(fact.who) and not storylet.rule.shared
    subject = f"{fact.subject}:{fact.leaf.detail}" if fact.leaf.word == "chose" else fact.subject
    ends = fact.who if is_own else None, None if storylet.rule.is_alone else fact.toward
    return planner.milestone(planner.changing(fact.leaf.word, subject, fact.want, *ends))


@plans_for("ready")
def _for_ready(planner: Planner, fact: Fact) -> Plan:
    if not fact.is_wanted:
        return NO_WAY
    options = planner.changing("played", fact.subject, fact.want, fact.who, fact.toward)
    gate = planner.gate(options[0].way, fact.who, fact.toward)[0] if options else NO_WAY
    return gate if gate.cost else NO_WAY


@plans_for("times", "times_today", "times_this_week")
def _for_times(planner: Planner, fact: Fact) -> Plan:
    if not fact.is_wanted:
        return waiting()
    counters = planner.engine.rules.counters.get(fact.subject, ())
    want, options = Want(0, 1), []
    for is_shared in dict.fromkeys(
        _is_counted_with_anyone(planner, c, fact.who) for c in sorted(counters)
    ):
        who = None if is_shared else fact.who
        options += planner.changing("times", fact.subject, want, who, fact.toward)
    return planner.milestone(options, fact.want.gap)


def _is_counted_with_anyone(planner: Planner, counter: str, who: Character) -> bool:
    deed = planner.engine.rules.deeds.get(counter)
    kind, _, id = counter.partition(":")
    rules = planner.engine.rules.tables
    situations = rules.storylets if kind == "storylet" else rules.barks if kind == "bark" else {}
    if situation := situations.get(id):
        return situation.shared or bool(situation.who and who.entry not in situation.who)
    return bool(deed and (deed.target == "none" or deed.terms.shared or who.player))


@plans_for("days_since", "years_since")
def _for_days_since(planner: Planner, fact: Fact) -> Plan:
    if fact.is_wanted:
        return in_time(planner, fact)
    return _for_times(planner, fact._replace(want=Want(0, 1)))


@plans_for("days_known", "days_apart")
def _for_days_known(planner: Planner, fact: Fact) -> Plan:
    scope = planner.scope(fact.who, fact.toward)
    met = planner.condition(planner.need("self.met", scope), scope)
    return all_of([met, in_time(planner, fact)]) if fact.is_wanted else by_anything(planner, fact)


@plans_for("days_remembered")
def _for_days_remembered(planner: Planner, fact: Fact) -> Plan:
    scope = planner.scope(fact.who, fact.toward)
    memory = f"{'' if fact.is_wanted else 'not '}remembers({fact.subject!r})"
    plan = planner.condition(planner.need(memory, scope), scope)
    return all_of([plan, in_time(planner, fact)]) if fact.is_wanted else plan


@plans_for("met")
def _for_met(planner: Planner, fact: Fact) -> Plan:
    if not fact.is_wanted:
        return NO_WAY
    scenes = [each for each in planner.ways.all if each.storylet and not each.choice]
    plan = by_anything(planner, fact)
    plan = plan if plan.is_possible else by_anything(planner, fact, scenes)
    last_resort = [each._replace(trust=Trust.BLIND) for each in plan.moves[:1]]
    return plan._replace(moves=(*plan.moves, *last_resort))


@plans_for("hurt")
def _for_hurt(planner: Planner, fact: Fact) -> Plan:
    plan = by_anything(planner, fact)
    return plan if fact.is_wanted else together([plan, waiting(cost=fact.want.gap)])


@plans_for("luck")
def _for_luck(planner: Planner, fact: Fact) -> Plan:
    return waiting(LUCKY_DAYS)


@plans_for("heard")
def _for_heard(planner: Planner, fact: Fact) -> Plan:
    if not fact.is_wanted:
        return waiting(ceil(float(fact.leaf.detail)))
    return planner.milestone(seen(planner, fact.subject, fact.who, fact.toward))


@plans_for("reputation")
def _for_reputation(planner: Planner, fact: Fact) -> Plan:
    members = [
        each for each in planner.engine.main_cast if fact.subject in (each.faction, each.home)
    ]
    gap, ways = fact.want.gap, planner.ways.everyday
    return together(
        [planner.anything(ways, each, fact.toward, gap) for each in members[:MOST_PEOPLE]]
    )
