"""What the companion calls give back. These are copies: changing one changes nothing."""

from dataclasses import dataclass

from heartstrings.companion import patterns, tiers
from heartstrings.companion.circle import Circle
from heartstrings.companion.rapport import Pattern, Rapport
from heartstrings.relationships.thousandths import ONE


@dataclass(slots=True)
class RuptureView:
    """An open rupture, with what the companion should do about it."""

    type: str
    label: str
    severity: float
    time: int
    strategy: str


@dataclass(slots=True)
class MilestoneView:
    """A milestone. Its context is the start of the user's message, or ""."""

    type: str
    label: str
    time: int
    context: str


@dataclass(slots=True)
class PatternView:
    """A pattern. `first_seen` and `last_seen` are days; `ready` is whether it may be surfaced."""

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
    """A message, without its words."""

    time: int
    category: str
    sentiment: float
    vulnerability: float


@dataclass(slots=True)
class CompanionView:
    """Where a companion stands with a user.

    Attributes:
        earned_tier: The tier that `tier` is moving toward.
        next_tier_at: The interactions that earn the next tier; None at the top.
        interactions: The messages that counted, out of `messages`.
        crisis: Whether the user has lately spoken of self-harm or danger.
        totals: How many messages there have been of each category.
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
    rupture: RuptureView | None
    milestones: list[MilestoneView]
    patterns: list[PatternView]
    totals: dict[str, int]


def companion_view(circle: Circle, rapport: Rapport) -> CompanionView:
    """A copy of a companion relationship."""
    rules, clock, label = circle.rules, circle.graph.clock, circle.graph.book.label
    tier, crisis = circle.tier(rapport), rapport.last_crisis
    by_confidence = sorted(rapport.patterns.values(), key=lambda each: -each.observations)
    return CompanionView(
        who=rapport.who,
        user=rapport.user,
        tier=tier,
        tier_name=label("tier", circle.tier_ids[tier - 1]),
        earned_tier=tiers.earned_tier(rapport, circle.ladder, rules.progress),
        next_tier_at=circle.ladder[tier].interactions if tier < len(circle.ladder) else None,
        interactions=rapport.interactions,
        messages=sum(rapport.totals.values()),
        warmth=rapport.tones["warmth"] / ONE,
        trust=rapport.tones["trust"] / ONE,
        playfulness=rapport.tones["playfulness"] / ONE,
        positive_ratio=tiers.positive_ratio(rapport, rules.progress),
        vulnerability=tiers.vulnerability_score(rapport),
        consistency=tiers.consistency(rapport, clock.day, rules.progress),
        in_session=rapport.session is not None,
        crisis=crisis is not None and clock.now - crisis <= rules.crisis_minutes,
        rupture=_rupture_view(circle, rapport),
        milestones=[
            MilestoneView(name, label("milestone", name), time, context)
            for name, (time, context) in rapport.milestones.items()
            if name in rules.milestones
        ],
        patterns=[pattern_view(circle, pattern) for pattern in by_confidence],
        totals={str(category): count for category, count in rapport.totals.items()},
    )


def pattern_view(circle: Circle, pattern: Pattern) -> PatternView:
    """A copy of a pattern."""
    rules = circle.rules.patterns
    return PatternView(
        type=pattern.type,
        subject=pattern.subject,
        text=patterns.describe(pattern),
        observations=pattern.observations,
        first_seen=pattern.first_seen,
        last_seen=pattern.last_seen,
        confidence=patterns.confidence(pattern, rules),
        ready=patterns.is_ready(pattern, circle.graph.clock.day, rules),
    )


def chat_records(rapport: Rapport) -> list[ChatRecord]:
    """The last messages, oldest first."""
    return [
        ChatRecord(time, category, sentiment / ONE, vulnerability / ONE)
        for time, category, sentiment, vulnerability in rapport.records
    ]


def _rupture_view(circle: Circle, rapport: Rapport) -> RuptureView | None:
    if (rupture := rapport.rupture) is None:
        return None
    rule = circle.rules.ruptures.get(rupture.type)
    label = circle.graph.book.label("rupture", rupture.type)
    strategy = rule.strategy if rule else ""
    return RuptureView(rupture.type, label, rupture.severity / ONE, rupture.time, strategy)
