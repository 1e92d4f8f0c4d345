"""A deed as word of it travels."""

from typing import Annotated, NamedTuple

from pydantic import Field

from heartstrings.model.character import Character, People
from heartstrings.model.fields import Amounts, Tally, Value
from heartstrings.model.happening import Happening, Key
from heartstrings.model.tables import StateTable


class Rumour(NamedTuple):
    """One deed, and its repeats on the same day.

    Attributes:
        impact: How good or bad it was for its target.
        latest: The id of the last repeat's happening.
        day: The day of the deed.
        unprompted: Whether a character did it by themselves, which fewer people notice.
        notability: How much others care.
        step: How many days it has travelled.
        tellers: Those who will pass it on next.
        believed: For a lie, how far it has moved each believer's feelings for the accused.
    """

    happening: Happening
    impact: Value
    latest: Tally
    day: Tally
    unprompted: bool
    step: Annotated[int, Field(ge=0, le=100)] = 0
    notability: Tally = 0
    tellers: People = ()
    believed: tuple[tuple[Character, Amounts], ...] = ()

    @property
    def deed(self) -> Key:
        """The key that is the same for every repeat of the deed."""
        return self.happening.key


RUMOURS = StateTable(
    "rumours", Rumour, key=("day", "deed"), on_death="drop", on_forget="keep", on_succeed="keep"
)
