"""The social graph: the state that every layer shares."""

from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from heartstrings.errors import HeartstringsError, unknown
from heartstrings.relationships.activity import Activity, Result
from heartstrings.relationships.book import Book, State
from heartstrings.relationships.character import Character
from heartstrings.relationships.clock import Clock
from heartstrings.relationships.events import EVERY_TYPE, Event
from heartstrings.relationships.relationship import Cause, Relationship, Shifts
from heartstrings.relationships.results import Cut
from heartstrings.rules.phrases import Phrase


@dataclass(slots=True)
class Deed:
    """An activity that has just been done. Reactions' conditions read it as `r`.

    Attributes:
        requested: What it asked of each dimension, before clamping.
        impact: How good that was in all, romance aside.
        loss: The worst of it: 0 or less.
        resting: The resting emotion of the state afterwards.
    """

    pair: Relationship
    activity: Activity
    result: Result
    requested: list[int]
    impact: int
    loss: int
    cuts: list[Cut]
    changes: dict[str, int]
    state_changed: bool
    resting: str


class Society(Protocol):
    """What relationships need from the town, which is built on top of them."""

    def modifiers(self, who: Character, toward: Character) -> Shifts:
        """What bonds and factions add to the values."""

    def reasons(self, who: Character, toward: Character) -> Iterable[tuple[Phrase, Shifts]]:
        """The same, item by item."""

    def describe(self, pair: Relationship, cause: Cause) -> Phrase | None:
        """The words for a cause that the town wrote into a ledger."""

    def linked(self, who: Character, kind: str, toward: Character) -> bool:
        """Whether that bond runs from one to the other."""

    def count(self, who: Character, kind: str) -> int:
        """How many bonds of a kind run from someone."""

    def leads(self, who: Character, faction: str) -> bool:
        """Whether someone is a faction's leader."""

    def are_kin(self, a: Character, b: Character) -> bool:
        """Whether the two are family."""

    def sever(self, pair: Relationship, kinds: Iterable[str]) -> None:
        """Ends the pair's bonds of these kinds."""

    def without(self, pair: Relationship, kinds: Iterable[str]) -> AbstractContextManager[None]:
        """In here, the pair's feelings are worked out as if they had no such bonds."""

    def notice(self, deed: Deed) -> None:
        """Hears of a deed that was done in public."""

    def notice_state(self, pair: Relationship, state: State) -> None:
        """Hears of a notable state's first unlock."""

    def review(self, pair: Relationship) -> None:
        """Hears that values have changed, once the change is complete."""


class Graph:
    """Characters, their relationships, the clock and the flags. Conditions read it as `f`.

    Attributes:
        random: The stream for activities that the game performs.
        dormant: Dimensions that a save has and the rules no longer do.
        facts: What later layers add to the condition language, by name.
        subscribed: The types of event that are wanted even if no player is involved.
        stirred: Relationships whose values changed, for the society to review.
    """

    society: Society

    def __init__(self, book: Book, seed: int, time: int) -> None:
        self.book = book
        self.seed = seed
        self.clock = Clock(time)
        self.random = Random(f"{seed} activities")
        self.characters: dict[str, Character] = {}
        self.players: list[Character] = []
        self.flags: dict[str, bool | int | str] = dict(book.rules.flags)
        self.era = ""
        self.dormant: list[str] = []
        self.start_values = [dimension.start for dimension in book.dimensions]
        self.facts: dict[str, Callable[..., Any]] = {}
        self.events: list[Event] = []
        self.subscribed: Container[str] = EVERY_TYPE
        self.stirred: list[Relationship] = []

    def character(self, id: str) -> Character:
        """The character with this id, or an error that suggests the nearest."""
        try:
            return self.characters[id]
        except (KeyError, TypeError):
            raise HeartstringsError(unknown("character", id, self.characters)) from None

    def records(self) -> Iterator[Relationship]:
        """Every relationship that has a record."""
        for character in self.characters.values():
            yield from character.feels.values()

    def emit(self, event: Event, always: bool) -> None:
        """Reports an event: always if it involves a player, and else only to a subscriber."""
        if always or event.type in self.subscribed:
            self.events.append(event)

    def review(self) -> None:
        """Lets the society answer the changes since the last review."""
        while self.stirred:
            stirred, self.stirred = self.stirred, []
            for pair in stirred:
                self.society.review(pair)

    def rules_out_courting(self, pair: Relationship) -> bool:
        """Whether romance is shut off for the two, or they are kin."""
        return pair.platonic or self.society.are_kin(pair.who, pair.toward)

    def current_era(self) -> str:
        """The era, or "" if there is none or its rule is gone."""
        return self.era if self.era in self.book.rules.eras else ""

    def weekday(self) -> int:
        """The day of the week, from 0."""
        return self.clock.day % self.book.settings.days_per_week

    def day_of_year(self) -> int:
        """The day of the year, from 0."""
        return self.clock.day % self.book.settings.days_per_year

    def is_birthday(self, character: Character) -> bool:
        """Whether today is theirs."""
        return character.birthday == self.day_of_year()
