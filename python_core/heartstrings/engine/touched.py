"""What one write has changed, for a caller that keeps the results of earlier reads."""

from collections.abc import Iterable
from itertools import chain, product

from heartstrings.model.pair import Pair
from heartstrings.rules.topics import BOND, Topic

PAIR = Topic("pair", narrow=True)
"""The record of the two characters that a read names, or their values if they have none."""
CONDITIONS = Topic("conditions", narrow=True)
"""That pair, and all else that the rules' activities and gifts can require of it.

Beside `RECORDS`, it is that for each of the viewer's pairs."""
RECORDS = Topic("records")
"""Every record that the `viewer` of a read is at either end of."""
CLOCK = Topic("clock", narrow=True)
OTHER_STATE = Topic("other", narrow=True)
"""Whatever no word and no declared read depends on."""
ANYTHING = "anything"

# Past this, it is quicker to forget every pair than to send the list.
_MAX_PAIRS = 100


class Touched:
    """The engine fills this in while it is `Engine.touched`.

    Attributes:
        pairs: Those that were edited or dropped.
        topics: All else, as `Engine.changed` names it. `PAIR` stands for every pair.
    """

    __slots__ = ("pairs", "topics")

    def __init__(self, topics: Iterable[Topic]) -> None:
        self.pairs: set[Pair] = set()
        self.topics = set(topics)

    def report(self) -> tuple[list[str], list[str]]:
        """The topics that are out of date, and the ids of the pairs that are, two for each."""
        if len(self.pairs) > _MAX_PAIRS:
            self.topics.add(PAIR)
        stale: list[str] = []
        if kinds := {topic.kind for topic in self.topics}:
            if not all(kind.narrow for kind in kinds):
                return [ANYTHING], []
            if PAIR in kinds or BOND in kinds:
                return list(map(str, (*kinds, PAIR, RECORDS, CONDITIONS))), []
            stale = list(map(str, (*kinds, CONDITIONS)))
        ids: list[str] = []
        for pair in self.pairs:
            who, toward = pair.who, pair.toward
            if who.own_id or toward.own_id:  # An heir may have been read about by either id.
                ids += chain.from_iterable(product(who.ids, toward.ids))
            else:
                ids += who.id, toward.id
        return stale, ids
