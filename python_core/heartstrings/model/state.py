"""All that a world holds."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Any

from heartstrings.errors import HeartstringsError, unknown
from heartstrings.model.bonds import Bonds
from heartstrings.model.character import Character
from heartstrings.model.clock import Clock
from heartstrings.model.news import News
from heartstrings.model.pair import Pair
from heartstrings.model.places import Place
from heartstrings.rules import Rules


class _NoAttributes(dict[str, Any]):
    def get(self, _: str, start: Any = None) -> Any:
        return type(start)()


class State:
    """Characters, places, bonds, news, flags and the clock.

    Attributes:
        random: The stream for what the game does, and `town_random` for what the town does.
        characters: The living by id, and `everyone` in order of serial.
        other_ids: The dead by id, and heirs by the id that they had.
        cast: The person of each entry of `[characters]`, in the world or not.
        nobody: Stands in for one whom a condition names, and who is not in the world.
        ancestries: What `kinship` has worked out. A change of family clears it.
        main_cast: The living outside the crowd. `cast_changed` makes it a new list.
        homes: How many live in each location.
        removed: The ids that the game has removed, which neither a patch nor a node brings back.
        serials: How many characters there have ever been, and `happenings` likewise.
        start_values: Each dimension's, and then each of `dormant_dimensions`.
        dormant_dimensions: The dimensions that a save has and the rules no longer do.
        dormant_characters: Likewise, with `dormant_pairs` for the records that they are in.
    """

    def __init__(self, rules: Rules, seed: int, time: int) -> None:
        self.seed = seed
        self.clock = Clock(time, rules.names.year.day_start, rules.names.year.start)
        self.random = Random(f"{seed} activities")
        self.town_random = Random(f"{seed} town")
        self.characters: dict[str, Character] = {}
        self.everyone: list[Character] = []
        self.other_ids: dict[str, Character] = {}
        self.cast: dict[str, Character] = {}
        self.nobody = Character("", "", serial=-1, presence="removed")
        self.nobody.attributes, self.nobody.bond_counts = _NoAttributes(), [0] * len(rules.bonds)
        self.players: list[Character] = []
        self.main_cast: list[Character] = []
        self.places: dict[str, Place] = {}
        self.homes: Counter[str] = Counter()
        self.removed: dict[str, None] = {}
        self.serials = self.happenings = 0
        self.bonds = Bonds(len(rules.bonds))
        self.ancestries: dict[object, Any] = {}
        self.news = News(rules.town.news_per_day, rules.town.news_days, self.clock)
        self.flags: dict[str, bool | int | str] = dict(rules.names.starts["flag"])
        self.era = ""
        self.start_values = [dimension.start for dimension in rules.dimensions.values()]
        self.dormant_dimensions: list[str] = []
        self.dormant_characters: list[Character] = []
        self.dormant_pairs: list[Pair] = []

    def character(self, id: str) -> Character:
        """The living character with this id, or an error that suggests the nearest."""
        try:
            return self.characters[id]
        except (KeyError, TypeError):
            found = self.living_or_dead(id)
        if not found.present:
            advice = " Call succeed, to go on as their heir." if found.player else ""
            raise HeartstringsError(f'"{id}" has died.{advice}')
        return found

    def living_or_dead(self, id: str) -> Character:
        """The character with this id, living or dead, or an error that suggests the nearest."""
        if found := self.find(id):
            return found
        raise HeartstringsError(unknown("character", id, self.characters)) from None

    def find(self, id: object) -> Character | None:
        """The character with this id, living or dead, if there is one."""
        return (self.characters.get(id) or self.other_ids.get(id)) if isinstance(id, str) else None

    def in_rules(self, id: str) -> Character | None:
        """Whom a condition or a result means by an id. A player's means whoever plays now."""
        found = self.find(id)
        if id in self.cast and not (found and found.player and found.id == id):
            found = self.cast[id]
        return found if found and found.presence in ("present", "dead") else None

    def dead(self) -> list[Character]:
        """Those who have died, in order of serial."""
        return sorted({each for each in self.other_ids.values() if not each.present})

    def countable(self) -> list[Character]:
        """Those whom `each` can be: the main cast, living or dead, and all who know a player."""
        found = self.main_cast
        if self.other_ids:
            others = self.other_ids.values()
            found = [*found, *{each: None for each in others if not (each.crowd or each.present)}]
        if len(self.everyone) > len(self.main_cast):
            known = (each for player in self.players for each in player.felt_by if each.crowd)
            found = [*found, *dict.fromkeys(known)]
        return found

    def numbered_id(self, id: str) -> str:
        """The first of `id_1`, `id_2` and so on that nobody has or had."""
        numbered = (f"{id}_{number}" for number in count(1))
        return next(each for each in numbered if not self.find(each) and each not in self.removed)

    def cast_changed(self) -> None:
        """Someone has been taken out of the crowd."""
        self.main_cast = [each for each in self.everyone if not each.crowd]

    def records(self) -> Iterator[Pair]:
        """Every pair that has a record."""
        for character in self.everyone:
            yield from character.pairs.values()
