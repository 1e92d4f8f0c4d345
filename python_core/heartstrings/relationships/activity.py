"""An activity, ready for use. Gifts and chat messages are activities too."""

from collections.abc import Callable
from dataclasses import dataclass, field

from heartstrings.relationships.events import Event
from heartstrings.relationships.relationship import Cause, Shifts
from heartstrings.relationships.results import Cut
from heartstrings.rules.conditions.compiler import Reader
from heartstrings.rules.phrases import Phrase
from heartstrings.rules.tables.activities import Terms
from heartstrings.rules.tables.fields import FlagValue

SUCCESS, BACKFIRE = "success", "backfire"


@dataclass(slots=True, eq=False)
class Result:
    """One way in which an activity turns out.

    Attributes:
        label: What `explain` calls it.
        told: The template by which others tell of it, or "".
        memories: All that it leaves behind, first tags included.
        by_traits: A cache of the effects, and what was cut from them, for each set of traits.
    """

    name: str
    cause: Cause
    label: Phrase
    told: str
    effects: Shifts
    emotion: str
    feeling: str
    memories: tuple[str, ...]
    forgets: tuple[str, ...]
    ends_bonds: tuple[str, ...]
    sets: dict[str, FlagValue]
    adds: dict[str, int]
    by_traits: dict[tuple[str, ...], tuple[Shifts, list[Cut]]] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Activity:
    """Something that goes through `perform`'s pipeline.

    Attributes:
        counter: The name under which its uses are counted; all gifts share one.
        requires: The condition's text, and `allowed` its function; None if there is none.
        chance: The chance of success; None if it is certain.
        announce: Makes its event, from the target, the actor and the result; None for no event.
    """

    id: str
    label: Phrase
    counter: str
    terms: Terms
    tags: tuple[str, ...]
    requires: str
    allowed: Reader[bool] | None
    results: dict[str, Result]
    announce: Callable[[str, str, str], Event] | None
    chance: Reader[float] | None = None
    romantic: bool = False
    mutual: bool = False
    birthday_lifts_weekly_limit: bool = False
