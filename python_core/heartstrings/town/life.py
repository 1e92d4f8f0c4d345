"""The town as relationships see it, and its tick at each midnight."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from operator import attrgetter

from heartstrings.relationships.book import State
from heartstrings.relationships.character import Character
from heartstrings.relationships.clock import Phase
from heartstrings.relationships.graph import Deed
from heartstrings.relationships.passing_time import every_day_at
from heartstrings.relationships.relationship import Cause, Relationship, Shifts
from heartstrings.rules.phrases import Phrase, Template
from heartstrings.town import bonds, eras, movement, telling
from heartstrings.town.actions import act
from heartstrings.town.formation import form_bonds
from heartstrings.town.gossip import Grapevine, story_of
from heartstrings.town.news import Story, weight_of
from heartstrings.town.town import Town

NOON = 12
SAME_FACTION = Template("Same side: {faction}")
OTHER_FACTION = Template("Another side: {faction}")


class Life:
    """Carries out the `Society` protocol."""

    def __init__(self, town: Town) -> None:
        book = town.graph.book
        self._town = town
        self._residents = town.residents
        self._grapevine = Grapevine(town, town.rules.gossip) if town.rules.gossip else None
        self._same = book.shifts(town.rules.same_faction)
        self._other = book.shifts(town.rules.other_faction)
        self._stances = {
            (name, other): book.shifts(effects)
            for name, faction in book.rules.factions.items()
            for other, effects in faction.feels.items()
        }
        self._by_mask: dict[int, Shifts] = {0: ()}

    def start(self) -> None:
        """Puts the tick and the schedules on the clock."""
        town, graph = self._town, self._town.graph
        schedules = graph.book.rules.schedules.values()
        hours = sorted({stop.hour for schedule in schedules for stop in schedule.stops})
        every_day_at(graph, [0], Phase.NEWS, lambda: town.news.start_day(graph.clock.day))
        every_day_at(graph, [0], Phase.TOWN, self._tick)
        every_day_at(graph, hours, Phase.SCHEDULES, lambda: movement.follow_schedules(town))
        meeting_hour = town.rules.meeting_hour
        if meeting_hour is None:  # At midnight, those with a schedule are at home in bed.
            meeting_hour = NOON if hours else 0
        every_day_at(graph, [meeting_hour], Phase.MEETINGS, self._meet)

    def modifiers(self, who: Character, toward: Character) -> Shifts:
        """What bonds and factions add to the values."""
        mask = self._residents[who.id].ties.get(toward.id, 0)
        shifts = self._by_mask.get(mask)
        if shifts is None:
            shifts = self._by_mask[mask] = sum((each for _, each in self._bond_effects(mask)), ())
        if who.faction and toward.faction:
            return shifts + self._faction_effects(who.faction, toward.faction)
        return shifts

    def reasons(self, who: Character, toward: Character) -> Iterator[tuple[Phrase, Shifts]]:
        """The same, item by item."""
        yield from self._bond_effects(self._residents[who.id].ties.get(toward.id, 0))
        if who.faction and toward.faction:
            side = SAME_FACTION if who.faction == toward.faction else OTHER_FACTION
            reason = side(faction=self._town.graph.book.label("faction", toward.faction))
            yield reason, self._faction_effects(who.faction, toward.faction)

    def describe(self, pair: Relationship, cause: Cause) -> Phrase | None:
        """The words for what gossip wrote into a ledger."""
        return telling.describe(self._town.graph, pair, cause)

    def linked(self, who: Character, kind: str, toward: Character) -> bool:
        """Whether that bond runs from one to the other."""
        return self._residents[who.id].ties.get(toward.id, 0) & self._town.kind[kind].out != 0

    def count(self, who: Character, kind: str) -> int:
        """How many bonds of a kind run from someone."""
        return self._residents[who.id].counts[self._town.kind[kind].index]

    def leads(self, who: Character, faction: str) -> bool:
        """Whether someone is a faction's leader."""
        return faction in self._residents[who.id].leads

    def are_kin(self, a: Character, b: Character) -> bool:
        """Whether the two are family."""
        return self._residents[a.id].ties.get(b.id, 0) & self._town.kin != 0

    def sever(self, pair: Relationship, kinds: Iterable[str]) -> None:
        """Ends the pair's bonds of these kinds."""
        who, toward = self._residents[pair.who.id], self._residents[pair.toward.id]
        for source, kind, target in list(bonds.bonds_between(self._town, who, toward)):
            if kind.id in kinds:
                bonds.end(self._town, source, kind, target, "broken")

    @contextmanager
    def without(self, pair: Relationship, kinds: Iterable[str]) -> Iterator[None]:
        """In here, the pair's feelings are worked out as if they had no such bonds."""
        ties, other = self._residents[pair.who.id].ties, pair.toward.id
        if mask := ties.get(other):
            ties[other] = mask & ~sum({self._town.kind[name].both for name in kinds})
        yield
        if mask:
            ties[other] = mask

    def notice(self, deed: Deed, crowd: bool = False) -> None:
        """Makes news of a public deed, and lets those present see it."""
        story = story_of(self._town, deed)
        if self._grapevine:
            self._grapevine.witness(deed, story, crowd)

    def notice_state(self, pair: Relationship, state: State) -> None:
        """Makes news of a state's first unlock."""
        key = ("state", state.id, "", pair.who.id, pair.toward.id)
        weight = weight_of(state.notability, pair.who, pair.toward)
        self._town.news.add(Story(key, self._town.graph.clock.now, weight))

    def review(self, pair: Relationship) -> None:
        """Ends the bonds that a relationship has outgrown."""
        bonds.review(self._town, pair)

    def _tick(self) -> None:
        town, graph = self._town, self._town.graph
        eras.follow_calendar(graph)
        if any(kind.spoken_for for kind in town.kinds):
            # A flag or a memory can make someone a player's partner with no value changing.
            toward_players = (pair for each in graph.players for pair in each.felt_by.values())
            graph.stirred += sorted(toward_players, key=attrgetter("order"))
            graph.review()
        bonds.end_faded(town)
        bonds.end_outlived(town)
        movement.wander(town)
        if self._grapevine:
            self._grapevine.spread()

    def _meet(self) -> None:
        form_bonds(self._town)
        for deed in act(self._town):
            terms = deed.activity.terms
            if terms.notability and not terms.private:
                self.notice(deed, crowd=True)

    def _bond_effects(self, mask: int) -> Iterator[tuple[Phrase, Shifts]]:
        for kind in self._town.kinds:
            if mask & kind.out:
                yield kind.label, kind.effects
            if mask & kind.into:
                yield kind.label, kind.target_effects

    def _faction_effects(self, own: str, other: str) -> Shifts:
        usual = self._same if own == other else self._other
        return self._stances.get((own, other), usual) if self._stances else usual
