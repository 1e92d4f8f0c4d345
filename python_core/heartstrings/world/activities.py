"""Calls for what an actor does with a target."""

from collections.abc import Sequence

from heartstrings.engine.compiled.activity import Activity
from heartstrings.engine.deeds import gifts, pipeline
from heartstrings.engine.deeds.refusals import is_allowed, refusal
from heartstrings.engine.outcome import Outcome, Possibility
from heartstrings.engine.pairs.dead import find_any_pair
from heartstrings.engine.pairs.records import find_pair, pair_of
from heartstrings.errors import HeartstringsError
from heartstrings.model.pair import Pair
from heartstrings.rules.names import PLAYER
from heartstrings.world import arguments as check
from heartstrings.world.calls import Args, Calls, Sight, Tags, takes_args
from heartstrings.world.declarations import CONDITIONS, DETAILS, reads

MAX_GROUP = 200


class ActivityCalls(Calls):
    """Activities and gifts, which change what the target feels toward the actor."""

    def meet(self, who: str, actor: str = PLAYER) -> Outcome:
        """Introduces the actor to someone."""
        pipeline.meet(self._engine, find_pair(self._engine, who, actor))
        return self._done()

    @takes_args
    def perform(
        self,
        activity: str,
        target: str | None = None,
        actor: str = PLAYER,
        *,
        notes: str = "",
        private: bool = False,
        witnesses: Sequence[str] | None = None,
        sight: Sight = None,
        args: Args = None,
    ) -> Outcome:
        """Does an activity. `notes` go into the history, and `args` are what `arg('id')` reads.

        Those in the target's location see it, unless it is `private` or `witnesses` says who does.
        A deed such as a theft may have no target, and is then seen where the actor is.
        `sight` says, for some ids, whether they can see it; the rest go by their location.
        """
        return self._perform(*self._deed(activity, target, actor), notes, private, witnesses, sight)

    @takes_args
    def perform_group(
        self,
        activity: str,
        people: Sequence[str],
        actor: str = PLAYER,
        *,
        notes: str = "",
        private: bool = False,
        witnesses: Sequence[str] | None = None,
        sight: Sight = None,
        args: Args = None,
    ) -> Outcome:
        """Does an activity with a group. Each member feels it toward the actor and the others.

        It is one happening, with one roll. The outcome's `changes` sum those toward the actor.
        """
        engine, found = self._engine, check.entry(self._rules.activities, "activity", activity)
        host, named = engine.character(actor), map(engine.character, check.ids("people", people))
        others = [each for each in dict.fromkeys(named) if each is not host]  # An heir has two ids.
        if not 0 < len(others) <= MAX_GROUP:
            raise HeartstringsError(
                f"a group has 1 to {MAX_GROUP} people beside the actor; this has {len(others)}."
            )
        group = [pair_of(engine, each, host) for each in others]
        return self._perform(found, group[0], notes, private, witnesses, sight, group)

    @reads(CONDITIONS)
    @takes_args
    def can(
        self, activity: str, target: str | None = None, actor: str = PLAYER, *, args: Args = None
    ) -> bool:
        """Whether an activity may be done now."""
        return is_allowed(self._engine, *self._deed(activity, target, actor))

    @reads(CONDITIONS)
    @takes_args
    def why_not(
        self, activity: str, target: str | None = None, actor: str = PLAYER, *, args: Args = None
    ) -> str:
        """Why an activity may not be done, in words for the player; "" if it may."""
        return refusal(self._engine, *self._deed(activity, target, actor))

    @reads(CONDITIONS)
    @takes_args
    def available(self, target: str, actor: str = PLAYER, *, args: Args = None) -> list[str]:
        """The activities that may be done now."""
        engine, pair = self._engine, find_any_pair(self._engine, target, actor)
        return [id for id, each in self._rules.activities.items() if is_allowed(engine, each, pair)]

    @takes_args
    def preview(
        self, activity: str, target: str | None = None, actor: str = PLAYER, *, args: Args = None
    ) -> list[Possibility]:
        """An activity's possible results, without doing it. Empty if it may not be done."""
        return pipeline.preview(self._engine, *self._deed(activity, target, actor))

    @takes_args
    def give(
        self,
        item: str,
        target: str,
        actor: str = PLAYER,
        *,
        notes: str = "",
        private: bool = False,
        witnesses: Sequence[str] | None = None,
        sight: Sight = None,
        tags: Tags = None,
        args: Args = None,
    ) -> Outcome:
        """Gives an item, with the options of `perform`. The `result` is the target's taste.

        With `tags`, the item need not be in the rules. One with its own result gives "success".
        """
        return self._perform(
            *self._gift(item, target, actor, tags), notes, private, witnesses, sight
        )

    @reads(DETAILS)
    def taste(self, item: str, who: str, *, tags: Tags = None) -> str:
        """What someone thinks of an item."""
        engine = self._engine
        return gifts.taste_for(engine, engine.living_or_dead(who), self._item(item, tags))

    @reads(CONDITIONS)
    @takes_args
    def can_give(
        self, item: str, target: str, actor: str = PLAYER, *, tags: Tags = None, args: Args = None
    ) -> bool:
        """Whether an item may be given now."""
        return not self.why_not_give(item, target, actor, tags=tags)

    @reads(CONDITIONS)
    @takes_args
    def why_not_give(
        self, item: str, target: str, actor: str = PLAYER, *, tags: Tags = None, args: Args = None
    ) -> str:
        """Why an item may not be given, in words for the player; "" if it may."""
        return refusal(self._engine, *self._gift(item, target, actor, tags))

    @takes_args
    def preview_gift(
        self, item: str, target: str, actor: str = PLAYER, *, tags: Tags = None, args: Args = None
    ) -> list[Possibility]:
        """A gift's result, without giving it. Empty if it may not be given."""
        return pipeline.preview(self._engine, *self._gift(item, target, actor, tags))

    def _perform(
        self,
        activity: Activity,
        pair: Pair,
        notes: str,
        private: bool,
        witnesses: Sequence[str] | None,
        sight: Sight,
        group: Sequence[Pair] = (),
    ) -> Outcome:
        engine, seen_by = self._engine, None
        notes = "" if notes == "" else check.text("notes", notes)
        private = private is not False and check.truth("private", private)
        if witnesses is not None:  # Those in it may be listed, as a line of sight would have them.
            involved = {pair.who, pair.toward, *(each.who for each in group)}
            named = dict.fromkeys(map(engine.character, check.ids("witnesses", witnesses)))
            seen_by = [each for each in named if not (each in involved or each.away)]
        if seen_by and private:
            raise HeartstringsError(
                "a private activity has no witnesses. Leave one of the two out."
            )
        with self._in_sight(pair.toward.id, sight):
            return self._done(
                pipeline.perform(
                    engine,
                    activity,
                    pair,
                    notes=notes,
                    private=private,
                    witnesses=seen_by,
                    group=group,
                )
            )
