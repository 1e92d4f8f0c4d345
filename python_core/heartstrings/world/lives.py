"""Calls for the calendar, ages, family, birth and death."""

from collections.abc import Sequence
from typing import Any

from heartstrings.engine.family.relatives import Relative, family_view
from heartstrings.engine.news.views import HappeningView, view_of
from heartstrings.engine.outcome import Outcome
from heartstrings.errors import HeartstringsError
from heartstrings.model.clock import MAX_TIME
from heartstrings.rules.names import PLAYER, STORYLET
from heartstrings.systems.life import births, death, succession
from heartstrings.systems.life.calendar import Date, date_at
from heartstrings.world import arguments as check
from heartstrings.world.calls import Args, Calls, takes_args
from heartstrings.world.declarations import DETAILS, in_gdscript, reads
from heartstrings.world.options import character_table


class LifeCalls(Calls):
    """The calendar, ages, family, birth and death. The reads work for the dead too."""

    def date(self, time: int | None = None) -> Date:
        """Today's date, or that of a time such as a happening's."""
        now = self._engine.clock.now
        return date_at(
            self._engine, now if time is None else check.whole("time", time, 0, MAX_TIME)
        )

    @reads(DETAILS)
    def age(self, who: str) -> int | None:
        """Someone's age in years, if they have one. The dead keep the age at which they died."""
        return self._engine.living_or_dead(who).age

    @reads(DETAILS)
    def life_stage(self, who: str) -> str:
        """Their stage of life. One who has no age is in the first adult stage."""
        return self._rules.stages.at(self.age(who))

    @reads(DETAILS)
    def is_alive(self, who: str) -> bool:
        """Whether someone is alive."""
        return self._engine.living_or_dead(who).present

    def family(self, who: str) -> list[Relative]:
        """Their relatives, living and dead, closest first."""
        return family_view(self._engine.living_or_dead(who))

    def life_story(self, who: str) -> list[HappeningView]:
        """The main events of their life, oldest first."""
        character = self._engine.living_or_dead(who)
        return [
            view_of(self._engine, each, character)
            for each in character.story
            # A scene has no words but its rule's, and is told again if that comes back.
            if not each.subject.startswith(STORYLET) or each.subject in self._rules.deeds
        ]

    def the_dead(self) -> list[str]:
        """The ids of those who have died, in the order in which they were added."""
        return [each.id for each in self._engine.dead()]

    @reads(DETAILS)
    def heirs(self) -> dict[str, str]:
        """The player's id that each heir has now, by the id that they had before `succeed`."""
        return {
            each.own_id: each.id for each in sorted(self._engine.other_ids.values()) if each.own_id
        }

    @in_gdscript("add_offspring")
    def add_child(self, id: str, parents: Sequence[str], **options: Any) -> Outcome:
        """Adds a newborn child, who inherits from the parents whatever the options leave out.

        The options are those of `add_character`. With an `age` above 0, it is an adoption.
        """
        engine, id = self._engine, self._free_id(id)
        table = character_table(engine, id, options | {"parents": parents})
        if not table.parents:
            raise HeartstringsError("parents: a child needs at least one.")
        given = [key for key, value in options.items() if value is not None]
        return self._done_unless(births.add_child(engine, id, table, given))

    @takes_args
    def die(self, who: str, *, cause: str = "", args: Args = None) -> Outcome:
        """Kills a character, of a cause such as "a fever".

        It is not ok if they are dead already.
        """
        character, cause = self._engine.living_or_dead(who), check.reason(cause, "cause")
        return self._done_unless(death.die(self._engine, character, cause))

    def succeed(self, heir: str, player: str = PLAYER) -> Outcome:
        """Makes the heir the player, with the player's id and part of what NPCs felt for them.

        The heir's old id still works. The former player, living or dead, gets another id.
        """
        successor, predecessor = self._engine.character(heir), self._engine.living_or_dead(player)
        if not predecessor.player:
            raise HeartstringsError(f'"{player}" is no player, so nobody can succeed them.')
        if successor.player:
            raise HeartstringsError(f'"{heir}" is a player already.')
        succession.succeed(self._engine, predecessor, successor)
        return self._done()
