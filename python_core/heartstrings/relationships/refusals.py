"""Whether an activity may be done now, and if not, why."""

from heartstrings.relationships.activity import Activity
from heartstrings.relationships.clock import DAY, HOUR
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.needs import unmet
from heartstrings.relationships.relationship import Relationship
from heartstrings.rules.phrases import Phrase, Template

NO_ROMANCE = Template("Romance is not possible here")
DAILY_LIMIT = Template("Enough for today ({limit} a day)")
WEEKLY_LIMIT = Template("Enough for this week ({limit} a week)")
WAIT_MINUTES = Template("Too soon: wait {minutes} min")
WAIT_HOURS = Template("Too soon: wait {hours} h")


def uses_so_far(graph: Graph, activity: Activity, pair: Relationship) -> tuple[int, int]:
    """How often it has been done today, and this week."""
    used = pair.uses.get(activity.counter)
    if used is None:
        return 0, 0
    _, last, that_day, that_week = used
    now, week = graph.clock.now, graph.book.settings.days_per_week * DAY
    return that_day * (last // DAY == now // DAY), that_week * (last // week == now // week)


def is_allowed(graph: Graph, activity: Activity, pair: Relationship) -> bool:
    """Whether it may be done, without the cost of saying why not."""
    return (
        not (activity.romantic and graph.rules_out_courting(pair))
        and (activity.allowed is None or activity.allowed(pair.values, pair, graph))
        and not _past_limit(graph, activity, pair)
    )


def refusal(graph: Graph, activity: Activity, pair: Relationship) -> str:
    """Why it may not be done, or "" if it may."""
    if activity.romantic and graph.rules_out_courting(pair):
        return NO_ROMANCE()
    if activity.allowed and not activity.allowed(pair.values, pair, graph):
        conditions = dict.fromkeys((activity.terms.requires, activity.requires))
        return Phrase(activity.terms.refusal) or unmet(graph, pair, conditions)
    return _past_limit(graph, activity, pair)


def _past_limit(graph: Graph, activity: Activity, pair: Relationship) -> str:
    if activity.counter not in pair.uses:
        return ""
    terms = activity.terms
    if terms.daily_limit or terms.weekly_limit:
        today, this_week = uses_so_far(graph, activity, pair)
        lifted = activity.birthday_lifts_weekly_limit and graph.is_birthday(pair.who)
        if 0 < terms.weekly_limit <= this_week and not lifted:
            return WEEKLY_LIMIT(limit=terms.weekly_limit)
        if 0 < terms.daily_limit <= today:
            return DAILY_LIMIT(limit=terms.daily_limit)
    wait = pair.uses[activity.counter][1] + terms.cooldown_minutes - graph.clock.now
    if wait <= 0:
        return ""
    return WAIT_MINUTES(minutes=wait) if wait < 2 * HOUR else WAIT_HOURS(hours=-(-wait // HOUR))
