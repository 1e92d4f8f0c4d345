"""Bonds, eras, gossip and the town's own life."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, model_validator

from heartstrings.rules.tables.activities import Result
from heartstrings.rules.tables.cast import Name, Pronouns
from heartstrings.rules.tables.fields import (
    Age,
    Condition,
    Count,
    Effects,
    EmotionId,
    Factor,
    Id,
    Importance,
    Label,
    Placeholders,
    Ref,
    Share,
    Table,
    doc,
    former_ids,
)
from heartstrings.rules.texts import TextScope

MEMBER_OF, LEADER_OF, RESIDENT_OF = AFFILIATIONS = ("member_of", "leader_of", "resident_of")
"""The kinds of bond whose target is a faction or a location. Every world has them."""


def _not_an_affiliation(name: str) -> str:
    if name in AFFILIATIONS:
        raise ValueError("this kind is built in, and has no settings.")
    return name


BondId = Annotated[Id, AfterValidator(_not_an_affiliation)]
BondNews = Annotated[Any, Placeholders(TextScope(("source", "target")), takes_variants=True)]
BondRef = Annotated[str, Ref("bond")]


class Ending(Table):
    """A cause for which a bond can end."""

    when: Condition = doc("", "When it fits, on the feelings of the one who ends the bond.")
    told: BondNews = doc(
        ..., 'The news of it, in place of `ended`: "{source} tired of {target}\'s temper".'
    )


class Bond(Table):
    """A kind of bond between two characters."""

    label: Label = doc("", "What `explain` calls it.")
    chance: Share = doc(0.0, "The daily chance that it forms by itself. At 0, it never does.")
    chance_per: Literal["pair", "character"] = doc(
        "pair",
        "Whether `chance` is rolled for every pair in a location, or once for each character.",
    )
    cooldown: Count = doc(0, "Days before a character forms another.")
    cap: Count | None = doc(
        None, "The most that one character can have, as the source. Default: no limit."
    )
    factions: Literal["any", "same", "different", "not_different"] = doc(
        "any", 'Which pairs can form it. "different" needs both to have a faction.'
    )
    mutual: bool = doc(False, "Whether it runs both ways, with cap and cooldown at both ends.")
    romantic: bool = doc(False, "Whether it needs romance to be possible both ways.")
    marriage: bool = doc(False, "Whether it makes step-kin and in-laws.")
    kin: bool = doc(False, "Whether it makes the two kin.")
    friendly: bool = doc(
        False, "Whether it counts as friendship, for gossip and `friend_of_friend`."
    )
    excludes: list[BondRef] = doc([], "Kinds that one pair cannot have together with it.")
    includes: list[BondRef] = doc(
        [],
        "Bonds that start with it, when the game or a result starts it. It ends when any of "
        "them ends.",
    )
    anywhere: bool = doc(
        False,
        'Whether the two meet even from different locations. With `chance_per = "character"`, '
        "it also forms across locations.",
    )
    requires: Condition = doc(
        "", "The condition, on the source's feelings, for it to form by itself."
    )
    effects: Effects = doc({}, "What it adds to the source's feelings; to both, if mutual.")
    target_effects: Effects = doc({}, "What a one-way bond adds to the target's feelings.")
    head_start: bool = doc(
        False,
        "If true, a bond from `starts_bonds` adds no `effects`, since play has already raised "
        "the values, unless it would end at once without them.",
    )
    company: Factor = doc(1.0, "Its weight when an NPC picks whom to do an activity with.")
    breakable: bool = doc(
        False,
        "Whether an NPC can leave a player's, or one set by the rules or `add_bond`, for a new "
        "one from `starts_bonds`.",
    )
    lasts_days: Count = doc(0, "How long it lasts if it formed by itself. 0 is forever.")
    lasts_spread: Share = doc(0.5, "The share by which `lasts_days` varies, up or down.")
    renews_when: Condition = doc("", "If this is true when its time is up, it is renewed.")
    ends_when: Condition = doc(
        "", "It ends when this is true, unless the rules or `add_bond` set it."
    )
    lingers: Share = doc(
        0.0, "The share of its `effects` that stays when it ends in play, and then decays."
    )
    after: Result | None = doc(None, "The result for both, toward each other, when it ends.")
    left: Result | None = doc(
        None, "The result for the one who is left, toward the one who leaves."
    )
    compatibility: Literal["ignored", "attracts", "repels"] = doc(
        "ignored", "How the traits' `likes` change the chance."
    )
    shared_tag: Factor = doc(1.0, "Multiplies the chance for each tag that both have.")
    friend_of_friend: Factor = doc(1.0, "Multiplies the chance if they have a friend in common.")
    prominent_chance: Factor = doc(1.0, "Multiplies the chance for a target of prominence 1.")
    prominent_cooldown: Factor = doc(1.0, "Multiplies the cooldown at prominence 1.")
    notability: Count = doc(0, "Its weight in the news. 0 is no news.")
    life_story: Importance = doc("none", "How much it matters in the life stories of both.")
    formed: BondNews = doc("", 'The news when it forms: "{source} and {target} fell in love".')
    ended: BondNews = doc("", "The news when it ends.")
    endings: dict[Id, Ending] = doc(
        {},
        "Why it ends, when it fades or an NPC ends it. The last that fits is told, of its own or "
        "else of those that it includes.",
    )
    was: list[Id] = former_ids()


class Era(Table):
    """A period in which bonds form more or less often."""

    label: Label = doc("", "The name that players see.")
    chance: Factor = doc(1.0, "Multiplies every bond's chance.")
    chances: dict[BondRef, Factor] = doc({}, "A further multiplier for each kind of bond.")
    cooldown: Factor = doc(1.0, "Multiplies the cooldowns that start in it.")
    starts_on: Count | None = doc(None, "The day on which it begins by itself.")
    ends_on: Count | None = doc(None, "The day on which it is over.")
    was: list[Id] = former_ids()

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.ends_on is not None and self.ends_on <= (self.starts_on or 0):
            raise ValueError("ends_on must come after starts_on.")
        return self


class Gossip(Table):
    """How witnesses react, and how gossip spreads."""

    dimension: Annotated[str, Ref("dimension")] = doc(
        ..., "The dimension that changes toward the actor. It also measures care for the target."
    )
    sympathy: Share = doc(0.2, "How much people care about a stranger, from 0 to 1.")
    strength: Factor = doc(
        0.5, "The share of the effect felt by a witness who cares fully for the target."
    )
    fade: Share = doc(0.6, "The share of its strength that gossip keeps at each retelling.")
    steps: int = doc(3, "How many days gossip spreads.", ge=0, le=100)
    min_notability: Count = doc(1, "Activities of lower notability are seen, but not retold.")
    max_approval: Count | None = doc(
        None,
        "The most that seeing or hearing of one character's actions can add. Default: no limit.",
    )
    witnesses: Count = doc(100, "The most witnesses to an activity by a player or the game.")
    tells: Count = doc(10, "How many friends each witness tells.")
    crowd_witnesses: Count = doc(2, "The most witnesses to an NPC's own action.")
    crowd_tells: Count = doc(1, "How many friends each witness of an NPC's own action tells.")


class Jealousy(Table):
    """What a lover feels on seeing, or hearing of, a romantic activity."""

    bond: Annotated[str, Ref("bond", optional=True)] = doc(
        "", "One more kind of bond that causes jealousy. Every romantic kind does."
    )
    effects: Effects = doc({}, "The change toward a lover who courted someone else.")
    rival_effects: Effects = doc({}, "The change toward someone who courted their lover.")
    emotion: EmotionId = doc("", "The emotion shown.")


class Town(Table):
    """What characters do by themselves, each day."""

    meeting_hour: int | None = doc(
        None,
        "When bonds form and NPCs act. Default: as the day starts, or noon if there are schedules.",
        ge=0,
        le=23,
    )
    act_chance: Share = doc(0.0, "The chance that a character does an activity with someone.")
    bonded_share: Share = doc(
        0.5, "The chance that an NPC who acts picks someone they have a bond with, if present."
    )
    move_chance: Share = doc(
        0.0, "The chance that an NPC with a home and no schedule takes a trip."
    )
    trip_days: Count = doc(3, "How long a trip lasts. At 0, they stay.")
    walk_minutes: int = doc(
        120,
        "The longest that a walker's body may take to a stop. Then they are there.",
        ge=1,
        le=1440,
    )
    skip_minutes: int = doc(
        30,
        "An advance of this long or longer is a time skip, in which nobody walks.",
        ge=1,
        le=1440,
    )
    max_affinity: float = doc(
        3.0, "The most that compatibility multiplies a bond's chance.", ge=1, le=100
    )
    same_faction: Effects = doc({}, "What members of one faction feel toward each other.")
    other_faction: Effects = doc({}, "What members of different factions feel.")
    news_per_day: Count = doc(20, "How many news items are kept from each day.", le=10_000)
    news_days: Count = doc(30, "How many days news is kept.", le=10_000)
    gossip: Gossip | None = doc(None, "Left out, there are no witnesses and no gossip.")
    jealousy: Jealousy | None = doc(None, "Left out, nobody is jealous. It needs `gossip`.")


class Attraction(Table):
    """Whom some of the crowd are attracted to."""

    share: Factor = doc(..., "This entry's weight, relative to the others.")
    to: list[Id] | None = doc(None, "The genders. Left out is anyone.")


class Gender(Table):
    """A gender in the crowd."""

    share: Factor = doc(..., "How many have it, relative to the others.")
    pronouns: Pronouns = doc("they", "Their pronouns.")
    own_names: list[Name] = doc([], "Names from `first_names` that other genders do not get.")
    attraction: list[Attraction] = doc([], "Whom they are attracted to. Default: anyone.")


class Crowd(Table):
    """What `populate` makes people from."""

    first_names: list[Name] = doc([], "Given names.")
    last_names: list[Name] = doc([], "Family names.")
    locations: list[Id] = doc([], "Homes, for a world that has no locations yet.")
    factions: list[Id] = doc([], "Factions, for a world that has none yet.")
    tags: list[Id] = doc([], "Each person gets one of these.")
    traits_each: Count = doc(2, "How many traits each gets.", le=100)
    faction_share: Share = doc(0.7, "The share of households that belong to a faction.")
    max_household: int = doc(3, "A household is a family of 1 to this many.", ge=1, le=20)
    ages: dict[Annotated[str, Ref("life_stage")], Factor] = doc(
        {},
        "The share of households whose head is in each life stage. With none, nobody has an age.",
    )
    genders: dict[Id, Gender] = doc({}, "Genders. With none, nobody has one.")
    couple_share: Share = doc(
        0.7, "The chance that an adult has a partner, if `max_household` allows."
    )
    couple_bonds: list[BondRef] = doc([], "The bonds that generated couples have.")
    max_children: int = doc(3, "The most children that a household starts with.", ge=0, le=20)
    min_parent_age: Age = doc(20, "A parent's lowest age at a child's birth.", ge=1)
    max_parent_age: Age = doc(40, "The younger parent's highest age at a child's birth.", ge=1)
