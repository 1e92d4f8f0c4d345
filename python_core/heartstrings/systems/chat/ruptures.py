"""Ruptures (quarrels) between a companion and a user: how they start, and are repaired."""

from typing import get_args

from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.ledger import shift
from heartstrings.model.chat import Rupture, Session, push
from heartstrings.model.clock import DAY, NEVER
from heartstrings.model.pair import Cause, Pair
from heartstrings.model.thousandths import ONE, scaled, thousandths
from heartstrings.rules.tables.companion import Companion, RuptureId, Withdrawal
from heartstrings.systems.chat.companions import chat_rules, edit_chat, take_steps
from heartstrings.systems.chat.events import RuptureRepaired, RuptureStarted
from heartstrings.systems.chat.message import Message, word_count

CAUSE = "rupture"
_GRAVEST_FIRST = get_args(RuptureId)


def follow(engine: Engine, pair: Pair, session: Session, message: Message, repeat: bool) -> bool:
    """Starts, deepens or repairs a rupture, as a message calls for. True if it repaired one."""
    rules, words = chat_rules(engine).table, word_count(message.text)
    window = rules.withdrawal.long_messages + rules.withdrawal.short_messages
    engaged = message.positive or message.category in ("crisis", "vulnerable", "apology")
    engaged = engaged or message.intent.distress
    push(session.lengths, (words, not engaged), window)
    if message.intent.farewell:
        session.lengths.clear()
    rupture = edit_chat(engine, pair).rupture
    if found := _detect(rules, session, message):
        start(engine, pair, *found)
        return False
    if rupture is None:
        return False
    rupture.goodwill = rupture.goodwill + (not repeat) if message.positive else 0
    at_length = rupture.type == "withdrawal" and words >= rules.withdrawal.long_words
    mended = message.intent.apology or rupture.goodwill >= rules.repair_messages or at_length
    return mended and not (message.harms or message.in_doubt) and repair(engine, pair)


def start(engine: Engine, pair: Pair, kind: RuptureId, severity: float) -> None:
    """Starts a rupture, or deepens one of its kind. A graver one that is open stays."""
    chat, rule = edit_chat(engine, pair), chat_rules(engine).table.ruptures[kind]
    if chat.rupture:
        chat.rupture.goodwill = 0
    if is_outranked(pair, kind):
        return
    if chat.rupture is None or chat.rupture.type != kind:
        chat.rupture = Rupture(kind, 0, engine.clock.now)
        take_steps(engine, pair, rule.steps)
        engine.emit(RuptureStarted(pair.who.id, pair.toward.id, kind, thousandths(severity) / ONE))
    deeper = max(0, thousandths(severity) - chat.rupture.severity)
    chat.rupture.severity += deeper
    chat.rupture.cools = engine.clock.now + rule.cools_days * DAY if rule.cools_days else NEVER
    if deeper and rule.effects:
        cost = [(index, scaled(n, deeper)) for index, n in engine.rules.shifts(rule.effects)]
        shift(engine, pair, Cause(CAUSE, kind), cost, hurts=True)


def is_outranked(pair: Pair, kind: RuptureId) -> bool:
    """Whether a graver rupture than this is open."""
    graver = _GRAVEST_FIRST[: _GRAVEST_FIRST.index(kind)]
    return bool(pair.chat and pair.chat.rupture and pair.chat.rupture.type in graver)


def repair(engine: Engine, pair: Pair) -> bool:
    """Ends the open rupture. False if there is none."""
    if pair.chat is None or pair.chat.rupture is None:
        return False
    kind, chat = pair.chat.rupture.type, edit_chat(engine, pair)
    chat.rupture = None
    if chat.session:
        # Otherwise the short replies that began this withdrawal would begin another.
        del chat.session.lengths[:-1]
    if rule := chat_rules(engine).table.ruptures.get(kind):
        take_steps(engine, pair, rule.repair_steps)
    engine.emit(RuptureRepaired(pair.who.id, pair.toward.id, kind))
    return True


def _detect(rules: Companion, session: Session, message: Message) -> tuple[RuptureId, float] | None:
    intent, withdrawal = message.intent, rules.withdrawal
    signs: tuple[tuple[RuptureId, bool, float], ...] = (
        ("trust_break", intent.trust_break, intent.intensity),
        ("boundary_violation", intent.boundary, intent.intensity),
        ("hostility", intent.hostile, intent.intensity),
        ("withdrawal", _has_withdrawn(session, withdrawal), withdrawal.severity),
    )
    for kind, shown, severity in signs:
        if shown and not intent.crisis and kind in rules.ruptures:
            return kind, severity
    return None


def _has_withdrawn(session: Session, rules: Withdrawal) -> bool:
    before, after = session.lengths[: rules.long_messages], session.lengths[rules.long_messages :]
    return (
        len(after) == rules.short_messages
        and all(cool and words <= rules.short_words for words, cool in after)
        and sum(words for words, _ in before) >= rules.long_words * rules.long_messages
    )
