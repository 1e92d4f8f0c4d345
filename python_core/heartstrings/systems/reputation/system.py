"""Reputation: the mean of what a faction's members or a location's residents feel."""

from functools import lru_cache
from typing import Annotated, NamedTuple

from heartstrings.engine.compiled.dimension import Dimension
from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.engine.engine import Engine
from heartstrings.engine.events import Event
from heartstrings.engine.pairs.ledger import shift
from heartstrings.engine.pairs.records import edit, pair_of
from heartstrings.engine.pairs.values import value_between
from heartstrings.engine.system import Patch, ResultsOnly
from heartstrings.model.character import Character
from heartstrings.model.fields import IdOf, Total
from heartstrings.model.pair import Cause, Pair
from heartstrings.model.tables import StateTable
from heartstrings.model.thousandths import ONE, scaled, thousandths
from heartstrings.rules.topics import DETAILS, LOCATION


class Announced(NamedTuple):
    """A player's reputation, as the game last heard of it. At 0 it has no row."""

    toward: Character
    group: Annotated[str, IdOf("group")]
    value: Total


ANNOUNCED = StateTable(
    "reputations",
    Announced,
    key=("toward", "group"),
    group_by=("toward",),
    on_death="drop",
    on_forget="keep",
    on_succeed="drop",
)


class ReputationChanged(Event):
    """A player's reputation with a faction or a location changed."""

    group: str
    toward: str
    old_value: int
    new_value: int


def weights_of(rules: CompiledRules) -> list[tuple[Dimension, int]]:
    """The dimensions that reputation adds up, each with its weight in thousandths."""
    chosen = rules.tables.stories.reputation or {
        each.id: 1 for each in rules.dimensions if each.sign and not each.romantic
    }
    dimensions = ((rules.dimension[name], weight) for name, weight in chosen.items())
    return [(each, thousandths(weight) * (each.sign or 1)) for each, weight in dimensions]


def groups_of(who: Character) -> tuple[str, ...]:
    """Their faction, and their home, or with none the place where they are."""
    faction, place = who.faction, who.home or who.location
    if who.player or not who.present or not (faction or place):
        return ()
    return (faction, place) if faction and place and place != faction else (faction or place,)


@lru_cache(4096)
def _share(groups: tuple[str, ...], score: int) -> tuple[tuple[str, ...], int]:
    """Interns the tuple, since most of a town has the same groups and score."""
    return groups, score


class GroupTotals:
    """One player's running totals, so that a change costs the same in a group of any size.

    Attributes:
        shares: Each person's groups, and what they add to them.
        totals: Each group's sum and size.
        moved: The groups that have changed since they were last announced.
    """

    def __init__(self) -> None:
        self.shares: dict[Character, tuple[tuple[str, ...], int]] = {}
        self.totals: dict[str, list[int]] = {}
        self.moved: set[str] = set()

    def enter(self, who: Character, groups: tuple[str, ...], score: int) -> None:
        """Replaces one character's share of the totals."""
        old_groups, old_score = self.shares.pop(who, ((), 0))
        if groups:
            self.shares[who] = _share(groups, score)
        if (old_groups, old_score) != (groups, score):
            for each, amount, size in (old_groups, -old_score, -1), (groups, score, 1):
                for group in each:
                    total = self.totals.setdefault(group, [0, 0])
                    total[0] += amount
                    total[1] += size
                    self.moved.add(group)


class ReputationSystem(ResultsOnly):
    """Keeps the players' reputations up to date. Anyone else's is worked out when asked for."""

    caches = "_tallies", "_stale", "_serials"

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._weights = weights_of(engine.rules)
        self._terms = [(each.index, each.start, weight) for each, weight in self._weights]
        self._limit = max((each.reach for each, _ in self._weights), default=0)
        self._tallies: dict[Character, GroupTotals] = {}
        self._announced = self.open(ANNOUNCED)
        self._stale: set[Character] = set()
        self._serials = 0
        engine.watch([DETAILS], self._details_changed)
        engine.watch([LOCATION], self._moved)
        engine.hooks.on_values.append(self._values_changed)
        engine.hooks.on_removal.append(self._forget)
        engine.hooks.at_rest.append(self._announce)

    def people(self, group: str) -> list[Character]:
        """A faction's members, or those who live in a place. Players do not count."""
        return [each for each in self.engine.everyone if group in groups_of(each)]

    def of(self, group: str, toward: Character) -> int:
        """Someone's reputation. In a group with nobody in it, it is 0."""
        if not (toward.player and toward.present) or self.engine.undo is not None:
            others = [each for each in self.people(group) if each is not toward]
            return self._mean(sum(self._score(each, toward) for each in others), len(others))
        self._catch_up()
        return self._mean(*self._tally(toward).totals.get(group, (0, 0)))

    def move(
        self, group: str, toward: Character, change: tuple[int, int], cause: Cause
    ) -> list[Pair]:
        """Changes one value for each of a group's people, and gives their pairs, yet to settle."""
        engine, people = self.engine, (each for each in self.people(group) if each is not toward)
        pairs = [edit(engine, pair_of(engine, who, toward)) for who in people]
        for pair in pairs:
            shift(engine, pair, cause, [change])
        return pairs

    def resume(self) -> None:
        self._serials = self.engine.serials

    def patch(self, patch: Patch) -> None:
        self._serials = -1

    def _mean(self, total: int, size: int) -> int:
        return max(-self._limit, min(self._limit, scaled(total, 1, size * ONE))) if size else 0

    def _score(self, who: Character, toward: Character) -> int:
        score = 0
        if pair := who.pairs.get(toward):
            for index, start, weight in self._terms:
                score += (pair.values[index] - start) * weight
        elif self.engine.rules.bonds.modifiers(who, toward):
            for each, weight in self._weights:
                score += (value_between(self.engine, who, toward, each) - each.start) * weight
        return score

    def _tally(self, player: Character) -> GroupTotals:
        """A player's totals, built on first use so that loading a save does not pay for them."""
        if (tally := self._tallies.get(player)) is None:
            tally = self._tallies[player] = GroupTotals()
            tally.moved.update(row.group for row in self._announced.group(player))
            for who in self.engine.everyone:
                if groups := groups_of(who):
                    tally.enter(who, groups, self._score(who, player))
        return tally

    def _catch_up(self) -> None:
        engine = self.engine
        if self._serials != engine.serials:
            for who in reversed(engine.everyone):
                if who.serial < self._serials:
                    break
                self._stale.add(who)
            self._serials = engine.serials
        if self._stale:
            stale, self._stale = self._stale, set()
            for player in engine.players:
                tally = self._tally(player)
                for who in stale:
                    if (groups := groups_of(who)) or who in tally.shares:
                        tally.enter(who, groups, self._score(who, player))

    def _announce(self) -> None:
        self._catch_up()
        engine = self.engine
        for player in engine.players:
            if (tally := self._tallies.get(player)) and tally.moved:
                moved, tally.moved = sorted(tally.moved), set()
                for group in moved:
                    old = row.value if (row := self._announced.get(player, group)) else 0
                    if (new := self._mean(*tally.totals.get(group, (0, 0)))) != old:
                        engine.emit(ReputationChanged(group, player.id, old, new))
                        if new:
                            self._announced.put(Announced(player, group, new))
                        else:
                            self._announced.drop(row)

    def _values_changed(self, pair: Pair, old: list[int]) -> None:
        who = pair.who
        if pair.toward.player and (who.faction or who.home or who.location):
            self._stale.add(who)

    def _moved(self, who: Character | None) -> None:
        if who and not (who.home or who.player):
            self._stale.add(who)

    def _details_changed(self, who: Character | None) -> None:
        if who:
            self._tallies.pop(who, None)  # A player's faction and traits affect every score.
            self._stale.add(who)
            for row in () if who.player else self._announced.group(who):
                self._announced.drop(row)

    def _forget(self, who: Character) -> None:
        self._tallies.pop(who, None)
        self._stale.add(who)
