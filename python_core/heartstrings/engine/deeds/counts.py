"""How often things have been done: what limits read, and the words such as `times`."""

from heartstrings.engine.compiled.activity import Activity, Roles
from heartstrings.engine.compiled.limits import Limiter, one_more, so_far, why_limited
from heartstrings.engine.deeds.own_deeds import OWN_USES, SHARED_USES, OwnUse, SharedUse
from heartstrings.engine.engine import Engine
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair, Uses
from heartstrings.rules.names import GIFT
from heartstrings.rules.topics import COUNTED


def limit_refusal(engine: Engine, activity: Activity, pair: Pair, roles: Roles | None) -> str:
    """Which of an activity's limits rules it out now, in words; or ""."""
    for counter, limiter in activity.limits:
        used = (
            shared_uses(engine, pair.toward, counter) if limiter.shared else pair.uses.get(counter)
        )
        if used is not None:
            limits = limiter.now(engine, pair, roles)
            is_lifted = activity.birthday_lifts_weekly_limit and counter == activity.counter
            if is_lifted and engine.is_birthday(pair.who):
                limits = limits._replace(weekly=0)
            if reason := why_limited(engine, limits, used):
                return reason
    return ""


def count_use(engine: Engine, activity: Activity, pair: Pair, is_first: bool) -> int:
    """Counts one more in an edited pair, and gives how many came before it today.

    A deed that is done in several pairs counts toward a shared limit only in the first.
    """
    uses, counter = pair.uses, activity.counter
    used = one_more(engine, uses.get(counter))
    repeats = used[2] - 1
    for each, limiter in activity.limits:
        may_be_exempt = limiter.has_formulas and each == counter and activity.item
        if may_be_exempt:
            used = _unless_exempt(engine, activity, pair, limiter, used)
        if limiter.shared and is_first:
            total = one_more(engine, shared_uses(engine, pair.toward, each))
            if may_be_exempt:
                total = _unless_exempt(engine, activity, pair, limiter, total)
            note_shared(engine, pair.toward, each, total)
    uses[counter] = used
    for each in activity.other_counters:
        uses[each] = one_more(engine, uses.get(each))
    if pair.who is pair.toward:
        engine.rows(OWN_USES).put(OwnUse(pair.who, counter, used))
        announce_count(engine, counter, pair.who)
    return repeats


def gifts_this_week(engine: Engine, pair: Pair) -> tuple[int, int]:
    """How many gifts count toward this week's limit, and that limit, which is 0 if none holds."""
    gift = engine.rules.deeds.get(GIFT)
    if gift is None:
        return 0, 0
    used, limit = pair.uses.get(gift.counter), 0
    for counter, limiter in gift.limits:
        if counter == gift.counter:
            used = shared_uses(engine, pair.toward, counter) if limiter.shared else used
            limit = limiter.now(engine, pair).weekly
    is_lifted = gift.birthday_lifts_weekly_limit and engine.is_birthday(pair.who)
    return so_far(engine, used)[1] if used else 0, 0 if is_lifted else limit


def shared_uses(engine: Engine, actor: Character, counter: str) -> Uses | None:
    """How often someone has done something, with anyone."""
    return row.uses if (row := engine.rows(SHARED_USES).get(actor, counter)) else None


def note_shared(engine: Engine, actor: Character, counter: str, uses: Uses) -> None:
    """Sets the count that `shared_uses` reads."""
    engine.rows(SHARED_USES).put(SharedUse(actor, counter, uses))
    announce_count(engine, counter, actor)


def announce_count(engine: Engine, counter: str, who: Character | None) -> None:
    """Says that a count which is in no pair's record has changed for someone, or for all."""
    for name in engine.rules.names_of_counter.get(counter, ()):
        engine.changed(COUNTED.of(name), who)


def uses_named(engine: Engine, pair: Pair, name: str) -> list[Uses]:
    """The count of each thing with this id or tag that the other has done with them."""
    counters, apart = engine.rules.counters.get(name, ()), engine.rules.counted_apart
    elsewhere = apart.keys() & counters if apart else ()
    found = [pair.uses[each] for each in pair.uses.keys() & counters if each not in elsewhere]
    return found + [used for each in elsewhere if (used := apart[each](engine, pair))]


def _unless_exempt(
    engine: Engine, gift: Activity, pair: Pair, limiter: Limiter, used: Uses
) -> Uses:
    """A gift for which a limit's formula gives 0, such as a delivery, is not counted toward it."""
    limits, (times, last, today, this_week) = limiter.now(engine, pair), used
    today -= isinstance(gift.terms.daily_limit, str) and not limits.daily
    this_week -= isinstance(gift.terms.weekly_limit, str) and not limits.weekly
    return times, last, today, this_week
