"""What every group of calls shares."""

from collections.abc import Container, Iterator
from contextlib import contextmanager

from heartstrings.errors import HeartstringsError, shown
from heartstrings.relationships.events import EVERY_TYPE
from heartstrings.relationships.results import Outcome
from heartstrings.saves import Game
from heartstrings.town.census import MAX_CHARACTERS


class Calls:
    """Holds the game, and finishes each write."""

    def _attach(self, game: Game) -> None:
        self._game = game
        self._graph = game.graph
        self._book = game.graph.book
        self._town = game.town
        self._subscribed: Container[str] = frozenset()

    def _done(self, outcome: Outcome | None = None) -> Outcome:
        """Completes a write, and hands its events to its outcome."""
        graph = self._graph
        outcome = outcome or Outcome()
        if graph.stirred:
            graph.review()
        outcome.events, graph.events = graph.events, []
        return outcome

    def _done_unless(self, refusal: str) -> Outcome:
        return Outcome(False, refusal) if refusal else self._done()

    @contextmanager
    def _town_at_work(self) -> Iterator[None]:
        """In here, events that involve no player are reported only if subscribed to."""
        self._graph.subscribed = self._subscribed
        try:
            yield
        finally:
            self._graph.subscribed = EVERY_TYPE

    def _check_room(self, more: int) -> None:
        if len(self._graph.characters) + more > MAX_CHARACTERS:
            raise HeartstringsError(f"a world may have {MAX_CHARACTERS:,} characters.")

    def _known(self, kind: str, id: object) -> str:
        """An id that the rules define."""
        if not isinstance(id, str):
            raise HeartstringsError(f"the {kind} must be an id, not {shown(id)}.")
        try:
            self._book.names.check(kind, id)
        except ValueError as error:
            raise HeartstringsError(str(error)) from None
        return id
