"""Calls about characters and story flags."""

from collections.abc import Sequence

from heartstrings.companion import forgetting
from heartstrings.errors import HeartstringsError
from heartstrings.relationships.character import Character
from heartstrings.relationships.flags import set_flags
from heartstrings.relationships.results import CharacterView, Outcome
from heartstrings.relationships.standing import changed
from heartstrings.relationships.thousandths import thousandths
from heartstrings.rules.names import PLAYER
from heartstrings.rules.tables.fields import is_flag_value
from heartstrings.town import census
from heartstrings.world import arguments as check
from heartstrings.world.calls import Calls


class CharacterCalls(Calls):
    """Characters and story flags."""

    def add_character(
        self,
        id: str,
        *,
        name: str | None = None,
        location: str | None = None,
        faction: str | None = None,
        traits: Sequence[str] = (),
        player: bool = False,
        romanceable: bool = True,
        home: str | None = None,
        tags: Sequence[str] = (),
        prominence: float = 0.0,
        simulated: bool = True,
        birthday: int | None = None,
        look: str = "",
    ) -> Outcome:
        """Adds a character. The options mean what they do under `[characters]` in the rules."""
        id, home = check.new_id("id", id), check.optional_id("home", home)
        if id in self._graph.characters:
            raise HeartstringsError(f'there is a character "{id}" already.')
        self._check_room(1)
        last_day = self._book.settings.days_per_year - 1
        character = Character(
            id=id,
            name=check.optional_id("name", name) or id,
            location=check.optional_id("location", location) or home,
            home=home,
            faction=check.optional_id("faction", faction),
            traits=tuple(self._known("trait", each) for each in check.ids("traits", traits)),
            tags=check.ids("tags", tags),
            player=check.truth("player", player),
            romanceable=check.truth("romanceable", romanceable),
            simulated=check.truth("simulated", simulated),
            prominence=thousandths(check.number("prominence", prominence, 0, 1)),
            birthday=None if birthday is None else check.whole("birthday", birthday, 0, last_day),
            look=check.text("look", look),
            named=id in self._book.rules.characters,
        )
        census.add_character(self._town, character)
        return self._done()

    def remove_character(self, id: str) -> Outcome:
        """Removes a character, and all that refers to them."""
        resident = self._town.resident(id)
        if id == PLAYER:
            raise HeartstringsError(f'the character "{PLAYER}" cannot be removed.')
        census.remove_character(self._town, resident)
        forgetting.remove_character(self._game.circle, id)
        return self._done()

    def move(self, id: str, location: str | None) -> Outcome:
        """Puts a character in a location, or in none."""
        census.move(self._town, self._town.resident(id), check.optional_id("location", location))
        return self._done()

    def set_trait(self, who: str, trait_id: str, on: bool = True) -> Outcome:
        """Gives a trait, or takes it away."""
        character = self._graph.character(who)
        trait = self._known("trait", check.new_id("trait_id", trait_id))
        if check.truth("on", on) != (trait in character.traits):
            others = tuple(each for each in character.traits if each != trait)
            character.traits = (*others, trait) if on else others
            changed(self._graph, "trait", character)
        return self._done()

    def set_flag(self, id: str, value: bool | int | str = True) -> Outcome:
        """Sets a story flag to true, false, a whole number or text."""
        id = check.new_id("id", id)
        if isinstance(value, float):
            value = check.whole("a flag's number", value, -(2**53), 2**53)
        if not is_flag_value(value):
            raise HeartstringsError("a flag holds true, false, a 64-bit whole number or text.")
        set_flags(
            self._graph, {id: check.text("value", value) if isinstance(value, str) else value}
        )
        changed(self._graph, "flag")
        return self._done()

    def flag(self, id: str) -> bool | int | str:
        """A story flag's value, or False if it was never set."""
        return self._graph.flags.get(check.new_id("id", id), False)

    def characters(self) -> list[str]:
        """Every character's id, players included, in the order in which they were added."""
        return list(self._graph.characters)

    def has_character(self, id: str) -> bool:
        """Whether there is such a character."""
        return isinstance(id, str) and id in self._graph.characters

    def character(self, id: str) -> CharacterView:
        """Who someone is."""
        return self._graph.character(id).view()

    def has_trait(self, who: str, trait_id: str) -> bool:
        """Whether someone has a trait."""
        return self._known("trait", trait_id) in self._graph.character(who).traits

    def location(self, who: str) -> str | None:
        """Where someone is."""
        return self._graph.character(who).location or None

    def at_location(self, id: str) -> list[str]:
        """Who is in a location, players included."""
        place = self._town.places.get(check.optional_id("id", id))
        return [resident.id for resident in place.present] if place else []

    def locations(self) -> list[str]:
        """The locations that the rules describe, then any others in use."""
        return self._town.locations()
