"""Activities and gifts."""

from typing import Annotated, Any, Literal, Self

from pydantic import ModelWrapValidatorHandler, ValidationInfo, model_validator
from pydantic.fields import FieldInfo

from heartstrings.rules.names import EACH, ROLES
from heartstrings.rules.tables.fields import (
    ChanceFormula,
    Condition,
    Count,
    CountFormula,
    Factor,
    Id,
    Keywords,
    Label,
    Placeholders,
    Ref,
    Refusal,
    Share,
    Table,
    WeightFormula,
    doc,
    former_ids,
    names_in,
)
from heartstrings.rules.texts import TextScope

Tastes = dict[Annotated[str, Ref("item or item tag")], Annotated[str, Ref("taste")]]
Told = Annotated[
    Any, Placeholders(TextScope(("actor", "target"), ("item",)), "roles", takes_variants=True)
]


class Result(Table):
    """What happens to the target's feelings toward the actor."""

    # Each effect adds its own key here, through `add_result_key`.
    label: Label = doc("", "The name that players see.")
    told: Told = doc(
        "", 'Its sentence in news and gossip: "{actor} showed {target} {their} garden".'
    )


class Also(Result):
    """A result for another pair. In it, `self` is `who` and `other` is `toward`."""

    who: Annotated[str, Ref("character or role")] = doc(
        ..., 'Whose feelings change: "actor", "target", "each", a role or a character\'s id.'
    )
    toward: Annotated[str, Ref("character or role")] = doc(
        ..., 'Toward whom: "actor", "target", "each", a role or a character\'s id.'
    )
    when: Condition = doc("", "The condition for it, on those feelings. Empty is always.")

    @model_validator(mode="wrap")
    @classmethod
    def _with_roles(
        cls, data: Any, validate: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        has_each = isinstance(data, dict) and EACH in (data.get("who"), data.get("toward"))
        with names_in(info).casting((*ROLES, *[EACH] * has_each)):
            also = validate(data)
        if also.who == also.toward:
            raise ValueError("nobody has a relationship with themselves.")
        return also


class Taste(Result):
    """What a gift does to one who has this taste for it. A key here replaces that of `gifts`."""

    was: list[Id] = former_ids()


def add_result_key(key: str, annotation: Any, field: Any, table: type[Result] = Result) -> None:
    """Adds a key to a result, wherever one appears. It must come before any rules are loaded.

    pydantic builds a table's validator on first use, from the fields that the table then has.
    """
    if not (table is Also and key == "also"):  # It does not nest.
        fields, added = table.model_fields, FieldInfo.from_annotated_attribute(annotation, field)
        later = list(fields)[list(fields).index("told") :]
        fields |= {key: added} | {name: fields.pop(name) for name in later}
    for inner in table.__subclasses__():
        add_result_key(key, annotation, field, inner)


class Limited(Table):
    """How often something may be done. Each number may be a formula, and 0 is no limit."""

    once: bool | None = doc(False, "Whether it can happen only once.")
    daily_limit: CountFormula = doc(0, "Times a day. 0 is no limit.")
    weekly_limit: CountFormula = doc(0, "Times a calendar week. 0 is no limit.")
    cooldown_minutes: CountFormula = doc(0, "The wait before it can happen again.")
    cooldown_days: CountFormula = doc(0, "The same in days. At 1, it can happen again tomorrow.")
    shared: bool = doc(
        False, "Whether its limits count it with all characters together, and not with each."
    )


class Terms(Limited):
    """When something may be done, and who takes notice."""

    requires: Condition = doc(
        "", "The condition for doing it, on the target's feelings toward the actor."
    )
    refusal: Refusal = doc(
        "", "The reason shown when `requires` is false. Default: a generated one."
    )
    tags: list[Id] = doc([], "Tags, for memories, habits and traits.")
    repeat_scale: Share = doc(1.0, "Each repeat in a day gains this share of the one before.")
    resets_decay: bool = doc(True, "Whether it counts as time together, which holds off decay.")
    private: bool = doc(False, "If true, it has no witnesses and causes no gossip.")
    notability: Count = doc(0, "Its weight for witnesses, gossip and news. At 0, nobody notices.")


class Activity(Terms, Result):
    """Something that one character does with another."""

    summary: Label = doc("", "What `explain` calls it. Default: its label.")
    chance: ChanceFormula = doc(1.0, "The chance that it succeeds, from 0 to 1.")
    min_chance: Share = doc(0.0, "The lower limit on `chance`.")
    max_chance: Share = doc(1.0, "The upper limit on `chance`.")
    backfire: Result | None = doc(None, "The result when the `chance` roll fails.")
    romantic: bool | None = doc(
        None,
        "Whether it counts as courting. Default: true if its largest effect is a romantic gain.",
    )
    mutual: bool = doc(False, "Whether the actor gets the effects and the feeling too.")
    target: Literal["required", "optional", "none"] | None = doc(
        None,
        "Whether it needs a target. Default: optional if it has no effect on a target or a "
        "trait's `approves` covers it, and otherwise required.",
    )
    townsfolk_only: bool = doc(False, "If true, only NPCs do it, and players' menus leave it out.")
    inclination: WeightFormula = doc(
        0.0, "Its weight when an NPC picks an activity, from what they feel toward the target."
    )
    spoken: bool = doc(True, "Whether a chat message can do it.")
    in_reply: bool = doc(
        False, "Whether an NPC may do it in a reply, as the actor, with the user as its target."
    )
    keys: Keywords = doc([], "Phrases in a chat message that trigger it when there is no LLM.")
    was: list[Id] = former_ids()

    @model_validator(mode="after")
    def _chances_in_order(self) -> Self:
        if self.min_chance > self.max_chance:
            raise ValueError("min_chance is above max_chance.")
        return self


class Gifts(Terms, Result):
    """Giving an item. Limits count all gifts together, and its result's keys are every taste's."""

    default_taste: Annotated[str, Ref("taste", optional=True)] = doc(
        "", "The taste for an item that nothing else covers."
    )
    tastes: Tastes = doc({}, "Everyone's default tastes, by item or item tag.")
    items_first: bool = doc(
        False, "Whether anyone's taste for an item counts before anyone's taste for its tags."
    )
    item_tags: list[Id] = doc([], "Tags that no listed item has, for those that `give` passes.")
    birthday_scale: Factor = doc(1.0, "Multiplies the effects on the target's birthday.")
    birthday_lifts_weekly_limit: bool = doc(
        False, "Whether a birthday gift ignores `weekly_limit`."
    )


class Item(Limited, Result):
    """Something to give. A result of its own replaces the taste's, and its limits add to gifts'."""

    tags: list[Id] = doc([], "Tags for tastes. The first that someone has a taste for counts.")
    requires: Condition = doc("", "The condition for the target to accept it.")
    refusal: Refusal = doc(
        "", "The reason shown when `requires` is false. Default: a generated one."
    )
    romantic: bool | None = doc(
        None, "Whether giving it is courting. Default: true if its own result is romantic."
    )
    inclination: WeightFormula = doc(0.0, "Its weight when an NPC picks something to do or give.")
    was: list[Id] = former_ids()
