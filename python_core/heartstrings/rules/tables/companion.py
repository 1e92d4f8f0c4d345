"""Chat companions."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, model_validator

from heartstrings.errors import unknown
from heartstrings.rules.tables.activities import Result
from heartstrings.rules.tables.fields import (
    Amount,
    Condition,
    Count,
    Effects,
    Id,
    Keywords,
    Label,
    Ref,
    Share,
    Table,
    doc,
    former_ids,
    subtable,
)

ToneId = Literal["warmth", "trust", "playfulness"]
RuptureId = Literal["trust_break", "boundary_violation", "hostility", "withdrawal"]
"""Gravest first."""
MilestoneId = Literal[
    "first_vulnerability",
    "first_joke_landed",
    "first_disagreement",
    "first_support_given",
    "first_anniversary",
    "shared_secret",
    "inside_joke_created",
]
Category = Literal[
    "crisis",
    "hostile",
    "complaint",
    "unread",
    "doubtful",
    "apology",
    "vulnerable",
    "flirt",
    "joke",
    "grateful",
    "disagreement",
    "positive",
    "negative",
    "neutral",
]
KeyMatch = Literal["any", "all", "none", "not_all"]
PatternType = Literal["mood_time", "topic_correlation", "behavior", "preference"]

CATEGORIES: tuple[str, ...] = get_args(Category)

MAX_TIERS = 100
MAX_PROSE = 20_000
MAX_WINDOW = 10_000
MIN_PROMPT, MAX_PROMPT = 300, 10**6

Window = Annotated[int, Field(ge=1, le=MAX_WINDOW)]
Steps = dict[ToneId, Annotated[float, Field(ge=-1, le=1)]]
Guidance = Annotated[str, Field(max_length=2000)]


class Tier(Table):
    """A level of closeness. Tiers are numbered from 1, in the order of their `interactions`."""

    label: Label = doc("", "The name that players see.")
    interactions: Count = doc(..., "The counted messages that earn it.")
    consistency: Share = doc(0.0, "The share of recent days that need a message, to reach it.")
    allows: Guidance = doc("", "How the companion may behave, for the prompt.")
    allows_romance: Guidance = doc("", "Added to `allows` where romance is possible.")
    was: list[Id] = former_ids()


class Progress(Table):
    """How a tier is earned."""

    messages_between_steps: Count = doc(10, "Messages before the first step, and between steps.")
    days_between_steps: Count = doc(0, "Days between steps. 1 is at most one step a day.")
    daily_limit: Count = doc(0, "Messages that count each day. 0 is no limit.")
    repeat_window: Count = doc(
        0, "A message that repeats one of the last this many earns nothing.", le=MAX_WINDOW
    )
    ratio_window: Window = doc(
        50, "How many recent positive or hostile messages count toward `positive_ratio`."
    )
    ratio_minimum: Window = doc(10, "With fewer such messages than this, `positive_ratio` is 1.")
    penalty_below: Share = doc(0.4, "Under this `positive_ratio`, the earned tier is one lower.")
    penalty_lifts: Share = doc(0.5, "At this `positive_ratio`, the penalty ends.")
    vulnerability_window: Window = doc(20, "How many recent messages count toward `vulnerability`.")
    bonus_above: Share = doc(0.7, "Over this `vulnerability`, the earned tier is one higher.")
    consistency_days: Window = doc(28, "How many recent days count toward `consistency`.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.penalty_below > self.penalty_lifts:
            raise ValueError("penalty_below is above penalty_lifts.")
        if self.ratio_minimum > self.ratio_window:
            raise ValueError("ratio_minimum is above ratio_window, so the ratio would never count.")
        return self


class Tone(Table):
    """Warmth, trust or playfulness, from 0 to 1."""

    start: Share = doc(0.5, "Its first value.")
    follows: dict[Annotated[str, Ref("dimension")], Annotated[float, Field(ge=-1, le=1)]] = doc(
        {}, "How far it moves for each point that a dimension moves outside chat."
    )
    high_above: Share = doc(0.7, "Over this, the prompt says `high`.")
    low_below: Share = doc(0.3, "Under this, the prompt says `low`.")
    high: Guidance = doc("", "How the LLM should behave when it is high.")
    low: Guidance = doc("", "How the LLM should behave when it is low.")


class Message(Result):
    """What one category of message does. A game's own category needs `means` or `keys`."""

    means: Guidance = doc("", "For your own category: its description for the LLM.")
    keys: Keywords = doc([], "For your own category: its keywords, used when there is no LLM.")
    steps: Steps = doc({}, "The change in warmth, trust and playfulness.")
    by_intensity: bool = doc(False, "Whether effects are multiplied by 0.5 plus the intensity.")
    tags: list[Id] = doc([], "Tags, for memories, habits and traits.")
    notability: Count = doc(0, "How much others care. At 0, the message stays private.")
    overheard: Count = doc(0, "The same, when it is said before `listeners`.")


class Rupture(Table):
    """A kind of rupture."""

    label: Label = doc("", "The name that players see.")
    strategy: Guidance = doc("", "What the companion should do, for the prompt.")
    steps: Steps = doc({}, "The change in warmth, trust and playfulness when it starts.")
    repair_steps: Steps = doc(
        {}, "The change in warmth, trust and playfulness when it is repaired."
    )
    effects: Effects = doc({}, "The change in each dimension when it starts, at severity 1.")
    damping: Share = doc(
        0.0, "The share of every gain that is lost while it is open, at severity 1."
    )
    cools_days: Count = doc(0, "Days after which it is over by itself. 0 is never.", le=1_000_000)
    opens_at: Count = doc(
        0, "An activity that costs this many points, not counting romance, starts it. 0 is never."
    )
    worst_at: int = doc(30, "The loss in points that gives it severity 1.", ge=1, le=10**9)


class Withdrawal(Table):
    """When short replies are a rupture."""

    long_messages: Window = doc(5, "How many long messages must come first, in one session.")
    long_words: Count = doc(
        8, "The long messages' average length. One message this long ends a withdrawal."
    )
    short_messages: Window = doc(3, "How many short messages must follow, none of them positive.")
    short_words: Count = doc(2, "The most words in a short message.")
    severity: Share = doc(0.5, "The rupture's severity.")


class Milestone(Table):
    """Something that happens once. A game's own needs `category` or `when`."""

    label: Label = doc("", "The name that players see.")
    category: Annotated[str, Ref("message", optional=True)] = doc(
        "", "The category of message that reaches it. Default: any."
    )
    when: Condition = doc("", "The condition, tested after the message.")
    steps: Steps = doc({}, "The change in warmth, trust and playfulness.")


class Patterns(Table):
    """What the companion notices over time, and when it may say so."""

    first_confidence: Share = doc(0.3, "The confidence after one observation.")
    confidence_step: Share = doc(0.12, "The confidence that each further observation adds.")
    min_observations: Count = doc(3, "Observations needed before `surface_pattern` gives it.")
    min_span_days: Count = doc(7, "Days needed between the first observation and the last.")
    cooldown_days: Count = doc(14, "Days before it may be surfaced again.")
    per_session: Count = doc(2, "How many may be surfaced in a session.", le=MAX_WINDOW)
    limit: Window = doc(100, "Patterns kept for each user. Past that, the weakest is dropped.")
    day_parts: dict[Id, Annotated[int, Field(ge=0, le=23)]] = doc(
        {}, "The hour at which each part of the day begins, for moods.", max_length=24
    )


class Lore(Table):
    """A fact about the world, which enters the LLM's prompt when its keywords come up."""

    text: str = doc(
        ..., "What the character knows. `{user}` is the user's name.", max_length=MAX_PROSE
    )
    keys: Keywords = doc(
        [], "Keywords that bring it into the prompt. With none, it is always there."
    )
    also_keys: Keywords = doc([], "More keywords, which are tested as `also_match` says.")
    also_match: KeyMatch = doc("any", "How many of `also_keys` must come up too.")
    who: list[Annotated[str, Ref("character")]] = doc([], "Who knows it. Default: everyone.")
    requires: Condition = doc(
        "", "The condition, on their feelings toward the user, for mentioning it."
    )
    priority: Amount = doc(0, "Higher ones come first, and so are the last to be left out.")


class Companion(Table):
    """Chat between a character and a user."""

    keep_text: bool = doc(
        True,
        "If false, saves hold no transcript, summary, milestone text, boundary or told fact.",
    )
    transcript_chars: int = doc(
        8000, "The most characters of text in the transcript.", ge=MIN_PROMPT, le=MAX_PROMPT
    )
    summary_chars: int = doc(
        2000, "The most characters in the summaries of past talks.", ge=0, le=MAX_PROMPT
    )
    fact_limit: Window = doc(
        500, "Facts kept for each user. Past that, the oldest unpinned one is dropped."
    )
    prompt_facts: Count = doc(12, "The most facts in a prompt, pinned ones aside.", le=MAX_WINDOW)
    context_length: Count = doc(
        100, "How much of a message a milestone keeps, in characters.", le=2000
    )
    event_limit: Window = doc(200, "How many messages `chat_history` keeps. Totals count them all.")
    message_id_limit: Window = doc(200, "How many message ids are remembered.")
    session_minutes: int = doc(30, "The silence that ends a session.", ge=1, le=10**9)
    positive_above: Share = doc(0.3, "Over this sentiment, a message is positive.")
    negative_below: float = doc(-0.3, "Under this sentiment, a message is negative.", ge=-1, le=0)
    vulnerable_above: Share = doc(0.7, "Over this vulnerability, a message is vulnerable.")
    repeat_scale: Share = doc(1.0, "Each message in a day gains this share of the one before.")
    repair_messages: Window = doc(5, "Positive messages in a row that repair a rupture.")
    follow_up_minutes: Count = doc(
        4320, "How long after a disagreement or a low message a follow-up reaches its milestone."
    )
    anniversary_days: Count = doc(30, "Days from the first message to the anniversary.")
    inside_joke_sessions: Window = doc(3, "Sessions with a laugh that make an inside joke.")
    crisis_minutes: Count = doc(1440, "How long the prompt puts care first after a crisis.")
    crisis_strategy: Guidance = doc("", "What the prompt tells the LLM to do in a crisis.")
    prompt_chars: int = doc(
        4000, "The most characters of text in the prompt's context.", ge=MIN_PROMPT, le=MAX_PROMPT
    )
    tiers: dict[Id, Tier] = doc({}, "The tiers. With none, there is no chat.", max_length=MAX_TIERS)
    progress: Progress = subtable(Progress, "How a tier is earned.")
    tones: dict[ToneId, Tone] = doc({}, "Warmth, trust and playfulness.")
    messages: dict[Id, Message] = doc({}, "What each category of message does.", max_length=200)
    faces: dict[Annotated[str, Ref("emotion")], Condition] = doc(
        {},
        "More emotions that the LLM may show, each with its condition. Not during distress, "
        "doubt, a rupture or a crisis.",
    )
    ruptures: dict[RuptureId, Rupture] = doc({}, "The ruptures that can happen.")
    withdrawal: Withdrawal = subtable(Withdrawal, "When short replies are a rupture.")
    milestones: dict[Id, Milestone] = doc({}, "The milestones to reach.", max_length=1000)
    patterns: Patterns = subtable(Patterns, "What the companion notices over time.")
    topics: dict[Annotated[Id, Field(max_length=80)], Keywords] = doc(
        {}, "More topics for the reader, each with its keywords.", max_length=1000
    )
    preferences: Keywords = doc([], "More likes and dislikes for the built-in reader to recognise.")

    @model_validator(mode="after")
    def _tiers_form_a_ladder(self) -> Self:
        needs = [tier.interactions for tier in self.tiers.values()]
        if needs and (min(needs) > 0 or len(set(needs)) < len(needs)):
            raise ValueError("tiers each need different `interactions`, and the first needs 0.")
        return self

    @model_validator(mode="after")
    def _own_entries_can_happen(self) -> Self:
        for name, message in self.messages.items():
            if name not in CATEGORIES and not (message.means or message.keys):
                problem = unknown("category", name, CATEGORIES)
                raise ValueError(f"{problem} One of your own needs `means` or `keys`.")
        for name, milestone in self.milestones.items():
            if name not in get_args(MilestoneId) and not (milestone.category or milestone.when):
                problem = unknown("milestone", name, get_args(MilestoneId))
                raise ValueError(f"{problem} One of your own needs `category` or `when`.")
        return self
