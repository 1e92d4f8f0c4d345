"""The town's state. The other modules of this package are what happens to it."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from heartstrings.errors import HeartstringsError, unknown
from heartstrings.relationships.graph import Graph
from heartstrings.rules.conditions.compiler import Compiler
from heartstrings.rules.tables.town import AFFILIATIONS
from heartstrings.town.kind import Kind
from heartstrings.town.news import News, Story, StoryKey
from heartstrings.town.residents import Place, Resident

BondKey = tuple[str, int, str]
"""A source's id, a kind's index and a target's id. For a mutual bond, the ids are in order."""


@dataclass(slots=True)
class Rumour:
    """A story on its way.

    Attributes:
        impact: How good or bad the deed was for its target.
        step: How many days it has travelled.
        tellers: Those who will pass it on next.
        crowd: Whether it is about something that a character did unprompted.
    """

    story: Story
    impact: int
    step: int
    tellers: list[str]
    crowd: bool


class Town:
    """Residents, places, bonds, rumours and news.

    Attributes:
        friendly: The bits of the kinds that word travels along; `kin` likewise.
        counts_matter: Whether a state or a requirement reads how many bonds someone has.
        choices: The activities that characters do unprompted, which `inclinations` weighs.
        leanings: A cache of what each set of traits does to those weights.
        everyone: The residents in order of serial.
        hopeful: For each kind that pairs roll for, a set that holds at least all who could form
            one. Whoever is found unable is dropped, and put back when that could change.
        resting: By day, those who return to `hopeful` when their cooldown ends.
        fixed: The bonds that the game set, which neither fade nor sour.
        ends: The day on which each fading bond ends; `ending` is the same by day.
        trips: The day on which each wanderer goes home.
        dormant_bonds: By kind, bonds from a save that these rules have no place for.
        dormant_cooldowns: The same for cooldowns.
    """

    def __init__(self, graph: Graph) -> None:
        book = graph.book
        self.graph = graph
        self.rules = book.rules.town
        self.random = Random(f"{graph.seed} town")
        self.kinds = [Kind(book, name, index) for index, name in enumerate(book.rules.bonds)]
        self.kind = {kind.id: kind for kind in self.kinds}
        self.friendly = sum(kind.both for kind in self.kinds if kind.rule.friendly)
        self.kin = sum(kind.both for kind in self.kinds if kind.rule.kin)
        self.counts_matter = "bond" in book.standing.topics | book.gates.topics
        self.choices = [
            book.activities[n] for n, a in book.rules.activities.items() if a.inclination
        ]
        self.inclinations = Compiler(book.rules.names).formulas(
            book.rules.activities[choice.id].inclination for choice in self.choices
        )
        self.leanings: dict[tuple[str, ...], list[float]] = {}

        self.residents: dict[str, Resident] = {}
        self.everyone: list[Resident] = []
        self.places: dict[str, Place] = {}
        self.homes: Counter[str] = Counter()
        self.hopeful: dict[int, set[Resident]] = {
            kind.index: set()
            for kind in self.kinds
            if kind.rule.chance and kind.rule.chance_per == "pair"
        }
        self.resting: dict[int, list[tuple[int, Resident]]] = {}
        self.totals = [0] * len(self.kinds)
        self.fixed: set[BondKey] = set()
        self.ends: dict[BondKey, int] = {}
        self.ending: dict[int, list[BondKey]] = {}
        self.trips: dict[str, int] = {}
        self.rumours: dict[tuple[int, StoryKey], Rumour] = {}
        self.news = News(self.rules)
        self.dormant_bonds: dict[str, list[tuple[str, str, int]]] = {}
        self.dormant_cooldowns: dict[str, dict[str, int]] = {}

    def resident(self, id: str) -> Resident:
        """The resident with this id, or an error that suggests the nearest."""
        return self.residents[self.graph.character(id).id]

    def find_kind(self, id: str) -> Kind:
        """The kind of bond with this id, or an error that suggests the nearest."""
        if not isinstance(id, str) or id not in self.kind:
            raise HeartstringsError(unknown("kind of bond", id, [*self.kind, *AFFILIATIONS]))
        return self.kind[id]

    def public_places(self) -> list[str]:
        """Where townspeople may live and go: the rules' locations, or else where others are."""
        described = list(self.graph.book.rules.locations)
        occupied = (name for name, place in self.places.items() if place.members)
        return described or sorted({*self.homes, *occupied})

    def factions(self) -> list[str]:
        """Those that the rules describe, then any others that have a member."""
        in_use = sorted({character.faction for character in self.graph.characters.values()} - {""})
        return list(dict.fromkeys([*self.graph.book.rules.factions, *in_use]))

    def locations(self) -> list[str]:
        """Those that the rules describe, then any others that someone is in or lives in."""
        in_use = sorted(self.places.keys() | self.homes.keys())
        return list(dict.fromkeys([*self.graph.book.rules.locations, *in_use]))
