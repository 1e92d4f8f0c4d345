"""Says what held a bot back."""

from heartstrings.analysis.search.bot import Nearest
from heartstrings.analysis.search.plans import IMPOSSIBLE, Cause

_MOST_CAUSES = 4


def clause_of(nearest: Nearest, skipped: int) -> str:
    """The first cause, after `skipped` causes that only restate the goal."""
    return next((each.text for each in (nearest.ending or nearest.why)[skipped:]), "")


def held_back(nearest: Nearest, skipped: int) -> str:
    """The causes as sentences, with how near it came."""
    causes, is_impossible = nearest.why[skipped:], nearest.cost >= IMPOSSIBLE
    if not causes:
        return "Nothing in the rules leads to it." if is_impossible else "It never came about."
    if nearest.ending[skipped:]:
        return f"On the way, it came to be held back by {_chain(nearest.ending[skipped:], True)}."
    place = f" The nearest was with {nearest.who}, on day {nearest.day}." if nearest.who else ""
    return f"Held back by {_chain(causes, is_impossible)}.{place}"


def _chain(causes: tuple[Cause, ...], is_impossible: bool) -> str:
    shown = causes if len(causes) <= _MOST_CAUSES else (*causes[: _MOST_CAUSES - 1], causes[-1])
    ending = ", which no move changes" * (is_impossible and not causes[-1].is_remark)
    first, *rest = map(_shown, shown)
    joints = (": " if each.is_remark else ", and that by " for each in shown[1:])
    start = f"this: {first}" if shown[0].is_remark else first
    return start + "".join(map(str.__add__, joints, rest)) + ending


def _shown(cause: Cause) -> str:
    now = f"{cause.now:g}" if isinstance(cause.now, float) else repr(cause.now)
    return cause.text if cause.now is None else f"{cause.text} (it was {now})"
