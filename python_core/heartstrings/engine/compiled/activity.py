"""Activities and results, ready for use. Gifts and chat messages are activities too."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from heartstrings.engine.compiled.limits import Limiter
from heartstrings.engine.events import Event
from heartstrings.model.character import Character
from heartstrings.model.pair import Cause, Pair, Shifts
from heartstrings.rules.conditions.compiler import Compiled
from heartstrings.rules.phrases import Phrase
from heartstrings.rules.tables.activities import Terms

if TYPE_CHECKING:
    from heartstrings.engine.compiled.effect import AnyEffect
    from heartstrings.engine.engine import Engine

SUCCESS, BACKFIRE = "success", "backfire"
Roles = Mapping[str, Character]


@dataclass(slots=True, eq=False)
class Result:
    """A list of effects: one way in which an activity, or anything else, turns out.

    Attributes:
        cause: Its line in ledgers. For an activity, the detail is the result's name.
        label: What `explain` calls it.
        told: The template by which others tell of it, or "".
        tags: The tags by which traits scale it.
        roles: The roles that its formulas may name.
        shifts: What it asks of each dimension, before any scaling. A formula's is a rough guess.
        emotion: The reaction that it names, or "".
        told_roles: The roles that `told` names, which its happening keeps.
    """

    cause: Cause
    label: Phrase
    told: str | list[str]
    tags: tuple[str, ...]
    roles: tuple[str, ...] = ()
    effects: "list[AnyEffect]" = field(default_factory=list)
    shifts: Shifts = ()
    emotion: str = ""
    has_formulas: bool = False
    told_roles: tuple[str, ...] = ()
    life_story: str = ""

    def worked_out(self, engine: "Engine", pair: Pair, roles: Roles | None) -> "Result":
        """A copy whose formulas are replaced by their values for this pair now."""
        if not self.has_formulas:
            return self
        people = {**dict.fromkeys(self.roles, engine.nobody), **(roles or {})}
        effects = [
            e.worked_out(engine, pair, people) if e.has_formulas else e for e in self.effects
        ]
        plain = self.called(self.cause, self.label)
        plain.effects, plain.has_formulas = effects, False
        return plain

    def called(self, cause: Cause, label: Phrase) -> "Result":
        """A copy with the same effects, and another cause and label for the ledger."""
        rest = self.effects, self.shifts, self.emotion, self.has_formulas, self.told_roles
        return Result(cause, label, self.told, self.tags, self.roles, *rest, self.life_story)

    def cast_of(self, roles: Roles | None) -> tuple[tuple[str, Character], ...]:
        """The role and the character of each third party whom `told` names."""
        return tuple((each, roles[each]) for each in self.told_roles if roles and each in roles)

    @property
    def name(self) -> str:
        """Such as "success", "backfire" or a taste."""
        return self.cause.detail


@dataclass(slots=True, eq=False)
class Activity:
    """Something that goes through the pipeline.

    Attributes:
        counter: The name under which its uses are counted; all gifts share one.
        requires: The texts of its conditions, and `allowed` their function; None if there is none.
        announce: Makes its event, from the target, the actor and the result; None for no event.
        chance: The chance of success; None if it is certain.
        first_memories: The memory of a first time, for each of its tags.
        guards: The effects of its success that can refuse it.
        target: Whether one is "required" or "optional", or there is "none".
        limits: Pairs of a counter and the limiter that reads it.
        other_counters: Further counters that each use adds to.
        counted_as: The names under which `times` counts it.
        item: For a gift, what is given. The target's taste picks the result, unless it has one.
        reaches_away: Whether it can be done with someone who is away.
    """

    id: str
    label: Phrase
    counter: str
    terms: Terms
    tags: tuple[str, ...]
    results: dict[str, Result]
    first_memories: tuple[str, ...]
    limits: tuple[tuple[str, Limiter], ...]
    requires: tuple[str, ...] = ()
    allowed: Compiled[bool] | None = None
    announce: Callable[[str, str, str], Event] | None = None
    chance: Compiled[float] | None = None
    guards: "tuple[AnyEffect, ...]" = ()
    romantic: bool = False
    mutual: bool = False
    target: str = "required"
    other_counters: tuple[str, ...] = ()
    counted_as: Sequence[str] = ()
    item: str = ""
    item_tags: tuple[str, ...] = ()
    refusal: str | list[str] = ""
    reaches_away: bool = True
    townsfolk_only: bool = False
    in_reply: bool = False
    birthday_lifts_weekly_limit: bool = False

    @property
    def is_on_menus(self) -> bool:
        """Whether it is something that a player does to someone."""
        return not self.townsfolk_only and self.target != "none"


class Given(NamedTuple):
    """What a call has passed for conditions to read: every arg, and the item of a gift."""

    args: Mapping[str, bool | float | str]
    gift: Activity | None = None
