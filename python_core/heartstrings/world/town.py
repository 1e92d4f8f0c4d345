"""Calls for the town."""

from collections.abc import Sequence

from heartstrings.errors import HeartstringsError
from heartstrings.relationships.clock import MAX_TIME
from heartstrings.relationships.results import Outcome
from heartstrings.rules.tables.town import AFFILIATIONS, LEADER_OF, MEMBER_OF
from heartstrings.town import arranging, bonds, census, crowd, eras, telling
from heartstrings.town.arranging import Bond, affiliate, affiliations
from heartstrings.town.compatibility import can_form
from heartstrings.town.news import NewsItem
from heartstrings.world import arguments as check
from heartstrings.world.calls import Calls


class TownCalls(Calls):
    """Bonds, eras, news and the crowd."""

    def add_bond(self, source: str, kind: str, target: str) -> Outcome:
        """Sets a bond, which never fades. Bonds that formed by themselves make way for it.

        A new `member_of` or `resident_of` takes the place of the old one.
        """
        town, resident = self._town, self._town.resident(source)
        if kind not in AFFILIATIONS:
            found, other = town.find_kind(kind), town.resident(target)
            if other is resident:
                raise HeartstringsError(f'"{source}" cannot have a bond with themselves.')
            return self._done_unless(arranging.add_bond(town, resident, found, other))
        if self.has_bond(source, kind, target):
            return Outcome(False, arranging.ALREADY())
        kept = resident.leads if kind == LEADER_OF else ()
        affiliate(town, resident, kind, (*kept, check.new_id("target", target)))
        return self._done()

    def remove_bond(self, source: str, kind: str, target: str) -> Outcome:
        """Ends a bond. The outcome is not ok if there was none."""
        if not self.has_bond(source, kind, target):
            return Outcome(False, arranging.NO_SUCH_BOND())
        town, resident = self._town, self._town.resident(source)
        if kind in AFFILIATIONS:
            kept = tuple(each for each in affiliations(resident, kind) if each != target)
            affiliate(town, resident, kind, kept)
        else:
            bonds.end(town, resident, town.kind[kind], town.resident(target), "removed")
        return self._done()

    def has_bond(self, source: str, kind: str, target: str) -> bool:
        """Whether that bond runs from source to target. A mutual one runs both ways."""
        town, resident = self._town, self._town.resident(source)
        if kind in AFFILIATIONS:
            return check.new_id("target", target) in affiliations(resident, kind)
        return resident.ties.get(town.resident(target).id, 0) & town.find_kind(kind).out != 0

    def bonds(self, who: str | None = None, kind: str | None = None) -> list[Bond]:
        """All bonds, or those that someone is at either end of. A mutual one is listed once."""
        town = self._town
        if kind and kind not in AFFILIATIONS:
            town.find_kind(kind)
        return list(arranging.list_bonds(town, town.resident(who) if who else None, kind or None))

    def bond_counts(self) -> dict[str, int]:
        """How many bonds there are of each kind."""
        return arranging.count_bonds(self._town)

    def can_form(self, who: str, kind: str) -> bool:
        """Whether someone is under their cap, off cooldown and open to that kind today."""
        town, resident = self._town, self._town.resident(who)
        if kind in AFFILIATIONS:
            return False
        return can_form(town, resident, town.find_kind(kind), self._graph.clock.day)

    def factions(self) -> list[str]:
        """The factions that the rules describe, then any others that have a member."""
        return self._town.factions()

    def members(self, faction: str) -> list[str]:
        """Who is in a faction, players included."""
        faction = check.new_id("faction", faction)
        return [id for id, each in self._graph.characters.items() if each.faction == faction]

    def set_faction(self, who: str, faction: str | None) -> Outcome:
        """Puts someone in a faction, or in none. It is the same fact as `member_of`."""
        resident, faction = self._town.resident(who), check.optional_id("faction", faction)
        affiliate(self._town, resident, MEMBER_OF, (faction,) if faction else ())
        return self._done()

    def set_simulated(self, who: str, on: bool = True) -> Outcome:
        """Lets someone take part in the town's own life, or leaves them out of it."""
        resident, on = self._town.resident(who), check.truth("on", on)
        with census.changing(self._town, resident) as character:
            character.simulated = on
        return self._done()

    def set_era(self, id: str | None) -> Outcome:
        """Begins an era, or with None ends it."""
        eras.set_era(self._graph, "" if id in (None, "") else self._known("era", id))
        return self._done()

    def era(self) -> str | None:
        """The era."""
        return self._graph.current_era() or None

    def news(
        self, since: int = 0, limit: int = 20, *, heard_by: str | None = None
    ) -> list[NewsItem]:
        """What happened from the time `since` on, most notable first: all, or what one knows."""
        since = check.whole("since", since, -MAX_TIME, MAX_TIME)
        limit = check.whole("limit", limit, 0, MAX_TIME)
        who = self._graph.character(heard_by).id if heard_by else ""
        return telling.headlines(self._town, since, limit, who)

    def populate(
        self, n: int, *, locations: Sequence[str] = (), factions: Sequence[str] = ()
    ) -> Outcome:
        """Makes up `n` townspeople, in these locations and factions or else in the world's own.

        Not all join a faction: `crowd.faction_share` of the households do.
        """
        n = check.whole("n", n, 0, census.MAX_CHARACTERS)
        homes, sides = check.ids("locations", locations), check.ids("factions", factions)
        self._check_room(n)
        with self._town_at_work():
            crowd.populate(self._town, n, homes, sides)
        return self._done()
