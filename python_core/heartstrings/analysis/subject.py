"""A new world, with the character whose feelings toward the player are being studied."""

from collections.abc import Sequence
from itertools import count

from heartstrings.relationships.graph import Graph
from heartstrings.rules import Rules
from heartstrings.world import World

NEWCOMER = "newcomer"


class Subject(World):
    """A world whose town stands still.

    Attributes:
        who: A member of the cast, or else a newcomer with no traits but those given.
    """

    def __init__(
        self, rules: Rules, who: str | None = None, traits: Sequence[str] = (), seed: int = 0
    ) -> None:
        super().__init__(rules, seed)
        if not who:
            names = (NEWCOMER + "_" * n for n in count())
            who = next(name for name in names if not self.has_character(name))
            self.add_character(who)
        self.who = who
        self.state(who)  # Refuses an unknown id, and the player's own.
        for trait in traits:
            self.set_trait(who, trait)
        for id in self.characters():
            self.set_simulated(id, False)

    @property
    def graph(self) -> Graph:
        """The engine's own state."""
        return self._graph
