"""Calls that give a whole screen at once."""

from heartstrings.engine.deeds.pipeline import preview
from heartstrings.engine.deeds.refusals import refusal
from heartstrings.engine.pairs.dead import find_any_pair
from heartstrings.rules.names import PLAYER
from heartstrings.rules.topics import BOND, NEW_DAY, NEWS
from heartstrings.screens import menus, people, town
from heartstrings.screens.menus import Hint, MenuEntry, Reading
from heartstrings.screens.people import Acquaintances, FamilyMember
from heartstrings.screens.town import Rumour, Surroundings, TownView
from heartstrings.systems.promises.system import PROMISES
from heartstrings.world import arguments as check
from heartstrings.world.calls import Args, Calls, Tags, takes_args
from heartstrings.world.declarations import CONDITIONS, DETAILS, PAIR, RECORDS, reads


class ScreenCalls(Calls):
    """A whole screen in one call. Those with a `viewer` give only what that character knows."""

    @reads(PAIR)
    def readings(self, who: str, toward: str = PLAYER) -> list[Reading]:
        """Every value, with its label and range."""
        return menus.readings(self._engine, find_any_pair(self._engine, who, toward))

    @reads(CONDITIONS)
    @takes_args
    def activity_menu(
        self, target: str | None = None, actor: str = PLAYER, *, args: Args = None
    ) -> list[MenuEntry]:
        """Every activity that is done to someone, with its label and whether it may be done now.

        With a child or with kin, those for couples are left out. With no target, it lists the
        activities that have none.
        """
        if not target:
            return menus.untargeted_menu(self._engine, self._engine.living_or_dead(actor))
        return menus.menu(self._engine, find_any_pair(self._engine, target, actor), False)

    @reads(CONDITIONS)
    @takes_args
    def gift_menu(self, target: str, actor: str = PLAYER, *, args: Args = None) -> list[MenuEntry]:
        """Every item, with its label and whether it may be given now."""
        return menus.menu(self._engine, find_any_pair(self._engine, target, actor), True)

    @takes_args
    def activity_hint(
        self, activity: str, target: str | None = None, actor: str = PLAYER, *, args: Args = None
    ) -> Hint:
        """Why an activity is locked, or else what it would do."""
        found, pair = self._deed(activity, target, actor)
        if reason := refusal(self._engine, found, pair):
            return Hint([reason], {})
        return menus.hint(self._engine, pair, preview(self._engine, found, pair))

    @takes_args
    def gift_hint(
        self, item: str, target: str, actor: str = PLAYER, *, tags: Tags = None, args: Args = None
    ) -> Hint:
        """Why a gift is locked, or else what it would do, once it has been given before."""
        engine, (gift, pair) = self._engine, self._gift(item, target, actor, tags)
        if reason := refusal(engine, gift, pair):
            return Hint([reason], {})
        if gift.id not in menus.deeds_done(pair):
            return Hint([menus.UNTRIED_GIFT()], {})
        return menus.hint(engine, pair, preview(engine, gift, pair))

    @reads(PAIR, DETAILS)
    def known_tastes(self, who: str, actor: str = PLAYER) -> dict[str, str]:
        """Someone's taste for each item that the actor has given them."""
        return menus.known_tastes(self._engine, find_any_pair(self._engine, who, actor))

    @reads(DETAILS)
    def names(self) -> dict[str, str]:
        """The name of everyone who is alive, by id."""
        return {each.id: each.shown_name for each in self._engine.everyone}

    @reads(DETAILS)
    def name_of(self, id: str) -> str:
        """The name of someone, living or dead."""
        return self._engine.living_or_dead(id).shown_name

    @reads(RECORDS, DETAILS, BOND, PROMISES.topic, CONDITIONS, NEW_DAY)
    def acquaintances(self, viewer: str = PLAYER) -> Acquaintances:
        """The living whom the viewer has met."""
        return people.acquaintances(self._engine, self._engine.living_or_dead(viewer))

    @reads(RECORDS, DETAILS, BOND, NEWS, NEW_DAY)
    def town_graph(self, viewer: str | None = None) -> TownView:
        """Everyone and their bonds. With a viewer, only people they have met and bonds they know.

        A bond is known if it is the viewer's own, if its kind has `notability` or `kin`, or if it
        is romantic and the viewer has seen or heard of the two courting.
        """
        return town.town(self._engine, self._anyone(viewer))

    @reads(RECORDS, DETAILS, BOND)
    def family_tree(self, who: str, viewer: str | None = None) -> list[FamilyMember]:
        """Someone, then their relatives. In a stranger's family, living strangers have no name."""
        subject = self._engine.living_or_dead(who)
        return people.family_tree(subject, self._anyone(viewer))

    def surroundings(self, viewer: str = PLAYER) -> Surroundings:
        """The time, where the viewer is, and who else is there."""
        return town.surroundings(self._engine, self._engine.living_or_dead(viewer))

    def rumours(self, about: str = PLAYER, since: int = 0, limit: int = 20) -> list[Rumour]:
        """The news about someone, most notable first, each item with everyone who knows it."""
        since, limit = check.since(since), check.limit(limit)
        return town.rumours(self._engine, self._engine.living_or_dead(about), since, limit)
