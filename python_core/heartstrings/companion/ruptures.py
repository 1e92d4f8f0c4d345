"""What comes between a companion and a user, and what mends it."""

from typing import get_args

from heartstrings.companion.circle import Circle, take_steps
from heartstrings.companion.events import RuptureRepaired, RuptureStarted
from heartstrings.companion.message import Message, word_count
from heartstrings.companion.rapport import Rapport, Rupture, Session, push
from heartstrings.relationships.thousandths import ONE, thousandths
from heartstrings.rules.tables.companion import RuptureId, Withdrawal

_GRAVEST_FIRST = get_args(RuptureId)


def follow(
    circle: Circle, rapport: Rapport, session: Session, message: Message, repeat: bool
) -> bool:
    """Starts, deepens or repairs a rupture, as a message calls for. True if it repaired one."""
    rules, words = circle.rules, word_count(message.text)
    window = rules.withdrawal.long_messages + rules.withdrawal.short_messages
    engaged = message.positive or message.category in ("crisis", "vulnerable", "apology")
    push(session.lengths, (words, not engaged), window)
    rupture = rapport.rupture
    found = _detect(circle, session, message)
    if found:
        if not is_outranked(rapport, found[0]):
            start(circle, rapport, *found)
        if rupture:
            rupture.goodwill = 0
        return False
    if rupture is None:
        return False
    rupture.goodwill = rupture.goodwill + (not repeat) if message.positive else 0
    at_length = rupture.type == "withdrawal" and words >= rules.withdrawal.long_words
    mended = message.intent.apology or rupture.goodwill >= rules.repair_messages or at_length
    if mended and not message.harms:
        end(circle, rapport, rupture)
        return True
    return False


def start(circle: Circle, rapport: Rapport, kind: RuptureId, severity: float) -> None:
    """Starts a rupture, or deepens one of its kind."""
    current, depth = rapport.rupture, thousandths(severity)
    if current and current.type == kind:
        current.severity, current.goodwill = max(current.severity, depth), 0
        return
    rapport.rupture = Rupture(kind, depth, circle.graph.clock.now)
    take_steps(rapport, circle.rules.ruptures[kind].steps)
    circle.graph.events.append(RuptureStarted(rapport.who, rapport.user, kind, depth / ONE))


def is_outranked(rapport: Rapport, kind: RuptureId) -> bool:
    """Whether a graver rupture than this is open."""
    graver = _GRAVEST_FIRST[: _GRAVEST_FIRST.index(kind)]
    return rapport.rupture is not None and rapport.rupture.type in graver


def end(circle: Circle, rapport: Rapport, rupture: Rupture) -> None:
    """Ends the open rupture."""
    rapport.rupture = None
    if rapport.session:
        # Or the short replies that began a withdrawal would begin the next.
        del rapport.session.lengths[:-1]
    if rule := circle.rules.ruptures.get(rupture.type):
        take_steps(rapport, rule.repair_steps)
    circle.graph.events.append(RuptureRepaired(rapport.who, rapport.user, rupture.type))


def _detect(circle: Circle, session: Session, message: Message) -> tuple[RuptureId, float] | None:
    intent, withdrawal = message.intent, circle.rules.withdrawal
    signs: tuple[tuple[RuptureId, bool, float], ...] = (
        ("trust_break", intent.trust_break, intent.intensity),
        ("boundary_violation", intent.boundary, intent.intensity),
        ("hostility", intent.hostile, intent.intensity),
        ("withdrawal", _has_withdrawn(session, withdrawal), withdrawal.severity),
    )
    for kind, shown, severity in signs:
        if shown and not intent.crisis and kind in circle.rules.ruptures:
            return kind, severity
    return None


def _has_withdrawn(session: Session, rules: Withdrawal) -> bool:
    before, after = session.lengths[: rules.long_messages], session.lengths[rules.long_messages :]
    return (
        len(after) == rules.short_messages
        and all(cool and words <= rules.short_words for words, cool in after)
        and sum(words for words, _ in before) >= rules.long_words * rules.long_messages
    )
