"""What there is to know of bonds beyond the bits in `Character.ties`."""

from typing import Literal, NamedTuple

from heartstrings.model.character import Character

BondKey = tuple[Character, int, Character]
"""A source, a kind's index and a target. For a mutual bond, the two are in order of serial."""
Origin = Literal["chance", "earned", "set"]
"""It formed by itself; a result started it; or the game or the rules set it."""


class BondTerms(NamedTuple):
    """How one bond came about, and how long it lasts.

    Attributes:
        ends: The day on which it fades, or 0 for never.
        since: The id of the first happening after it formed. Kept only where jealousy needs it.
    """

    origin: Origin = "chance"
    ends: int = 0
    since: int = 0


USUAL = BondTerms()


class SavedBond(NamedTuple):
    """A whole bond. `source_effects` and `target_effects` say whether it adds to their feelings."""

    source: Character
    kind: str
    target: Character
    origin: Origin
    ends: int
    since: int
    source_effects: bool
    target_effects: bool


class Bonds:
    """The indexes of every bond.

    Attributes:
        totals: How many there are of each kind.
        terms: Each bond's terms, unless they are the usual ones. Most bonds cost no object.
        ending: By day, the bonds that were to fade on it.
        candidates: For each kind that pairs roll for, a set that holds at least all who could form
            one. Whoever is found unable is dropped, and put back when that could change.
        dormant: Bonds from a save that these rules have no place for.
        dormant_cooldowns: The same for cooldowns: a character, a kind and a day.
    """

    def __init__(self, kinds: int) -> None:
        self.totals = [0] * kinds
        self.terms: dict[BondKey, BondTerms] = {}
        self.ending: dict[int, list[BondKey]] = {}
        self.candidates: dict[int, set[Character]] = {}
        self.dormant: list[SavedBond] = []
        self.dormant_cooldowns: list[tuple[Character, str, int]] = []

    def reconsider(self, character: Character) -> None:
        """Notes that someone may now be able to form bonds."""
        for candidates in self.candidates.values():
            candidates.add(character)
