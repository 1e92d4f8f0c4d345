"""What chat adds to a pair. Fractions are thousandths, and lists are bounded."""

from copy import copy
from dataclasses import dataclass, field, fields, replace
from typing import Annotated, Any, NamedTuple, Self, TypeVar

from pydantic import Field

from heartstrings.intent import About
from heartstrings.model.clock import NEVER
from heartstrings.model.fields import SAVED_APART, Amounts, EmotionId, Share, Tally, Texts, Time
from heartstrings.model.happening import Happening
from heartstrings.rules.tables.companion import PatternType, RuptureId, ToneId

_Item = TypeVar("_Item")


class MessageRecord(NamedTuple):
    """A message, without its words."""

    time: int
    category: str
    sentiment: int
    vulnerability: int


@dataclass(slots=True)
class Rupture:
    """An open rupture.

    Attributes:
        goodwill: How many positive messages in a row have come since.
        cools: When it is over by itself, unless it is renewed.
    """

    type: RuptureId
    severity: Share
    time: Time
    goodwill: Tally = 0
    cools: Annotated[int, Field(ge=0, le=NEVER)] = NEVER


@dataclass(slots=True)
class Pattern:
    """Something that the user keeps doing. Its times are days.

    Attributes:
        exceptions: The days on which a topic came up in good spirits, last on `last_exception`.
    """

    type: PatternType
    subject: str
    observations: Annotated[Time, Field(ge=1)]
    first_seen: Time
    last_seen: Time
    surfaced: Time | None = None
    exceptions: Tally = 0
    last_exception: Time | None = None


@dataclass(frozen=True, slots=True)
class Fact:
    """Something that a companion knows of a user.

    Attributes:
        told: Whether it came from a message, and not from the game.
        asked: Whether it has had its conversation since it fell due.
        turn: That of the lines which it came from, or 0.
        former: The texts that it replaced, which are erased with it.
    """

    id: Tally
    text: str
    time: Time
    key: str = ""
    due: Time | None = None
    pinned: bool = False
    told: bool = False
    asked: bool = False
    about: About = "user"
    keywords: Texts = ()
    vital: bool = False
    turn: Tally = 0
    former: Texts = ()


@dataclass(frozen=True, slots=True)
class Summary:
    """What past talks were about.

    Attributes:
        time: When the last of them was, in minutes since day 0 began.
        text: A few sentences.
    """

    time: Time
    text: str


@dataclass(frozen=True, slots=True)
class Line:
    """A line of the transcript.

    Attributes:
        size: The room that it takes, which stays the same when its words are erased.
        kept: Whether its words may be saved, and outlast the session.
        turn: The count of the user's messages so far. A reply has that of its message.
        other_id: In company, the third person who said it, or to whom the user said it.
    """

    time: Time
    by_user: bool
    text: str
    size: Tally
    kept: bool
    emotion: EmotionId = ""
    turn: Tally = 0
    other_id: str = ""
    other_name: str = ""

    @property
    def is_own(self) -> bool:
        """Whether the companion said it."""
        return not (self.by_user or self.other_id)


@dataclass(frozen=True, slots=True)
class Act:
    """Something that a message did or tried. `refusal` is "" if the rules allowed it."""

    label: str
    result: str
    refusal: str


@dataclass(slots=True)
class Session:
    """A conversation that is going on.

    Attributes:
        ends: When it ends, unless a message comes first.
        lengths: The last messages' word counts, each with whether it could be a brush-off.
        surfaced: The keys of the patterns that were surfaced in it.
        laughed_at: The subjects that have had a laugh in it.
        away: The minutes that the two had been apart when it began.
        acts: What the last message did.
        sombre: Whether that message may not be smiled at.
        topics: What that message was about.
        turns_before: `Chat.turns` when it began.
        passing_turn: That of a message whose words go once it has been answered, or 0.
        has_acted: Whether a reply to the last message has done something.
    """

    ends: Time
    lengths: list[tuple[Tally, bool]] = field(default_factory=list)
    surfaced: list[str] = field(default_factory=list)
    laughed_at: list[str] = field(default_factory=list)
    away: Tally = 0
    acts: tuple[Act, ...] = ()
    sombre: bool = False
    topics: Texts = ()
    turns_before: Tally = 0
    passing_turn: Tally = 0
    has_acted: bool = False


@dataclass(slots=True)
class Chat:
    """All that a companion keeps of talking with one user.

    Attributes:
        tones: Warmth, trust and playfulness as they were when the pair had `values_seen`.
        interactions: The messages that counted toward a tier.
        since_step: Messages since the tier last moved, which it did on `step_day`.
        verdicts: For the last positive or hostile messages, whether each was positive.
        openness: The last messages' vulnerability.
        days: The last days that had a message.
        counted_today: The interactions on the last of those days.
        fingerprints: Checksums of the last messages, if the rules look for repeats.
        laughs: For each subject, the sessions in which it got a laugh.
        patterns: By their keys, least recently seen first.
        boundaries: What the user has asked the companion to avoid.
        facts: By their ids, oldest first. `last_fact` is the highest id ever given.
        turns: The messages that the companion has had or overheard.
        summaries: Oldest first. They cover the lines up to the turn `summarised`.
        index: What `recall` has made of the facts. It is not saved.
    """

    tones: Annotated[dict[ToneId, Share], Field(min_length=3)]
    values_seen: Amounts = ()
    interactions: Tally = 0
    since_step: Tally = 0
    step_day: Time | None = None
    penalised: bool = False
    verdicts: list[bool] = field(default_factory=list)
    openness: list[Share] = field(default_factory=list)
    days: list[Time] = field(default_factory=list)
    counted_today: Tally = 0
    fingerprints: list[Tally] = field(default_factory=list)
    message_ids: list[Annotated[str, Field(min_length=1)]] = field(default_factory=list)
    totals: dict[str, Tally] = field(default_factory=dict)
    first_message: Time | None = None
    last_crisis: Time | None = None
    last_hard_moment: Time | None = None
    last_disagreement: Time | None = None
    session: Session | None = None
    rupture: Rupture | None = None
    laughs: dict[str, Tally] = field(default_factory=dict)
    patterns: dict[str, Pattern] = field(default_factory=dict)
    boundaries: tuple[str, ...] = ()
    last_fact: Tally = 0
    turns: Tally = 0
    summaries: tuple[Summary, ...] = ()
    summarised: Annotated[int, Field(ge=-1)] = -1
    facts: Annotated[dict[int, Fact], SAVED_APART] = field(default_factory=dict, init=False)
    index: Annotated[Any, SAVED_APART] = field(default=None, init=False, compare=False)
    lines: Annotated[list[Line], SAVED_APART] = field(default_factory=list, init=False)
    messages: Annotated[list[MessageRecord], SAVED_APART] = field(default_factory=list, init=False)
    milestones: Annotated[dict[str, Happening], SAVED_APART] = field(
        default_factory=dict, init=False
    )

    def due(self) -> int:
        """When the session ends or the rupture cools, whichever is first."""
        ends = self.session.ends if self.session else NEVER
        return min(ends, self.rupture.cools) if self.rupture else ends

    def __deepcopy__(self, _: Any) -> Self:
        twin = copy(self)
        for each in fields(self):
            setattr(twin, each.name, copy(getattr(self, each.name)))
        twin.index = None
        twin.patterns = {key: copy(pattern) for key, pattern in self.patterns.items()}
        if twin.session:
            for name in "lengths", "surfaced", "laughed_at":
                setattr(twin.session, name, getattr(twin.session, name)[:])
        return twin


def key_of(kind: str, subject: str) -> str:
    """What tells one pattern from another."""
    return f"{kind}:{subject}"


def kept_lines(chat: Chat) -> list[Line]:
    """The lines, without the words that may not be kept."""
    return [line if line.kept else replace(line, text="") for line in chat.lines]


def push(window: list[_Item], item: _Item, limit: int) -> None:
    """Appends to a window, and drops what is then past its limit."""
    window.append(item)
    del window[: max(len(window) - limit, 0)]
