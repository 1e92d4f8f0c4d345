"""The scores that earn a tier, and the steps toward it."""

from heartstrings.companion.message import Message, fingerprint
from heartstrings.companion.rapport import Rapport, push
from heartstrings.relationships.thousandths import ONE, thousandths
from heartstrings.rules.phrases import Template
from heartstrings.rules.tables.companion import Progress, Tier

REPEAT = Template("You have said that already")
ENOUGH = Template("More talk today brings you no closer ({limit} messages a day)")


def is_repeat(rapport: Rapport, message: Message, rules: Progress) -> bool:
    """Whether the user said this lately. It remembers that they have said it now."""
    if not rules.repeat_window:
        return False
    mark = fingerprint(message.text)
    if mark in rapport.fingerprints[-rules.repeat_window :]:
        return True
    push(rapport.fingerprints, mark, rules.repeat_window)
    return False


def count(rapport: Rapport, message: Message, repeat: bool, today: int, rules: Progress) -> str:
    """Adds a message to the scores. Gives the reason if it earns nothing; harm always counts."""
    if not rapport.days or rapport.days[-1] != today:
        push(rapport.days, today, rules.consistency_days)
        rapport.counted_today = 0
    rapport.since_step += 1
    if not message.hostile:
        if repeat:
            return REPEAT()
        if 0 < rules.daily_limit <= rapport.counted_today:
            return ENOUGH(limit=rules.daily_limit)
        rapport.interactions += 1
        rapport.counted_today += 1
    push(rapport.openness, message.vulnerability, rules.vulnerability_window)
    if message.positive or message.hostile:
        push(rapport.verdicts, message.positive, rules.ratio_window)
        line = rules.penalty_lifts if rapport.penalised else rules.penalty_below
        rapport.penalised = positive_ratio(rapport, rules) < line
    return ""


def positive_ratio(rapport: Rapport, rules: Progress) -> float:
    """The share of positive messages among the last positive or hostile ones."""
    verdicts = rapport.verdicts
    return sum(verdicts) / len(verdicts) if len(verdicts) >= rules.ratio_minimum else 1.0


def vulnerability_score(rapport: Rapport) -> float:
    """The mean over the last messages."""
    return sum(rapport.openness) / (ONE * len(rapport.openness)) if rapport.openness else 0.0


def consistency(rapport: Rapport, today: int, rules: Progress) -> float:
    """The share of the last days, today among them, that had a message."""
    span = rules.consistency_days
    return sum(today - day < span for day in rapport.days) / span


def earned_tier(rapport: Rapport, ladder: list[Tier], rules: Progress) -> int:
    """The table's tier, less one for a poor ratio, then plus one for opening up."""
    by_count = sum(tier.interactions <= rapport.interactions for tier in ladder)
    open_up = sum(rapport.openness) > thousandths(rules.bonus_above) * len(rapport.openness)
    return min(max(by_count - rapport.penalised, 1) + open_up, len(ladder))


def next_tier(rapport: Rapport, ladder: list[Tier], today: int, rules: Progress) -> int:
    """The tier after this message: a step toward the earned one, if it is time for a step."""
    tier = rapport.tier
    rested = rapport.step_day is None or today - rapport.step_day >= rules.days_between_steps
    if rapport.since_step < rules.messages_between_steps or not rested:
        return tier
    earned = earned_tier(rapport, ladder, rules)
    if earned < tier:
        return tier - 1
    may_rise = earned > tier and rapport.rupture is None
    if may_rise and consistency(rapport, today, rules) >= ladder[tier].consistency:
        return tier + 1
    return tier
