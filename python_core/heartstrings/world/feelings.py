"""Calls that read and set what one character feels toward another."""

from collections.abc import Callable, Sequence

from heartstrings.engine import adjusting, views
from heartstrings.engine.explain import explain
from heartstrings.engine.family.romance import why_platonic
from heartstrings.engine.outcome import Interaction, Outcome, Reason, RelationshipView
from heartstrings.engine.pairs.appraisal import show_reaction
from heartstrings.engine.pairs.dead import find_any_pair
from heartstrings.engine.pairs.feelings import add_feeling
from heartstrings.engine.pairs.memory import remember
from heartstrings.engine.pairs.records import pair_of
from heartstrings.errors import HeartstringsError, shown
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.compiler import Compiler
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.names import PLAYER
from heartstrings.rules.tables.fields import MAX_VALUE
from heartstrings.world import arguments as check
from heartstrings.world.calls import Args, Calls, takes_args
from heartstrings.world.declarations import DETAILS, PAIR, reads


class FeelingCalls(Calls):
    """What `who` feels toward `toward`."""

    @reads(PAIR)
    def value(self, who: str, dimension: str, toward: str = PLAYER) -> int:
        """The value of one dimension."""
        index = check.entry(self._rules.dimension, "dimension", dimension).index
        return find_any_pair(self._engine, who, toward).values[index]

    @reads(PAIR)
    def band(self, who: str, dimension: str, toward: str = PLAYER) -> str:
        """The band that a value is in, or "" if it is in none."""
        value = self.value(who, dimension, toward)
        return self._rules.dimension[dimension].band(value)

    @reads(PAIR)
    def state(self, who: str, toward: str = PLAYER) -> str:
        """The relationship's state."""
        return find_any_pair(self._engine, who, toward).state

    @reads(PAIR)
    def emotion(self, who: str, toward: str = PLAYER) -> str:
        """The reaction that shows, or else the state's resting emotion."""
        return find_any_pair(self._engine, who, toward).emotion

    @reads(PAIR)
    def mood(self, who: str, toward: str = PLAYER) -> float:
        """How the last interactions went, from −1 to 1."""
        return find_any_pair(self._engine, who, toward).mood(self._rules.settings.recent)

    @reads(PAIR)
    def remembers(self, who: str, memory: str, toward: str = PLAYER) -> bool:
        """Whether they have a memory."""
        return self._known("memory", memory) in find_any_pair(self._engine, who, toward).memories

    @reads(PAIR)
    def memories(self, who: str, toward: str = PLAYER) -> list[str]:
        """Their memories, oldest first."""
        return self.relationship(who, toward).memories

    @reads(PAIR)
    def habits(self, who: str, toward: str = PLAYER) -> list[str]:
        """The tags that they see as the other's habits now."""
        return list(find_any_pair(self._engine, who, toward).habits)

    @reads(PAIR)
    def relationship(self, who: str, toward: str = PLAYER) -> RelationshipView:
        """The whole relationship at once."""
        return views.relationship_view(self._engine, find_any_pair(self._engine, who, toward))

    def relationships(
        self, who: str | None = None, toward: str | None = None
    ) -> list[RelationshipView]:
        """The relationships in which something has happened: all, or from or toward someone."""
        engine, other = self._engine, self._anyone(toward)
        pairs = engine.living_or_dead(who).pairs.values() if who else engine.records()
        found = (pair for pair in pairs if other in (None, pair.toward) and pair.is_listed)
        return [views.relationship_view(engine, pair) for pair in found]

    def ranked(
        self,
        dimension: str,
        *,
        who: str | None = None,
        toward: str | None = None,
        limit: int = 5,
        lowest: bool = False,
    ) -> list[RelationshipView]:
        """Relationships in order of a value: someone's best friends, or who hates the player most.

        It includes pairs that have only a bond, and leaves out strangers.
        """
        found = check.entry(self._rules.dimension, "dimension", dimension)
        ends = self._anyone(who), self._anyone(toward)
        limit, lowest = check.limit(limit), check.truth("lowest", lowest)
        pairs = views.ranked(self._engine, found, ends, limit, lowest)
        return [views.relationship_view(self._engine, pair) for pair in pairs]

    def explain(self, who: str, dimension: str, toward: str = PLAYER) -> list[Reason]:
        """The reasons for a value, which add up to it exactly."""
        found = check.entry(self._rules.dimension, "dimension", dimension)
        return explain(self._engine, find_any_pair(self._engine, who, toward), found)

    @reads(PAIR)
    def history(self, who: str, toward: str = PLAYER) -> list[Interaction]:
        """The latest interactions, oldest first."""
        return views.history_of(self._engine, find_any_pair(self._engine, who, toward))

    @takes_args
    def check(self, condition: str, who: str, toward: str = PLAYER, *, args: Args = None) -> bool:
        """Whether a condition holds, written as in the rules: `"romance >= 30"`."""
        pair = find_any_pair(self._engine, who, toward)
        return self._condition(condition)(pair.values, pair, self._engine)

    @takes_args
    def first_true(
        self, conditions: Sequence[str], who: str, toward: str = PLAYER, *, args: Args = None
    ) -> int:
        """The index of the first true condition, or −1. Use it to pick a line of dialogue."""
        if not isinstance(conditions, list | tuple):
            raise HeartstringsError(f"conditions must be a list, not {shown(conditions)}.")
        return next((i for i, each in enumerate(conditions) if self.check(each, who, toward)), -1)

    @takes_args
    def matching(self, condition: str, toward: str = PLAYER, *, args: Args = None) -> list[str]:
        """Everyone else for whom a condition holds."""
        engine, holds = self._engine, self._condition(condition)
        other = engine.living_or_dead(toward)
        pairs = (pair_of(engine, each, other) for each in engine.everyone if each is not other)
        with engine.counting_once():
            return [pair.who.id for pair in pairs if holds(pair.values, pair, engine)]

    @takes_args
    def evaluate(self, formula: str, who: str, toward: str = PLAYER, *, args: Args = None) -> float:
        """A formula's number, such as a price, written as in the rules."""
        pair = find_any_pair(self._engine, who, toward)
        try:
            text = check.text("formula", formula).strip()
            number = Compiler(self._rules.names, "question").formula(text)
        except ValueError as error:
            raise HeartstringsError(f"formula: {error}") from None
        return float(number(pair.values, pair, self._engine))

    @reads(PAIR, DETAILS)
    def portrait_prompt(self, who: str, toward: str = PLAYER, *, emotion: str | None = None) -> str:
        """A prompt for an image generator, for the emotion that shows or for the one given."""
        pair = find_any_pair(self._engine, who, toward)
        face = self._known("emotion", emotion) if emotion else pair.emotion
        return views.portrait_prompt(self._engine, pair, face)

    def adjust(
        self, who: str, dimension: str, delta: int, toward: str = PLAYER, *, reason: str = ""
    ) -> Outcome:
        """Moves a value, with no reaction. `reason` is what `explain` will call it."""
        pair = self._living_pair(who, toward)
        found = check.entry(self._rules.dimension, "dimension", dimension)
        delta = check.whole("delta", delta, -MAX_VALUE, MAX_VALUE)
        reason = check.reason(reason)
        return self._done(adjusting.adjust(self._engine, pair, found, delta, reason))

    def set_value(
        self, who: str, dimension: str, value: int, toward: str = PLAYER, *, reason: str = ""
    ) -> Outcome:
        """Sets a value as nearly as its range and caps allow, with no reaction."""
        pair = self._living_pair(who, toward)
        found = check.entry(self._rules.dimension, "dimension", dimension)
        value = check.whole("value", value, -MAX_VALUE, MAX_VALUE)
        reason = check.reason(reason)
        return self._done(adjusting.set_value(self._engine, pair, found, value, reason))

    def add_feeling(self, who: str, feeling: str, toward: str = PLAYER) -> Outcome:
        """Starts a timed feeling, with no reaction."""
        feeling, pair = self._known("feeling", feeling), self._living_pair(who, toward)
        if pair.platonic and feeling in self._rules.romantic_feelings:
            return Outcome(False, why_platonic(self._engine, pair.who, pair.toward))
        return self._change(pair, lambda engine, pair: add_feeling(engine, pair, feeling))

    def remember(self, who: str, memory: str, toward: str = PLAYER) -> Outcome:
        """Gives a memory: one that the rules can give, or one listed under `[memories]`."""
        engine, memory = self._engine, self._known("memory", memory)
        pair = self._living_pair(who, toward)
        is_new = engine.has_begun() and memory not in pair.memories
        happening = engine.happen("memory", memory, "", pair.who, pair.toward) if is_new else None
        return self._change(pair, lambda engine, pair: remember(engine, pair, memory, happening))

    def react(self, who: str, emotion: str, toward: str = PLAYER) -> Outcome:
        """Shows an emotion as a reaction."""
        emotion, pair = self._known("emotion", emotion), self._living_pair(who, toward)
        return self._change(pair, lambda engine, pair: show_reaction(engine, pair, emotion))

    def settle(self, who: str, toward: str = PLAYER) -> Outcome:
        """Ends a reaction, so that the state's resting emotion shows."""
        pair = self._living_pair(who, toward)
        if not pair.reaction:
            return self._done()
        return self._change(pair, lambda engine, pair: show_reaction(engine, pair, ""))

    def _condition(self, condition: str) -> Callable[..., bool]:
        try:
            return self._rules.question(parse(check.text("condition", condition).strip() or "true"))
        except ValueError as error:
            raise HeartstringsError(f"condition: {error}") from None

    def _living_pair(self, who: str, toward: str) -> Pair:
        """A pair that can be changed: the one who feels is alive, though the other may not be."""
        self._engine.character(who)
        return find_any_pair(self._engine, who, toward)
