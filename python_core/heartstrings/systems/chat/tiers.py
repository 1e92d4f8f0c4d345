"""The scores that earn a tier, and the steps toward it."""

from heartstrings.model.chat import Chat, push
from heartstrings.model.clock import Clock
from heartstrings.model.thousandths import ONE, thousandths
from heartstrings.rules.phrases import Template
from heartstrings.rules.tables.companion import Progress, Tier
from heartstrings.systems.chat.message import Message, fingerprint

REPEAT = Template("You have said that already", "tiers")
IN_DOUBT = {
    "unread": Template("That could not be read", "tiers"),
    "doubtful": Template("That did not sound kind", "tiers"),
}
ENOUGH = Template(
    "More talk today brings you no closer ({limit} messages a day)", "tiers", count="limit"
)
CLOCK_STOPPED = Template(
    "The game's clock has never moved, and only {limit} messages count a day",
    "tiers",
    count="limit",
)


def is_repeat(chat: Chat, message: Message, rules: Progress) -> bool:
    """Whether the user said this lately. If not, the message is added to the recent ones."""
    if not rules.repeat_window:
        return False
    mark = fingerprint(message.text)
    if mark in chat.fingerprints[-rules.repeat_window :]:
        return True
    push(chat.fingerprints, mark, rules.repeat_window)
    return False


def count(chat: Chat, message: Message, repeat: bool, clock: Clock, rules: Progress) -> str:
    """Adds a message to the scores. Gives the reason if it earns nothing; harm always counts."""
    today = clock.day
    if not chat.days or chat.days[-1] != today:
        push(chat.days, today, rules.consistency_days)
        chat.counted_today = 0
    if message.intent.crisis:  # It earns nothing, and no reason is shown.
        return ""
    chat.since_step += 1
    if message.in_doubt:
        return IN_DOUBT[message.category]()
    if not (message.hostile or message.unfit):
        if repeat:
            return REPEAT()
        if 0 < rules.daily_limit <= chat.counted_today:
            return (CLOCK_STOPPED if clock.now == clock.start else ENOUGH)(limit=rules.daily_limit)
        chat.interactions += 1
        chat.counted_today += 1
    push(chat.openness, message.vulnerability, rules.vulnerability_window)
    if message.positive or message.hostile:
        push(chat.verdicts, message.positive, rules.ratio_window)
        line = rules.penalty_lifts if chat.penalised else rules.penalty_below
        chat.penalised = positive_ratio(chat, rules) < line
    return ""


def positive_ratio(chat: Chat, rules: Progress) -> float:
    """The share of positive messages among the last positive or hostile ones."""
    verdicts = chat.verdicts
    return sum(verdicts) / len(verdicts) if len(verdicts) >= rules.ratio_minimum else 1.0


def vulnerability_score(chat: Chat) -> float:
    """The mean vulnerability of the latest messages."""
    return sum(chat.openness) / (ONE * len(chat.openness)) if chat.openness else 0.0


def consistency(chat: Chat, today: int, rules: Progress) -> float:
    """The share of the last days, today among them, that had a message."""
    span = rules.consistency_days
    return sum(today - day < span for day in chat.days) / span


def earned_tier(chat: Chat, tiers: list[Tier], rules: Progress) -> int:
    """The table's tier, less one for a poor ratio, then plus one for opening up."""
    by_count = sum(tier.interactions <= chat.interactions for tier in tiers)
    open_up = sum(chat.openness) > thousandths(rules.bonus_above) * len(chat.openness)
    return min(max(by_count - chat.penalised, 1) + open_up, len(tiers))


def next_tier(chat: Chat, tier: int, tiers: list[Tier], today: int, rules: Progress) -> int:
    """The tier after this message: a step toward the earned one, if it is time for a step."""
    rested = chat.step_day is None or today - chat.step_day >= rules.days_between_steps
    if chat.since_step < rules.messages_between_steps or not rested:
        return tier
    earned = earned_tier(chat, tiers, rules)
    if earned < tier:
        return tier - 1
    may_rise = earned > tier and chat.rupture is None
    if may_rise and consistency(chat, today, rules) >= tiers[tier].consistency:
        return tier + 1
    return tier
