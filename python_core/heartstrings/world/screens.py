"""Calls that give a whole screen at once."""

from heartstrings.engine import screens
from heartstrings.engine.dead import find_any_pair
from heartstrings.engine.screens import (
    Acquaintance,
    FamilyMember,
    MenuEntry,
    Reading,
    Rumour,
    Surroundings,
    TownView,
)
from heartstrings.model.clock import MAX_TIME
from heartstrings.rules.names import PLAYER
from heartstrings.world import arguments as check
from heartstrings.world.calls import Calls
from heartstrings.world.declarations import CONDITIONS, DETAILS, PAIR, reads


class ScreenCalls(Calls):
    """A whole screen in one call. Those with a `viewer` give only what that character knows."""

    @reads(PAIR)
    def readings(self, who: str, toward: str = PLAYER) -> list[Reading]:
        """Every value, with its label and range."""
        return screens.readings(self._engine, find_any_pair(self._engine, who, toward))

    @reads(CONDITIONS)
    def activity_menu(self, target: str, actor: str = PLAYER) -> list[MenuEntry]:
        """Every activity, with its label and whether it may be done now."""
        return screens.menu(self._engine, find_any_pair(self._engine, target, actor), False)

    @reads(CONDITIONS)
    def gift_menu(self, target: str, actor: str = PLAYER) -> list[MenuEntry]:
        """Every item, with its label and whether it may be given now."""
        return screens.menu(self._engine, find_any_pair(self._engine, target, actor), True)

    @reads(PAIR, DETAILS)
    def known_tastes(self, who: str, actor: str = PLAYER) -> dict[str, str]:
        """Someone's taste for each item that the actor has given them."""
        return screens.known_tastes(self._engine, find_any_pair(self._engine, who, actor))

    @reads(DETAILS)
    def names(self) -> dict[str, str]:
        """The name of everyone who is alive, by id."""
        return {each.id: each.name for each in self._engine.everyone}

    def acquaintances(self, viewer: str = PLAYER) -> list[Acquaintance]:
        """The living characters whom the viewer has met."""
        return screens.acquaintances(self._engine, self._engine.living_or_dead(viewer))

    def town_graph(self, viewer: str | None = None) -> TownView:
        """Everyone and their bonds. With a viewer, only people they have met and bonds they know.

        A bond is known if it is the viewer's own, if its kind has `notability` or `kin`, or if it
        is romantic and the viewer has seen or heard of the two courting.
        """
        return screens.town(self._engine, self._anyone(viewer))

    def family_tree(self, who: str, viewer: str | None = None) -> list[FamilyMember]:
        """Someone, then their relatives. In a stranger's family, living strangers have no name."""
        subject = self._engine.living_or_dead(who)
        return screens.family_tree(self._engine, subject, self._anyone(viewer))

    def surroundings(self, viewer: str = PLAYER) -> Surroundings:
        """The time, where the viewer is, and who else is there."""
        return screens.surroundings(self._engine, self._engine.living_or_dead(viewer))

    def rumours(self, about: str = PLAYER, since: int = 0, limit: int = 20) -> list[Rumour]:
        """The news about someone, most notable first, each item with everyone who knows it."""
        since, limit = check.whole("since", since, -MAX_TIME, MAX_TIME), check.limit(limit)
        return screens.rumours(self._engine, self._engine.living_or_dead(about), since, limit)
