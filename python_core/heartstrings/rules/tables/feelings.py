"""Dimensions, states, emotions, reactions and timed feelings."""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from heartstrings.rules.conditions.questions import check_name
from heartstrings.rules.tables.companion import MAX_TIERS
from heartstrings.rules.tables.fields import (
    MAX_VALUE,
    Amount,
    Count,
    Effects,
    EmotionId,
    Id,
    Label,
    ReactionCondition,
    Ref,
    ScaleFormula,
    Share,
    StateCondition,
    Table,
    doc,
    former_ids,
)

DimensionId = Annotated[Id, AfterValidator(check_name)]


class Band(Table):
    """A named range of a dimension's values. It runs up to the next band."""

    min: Amount = doc(..., "The lowest value in the band.")
    label: Label = doc("", "The name that players see.")
    cue: str = doc("", "How it looks, for artists and image prompts.")
    was: list[Id] = former_ids()


class Cap(Table):
    """An upper limit on a value, until a condition is true."""

    max: Amount = doc(..., "The highest value while the cap holds.")
    until: StateCondition = doc(..., "The cap is lifted while this holds.", min_length=1)
    label: Label = doc("", "What outcomes and `explain` call it.")
    was: list[Id] = former_ids()


class GainScale(Table):
    """A multiplier for a dimension's gains from activities, gifts and chat."""

    scale: ScaleFormula = doc(..., "A number or a formula. Below 0 counts as 0.")
    label: Label = doc("", "The reason shown when it reduces a gain.")


def _whole_or_slow(points: float) -> float:
    if 0 < points < _SLOWEST or (points > 1 and points % 1):
        raise ValueError(f"needs a whole number, or a fraction from {_SLOWEST} to 1, not {points}.")
    return points


_SLOWEST = 0.001
DailyPoints = Annotated[float, Field(ge=0, le=MAX_VALUE), AfterValidator(_whole_or_slow)]


class Decay(Table):
    """How a value drifts back to its start while two characters do not interact."""

    amount: DailyPoints = doc(
        1, "Points lost each day. 0 is off. Under 1, a point goes every so many whole days."
    )
    after_days: Count = doc(7, "Full days with no interaction before it begins. At least 1 passes.")
    floor: Count = doc(0, "It stops this far from the start, on either side.")
    by_state: dict[Annotated[str, Ref("state")], DailyPoints] = doc(
        {}, "Replaces `amount` in these states. Your own `amount` drops inherited fractions."
    )


class Dimension(Table):
    """A relationship stat, such as friendship."""

    label: Label = doc("", "The name that players see.")
    min: Amount = doc(-100, "The lowest value.")
    max: Amount = doc(100, "The highest value.")
    start: Amount = doc(0, "The value between strangers.")
    better: Literal["more", "less", "neither"] = doc(
        "more", "Which way is good. It decides reactions, mood and gossip."
    )
    romantic: bool = doc(False, "Whether it stays at `start` where romance is not possible.")
    gain_scales: dict[Id, GainScale] = doc({}, "Multipliers for its gains.", max_length=100)
    heals: Count = doc(1, "Points of `hurt` that heal each day.")
    decay: Decay | None = doc(None, "Left out, the value never decays.")
    bands: dict[Id, Band] = doc({}, "Names for ranges of its values.")
    caps: dict[Id, Cap] = doc({}, "Upper limits that last until a condition is true.")
    was: list[Id] = former_ids()

    @property
    def sign(self) -> int:
        """1 if more is better, −1 if less is, and 0 if neither."""
        return {"more": 1, "less": -1, "neither": 0}[self.better]

    @model_validator(mode="after")
    def _in_range(self) -> Self:
        if not self.min <= self.start <= self.max or self.min == self.max:
            raise ValueError(
                f"needs min < max, and start between them; has {self.min}, {self.max}"
                f" and {self.start}."
            )
        for name, cap in self.caps.items():
            if cap.max < self.start:
                raise ValueError(f'the cap "{name}" is below the start, {self.start}.')
        return self


class Emotion(Table):
    """A face that a portrait can show."""

    label: Label = doc("", "The name that players see.")
    fallback: EmotionId = doc("", "The picture to show when this one is missing.")
    romantic: bool = doc(False, "If true, its fallback shows instead unless both are adults.")
    cue: str = doc("", "How it looks, for artists and image prompts.")
    was: list[Id] = former_ids()


class State(Table):
    """What two people are to each other. The first that matches, by priority, is the state."""

    label: Label = doc("", "The name that players see.")
    priority: Amount = doc(..., "Higher ones are tried first.")
    when: StateCondition = doc("", "When it applies. Empty is always.")
    requires: StateCondition = doc(
        "", "A second condition, such as a story event. No margin applies to it."
    )
    emotion: EmotionId = doc("", "The resting emotion. Default: `settings.default_emotion`.")
    margin: Count | None = doc(None, "Its own margin, in place of `settings.state_margin`.")
    notability: Count = doc(
        0, "Its weight in the news when a player first reaches it. 0 is no news."
    )
    min_tier: int = doc(1, "The lowest chat tier in this state.", ge=1, le=MAX_TIERS)
    max_tier: int | None = doc(
        None, "The highest chat tier in this state. Default: no limit.", ge=1, le=MAX_TIERS
    )
    max_tone: Share = doc(1.0, "The cap on chat's warmth, trust and playfulness in this state.")
    was: list[Id] = former_ids()

    @model_validator(mode="after")
    def _tiers_in_order(self) -> Self:
        if self.min_tier > (self.max_tier or MAX_TIERS):
            raise ValueError("min_tier is above max_tier.")
        return self


class Reaction(Table):
    """Which emotion shows after an activity. The first that applies wins."""

    when: ReactionCondition = doc("", "When it applies. Empty is always.")
    emotion: EmotionId = doc("", "The emotion. Default: the state's resting one.")


class Feeling(Table):
    """A temporary modifier on values."""

    label: Label = doc("", "What `explain` calls it.")
    effects: Effects = doc(..., "What each stack adds to each dimension.")
    days: Count = doc(0, "Days that it lasts, plus `minutes`.", le=1_000_000)
    minutes: Count = doc(0, "Minutes that it lasts, plus `days`.")
    stack: int = doc(1, "How many can be felt at once. One more replaces the oldest.", ge=1, le=100)
    stack_scale: Share = doc(1.0, "Each older stack counts this share of the next newer one.")
    fade: Share = doc(0.0, "The final share of its duration, over which it fades to 0.")
    was: list[Id] = former_ids()

    @model_validator(mode="after")
    def _lasts(self) -> Self:
        if not self.days and not self.minutes:
            raise ValueError("needs a length: set days or minutes.")
        return self


class Memory(Table):
    """A memory that the game gives with `remember`, or a label for one that the rules give."""

    label: Label = doc("", "The name that players see.")
    was: list[Id] = former_ids()
