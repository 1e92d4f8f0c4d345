"""Plans for values and states."""

from heartstrings.analysis.search.deeds import Option
from heartstrings.analysis.search.needs import Want
from heartstrings.analysis.search.planner import (
    Fact,
    Planner,
    declared,
    or_undeclared,
    plans_for,
    town_acts,
)
from heartstrings.analysis.search.plans import (
    MILESTONE,
    NO_WAY,
    Cause,
    Plan,
    Scope,
    all_of,
    waiting,
)
from heartstrings.engine.compiled.effect import VALUE, Change
from heartstrings.engine.pairs.values import holding_cap


@plans_for(VALUE)
def _for_value(planner: Planner, fact: Fact) -> Plan:
    who, toward, want = fact.who, fact.toward, fact.want
    dimension, pair = planner.engine.rules.dimension[fact.subject], planner.game.pair(who, toward)
    is_ruled_out = pair.platonic and dimension.romantic
    limit = dimension.max if want.sign > 0 else dimension.min
    if who is toward or not who.present or is_ruled_out or (want.sign and want.now == limit):
        return NO_WAY
    traits = [rule for id, rule in planner.engine.rules.tables.traits.items() if id in who.traits]
    is_turned = any(n < 0 for each in traits for n in (*each.gains.values(), *each.losses.values()))
    either_way = fact._replace(want=want._replace(sign=0)) if is_turned else fact
    options = [*declared(planner, either_way, who, toward), *_approved(planner, fact)]
    plan = planner.gradually(options, want.gap, planner.step_of(fact.leaf))
    decay = dimension.rule.decay if planner.engine.rules.settings.decay else None
    is_fading = pair.feelings or (decay and pair.idle_since is not None)
    if not plan.is_possible and (is_fading or town_acts(planner, who, toward)):
        plan = waiting(cost=MILESTONE + want.gap)
    if is_fading:
        lasting = (each.days for each in planner.engine.rules.tables.feelings.values())
        days = max(decay.after_days if decay else 0, *lasting if pair.feelings else (), 0)
        plan = plan._replace(patience=max(plan.patience, days))
    plan = or_undeclared(planner, fact, plan)
    if plan.is_possible and dimension.is_gain(want.sign):
        plan = _with_gains_freed(planner, fact, plan)
    cap = holding_cap(planner.engine, pair, dimension) if dimension.caps and want.sign > 0 else None
    if cap and want.now + want.gap > cap.max:
        id, rule = next(e for e in dimension.rule.caps.items() if e[1].max == cap.max)
        scope = planner.scope(who, toward)
        lifted = planner.condition(planner.need(rule.until, scope), scope)
        lifted = lifted.because(Cause(f"the cap {id}"))
        return all_of([plan, lifted])
    return plan


def _with_gains_freed(planner: Planner, fact: Fact, plan: Plan) -> Plan:
    """The plan, plus moves to raise each of the `gain_scales` that is holding gains back."""
    scope = planner.scope(fact.who, fact.toward)
    for rule in planner.engine.rules.tables.dimensions[fact.subject].gain_scales.values():
        side = planner.side_moves(
            planner.need(f"({rule.scale}\n) >= 1", scope), scope, fact.subject
        )
        plan = plan._replace(moves=plan.moves + side.moves, focuses=plan.focuses + side.focuses)
    return plan


def _approved(planner: Planner, fact: Fact) -> list[Option]:
    """The deeds that they would approve of, or disapprove of, if they saw them."""
    tables, found = planner.engine.rules.tables, []
    if not (tables.town.gossip and tables.town.gossip.dimension == fact.subject):
        return []
    sign = planner.engine.rules.dimension[fact.subject].sign or 1
    for trait in fact.who.traits:
        for key, points in tables.traits[trait].approves.items() if trait in tables.traits else ():
            for way, _ in planner.ways.by_change.get(("heard", key), ()):
                amount = round(points * sign * (way.deed.terms.notability if way.deed else 0))
                found.append((way, Change(VALUE, fact.subject, amount, adds=True)))
    options = planner.witnessed(fact.subject, found, fact.who, fact.toward)
    return [each for each in options if fact.want.is_helped_by(each.change.to, True)]


@plans_for("state")
def for_state(planner: Planner, fact: Fact) -> Plan:
    """The nearest of the states that would do."""
    scope, want = planner.scope(fact.who, fact.toward), fact.want
    if not want.values or fact.who is fact.toward:
        return NO_WAY
    now = planner.game.pair(fact.who, fact.toward).state
    states = [id for id in planner.engine.rules.state if (id in want.values) != want.avoids]
    return planner.cheapest([(id, _in_state(planner, id, now, scope)) for id in states])


@plans_for("unlocked")
def _for_unlocked(planner: Planner, fact: Fact) -> Plan:
    want = Want(None, values=(fact.subject,))
    return for_state(planner, fact._replace(want=want)) if fact.is_wanted else NO_WAY


def _in_state(planner: Planner, id: str, now: str, scope: Scope) -> Plan:
    plan = planner.condition(planner.ways.needs.for_state(id, now), scope)
    return (
        plan if plan.cost else planner.anything(planner.ways.everyday, scope.who, scope.toward, 1)
    )
