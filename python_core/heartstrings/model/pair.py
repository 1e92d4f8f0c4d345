"""The one record of what a character feels toward another."""

from collections.abc import Iterator
from copy import copy, deepcopy
from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from heartstrings.model.character import Character
from heartstrings.model.chat import Chat
from heartstrings.model.clock import NEVER, PAIRS_TURN, Job
from heartstrings.model.fields import (
    Amounts,
    DimensionId,
    EmotionId,
    IdOf,
    PastTime,
    SignedShare,
    StateId,
    Tally,
    Texts,
    Time,
    Total,
    Value,
)
from heartstrings.model.happening import Happening
from heartstrings.model.thousandths import ONE
from heartstrings.rules.tables.companion import MAX_TIERS

Shifts = tuple[tuple[int, int], ...]
"""Amounts, each after its dimension's index."""
Uses = tuple[Tally, Time, Tally, Tally]
"""Times in all, the last time, and times on that day and in that week."""

CLEAN, FACE, VALUES = 0, 1, 2
"""What is out of date in a pair: nothing; its emotion and offers; or its values and state too."""


class Cause(NamedTuple):
    """Why a value moved. The ledger sums all the happenings that have one cause.

    Attributes:
        kind: Such as "activity", "decay", or for hearsay "saw" and "heard".
        subject: The activity, or the game's own words.
        detail: The activity's result.
        target: For hearsay, the one it was done to, and `teller` the one who told of it.
    """

    kind: str
    subject: str = ""
    detail: str = ""
    target: Character | None = None
    teller: Character | None = None


@dataclass(slots=True)
class Experience:
    """What a happening was to one who took part in it.

    Attributes:
        score: How good it was, from −1000 to 1000.
    """

    happening: Happening
    changes: Amounts
    emotion: EmotionId
    score: SignedShare


@dataclass(slots=True, eq=False)
class Pair(Job):
    """What `who` feels toward `toward`. Change one only after `records.edit`.

    A save holds the fields that the constructor takes, and has tables for the four after them.

    Attributes:
        base: The values before modifiers. Dimensions whose rule is gone come last, dormant.
        values: Base plus modifiers, clamped, as last announced. It is replaced, never changed.
        crowd: Whether it keeps little, and may make way for another.
        tier: How close they are in conversation, from 1.
        reaction: The emotion that shows until `reaction_ends`, or "".
        idle_since: When decay began to count; None if it has nothing to count from.
        feelings: Each timed feeling's id and start, oldest first.
        hurts: By dimension, what the other's deeds took that is not yet mended, and on what day.
        approval: What seeing and hearing of the other's deeds has added, net.
        clipped: Bases that a patch's narrower range cut, to give back if it widens again.
        ledger: For each cause, how often it came up, then what it asked of each dimension.
        memories: Each with the happening that gave it, which the crowd does not keep.
        platonic: Whether romance is shut off between them.
        felt: What the timed feelings add, which holds until `felt_until`.
        offers: Toward a player, whether each activity's requirements hold.
        strength: In the crowd, how much would be lost with it; None until that is needed.
        announced: The fields that other pairs' conditions read, as they were at the last notice.
        known_mood: The last experience and the history's length, with the mood that they gave.
        kept: Whether it is a record. A pair in which nothing has happened is made when asked for.
    """

    who: Character
    toward: Character
    base: list[Value]
    values: list[Value]
    crowd: bool
    state: StateId = ""
    unlocked: tuple[StateId, ...] = ()
    tier: Annotated[int, Field(ge=1, le=MAX_TIERS)] = 1
    reaction: EmotionId = ""
    reaction_ends: Annotated[int, Field(ge=0, le=NEVER)] = NEVER
    first_met: PastTime | None = None
    last_interaction: PastTime | None = None
    idle_since: PastTime | None = None
    interactions: Tally = 0
    habits: Texts = ()
    feelings: tuple[tuple[Annotated[str, IdOf("feeling")], Time], ...] = ()
    hurts: tuple[tuple[DimensionId, Tally, Time], ...] = ()
    approval: Total = 0
    clipped: tuple[tuple[DimensionId, Value], ...] = ()
    ledger: dict[Cause, list[int]] = field(default_factory=dict, init=False)
    history: list[Experience] = field(default_factory=list, init=False)
    uses: dict[str, Uses] = field(default_factory=dict, init=False)
    memories: dict[str, Happening | None] = field(default_factory=dict, init=False)
    chat: Chat | None = field(default=None, init=False)
    with_player: bool = field(default=False, init=False)
    platonic: bool = field(default=False, init=False)
    emotion: str = field(default="", init=False)
    felt: Shifts = field(default=(), init=False)
    felt_until: int = field(default=NEVER, init=False)
    offers: tuple[bool, ...] = field(default=(), init=False)
    strength: int | None = field(default=None, init=False)
    announced: tuple[object, ...] = field(default=(), init=False)
    known_mood: tuple[Experience, int, float] | None = field(default=None, init=False)
    kept: bool = field(default=False, init=False)
    dirty: int = field(default=CLEAN, init=False)
    due: int = field(default=NEVER, init=False)

    @property
    def order(self) -> tuple[int, int, int]:
        """Its place among the jobs of one minute, and in lists that a load must not change."""
        return PAIRS_TURN, self.who.serial, self.toward.serial

    @property
    def bonds(self) -> int:
        """The bits of the bonds between the two."""
        return self.who.ties.get(self.toward, 0)

    @property
    def is_listed(self) -> bool:
        """False for a record of two townspeople that holds nothing but what is left of a chat."""
        return bool(self.with_player or self.interactions or self.ledger or not self.chat)

    def next_change(self) -> int:
        """When something in it next ends by itself: a reaction, a feeling or a part of its chat."""
        due = self.reaction_ends if self.reaction_ends < self.felt_until else self.felt_until
        return min(due, self.chat.due()) if self.chat else due

    def happenings(self) -> Iterator[Happening]:
        """The happenings in its history, memories and milestones."""
        yield from (experience.happening for experience in self.history)
        yield from filter(None, self.memories.values())
        yield from self.chat.milestones.values() if self.chat else ()

    def detach(self) -> tuple[Any, ...]:
        """Returns every field for `put_back`, and replaces the mutable ones with copies."""
        before = _every_field(self)
        self.base, self.history = self.base[:], self.history[:]
        self.uses, self.memories = dict(self.uses), dict(self.memories)
        self.ledger = {cause: line[:] for cause, line in self.ledger.items()}
        self.chat = deepcopy(self.chat)
        return before

    def copy(self) -> "Pair":
        """The pair as it is now, apart from the world, for `become`."""
        twin = copy(self)
        twin.detach()
        return twin

    def become(self, earlier: "Pair") -> None:
        """Takes over all that a copy holds, but for what is worked out or was last announced."""
        for name in _PLAYED:
            setattr(self, name, getattr(earlier, name))

    def put_back(self, before: tuple[Any, ...]) -> None:
        """Undoes all since `detach`."""
        for name, value in zip(_FIELDS, before, strict=True):
            setattr(self, name, value)

    def mood(self, recent: int) -> float:
        """The mean score of the last interactions, each weighing one more than the one before."""
        if not self.history:
            return 0.0
        known = self.known_mood
        if known and known[0] is self.history[-1] and known[1] == len(self.history):
            return known[2]
        last = self.history[-recent:]
        total = weights = 0
        for weight, experience in enumerate(last, recent - len(last) + 1):
            total += experience.score * weight
            weights += weight
        self.known_mood = last[-1], len(self.history), round(total / weights) / ONE
        return self.known_mood[2]

    def stacks(self, feeling: str) -> int:
        """How many of this timed feeling are felt."""
        return [name for name, _ in self.feelings].count(feeling) if self.feelings else 0


_FIELDS = [each.name for each in fields(Pair)]
_WORKED_OUT = {"values", "emotion", "platonic", "offers", "announced", "kept", "dirty", "due"}
_PLAYED = [name for name in _FIELDS if name not in _WORKED_OUT]
_every_field = attrgetter(*_FIELDS)
in_order = attrgetter("order")
