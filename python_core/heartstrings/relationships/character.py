"""A character."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from heartstrings.relationships.results import CharacterView
from heartstrings.relationships.thousandths import ONE

if TYPE_CHECKING:
    from heartstrings.relationships.relationship import Relationship


@dataclass(slots=True, eq=False)
class Character:
    """Someone in the world. A missing location, home or faction is "".

    Attributes:
        prominence: In thousandths.
        named: Whether the rules name them.
        feels: Their relationships that have a record, by the other's id.
        felt_by: Others' relationships toward them, likewise.
    """

    id: str
    name: str
    location: str = ""
    home: str = ""
    faction: str = ""
    traits: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    player: bool = False
    romanceable: bool = True
    simulated: bool = True
    prominence: int = 0
    birthday: int | None = None
    look: str = ""
    named: bool = False
    feels: dict[str, "Relationship"] = field(default_factory=dict, repr=False)
    felt_by: dict[str, "Relationship"] = field(default_factory=dict, repr=False)

    def view(self) -> CharacterView:
        """A copy for the game to read."""
        return CharacterView(
            id=self.id,
            name=self.name,
            location=self.location or None,
            home=self.home or None,
            faction=self.faction or None,
            traits=list(self.traits),
            tags=list(self.tags),
            player=self.player,
            romanceable=self.romanceable,
            simulated=self.simulated,
            prominence=self.prominence / ONE,
            birthday=self.birthday,
            look=self.look,
        )
