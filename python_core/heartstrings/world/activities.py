"""Calls for what an actor does with a target."""

from heartstrings.relationships import performing
from heartstrings.relationships.gifts import gift_scale, taste_for
from heartstrings.relationships.records import find_pair
from heartstrings.relationships.refusals import is_allowed, refusal
from heartstrings.relationships.results import Outcome, Possibility
from heartstrings.rules.names import PLAYER
from heartstrings.world import arguments as check
from heartstrings.world.calls import Calls


class ActivityCalls(Calls):
    """Activities and gifts, which change what the target feels toward the actor."""

    def meet(self, who: str, actor: str = PLAYER) -> Outcome:
        """Introduces the actor to someone."""
        performing.meet(self._graph, find_pair(self._graph, who, actor))
        return self._done()

    def perform(
        self,
        activity: str,
        target: str,
        actor: str = PLAYER,
        *,
        notes: str = "",
        private: bool = False,
    ) -> Outcome:
        """Does an activity. `notes` go into the history; a private one has no witnesses."""
        outcome = performing.perform(
            self._graph,
            check.entry(self._book.activities, "activity", activity),
            find_pair(self._graph, target, actor),
            notes="" if notes == "" else check.text("notes", notes),
            private=private is not False and check.truth("private", private),
        )
        return self._done(outcome)

    def can(self, activity: str, target: str, actor: str = PLAYER) -> bool:
        """Whether an activity may be done now."""
        found = check.entry(self._book.activities, "activity", activity)
        return is_allowed(self._graph, found, find_pair(self._graph, target, actor))

    def why_not(self, activity: str, target: str, actor: str = PLAYER) -> str:
        """Why it may not, in words for the player; "" if it may."""
        found = check.entry(self._book.activities, "activity", activity)
        return refusal(self._graph, found, find_pair(self._graph, target, actor))

    def available(self, target: str, actor: str = PLAYER) -> list[str]:
        """The activities that may be done now."""
        graph, pair = self._graph, find_pair(self._graph, target, actor)
        return [id for id, each in self._book.activities.items() if is_allowed(graph, each, pair)]

    def preview(self, activity: str, target: str, actor: str = PLAYER) -> list[Possibility]:
        """Each way in which an activity could turn out; none if it may not be done."""
        found = check.entry(self._book.activities, "activity", activity)
        return performing.preview(self._graph, found, find_pair(self._graph, target, actor))

    def give(self, item: str, target: str, actor: str = PLAYER) -> Outcome:
        """Gives an item. The outcome's `result` is the target's taste for it."""
        graph, taste = self._graph, self.taste(item, target)
        gift, pair = self._book.gifts[item], find_pair(graph, target, actor)
        scale = gift_scale(graph, pair.who)
        return self._done(performing.perform(graph, gift, pair, gift.results[taste], scale=scale))

    def taste(self, item: str, who: str) -> str:
        """What someone thinks of an item."""
        return taste_for(self._graph, self._graph.character(who), self._known("item", item))

    def can_give(self, item: str, target: str, actor: str = PLAYER) -> bool:
        """Whether an item may be given now."""
        return not self.why_not_give(item, target, actor)

    def why_not_give(self, item: str, target: str, actor: str = PLAYER) -> str:
        """Why it may not; "" if it may."""
        gift = check.entry(self._book.gifts, "item", item)
        return refusal(self._graph, gift, find_pair(self._graph, target, actor))

    def preview_gift(self, item: str, target: str, actor: str = PLAYER) -> list[Possibility]:
        """How a gift would turn out; nothing if it may not be given."""
        graph, taste = self._graph, self.taste(item, target)
        gift, pair = self._book.gifts[item], find_pair(graph, target, actor)
        return performing.preview(
            graph, gift, pair, gift.results[taste], gift_scale(graph, pair.who)
        )
