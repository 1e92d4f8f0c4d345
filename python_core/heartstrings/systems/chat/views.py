"""What the companion calls give back. These are copies: changing one changes nothing."""

from dataclasses import dataclass

from heartstrings.engine.engine import Engine
from heartstrings.model.chat import Chat, Pattern
from heartstrings.model.pair import Pair
from heartstrings.model.thousandths import ONE
from heartstrings.rules.phrases import GREETING, Message, Phrase
from heartstrings.systems.chat import patterns, tiers
from heartstrings.systems.chat.companions import (
    chat_of,
    chat_rules,
    fitted_tier,
    in_crisis,
    tier_of,
    tone_of,
)
from heartstrings.systems.chat.safeguards import is_unfit


@dataclass(slots=True)
class RuptureView:
    """A quarrel between a companion and a user.

    Attributes:
        type: "trust_break", "boundary_violation", "hostility" or "withdrawal".
        label: Its name, for the player.
        severity: From 0 to 1.
        time: When it began, in minutes since day 0 began.
        strategy: What the companion should do about it.
    """

    type: str
    label: str
    severity: float
    time: int
    strategy: str


@dataclass(slots=True)
class MilestoneView:
    """Something that a companion and a user have done for the first time.

    Attributes:
        type: Its id, such as "shared_secret".
        label: Its name, for the player.
        time: When, in minutes since day 0 began.
        context: The start of the user's message, or "".
    """

    type: str
    label: str
    time: int
    context: str


@dataclass(slots=True)
class PatternView:
    """Something that a companion has noticed about a user.

    Attributes:
        type: "mood_time", "topic_correlation", "behavior" or "preference".
        subject: What it is about.
        text: The pattern in words.
        observations: On how many days it was seen.
        first_seen: The first of those days.
        last_seen: The last of those days.
        confidence: From 0 to 1.
        ready: Whether it may be surfaced.
    """

    type: str
    subject: str
    text: str
    observations: int
    first_seen: int
    last_seen: int
    confidence: float
    ready: bool


@dataclass(slots=True)
class ChatRecord:
    """A chat message, without its words.

    Attributes:
        time: When, in minutes since day 0 began.
        category: What kind of message it was, such as "joke" or "hostile".
        sentiment: From -1 to 1.
        vulnerability: From 0 to 1.
    """

    time: int
    category: str
    sentiment: float
    vulnerability: float


@dataclass(slots=True)
class CompanionView:
    """Where a companion stands with a user.

    Attributes:
        who: The companion.
        user: The user.
        tier: How close they are, from 1.
        tier_name: The tier's name, for the player.
        earned_tier: The tier that `tier` is moving toward.
        next_tier_at: The interactions that earn the next tier, or None at the top.
        interactions: The messages that counted.
        messages: All the messages.
        warmth: From 0, distant, to 1, affectionate.
        trust: From 0, guarded, to 1, confiding.
        playfulness: From 0, serious, to 1, teasing.
        positive_ratio: Of the latest positive and hostile messages, the share that were positive.
        vulnerability: How open the latest messages were, from 0 to 1.
        consistency: The share of recent days with a message.
        in_session: Whether a conversation is going on.
        crisis: Whether the user has lately spoken of self-harm or danger.
        minor: Whether the user may be under age, and so gets no romance.
        rupture: The open rupture, or None.
        milestones: The milestones reached, oldest first.
        patterns: What the companion has noticed, surest first.
        totals: How many messages there have been of each category.
        boundaries: What the user has asked the companion to avoid.
        greeting: The companion's opening line, with the user's name filled in, or "".
    """

    who: str
    user: str
    tier: int
    tier_name: str
    earned_tier: int
    next_tier_at: int | None
    interactions: int
    messages: int
    warmth: float
    trust: float
    playfulness: float
    positive_ratio: float
    vulnerability: float
    consistency: float
    in_session: bool
    crisis: bool
    minor: bool
    rupture: RuptureView | None
    milestones: list[MilestoneView]
    patterns: list[PatternView]
    totals: dict[str, int]
    boundaries: list[str]
    greeting: str


def companion_view(engine: Engine, pair: Pair) -> CompanionView:
    """A copy of a companion relationship."""
    compiled, clock, label = chat_rules(engine), engine.clock, engine.rules.label
    rules, chat, tier = compiled.table, chat_of(engine, pair), tier_of(engine, pair)
    earned = tiers.earned_tier(chat, compiled.tiers, rules.progress)
    by_confidence = sorted(chat.patterns.values(), key=lambda each: -each.observations)
    greeting = "" if is_unfit(engine, pair, pair.who.greeting) else pair.who.greeting
    people = {"who": pair.who.mention, "user": pair.toward.mention}
    return CompanionView(
        who=pair.who.id,
        user=pair.toward.id,
        tier=tier,
        tier_name=label("tier", compiled.tier_ids[tier - 1]),
        earned_tier=fitted_tier(engine, earned, pair.state),
        next_tier_at=compiled.tiers[tier].interactions if tier < len(compiled.tiers) else None,
        interactions=chat.interactions,
        messages=sum(chat.totals.values()),
        warmth=tone_of(engine, pair, "warmth") / ONE,
        trust=tone_of(engine, pair, "trust") / ONE,
        playfulness=tone_of(engine, pair, "playfulness") / ONE,
        positive_ratio=tiers.positive_ratio(chat, rules.progress),
        vulnerability=tiers.vulnerability_score(chat),
        consistency=tiers.consistency(chat, clock.day, rules.progress),
        in_session=chat.session is not None,
        crisis=in_crisis(engine, pair),
        minor=pair.toward.minor,
        rupture=_rupture_view(engine, chat),
        milestones=[
            MilestoneView(name, label("milestone", name), reached.time, reached.notes)
            for name, reached in chat.milestones.items()
            if name in rules.milestones
        ],
        patterns=[pattern_view(engine, pair, pattern) for pattern in by_confidence],
        totals={str(category): count for category, count in chat.totals.items()},
        boundaries=list(chat.boundaries),
        greeting=Phrase(Message(greeting, GREETING), people),
    )


def with_user(text: str, pair: Pair) -> str:
    """A persona or lore, with the user's name for `{user}`."""
    return text.replace("{user}", pair.toward.name)


def pattern_view(engine: Engine, pair: Pair, pattern: Pattern) -> PatternView:
    """A copy of a pattern."""
    rules, chat = chat_rules(engine).table.patterns, chat_of(engine, pair)
    return PatternView(
        type=pattern.type,
        subject=pattern.subject,
        text=patterns.describe(pattern),
        observations=pattern.observations,
        first_seen=pattern.first_seen,
        last_seen=pattern.last_seen,
        confidence=patterns.confidence(chat, pattern, rules),
        ready=patterns.is_ready(chat, pattern, engine.clock.day, rules),
    )


def chat_records(chat: Chat) -> list[ChatRecord]:
    """The last messages, oldest first."""
    return [
        ChatRecord(time, category, sentiment / ONE, vulnerability / ONE)
        for time, category, sentiment, vulnerability in chat.messages
    ]


def _rupture_view(engine: Engine, chat: Chat) -> RuptureView | None:
    if (rupture := chat.rupture) is None:
        return None
    rule = chat_rules(engine).table.ruptures.get(rupture.type)
    label = engine.rules.label("rupture", rupture.type)
    strategy = rule.strategy if rule else ""
    return RuptureView(rupture.type, label, rupture.severity / ONE, rupture.time, strategy)
