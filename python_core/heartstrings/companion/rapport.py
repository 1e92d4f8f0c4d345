"""All that a companion keeps about one user. Fractions are thousandths, and lists are bounded."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from heartstrings.rules.tables.companion import (
    Category,
    MilestoneId,
    PatternType,
    RuptureId,
    ToneId,
)

_Item = TypeVar("_Item")


class Record(NamedTuple):
    """A message, without its words."""

    time: int
    category: Category
    sentiment: int
    vulnerability: int


@dataclass(slots=True)
class Rupture:
    """An open rupture, and how many positive messages in a row have come since."""

    type: RuptureId
    severity: int
    time: int
    goodwill: int = 0


@dataclass(slots=True)
class Pattern:
    """Something that the user keeps doing. Its times are days."""

    type: PatternType
    subject: str
    observations: int
    first_seen: int
    last_seen: int
    surfaced: int | None = None


@dataclass(slots=True)
class Session:
    """A conversation that is going on.

    Attributes:
        ends: When it ends, unless a message comes first.
        lengths: The last messages' word counts, each with whether it could be a brush-off.
        surfaced: The keys of the patterns that were surfaced in it.
        laughed_at: The subjects that have had a laugh in it.
    """

    ends: int
    lengths: list[tuple[int, bool]] = field(default_factory=list)
    surfaced: list[str] = field(default_factory=list)
    laughed_at: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Rapport:
    """The companion relationship between `who` and `user`.

    Attributes:
        interactions: The messages that counted toward a tier.
        since_step: Messages since the tier last moved, which it did on `step_day`.
        verdicts: For the last positive or hostile messages, whether each was positive.
        openness: The last messages' vulnerability.
        days: The last days that had a message.
        counted_today: The interactions on the last of those days.
        fingerprints: Checksums of the last messages, if the rules look for repeats.
        milestones: The time and the context of each.
        laughs: For each subject, the sessions in which it got a laugh.
        patterns: By their keys, least recently seen first.
    """

    who: str
    user: str
    tones: dict[ToneId, int]
    tier: int = 1
    interactions: int = 0
    since_step: int = 0
    step_day: int | None = None
    penalised: bool = False
    verdicts: list[bool] = field(default_factory=list)
    openness: list[int] = field(default_factory=list)
    days: list[int] = field(default_factory=list)
    counted_today: int = 0
    fingerprints: list[int] = field(default_factory=list)
    message_ids: list[str] = field(default_factory=list)
    records: list[Record] = field(default_factory=list)
    totals: dict[Category, int] = field(default_factory=dict)
    first_message: int | None = None
    last_crisis: int | None = None
    last_hard_moment: int | None = None
    last_disagreement: int | None = None
    session: Session | None = None
    rupture: Rupture | None = None
    milestones: dict[MilestoneId, tuple[int, str]] = field(default_factory=dict)
    laughs: dict[str, int] = field(default_factory=dict)
    patterns: dict[str, Pattern] = field(default_factory=dict)


def push(window: list[_Item], item: _Item, limit: int) -> None:
    """Appends to a window, and drops what is then past its limit."""
    window.append(item)
    del window[: max(len(window) - limit, 0)]
