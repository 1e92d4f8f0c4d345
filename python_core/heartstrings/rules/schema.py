"""A whole rules file."""

from collections.abc import Callable
from operator import attrgetter
from types import GenericAlias
from typing import Annotated, Any, TypeVar

from pydantic import PrivateAttr, model_validator
from pydantic.fields import FieldInfo

from heartstrings.rules.calendar import DAYS_PER_WEEK, DAYS_PER_YEAR, HOUR, Year
from heartstrings.rules.documents import Part
from heartstrings.rules.names import TABLES, Names
from heartstrings.rules.tables.activities import Activity, Gifts, Item, Taste
from heartstrings.rules.tables.cast import CastId, Character, Faction, Location, Schedule, Trait
from heartstrings.rules.tables.companion import Companion, Lore
from heartstrings.rules.tables.expectations import Expectation
from heartstrings.rules.tables.feelings import (
    Dimension,
    DimensionId,
    Emotion,
    Feeling,
    Memory,
    Reaction,
    State,
)
from heartstrings.rules.tables.fields import (
    Count,
    Id,
    Ref,
    Table,
    TimeOfDay,
    doc,
    subtable,
)
from heartstrings.rules.tables.life import Calendar, Life, LifeStage
from heartstrings.rules.tables.stories import Bark, Promise, Stories, Storylet
from heartstrings.rules.tables.town import Bond, BondId, Crowd, Era, Town
from heartstrings.rules.tables.variables import Arg, Attribute, AttributeId, Flag

T = TypeVar("T", bound=Table)


class IdKind(str):
    """Marks a table whose keys are ids of this kind. References, labels and `was` follow."""


class Settings(Table):
    """Settings for the whole game."""

    default_emotion: Annotated[str, Ref("emotion")] = doc(
        ..., "The emotion on first meeting, and a portrait's last fallback."
    )
    day_starts_at: TimeOfDay = doc(
        "0:00", "When the date turns, daily limits start again and values decay."
    )
    start_time: TimeOfDay = doc("8:00", "The time of day at which a new game begins.")
    romance: bool = doc(True, "False shuts off romance for everyone.")
    decay: bool = doc(True, "False shuts off decay in every dimension.")
    absence_costs: bool = doc(
        False, "In real time: whether feelings for a player decay, and their promises break."
    )
    state_margin: Count = doc(
        0,
        "How far a value may pass a state's threshold before the state ends. It prevents flicker.",
    )
    reaction_minutes: Count = doc(60, "How long a reaction shows. 0 is until the next one.")
    history_limit: Count = doc(100, "Interactions kept for each relationship.", le=100_000)
    explain_limit: int = doc(
        40,
        "The most reasons that `explain` lists. Past that, the smallest are merged.",
        ge=4,
        le=1000,
    )
    recent: int = doc(
        10, "How many recent interactions count toward mood and habits.", ge=1, le=1000
    )
    mood_scale: int = doc(
        10,
        "The change in values at which one interaction counts fully toward mood.",
        ge=1,
        le=10**9,
    )
    habit_count: int = doc(
        3,
        "How many of the recent interactions must have a tag for it to be a habit.",
        ge=1,
        le=1000,
    )
    days_per_week: int = doc(
        DAYS_PER_WEEK,
        "Days in a week. Default: the number of `calendar.weekdays`, if any.",
        ge=1,
        le=1000,
    )
    days_per_year: int = doc(
        DAYS_PER_YEAR,
        "Days in a year, which seasons stretch to fit. Default: the sum of `calendar.seasons`, "
        "if any.",
        ge=1,
        le=100_000,
    )
    crowd_records: int = doc(
        64,
        "The most relationships that an NPC from `populate` keeps with other such NPCs.",
        ge=1,
        le=10**6,
    )
    crowd_details: int = doc(
        100,
        "The most interactions, and reasons, kept between two NPCs from `populate`.",
        ge=4,
        le=100_000,
    )
    crowd_decay_days: int = doc(
        1,
        "Decay between two NPCs from `populate` is applied once in this many days.",
        ge=1,
        le=1000,
    )
    leave_out: list[Part] = doc([], "The parts of the preset to do without.")
    portrait_style: str = doc("", "Words that end every image prompt.")


class Rules(Table):
    """Validated rules, with all that they extend merged in. `load_rules` makes them."""

    settings: Settings = doc(..., "Settings for the whole game.")
    dimensions: Annotated[dict[DimensionId, Dimension], IdKind("dimension")] = doc(
        {}, "Relationship stats, such as friendship.", max_length=100
    )
    emotions: Annotated[dict[Id, Emotion], IdKind("emotion")] = doc({}, "Portrait expressions.")
    states: Annotated[dict[Id, State], IdKind("state")] = doc(
        {}, "Relationship states, such as friend or rival.", max_length=1000
    )
    reactions: list[Reaction] = doc([], "Which emotion shows after an activity.", max_length=1000)
    activities: Annotated[dict[Id, Activity], IdKind("activity")] = doc(
        {}, "Actions, such as chatting or flirting.", max_length=10_000
    )
    feelings: Annotated[dict[Id, Feeling], IdKind("feeling")] = doc({}, "Temporary modifiers.")
    memories: Annotated[dict[Id, Memory], IdKind("memory")] = doc(
        {}, "Memories that the game gives, and labels for others."
    )
    flags: Annotated[dict[Id, Flag], IdKind("flag")] = doc({}, "Story flags, which all share.")
    attributes: Annotated[dict[AttributeId, Attribute], IdKind("attribute")] = doc(
        {}, "Values that each character has their own of, such as gold.", max_length=1000
    )
    args: dict[Id, Arg] = doc(
        {}, "What the game may pass with a call, each with its default.", max_length=1000
    )
    gifts: Gifts = subtable(Gifts, "Limits and default tastes for gifts.")
    tastes: Annotated[dict[Id, Taste], IdKind("taste")] = doc(
        {}, "What a gift does, by how much it is liked."
    )
    items: Annotated[dict[Id, Item], IdKind("item")] = doc({}, "Gift items.")
    traits: Annotated[dict[Id, Trait], IdKind("trait")] = doc(
        {}, "Personality traits. If none is defined, any id works as one."
    )
    characters: Annotated[dict[CastId, Character], IdKind("character")] = doc({}, "The cast.")
    schedules: Annotated[dict[Id, Schedule], IdKind("schedule")] = doc({}, "NPCs' daily schedules.")
    locations: Annotated[dict[Id, Location], IdKind("location")] = doc({}, "Places.")
    factions: Annotated[dict[Id, Faction], IdKind("faction")] = doc({}, "Groups, such as guilds.")
    bonds: Annotated[dict[BondId, Bond], IdKind("bond")] = doc(
        {}, "Ties between characters, such as lovers.", max_length=100
    )
    eras: Annotated[dict[Id, Era], IdKind("era")] = doc(
        {}, "Periods that change how often bonds form."
    )
    town: Town = subtable(Town, "What characters do by themselves.")
    crowd: Crowd = subtable(Crowd, "What `populate` makes people from.")
    calendar: Calendar = subtable(Calendar, "Seasons and weekdays.")
    life_stages: Annotated[dict[Id, LifeStage], IdKind("life_stage")] = doc(
        {}, "The stages of life.", max_length=100
    )
    life: Life = subtable(Life, "Ageing, births and deaths.")
    storylets: Annotated[dict[Id, Storylet], IdKind("storylet")] = doc(
        {}, "Heart events and other scenes.", max_length=10_000
    )
    barks: Annotated[dict[Id, Bark], IdKind("bark")] = doc(
        {}, "Lines said in passing.", max_length=10_000
    )
    promises: Annotated[dict[Id, Promise], IdKind("promise")] = doc(
        {}, "Things to promise.", max_length=10_000
    )
    stories: Stories = subtable(Stories, "Approaches, leaks, lies and reputation.")
    companion: Companion = subtable(Companion, "Chat between a character and a user.")
    lore: dict[Id, Lore] = doc({}, "World facts for the LLM's prompt.", max_length=10_000)
    expect: dict[Id, Expectation] = doc({}, "What a playtest should find.", max_length=10_000)

    _document: dict[str, Any] = PrivateAttr()
    _names: Names = PrivateAttr()
    _compiled: dict[str, Any] = PrivateAttr(default_factory=dict)

    @model_validator(mode="before")
    @classmethod
    def _follow_calendar(cls, document: Any) -> Any:
        """The calendar gives the lengths of a week and a year that the settings leave out."""
        if not isinstance(document, dict) or not isinstance(document.get("settings"), dict):
            return document
        year = Year(document)
        lengths = {"days_per_week": year.week, "days_per_year": year.days}
        return document | {"settings": lengths | document["settings"]}

    @property
    def compiled(self) -> dict[str, Any]:
        """Where the engine keeps what it makes of these rules, for all the worlds that use them."""
        return self._compiled

    @property
    def meeting_time(self) -> int:
        """When bonds form and people act. As a day starts, those with a schedule are in bed."""
        if self.town.meeting_hour is not None:
            return self.town.meeting_hour * HOUR
        has_stops = any(any(schedule.plans) for schedule in self.schedules.values())
        return 12 * HOUR if has_stops else self.names.year.day_start

    @property
    def document(self) -> dict[str, Any]:
        """The merged tables as plain data, which is how a save holds them. Do not change it."""
        return self._document

    @property
    def names(self) -> Names:
        """The ids of each kind."""
        return self._names


TABLES.update(
    (str(mark), key)
    for key, field in Rules.model_fields.items()
    for mark in field.metadata
    if isinstance(mark, IdKind)
)


def add_entries(
    key: str, kind: str, entry: type[T], description: str
) -> Callable[[Rules], dict[str, T]]:
    """Adds a system's own table to the rules, before any are loaded, and gives what reads it."""
    shape: Any = GenericAlias(dict, (Id, entry))
    field = doc({}, description, max_length=10_000)
    Rules.model_fields[key], TABLES[kind] = FieldInfo.from_annotated_attribute(shape, field), key
    Rules.__annotations__[key] = shape
    return attrgetter(key)
