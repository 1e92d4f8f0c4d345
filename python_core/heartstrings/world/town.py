"""Calls for the town."""

from collections.abc import Sequence

from heartstrings.engine import population
from heartstrings.engine.news.views import HappeningView, NewsItem, headlines, latest_happenings
from heartstrings.engine.outcome import Outcome
from heartstrings.engine.pairs.bonds import Link, has_bond
from heartstrings.errors import HeartstringsError
from heartstrings.model.clock import MAX_ADVANCE_DAYS
from heartstrings.rules.tables.town import AFFILIATIONS, LEADER_OF
from heartstrings.rules.topics import BOND, ERA
from heartstrings.systems.bonds import affiliations, changes, commands
from heartstrings.systems.bonds.affiliations import Bond
from heartstrings.systems.bonds.compatibility import can_form
from heartstrings.systems.cast import crowd
from heartstrings.systems.cast.describing import change_details
from heartstrings.systems.life import LifeSystem
from heartstrings.systems.town import eras
from heartstrings.systems.town.walks import WALKERS, WalkSystem
from heartstrings.world import arguments as check
from heartstrings.world.calls import Calls
from heartstrings.world.declarations import DETAILS, reads, town_acts


class TownCalls(Calls):
    """Bonds, eras, news and the crowd."""

    def add_bond(self, source: str, kind: str, target: str) -> Outcome:
        """Sets a bond, which never fades. It replaces conflicting ones that formed by themselves.

        A new `member_of` or `resident_of` takes the place of the old one.
        """
        if kind not in AFFILIATIONS:
            bond = self._bond(source, kind, target)
            if bond[0] is bond[2]:
                raise HeartstringsError(f'"{source}" cannot have a bond with themselves.')
            return self._done_unless(commands.add_bond(self._engine, bond, "set"))
        if self.has_bond(source, kind, target):
            return Outcome(False, commands.ALREADY())
        led, target = self._engine.character(source).leads, check.new_id("target", target)
        return self._affiliate(source, kind, (*led, target) if kind == LEADER_OF else target)

    def remove_bond(self, source: str, kind: str, target: str) -> Outcome:
        """Ends a bond. The outcome is not ok if there was none."""
        if not self.has_bond(source, kind, target):
            return Outcome(False, commands.NO_SUCH_BOND())
        if kind in AFFILIATIONS:
            led = tuple(each for each in self._engine.character(source).leads if each != target)
            return self._affiliate(source, kind, led if kind == LEADER_OF else "")
        changes.end(self._engine, self._bond(source, kind, target), "removed")
        return self._done()

    @reads(DETAILS, BOND)
    def has_bond(self, source: str, kind: str, target: str) -> bool:
        """Whether that bond runs from source to target. A mutual one runs both ways."""
        find = self._engine.living_or_dead
        if kind in AFFILIATIONS:
            held = affiliations.affiliations(find(source), kind)
            return check.new_id("target", target) in held
        return has_bond(find(source), self._rules.bonds.find(kind), find(target))

    @reads(DETAILS, BOND)
    def bonds(self, who: str | None = None, kind: str | None = None) -> list[Bond]:
        """All bonds, or those with `who` at either end, or of one `kind`.

        A mutual one is listed once.
        """
        if kind and kind not in AFFILIATIONS:
            self._rules.bonds.find(kind)
        return list(affiliations.list_bonds(self._engine, self._anyone(who), kind or None))

    @reads(DETAILS, BOND)
    def bond_counts(self) -> dict[str, int]:
        """How many bonds there are of each kind."""
        return affiliations.count_bonds(self._engine)

    def can_form(self, who: str, kind: str) -> bool:
        """Whether someone is under their cap, off cooldown and open to that kind today."""
        engine, character = self._engine, self._engine.character(who)
        if kind in AFFILIATIONS:
            return False
        return can_form(engine, character, self._rules.bonds.find(kind), engine.clock.day)

    @reads(DETAILS)
    def factions(self) -> list[str]:
        """The factions that the rules describe, then any others that have a member."""
        return population.factions(self._engine)

    @reads(DETAILS)
    def members(self, faction: str) -> list[str]:
        """Who is in a faction, players included."""
        faction = check.new_id("faction", faction)
        return [each.id for each in self._engine.everyone if each.faction == faction]

    def set_faction(self, who: str, faction: str | None) -> Outcome:
        """Sets someone's faction, which is also their `member_of` bond. None is no faction."""
        return self._set_detail(who, "faction", check.optional_id("faction", faction))

    def set_simulated(self, who: str, on: bool = True) -> Outcome:
        """Sets whether an NPC forms bonds, acts by themselves and witnesses things."""
        return self._set_detail(who, "simulated", check.truth("on", on))

    def set_walkers(self, ids: Sequence[str]) -> Outcome:
        """Says whose bodies the game walks. `HeartstringsWalker` calls this for you.

        Their schedules and trips fire `walk_started`, and their location changes on `arrive`. It
        replaces the list before, and one who is left out is at once where they were going.
        """
        people = list(map(self._engine.character, check.ids("ids", ids)))
        self._engine.system(WalkSystem).set_walkers(people)
        return self._done()

    def walkers(self) -> list[str]:
        """Those whom `set_walkers` has named."""
        return [row.who.id for row in self._engine.rows(WALKERS)]

    def arrive(self, ids: Sequence[str]) -> Outcome:
        """Puts these walkers where they were going. One who is on no walk stays as they are."""
        for who in list(map(self._engine.character, check.ids("ids", ids))):
            self._engine.system(WalkSystem).arrive(who)
        return self._done()

    def set_era(self, id: str | None) -> Outcome:
        """Begins an era. None ends the current one."""
        eras.set_era(self._engine, "" if id in (None, "") else self._known("era", id))
        return self._done()

    @reads(ERA)
    def era(self) -> str | None:
        """The era, or None."""
        return self._engine.current_era() or None

    def news(
        self, since: int = 0, limit: int = 20, *, heard_by: str | None = None
    ) -> list[NewsItem]:
        """What happened from the time `since` on, most notable first.

        `heard_by` limits it to what that character knows.
        """
        since, limit = check.since(since), check.limit(limit)
        return headlines(self._engine, since, limit, self._anyone(heard_by))

    def happenings(
        self, who: str | None = None, *, since: int = 0, limit: int = 20
    ) -> list[HappeningView]:
        """What happened from the time `since` on, newest first: all, or what `who` knows of it."""
        since, limit = check.since(since), check.limit(limit)
        return latest_happenings(self._engine, self._anyone(who), since, limit)

    @town_acts
    def populate(
        self, n: int, *, locations: Sequence[str] = (), factions: Sequence[str] = (), years: int = 0
    ) -> Outcome:
        """Generates `n` NPCs, in these locations and factions or else in the world's own.

        Not all join a faction: `crowd.faction_share` of the households do. Before play begins,
        `years` gives the town that much history, while everyone else stays as they are.
        """
        n = check.whole("n", n, 0, population.MAX_CHARACTERS)
        homes, sides = check.ids("locations", locations), check.ids("factions", factions)
        population.check_room(self._engine, n)
        years = check.whole("years", years, 0, MAX_ADVANCE_DAYS // self._rules.names.year.days)
        if years and self._engine.has_begun():
            raise HeartstringsError("years of history must come before anything else has happened.")
        life, others = self._engine.system(LifeSystem), self._engine.everyone[:]
        with self._town_at_work():
            crowd.populate(self._engine, n, homes, sides)
            life.add_founders(n)
            if years:
                life.live_history(years, others)
        return self._done()

    def _bond(self, source: str, kind: str, target: str) -> Link:
        find = self._engine.character
        return find(source), self._rules.bonds.find(kind), find(target)

    def _affiliate(self, who: str, kind: str, targets: str | tuple[str, ...]) -> Outcome:
        return self._set_detail(who, affiliations.FIELDS[kind], targets)

    def _set_detail(self, who: str, name: str, value: object) -> Outcome:
        change_details(self._engine, self._engine.character(who), {name: value})
        return self._done()
