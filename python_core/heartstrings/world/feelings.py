"""Calls that read and set what one character feels toward another."""

from heartstrings.errors import HeartstringsError
from heartstrings.relationships import adjusting, views
from heartstrings.relationships.explain import explain
from heartstrings.relationships.feelings import add_feeling
from heartstrings.relationships.memory import remember
from heartstrings.relationships.records import find_pair, keep
from heartstrings.relationships.results import Interaction, Outcome, Reason, RelationshipView
from heartstrings.relationships.standing import refresh, show_reaction
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.names import PLAYER
from heartstrings.rules.tables.fields import MAX_VALUE
from heartstrings.world import arguments as check
from heartstrings.world.calls import Calls

_REASON_LIMIT = 200


class FeelingCalls(Calls):
    """What `who` feels toward `toward`."""

    def value(self, who: str, dimension: str, toward: str = PLAYER) -> int:
        """One value."""
        index = check.entry(self._book.dimension, "dimension", dimension).index
        return find_pair(self._graph, who, toward).values[index]

    def band(self, who: str, dimension: str, toward: str = PLAYER) -> str:
        """The band that a value is in, or "" if it is in none."""
        value = self.value(who, dimension, toward)
        return self._book.dimension[dimension].band(value)

    def state(self, who: str, toward: str = PLAYER) -> str:
        """The relationship's state."""
        return find_pair(self._graph, who, toward).state

    def emotion(self, who: str, toward: str = PLAYER) -> str:
        """The reaction that shows, or else the state's resting emotion."""
        return find_pair(self._graph, who, toward).emotion

    def mood(self, who: str, toward: str = PLAYER) -> float:
        """How the last interactions went, from −1 to 1."""
        return find_pair(self._graph, who, toward).mood(self._book.recent)

    def remembers(self, who: str, memory: str, toward: str = PLAYER) -> bool:
        """Whether they have a memory."""
        return self._known("memory", memory) in find_pair(self._graph, who, toward).memories

    def memories(self, who: str, toward: str = PLAYER) -> list[str]:
        """Their memories, oldest first."""
        return self.relationship(who, toward).memories

    def habits(self, who: str, toward: str = PLAYER) -> list[str]:
        """The tags that they see as the other's habits now."""
        return list(find_pair(self._graph, who, toward).habits)

    def relationship(self, who: str, toward: str = PLAYER) -> RelationshipView:
        """The whole relationship at once."""
        return views.view_of(self._graph, find_pair(self._graph, who, toward))

    def relationships(
        self, who: str | None = None, toward: str | None = None
    ) -> list[RelationshipView]:
        """The relationships in which something has happened: all, or from or toward someone."""
        graph = self._graph
        other = graph.character(toward) if toward else None
        pairs = graph.character(who).feels.values() if who else graph.records()
        return [views.view_of(graph, pair) for pair in pairs if other in (None, pair.toward)]

    def explain(self, who: str, dimension: str, toward: str = PLAYER) -> list[Reason]:
        """The reasons for a value, which add up to it exactly."""
        found = check.entry(self._book.dimension, "dimension", dimension)
        return explain(self._graph, find_pair(self._graph, who, toward), found)

    def history(self, who: str, toward: str = PLAYER) -> list[Interaction]:
        """The latest interactions, oldest first."""
        return views.history_of(self._graph, find_pair(self._graph, who, toward))

    def check(self, condition: str, who: str, toward: str = PLAYER) -> bool:
        """Whether a condition holds, written as in the rules."""
        pair = find_pair(self._graph, who, toward)
        try:
            holds = self._book.part(parse(check.text("condition", condition).strip() or "true"))
        except ValueError as error:
            raise HeartstringsError(f"condition: {error}") from None
        return holds(pair.values, pair, self._graph)

    def portrait_prompt(self, who: str, toward: str = PLAYER, *, emotion: str | None = None) -> str:
        """A prompt for an image generator, for the emotion that shows or for the one given."""
        pair = find_pair(self._graph, who, toward)
        shown = self._known("emotion", emotion) if emotion else pair.emotion
        return views.portrait_prompt(self._graph, pair, shown)

    def adjust(
        self, who: str, dimension: str, delta: int, toward: str = PLAYER, *, reason: str = ""
    ) -> Outcome:
        """Moves a value, with no reaction. `reason` is what `explain` will call it."""
        pair = find_pair(self._graph, who, toward)
        found = check.entry(self._book.dimension, "dimension", dimension)
        delta = check.whole("delta", delta, -MAX_VALUE, MAX_VALUE)
        reason = check.text("reason", reason, _REASON_LIMIT)
        return self._done(adjusting.adjust(self._graph, pair, found, delta, reason))

    def set_value(
        self, who: str, dimension: str, value: int, toward: str = PLAYER, *, reason: str = ""
    ) -> Outcome:
        """Sets a value as nearly as its range and caps allow, with no reaction."""
        pair = find_pair(self._graph, who, toward)
        found = check.entry(self._book.dimension, "dimension", dimension)
        value = check.whole("value", value, -MAX_VALUE, MAX_VALUE)
        reason = check.text("reason", reason, _REASON_LIMIT)
        return self._done(adjusting.set_value(self._graph, pair, found, value, reason))

    def add_feeling(self, who: str, feeling: str, toward: str = PLAYER) -> Outcome:
        """Starts a timed feeling, with no reaction."""
        graph, feeling = self._graph, self._known("feeling", feeling)
        pair = keep(graph, find_pair(graph, who, toward))
        add_feeling(graph, pair, feeling)
        return self._done(Outcome(changes=refresh(graph, pair)))

    def remember(self, who: str, memory: str, toward: str = PLAYER) -> Outcome:
        """Gives a memory: one that the rules can give, or one listed under `[memories]`."""
        graph, memory = self._graph, self._known("memory", memory)
        pair = keep(graph, find_pair(graph, who, toward))
        remember(graph, pair, memory)
        return self._done(Outcome(changes=refresh(graph, pair)))

    def react(self, who: str, emotion: str, toward: str = PLAYER) -> Outcome:
        """Shows an emotion as a reaction."""
        graph, emotion = self._graph, self._known("emotion", emotion)
        pair = keep(graph, find_pair(graph, who, toward))
        show_reaction(graph, pair, emotion)
        refresh(graph, pair)
        return self._done()

    def settle(self, who: str, toward: str = PLAYER) -> Outcome:
        """Ends a reaction, so that the state's resting emotion shows."""
        pair = find_pair(self._graph, who, toward)
        if pair.reaction:
            show_reaction(self._graph, pair, "")
            refresh(self._graph, pair)
        return self._done()
