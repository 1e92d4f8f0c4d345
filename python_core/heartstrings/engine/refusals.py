"""Whether an activity may be done now, and if not, why."""

from heartstrings.engine.activity import Activity, Roles
from heartstrings.engine.engine import Engine
from heartstrings.engine.romance import courting_refusal, why_platonic
from heartstrings.engine.unmet_conditions import NOT_NOW, unmet
from heartstrings.model.clock import DAY, HOUR
from heartstrings.model.pair import Pair, Uses
from heartstrings.rules.phrases import Phrase, Template

HAS_DIED = Template("{name} has died")
DAILY_LIMIT = Template("Enough for today ({limit} a day)")
WEEKLY_LIMIT = Template("Enough for this week ({limit} a week)")
NO_TARGET = Template("This is not done to anyone")
WAIT_MINUTES = Template("Too soon: wait {minutes} min")
WAIT_HOURS = Template("Too soon: wait {hours} h")


def uses_so_far(engine: Engine, used: Uses) -> tuple[int, int]:
    """How often something has been done today, and this week."""
    _, last, that_day, that_week = used
    now, week = engine.clock.now, engine.rules.settings.days_per_week * DAY
    return that_day * (last // DAY == now // DAY), that_week * (last // week == now // week)


def is_allowed(engine: Engine, activity: Activity, pair: Pair) -> bool:
    """Whether it may be done, without the cost of saying why not."""
    return (
        not (activity.romantic and _romance_refused(engine, pair))
        and pair.who.died is pair.toward.died is None
        and (activity.allowed is None or activity.allowed(pair.values, pair, engine))
        and not _other_refusal(engine, activity, pair)
    )


def refusal(engine: Engine, activity: Activity, pair: Pair, roles: Roles | None = None) -> str:
    """Why it may not be done, or "" if it may."""
    if pair.who.died is not None or pair.toward.died is not None:
        return who_has_died(pair)
    if activity.romantic and _romance_refused(engine, pair):
        if pair.platonic:
            return why_platonic(engine, pair.who, pair.toward)
        return courting_refusal(engine, pair.toward, pair.who)
    if activity.allowed and not activity.allowed(pair.values, pair, engine, roles):
        return Phrase(activity.terms.refusal) or unmet(engine, pair, activity.requires, roles)
    return _other_refusal(engine, activity, pair)


def who_has_died(pair: Pair) -> str:
    """The refusal for a pair of whom one is dead."""
    return HAS_DIED(name=(pair.toward if pair.who.present else pair.who).name)


def _romance_refused(engine: Engine, pair: Pair) -> bool:
    return pair.platonic or courting_refusal(engine, pair.toward, pair.who) != ""


def _other_refusal(engine: Engine, activity: Activity, pair: Pair) -> str:
    if activity.townsfolk_only and pair.with_player:
        return NOT_NOW()
    if activity.target == "none" and pair.who is not pair.toward:
        return NO_TARGET()
    for guard in activity.guards:
        if reason := guard.refusal(engine, pair):
            return reason
    used = pair.uses.get(activity.counter)
    if used is None:
        return ""
    terms = activity.terms
    if terms.daily_limit or terms.weekly_limit:
        today, this_week = uses_so_far(engine, used)
        lifted = activity.birthday_lifts_weekly_limit and engine.is_birthday(pair.who)
        if 0 < terms.weekly_limit <= this_week and not lifted:
            return WEEKLY_LIMIT(limit=terms.weekly_limit)
        if 0 < terms.daily_limit <= today:
            return DAILY_LIMIT(limit=terms.daily_limit)
    wait = used[1] + terms.cooldown_minutes - engine.clock.now
    if wait <= 0:
        return ""
    return WAIT_MINUTES(minutes=wait) if wait < 2 * HOUR else WAIT_HOURS(hours=-(-wait // HOUR))
