"""Activities and gifts."""

from typing import Annotated, Self

from pydantic import model_validator

from heartstrings.rules.tables.fields import (
    Amount,
    ChanceFormula,
    Condition,
    Count,
    Effects,
    EmotionId,
    Factor,
    FlagValue,
    Id,
    Label,
    Placeholders,
    Ref,
    Share,
    Table,
    WeightFormula,
    doc,
)

Tastes = dict[Annotated[str, Ref("item or item tag")], Annotated[str, Ref("taste")]]


class Result(Table):
    """What happens to the target's feelings toward the actor."""

    label: Label = doc("", "The name that players see.")
    effects: Effects = doc({}, "The change in each dimension.")
    emotion: EmotionId = doc("", "The reaction; else the `reactions` decide.")
    feeling: Annotated[str, Ref("feeling", optional=True)] = doc("", "A timed feeling to add.")
    memory: str = doc("", "A memory to keep for good.", max_length=200)
    forgets: list[Annotated[str, Ref("memory")]] = doc([], "Memories that no longer hold.")
    ends_bonds: list[Annotated[str, Ref("bond")]] = doc([], "Bonds between the two that it ends.")
    sets: dict[Id, FlagValue] = doc({}, "Story flags to set.")
    adds: dict[Annotated[str, Ref("number flag")], Amount] = doc(
        {}, "Amounts to add to flags that `[flags]` gives a number, such as a cost in gold."
    )
    told: Annotated[Label, Placeholders(("actor", "target", "item"))] = doc(
        "", 'How others tell it: "{actor} insulted {target}".'
    )


class Terms(Table):
    """When something may be done, and who takes notice."""

    requires: Condition = doc("", "What the target must feel toward the actor.")
    refusal: Label = doc("", "The reason to give when that fails; else one is worked out.")
    tags: list[Id] = doc([], "Tags, for memories, habits and traits.")
    daily_limit: Count = doc(0, "Times a day, for each pair. 0 is no limit.")
    weekly_limit: Count = doc(0, "Times a calendar week, for each pair. 0 is no limit.")
    cooldown_minutes: Count = doc(0, "The wait before it can be done again.")
    repeat_scale: Share = doc(1.0, "Each repeat in a day gains this much of the one before.")
    resets_decay: bool = doc(True, "Whether it counts as time together, which holds off decay.")
    private: bool = doc(False, "Whether it is always out of sight of witnesses and gossip.")
    notability: Count = doc(0, "How much others care. At 0, nobody takes notice.")


class Activity(Terms, Result):
    """Something that one character does with another."""

    summary: Label = doc("", "What `explain` calls it; else its label.")
    chance: ChanceFormula = doc(1.0, "The chance that it succeeds: a number or a formula.")
    min_chance: Share = doc(0.0, "The formula never gives less.")
    max_chance: Share = doc(1.0, "The formula never gives more.")
    backfire: Result | None = doc(None, "What happens when it does not succeed; else nothing.")
    romantic: bool | None = doc(
        None, "Whether it is courting. Left out: whether its largest effect is a romantic gain."
    )
    mutual: bool = doc(False, "Whether the actor gets the effects and the feeling too.")
    inclination: WeightFormula = doc(
        0.0, "How likely a character is to choose it, from what they feel toward the target."
    )

    @model_validator(mode="after")
    def _chances_in_order(self) -> Self:
        if self.min_chance > self.max_chance:
            raise ValueError("min_chance is above max_chance.")
        return self


class Gifts(Terms):
    """Giving an item. Limits count all gifts together."""

    default_taste: Annotated[str, Ref("taste", optional=True)] = doc(
        "", "The taste for an item that nothing else covers."
    )
    tastes: Tastes = doc({}, "What everyone thinks, by item or item tag.")
    birthday_scale: Factor = doc(1.0, "Multiplies the effects on the target's birthday.")
    birthday_lifts_weekly_limit: bool = doc(False, "Whether a birthday gift is always allowed.")


class Item(Table):
    """Something to give."""

    label: Label = doc("", "The name that players see.")
    tags: list[Id] = doc([], "Tags for tastes. The first that someone has a taste for counts.")
    requires: Condition = doc("", "What the target must feel to accept it.")
    romantic: bool = doc(False, "Whether giving it is courting.")
