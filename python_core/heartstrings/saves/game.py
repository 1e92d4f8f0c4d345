"""The layers wired together: all that a save holds."""

from typing import Self

from heartstrings.companion.circle import Circle
from heartstrings.relationships.book import Book
from heartstrings.relationships.clock import START
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.passing_time import start_days
from heartstrings.rules import Rules
from heartstrings.town.cast import introduce_cast
from heartstrings.town.eras import follow_calendar
from heartstrings.town.life import Life
from heartstrings.town.town import Town


class Game:
    """An empty world at a given time, with its clock running."""

    def __init__(self, rules: Rules, seed: int, time: int = START) -> None:
        self.rules = rules
        self.graph = graph = Graph(Book(rules), seed, time)
        self.circle = Circle(graph)
        self.town = Town(graph)
        graph.society = life = Life(self.town)
        start_days(graph)
        life.start()

    @classmethod
    def new(cls, rules: Rules, seed: int) -> Self:
        """A world on its first morning, with its cast."""
        game = cls(rules, seed)
        follow_calendar(game.graph)
        introduce_cast(game.town, None)
        game.quieten()
        return game

    def quieten(self) -> None:
        """Finishes setting up, which the game hears nothing of."""
        self.graph.review()
        self.graph.events.clear()
