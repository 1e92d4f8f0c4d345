"""What one write has changed, for a caller that keeps the results of earlier reads."""

from collections.abc import Iterable
from itertools import chain, product

from heartstrings.model.pair import Pair

PAIR = "pair"
"""The record of the two characters that a read names, or their values if they have none."""
CONDITIONS = "conditions"
"""That pair, and all else that the rules' activities and gifts can require of it."""
RECORDS = "records"
"""Every record that the `viewer` of a read is at either end of."""
CLOCK = "clock"
DETAILS = "details"
"""Who is in the world, and all about them but where they are. Any change to it is "anything"."""
SYSTEMS = "systems"
"""What a system keeps for itself, such as the storylets that have been played."""
ANYTHING = "anything"

_EVERY_PAIR = {PAIR, "bond"}
# A change to one of these is announced even if nothing watches it.
_ANNOUNCED = {*_EVERY_PAIR, CLOCK, CONDITIONS, "hour", "day", "flag", "location", "era"}
_ALWAYS_ANNOUNCED = {*_ANNOUNCED, DETAILS, "age", "faction", "presence"}
# The topics whose change leaves the rest of the world as it was. Any other, such as one that a new
# system adds, may have changed anything.
_NARROW = {*_ANNOUNCED, SYSTEMS, "feels", "news", "heard", "promise", "secret", "reputation"}
_NARROW |= {"scene", "plays", "played"}
# Past this, it is quicker to forget every pair than to send the list.
_MAX_PAIRS = 100


class Touched:
    """The engine fills this in while it is `Engine.touched`.

    Attributes:
        pairs: Those that were edited or dropped.
        topics: All else, as `Engine.changed` names it. `PAIR` stands for every pair.
    """

    __slots__ = ("pairs", "topics")

    def __init__(self, topics: Iterable[str]) -> None:
        self.pairs: set[Pair] = set()
        self.topics = set(topics)

    def report(self) -> tuple[list[str], list[str]]:
        """The topics that are out of date, and the ids of the pairs that are, two for each."""
        if len(self.pairs) > _MAX_PAIRS:
            self.topics.add(PAIR)
        stale: list[str] = []
        if self.topics:
            kinds = {topic.partition(":")[0] for topic in self.topics}
            if not kinds <= _NARROW:
                return [ANYTHING], []
            if not kinds.isdisjoint(_EVERY_PAIR):
                return [*kinds, PAIR, RECORDS, CONDITIONS], []
            stale = [*kinds, CONDITIONS]
        ids: list[str] = []
        for pair in self.pairs:
            who, toward = pair.who, pair.toward
            if who.own_id or toward.own_id:  # An heir may have been read about by either id.
                ids += chain.from_iterable(product(who.ids, toward.ids))
            else:
                ids += who.id, toward.id
        return stale, ids


def are_local(topics: set[str]) -> bool:
    """Whether conditions that read these topics can change only in ways that `Touched` sees."""
    return all(topic.partition(":")[0] in _ALWAYS_ANNOUNCED for topic in topics)
