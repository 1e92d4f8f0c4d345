"""The record of what one character feels toward another."""

from copy import copy
from dataclasses import dataclass
from typing import Self

from heartstrings.relationships.character import Character
from heartstrings.relationships.clock import DAY, NEVER, Job, Phase
from heartstrings.relationships.thousandths import ONE

Cause = tuple[str, ...]
"""Why a value moved: a kind, a subject, a detail, then the ids of any characters involved."""

Shifts = tuple[tuple[int, int], ...]
"""Amounts, each after its dimension's index."""

_PHASE = int(Phase.RELATIONSHIPS)


@dataclass(slots=True)
class Entry:
    """An interaction as the history holds it.

    Attributes:
        score: How good it was, from −1000 to 1000.
    """

    time: int
    activity: str
    result: str
    changes: dict[str, int]
    emotion: str
    notes: str
    score: int
    tags: tuple[str, ...]


class Relationship(Job):
    """What `who` feels toward `toward`.

    Attributes:
        with_player: Whether either is a player.
        lasting: Whether it is kept for good, as either is a player or named in the rules.
        platonic: Whether romance is shut off between them.
        base: The values before modifiers. Dimensions whose rule is gone come last, dormant.
        values: Base plus modifiers, clamped, as last announced.
        ledger: For each cause, how often it came up, then what it asked of each dimension.
        reaction: The emotion that shows until `reaction_ends`, or "".
        idle_since: When decay began to count; None if it has nothing to count from.
        uses: For each activity: times in all, the last time, and times that day and that week.
        feelings: Each timed feeling's id and start, oldest first.
        offers: Toward a player, whether each activity's requirements hold.
    """

    __slots__ = (
        "base",
        "emotion",
        "feelings",
        "first_met",
        "habits",
        "history",
        "idle_since",
        "interactions",
        "last_interaction",
        "lasting",
        "ledger",
        "memories",
        "offers",
        "platonic",
        "reaction",
        "reaction_ends",
        "state",
        "toward",
        "unlocked",
        "uses",
        "values",
        "who",
        "with_player",
    )

    def __init__(self, who: Character, toward: Character, base: list[int], romance: bool) -> None:
        self.due = NEVER
        self.order = (_PHASE, who.id, toward.id)
        self.who = who
        self.toward = toward
        self.with_player = who.player or toward.player
        self.lasting = self.with_player or who.named or toward.named
        self.platonic = not (romance and who.romanceable and toward.romanceable)
        self.base = base
        self.values = base
        self.ledger: dict[Cause, list[int]] = {}
        self.state = self.emotion = self.reaction = ""
        self.reaction_ends = NEVER
        self.unlocked: tuple[str, ...] = ()
        self.first_met: int | None = None
        self.last_interaction: int | None = None
        self.idle_since: int | None = None
        self.interactions = 0
        self.history: list[Entry] = []
        self.uses: dict[str, tuple[int, int, int, int]] = {}
        self.memories: tuple[str, ...] = ()
        self.habits: tuple[str, ...] = ()
        self.feelings: tuple[tuple[str, int], ...] = ()
        self.offers: tuple[bool, ...] = ()

    def sketch(self) -> Self:
        """A copy to try things out on."""
        twin = copy(self)
        twin.base, twin.history, twin.uses = self.base[:], self.history[:], dict(self.uses)
        twin.ledger = {cause: line[:] for cause, line in self.ledger.items()}
        return twin

    def mood(self, recent: int) -> float:
        """The mean score of the last interactions, each weighing one more than the one before."""
        scores = [entry.score for entry in self.history[-recent:]]
        weights = range(recent - len(scores) + 1, recent + 1)
        total = sum(score * weight for score, weight in zip(scores, weights, strict=True))
        return round(total / sum(weights)) / ONE if scores else 0.0

    def days_apart(self, today: int) -> int:
        """Midnights since the last interaction; 0 before the first."""
        return 0 if self.last_interaction is None else today - self.last_interaction // DAY

    def together(self) -> bool:
        """Whether both are in one location."""
        return self.who.location == self.toward.location != ""

    def times(self, activity: str) -> int:
        """How often this activity was done."""
        return self.uses[activity][0] if activity in self.uses else 0

    def stacks(self, feeling: str) -> int:
        """How many of this timed feeling are felt."""
        return sum(name == feeling for name, _ in self.feelings)
