"""Storylets, barks, promises and secrets."""

import keyword
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    Field,
    ModelWrapValidatorHandler,
    ValidationInfo,
    model_validator,
)

from heartstrings.rules.conditions.parser import calls_to
from heartstrings.rules.conditions.words import OTHER, SELF
from heartstrings.rules.names import ANY_CHAT, EACH, GIFT, NOBODY, ROLES
from heartstrings.rules.tables.activities import Limited, Result
from heartstrings.rules.tables.fields import (
    DEED,
    SPOKEN,
    ChanceFormula,
    Condition,
    Count,
    Id,
    Label,
    Placeholders,
    Ref,
    Refusal,
    Share,
    Table,
    doc,
    former_ids,
)

MAX_ROLES = 8
MAX_DAYS = 100_000
HEARD = "heard"


def _role_name(name: str) -> str:
    if name in (*SPOKEN.people, "their", *DEED, *ROLES, SELF, OTHER, EACH, "companion"):
        raise ValueError(f'"{name}" has a meaning already. Give the role another name.')
    if not (name.isascii() and name.isidentifier()) or keyword.iskeyword(name):
        raise ValueError('a role is one word of letters, digits and "_", such as "rival".')
    return name


LINE = Placeholders(SPOKEN, "deed")
Text = Annotated[Any, Placeholders(SPOKEN, "deed", takes_variants=True)]
Next = Annotated[str, Ref("storylet", optional=True)]
Days = Annotated[int, Field(ge=0, le=MAX_DAYS)]
DimensionId = Annotated[str, Ref("dimension")]


_OF_A_PERSON = "child", "adds_traits", "removes_traits", "life_story"


class Situation(Limited):
    """With whom something comes up, when, and who else is in it."""

    who: list[Annotated[str, Ref("character or nobody")]] = doc(
        [],
        'Who can have it; "nobody" makes a trigger the world\'s. Default: anyone.',
    )
    toward: list[Annotated[str, Ref("character or each")]] = doc(
        [],
        'Those whom it can be with; "each" is anyone, and "nobody" is for a trigger on one. '
        "Default: any player, or for a bark anyone.",
    )
    tags: list[Id] = doc([], "With tags, it is offered only when the game asks for one of them.")
    when: Condition = doc("", "The condition for it to be ready, on the feelings of `who`.")
    cast: dict[Annotated[str, AfterValidator(_role_name)], Condition] = doc(
        {},
        "Other characters in it: each role, and the condition for filling it.",
        max_length=MAX_ROLES,
    )
    priority: int = doc(0, "Higher comes first.", ge=-(10**9), le=10**9)
    filler: bool = doc(
        False,
        "Whether it comes after those that are not, whatever its priority. The presets' are. "
        "Filler barks take turns.",
    )

    @property
    def is_alone(self) -> bool:
        """Whether it is between no two people."""
        return NOBODY in self.who or NOBODY in self.toward

    @model_validator(mode="after")
    def _alone_by_itself(self) -> Self:
        if not self.is_alone:
            return self
        if not dict(self).get("automatic"):
            raise ValueError(f'"{NOBODY}" is only for a storylet with automatic = true.')
        if self.toward not in ([], [NOBODY]) or (NOBODY in self.who and self.who[1:]):
            raise ValueError(f'"{NOBODY}" cannot stand beside anyone else.')
        if NOBODY in self.who and (keys := [k for k in _OF_A_PERSON if k in self.model_fields_set]):
            raise ValueError(f'with who = "{NOBODY}", {keys[0]} has nobody to happen to. Use also.')
        if dict(self).get("next"):
            raise ValueError(f'with "{NOBODY}" it has no next. Have the sequel ask played(…).')
        return self

    @model_validator(mode="wrap")
    @classmethod
    def _with_roles(
        cls, data: Any, validate: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        """Its roles can be named anywhere inside it."""
        if not isinstance(data, dict) or info.context is None:
            return validate(data)
        cast = data.get("cast")
        roles = tuple(cast)[:MAX_ROLES] if isinstance(cast, dict) else ()
        with info.context.casting(roles, needs_a_deed(data.get("when"))):
            return validate(data)


def needs_a_deed(when: object) -> bool:
    """Whether a condition asks what someone has `heard`."""
    try:
        return isinstance(when, str) and bool(calls_to(HEARD, when))
    except ValueError:  # The condition's own mistake is enough.
        return True


class Backfire(Result):
    """What happens when a choice does not succeed."""

    next: Next = doc("", "The storylet that follows.")


class Choice(Limited, Result):
    """An answer in a storylet. Its result is what `who` comes to feel toward `toward`."""

    label: Text = doc("", "What the player picks.")
    requires: Condition = doc("", "The condition for picking it.")
    refusal: Refusal = doc(
        "", "The reason shown when `requires` is false. Default: a generated one."
    )
    chance: ChanceFormula = doc(1.0, "The chance that it succeeds, from 0 to 1.")
    backfire: Backfire | None = doc(None, "The result when the `chance` roll fails.")
    next: Next = doc("", "The storylet that follows. Default: the storylet's own `next`.")
    tags: list[Id] = doc([], "Tags, for memories, habits and traits, `approves` included.")
    notability: Count = doc(0, "Its weight for witnesses, gossip and news. At 0, nobody notices.")
    romantic: bool | None = doc(
        None,
        "Whether it counts as courting. Default: true if its largest effect is a romantic gain.",
    )
    was: list[Id] = former_ids()


class Storylet(Situation, Result):
    """A scene between two characters. Its own result applies as it starts."""

    text: Text = doc("", "What the player reads. Leave it out if a dialogue addon has the words.")
    once: bool | None = doc(
        None, "Whether it plays only once. Default: true, unless it has another limit."
    )
    mutual: bool = doc(False, "Whether both get its results, and it counts as played both ways.")
    resets_decay: bool = doc(True, "Whether it counts as time together, which holds off decay.")
    approach: bool = doc(False, "Whether they come to the player with it.")
    automatic: bool = doc(
        False,
        "Whether its result applies by itself when it is ready, with no scene, at most once a day. "
        "Between two NPCs it is tested as each day starts, and at the times that it names.",
    )
    waits: bool | None = doc(
        None,
        "Whether it stays ready after its date has passed. Default: true if it plays once, on a "
        "single day.",
    )
    chained: bool | None = doc(
        None, "Whether only a `next` can start it. Default: true if any `next` names it."
    )
    romantic: bool | None = doc(
        None,
        "Whether it is a romantic scene. Default: true if its result or every choice is romantic.",
    )
    choices: dict[Id, Choice] = doc({}, "What the player can answer.", max_length=100)
    next: Next = doc("", "The storylet that follows, unless the choice has its own `next`.")
    was: list[Id] = former_ids()

    @model_validator(mode="after")
    def _once_or_again(self) -> Self:
        if self.once and self.cooldown_days:
            raise ValueError("it plays once, or on a cooldown. Leave one of the two out.")
        shown = [key for key in ("text", "choices", "tags", "approach") if getattr(self, key)]
        if self.automatic and shown:
            advice = "Use emits to tell the game, or next to lead to a scene."
            raise ValueError(
                f"an automatic storylet is never shown, so has no {shown[0]}. {advice}"
            )
        return self


class Bark(Situation):
    """Something said in passing."""

    lines: list[Annotated[Label, Field(min_length=1), LINE]] = doc(
        ..., "Its alternative lines.", min_length=1, max_length=1000
    )
    romantic: bool = doc(False, "Whether it is courting, and so needs romance to be possible.")
    was: list[Id] = former_ids()


class Deed(Result):
    """A result that others can hear of."""

    tags: list[Id] = doc([], "Tags, for traits, `approves` included.")
    notability: Count | None = doc(
        None, "How much others care. Left out: 0 for a kept promise, and 3 for a broken one."
    )


class Promise(Table):
    """Something that one character can promise another."""

    label: Label = doc("", "The name that players see.")
    days: int | None = doc(
        None,
        "The time to keep it in, from the minute it is made. Default: no deadline.",
        ge=1,
        le=MAX_DAYS,
    )
    kept_by: list[Annotated[str, Ref("activity, tag, gift or chat")]] = doc(
        [],
        f'Activities, tags or gifts ("{GIFT}berries") that keep it, or "{ANY_CHAT}" for a message'
        " on a later day. So does `keep_promise`.",
    )
    kept: Deed | None = doc(None, "What the one who was promised feels when it is kept.")
    broken: Deed | None = doc(None, "What the one who was promised feels when the time runs out.")
    was: list[Id] = former_ids()


class Stories(Table):
    """The pace of approaches, and how secrets, lies and reputation work."""

    preset: bool = doc(True, "False leaves out the preset's scenes, barks and promises.")
    min_age: Count = doc(
        4, "The lowest age for gossip, secrets, and scenes and barks with no `who`."
    )
    approaches_per_day: Count = doc(2, "The most NPCs who approach a player in a day.")
    approach_gap_hours: Days = doc(3, "The least time between two approaches.")
    approach_rest_days: Days = doc(2, "Days before one character comes again.")
    approach_from: int = doc(8, "The hour at which approaches begin each day.", ge=0, le=23)
    approach_until: int = doc(21, "The hour at which approaches stop each day.", ge=0, le=24)
    leak_chance: Share = doc(0.05, "The chance each day that one who knows a secret tells it.")
    loyalty: list[DimensionId] = doc(
        [],
        "Dimensions, toward a secret's owner, that lower leaks. Halfway to their limit, leaks "
        "stop.",
    )
    trace_chance: Share = doc(
        0.25, "The daily chance, for each who was told a secret, that its owner finds out."
    )
    lied_to: Result | None = doc(None, "What those who heard a lie feel toward the exposed liar.")
    slandered: Result | None = doc(None, "What the accused feels toward the exposed liar.")
    reputation: dict[DimensionId, Annotated[float, Field(gt=0, le=1000)]] = doc(
        {},
        "The dimensions that reputation adds up, with weights. Default: all good ones but romance.",
    )
