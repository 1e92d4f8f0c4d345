"""Whether an activity may be done now, and if not, why."""

from collections.abc import Sequence
from itertools import combinations

from heartstrings.engine.compiled.activity import Activity, Roles
from heartstrings.engine.deeds.counts import limit_refusal
from heartstrings.engine.deeds.gifts import while_giving
from heartstrings.engine.deeds.unmet_conditions import HAS_DIED, IS_AWAY, NOT_NOW, unmet
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import courting_refusal, why_no_courting, why_platonic
from heartstrings.engine.texts import filled_in
from heartstrings.model.pair import Pair
from heartstrings.rules.phrases import REFUSAL, Template
from heartstrings.rules.texts import variant

BECAUSE_OF = Template("{name}: {reason}")
NO_TARGET = Template("This is not done to anyone")


def is_allowed(engine: Engine, activity: Activity, pair: Pair) -> bool:
    """Whether it may be done, without the cost of saying why not."""
    if activity.item and engine.given.gift is not activity:
        return while_giving(is_allowed, engine, activity, pair)
    return (
        not (activity.romantic and _romance_refused(engine, pair))
        and pair.who.died is pair.toward.died is None
        and (activity.reaches_away or not (pair.who.away or pair.toward.away))
        and (activity.allowed is None or activity.allowed(pair.values, pair, engine))
        and not _other_refusal(engine, activity, pair)
    )


def refusal(engine: Engine, activity: Activity, pair: Pair, roles: Roles | None = None) -> str:
    """Why it may not be done, or "" if it may."""
    if activity.item and engine.given.gift is not activity:
        return while_giving(refusal, engine, activity, pair, roles)
    if pair.who.died is not None or pair.toward.died is not None:
        return who_has_died(pair)
    if (pair.who.away or pair.toward.away) and not activity.reaches_away:
        return who_is_away(pair)
    if activity.romantic and _romance_refused(engine, pair):
        if pair.platonic:
            return why_platonic(engine, pair.who, pair.toward)
        return courting_refusal(engine, pair.toward, pair.who)
    if activity.allowed and not activity.allowed(pair.values, pair, engine, roles):
        if not activity.refusal:
            return unmet(engine, pair, activity.requires, roles)
        text = variant(activity.refusal, engine.clock.day)
        people = {"who": pair.who, "toward": pair.toward, **(roles or {})}
        return filled_in(engine, text, REFUSAL, people, has_args=True)
    return _other_refusal(engine, activity, pair, roles)


def group_refusal(engine: Engine, activity: Activity, group: Sequence[Pair]) -> str:
    """Why a group may not do an activity, or "". One member's refusal refuses them all."""
    for pair in group:
        if reason := refusal(engine, activity, pair):
            return BECAUSE_OF(name=pair.who.mention, reason=reason)
    people = [group[0].toward, *(pair.who for pair in group)]
    for a, b in combinations(people, 2) if activity.romantic else ():
        if reason := why_no_courting(engine, a, b):
            return BECAUSE_OF(name=b.mention, reason=reason)
    return ""


def who_has_died(pair: Pair) -> str:
    """The refusal for a pair of whom one is dead."""
    return HAS_DIED(name=(pair.toward if pair.who.present else pair.who).mention)


def who_is_away(pair: Pair) -> str:
    """The refusal for a pair of whom one is away, or ""."""
    return next((IS_AWAY(name=each.mention) for each in (pair.who, pair.toward) if each.away), "")


def _romance_refused(engine: Engine, pair: Pair) -> bool:
    return pair.platonic or courting_refusal(engine, pair.toward, pair.who) != ""


def _other_refusal(
    engine: Engine, activity: Activity, pair: Pair, roles: Roles | None = None
) -> str:
    if activity.townsfolk_only and (pair.toward.player if activity.in_reply else pair.with_player):
        return NOT_NOW()
    if activity.target == "none" and pair.who is not pair.toward:
        return NO_TARGET()
    for guard in activity.guards:
        if reason := guard.refusal(engine, pair, roles or {}):
            return reason
    return limit_refusal(engine, activity, pair, roles) if activity.limits else ""
