"""A character."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic_core import CoreSchema, core_schema

from heartstrings.model.fields import (
    FactionId,
    IdOf,
    LocationId,
    PastTime,
    Share,
    Tally,
    Texts,
)
from heartstrings.model.names import Name, mention
from heartstrings.rules.phrases import Subject
from heartstrings.rules.tables.cast import Pronouns
from heartstrings.rules.tables.fields import Age

if TYPE_CHECKING:
    from heartstrings.model.happening import Happening
    from heartstrings.model.pair import Pair
    from heartstrings.model.places import Place

Presence = Literal["present", "dormant", "removed", "dead"]
BY_SERIAL = "(characters)"
"""The key under which a load has its characters, in pydantic's context."""
by_serial = attrgetter("serial")


@dataclass(slots=True, eq=False)
class Character:
    """Someone in the world, or someone who was. A missing location, home or faction is "".

    The core points at this object, never at an id: ids are used again, and an heir takes one over.
    A save holds the fields that the constructor takes. Those up to `optional` are the keys of
    `[characters]`, with `prominence` in thousandths.

    Attributes:
        named: Whether the rules name them.
        crowd: Whether `populate` made them up.
        serial: Rises with each one added, and is never used again. Lists keep this order.
        presence: One who is dormant returns with the rules that name them. One who is removed
            lives on only in happenings and reasons, and one who is dead in feelings too.
        grieves_until: The day on which their grief is over.
        waits_until: The day from which a widow or a widower is open to romance again.
        own_id: For an heir, who has taken over a player's id, the one that they had.
        entry: The entry of `[characters]` that made them or took them up, or "".
        children: In order of serial. Family includes those who are no longer in the world.
        spouses: All whom they have married, and `former_spouses` those from whom they parted.
        marriage_ends: For each marriage that is over, the first serial that was given after it.
        minor: Whether the real person who plays them may be under age, whatever their `age`.
        typed_names: Which of `name` and its parts came from a call, and are never translated.
        spot: Where in their location their schedule has them, and `doing` what they do there.
        attributes: The values that have been set. The dictionary is replaced, never changed.
        story: The main events of their life, oldest first.
        pairs: What they feel toward each other character with whom they have a record.
        felt_by: Others' records toward them.
        ties: For each other character, the bits of the bonds between the two.
        bond_counts: For each kind of bond, how many they are the source of.
        bond_ready: For each kind, the day on which the cooldown is over.
        kin: Those with whom they have a bond that makes kin.
        place: Where they take part in the town's own life; None if they do not.
    """

    id: str
    name: str
    given_name: str = ""
    family_name: str = ""
    location: LocationId = ""
    home: LocationId = ""
    faction: FactionId = ""
    leads: tuple[FactionId, ...] = ()
    traits: tuple[Annotated[str, IdOf("trait")], ...] = ()
    tags: Texts = ()
    player: bool = False
    romanceable: bool = True
    simulated: bool = True
    prominence: Share = 0
    birthday: Tally | None = None
    look: str = ""
    persona: str = ""
    greeting: str = ""
    pronouns: Pronouns = "they"
    tastes: tuple[tuple[Annotated[str, IdOf("item")], Annotated[str, IdOf("taste")]], ...] = ()
    schedule: Annotated[str, IdOf("schedule")] = ""
    age: Age | None = None
    gender: str = ""
    attracted_to: Texts | None = None
    mortal: bool = False
    away: bool = False
    optional: bool = False
    named: bool = False
    crowd: bool = False
    serial: Tally = 0
    presence: Presence = "present"
    died: PastTime | None = None
    grieves_until: Tally = 0
    waits_until: Tally = 0
    own_id: str = ""
    entry: str = ""
    minor: bool = False
    typed_names: Texts = ()
    spot: str = ""
    doing: str = ""
    attributes: dict[str, bool | int | str] = field(default_factory=dict, init=False, repr=False)
    parents: "People" = field(default=(), init=False, repr=False)
    children: "People" = field(default=(), init=False, repr=False)
    spouses: "People" = field(default=(), init=False, repr=False)
    former_spouses: "People" = field(default=(), init=False, repr=False)
    marriage_ends: "tuple[tuple[Character, int], ...]" = field(default=(), init=False, repr=False)
    story: "tuple[Happening, ...]" = field(default=(), init=False, repr=False)
    pairs: "dict[Character, Pair]" = field(default_factory=dict, init=False, repr=False)
    felt_by: "dict[Character, Pair]" = field(default_factory=dict, init=False, repr=False)
    ties: "dict[Character, int]" = field(default_factory=dict, init=False, repr=False)
    bond_counts: list[int] = field(default_factory=list, init=False, repr=False)
    bond_ready: list[int] = field(default_factory=list, init=False, repr=False)
    kin: "frozenset[Character]" = field(default=frozenset(), init=False, repr=False)
    place: "Place | None" = field(default=None, init=False, repr=False)

    @property
    def present(self) -> bool:
        """Whether they are in the world."""
        return self.presence == "present"

    @property
    def takes_part(self) -> bool:
        """Whether they see, hear and tell things as the town lives."""
        return self.simulated and not (self.away or self.player)

    @property
    def whole_name(self) -> Name:
        """Their name with its parts."""
        return Name(self.name, self.given_name, self.family_name, self.typed_names)

    @property
    def shown_name(self) -> str:
        """Their name, as a game can translate it."""
        return self.whole_name.shown()

    @property
    def mention(self) -> Subject:
        """What stands for them in a sentence. It has no id that may now be another's."""
        id = self.id if self.presence in ("present", "dead") else ""
        return mention(self.whole_name, id, self.gender, self.pronouns)

    @property
    def ids(self) -> tuple[str, ...]:
        """The ids by which a call or the rules can name them."""
        if self.own_id or self.entry != self.id:
            return tuple(dict.fromkeys(filter(None, (self.id, self.own_id, self.entry))))
        return (self.id,)

    def spouses_in_the_time_of(self, child: "Character") -> "People":
        """Their spouses, except those whose marriage ended before this child was added."""
        if not self.marriage_ends:
            return self.spouses
        earlier = {spouse for spouse, serial in self.marriage_ends if serial <= child.serial}
        return tuple(each for each in self.spouses if each not in earlier)

    def set_parents(self, parents: "People") -> None:
        """Changes their parents, and those parents' children with them."""
        for old in self.parents:
            old.children = tuple(each for each in old.children if each is not self)
        for new in parents:
            new.children = tuple(sorted((*new.children, self)))
        self.parents = parents

    def __lt__(self, other: "Character") -> bool:
        return self.serial < other.serial

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> CoreSchema:
        """Inside a saved value a character is their serial, which a load looks up."""

        def look_up(serial: int, info: core_schema.ValidationInfo) -> object:
            if found := (info.context or {})[BY_SERIAL].get(serial):
                return found
            raise ValueError("it names a character that the save lacks")

        return core_schema.with_info_after_validator_function(look_up, core_schema.int_schema())

    def records(self) -> "list[Pair]":
        """The records that they are at either end of."""
        return [*self.pairs.values(), *self.felt_by.values()]


People = tuple[Character, ...]
