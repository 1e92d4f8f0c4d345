"""Topics: the kinds of change that words read, systems watch and cached reads depend on."""

from functools import lru_cache
from typing import Self

ARGUMENT = "{}"
"""In a word's `reads`, `topic.of(ARGUMENT)` is the topic of the id that the word is given."""

OWN, ANYONE = "(own)", "(anyone)"
"""In `Topic.about`: one of the two whom a condition is tested for, and anyone at all."""


class Topic(str):
    """A kind of change. It is declared once, so a misspelt one is an error. Its text is its name.

    Attributes:
        kind: The topic that `of` made it from, or else itself.
        narrow: Whether such a change leaves alone every read that does not name it. If not,
            GDScript drops all that it has cached.
        announced: Whether `Engine.changed` hears of it even when nothing watches it.
        base: The topic that `about` made it from, with its `people`; or else itself.
    """

    kind: "Topic"
    narrow: bool
    announced: bool
    base: "Topic"
    people: tuple[str, ...] = ()

    def __new__(cls, name: str, *, narrow: bool = False, announced: bool = False) -> Self:
        topic = super().__new__(cls, name)
        topic.kind, topic.narrow, topic.announced = topic, narrow, announced
        topic.base = topic
        return topic

    def about(self, *people: str) -> "Topic":
        """The same change where it happens to a third party, or to the two ends of another pair.

        Each is an id, `OWN` or `ANYONE`. It concerns the one who is `OWN`, or else everyone.
        """
        topic = Topic(f"{self} about {people}")
        topic.kind, topic.base, topic.people = self.kind, self, people
        return topic

    def of(self, id: object) -> "Topic":
        """The topic for one flag, one hour and so on."""
        return _narrowed(self.kind, id)


@lru_cache(4096)
def _narrowed(kind: Topic, id: object) -> Topic:
    topic = Topic(f"{kind}:{id}")
    topic.kind = kind
    return topic


TIME_OF_DAY = Topic("hour", narrow=True, announced=True)
"""It is narrowed by the minute after midnight."""
NEW_DAY = Topic("day", narrow=True, announced=True)
FLAG = Topic("flag", narrow=True, announced=True)
DAY_ZERO = "heartstrings_day_zero"
"""In real time, this flag holds the date of day 0, in days since 1970. The addon's clock sets it,
and raises it by the days that it skips, past `max_days_away`."""
REAL_TIME = FLAG.of(DAY_ZERO)
ATTRIBUTE = Topic("attribute", narrow=True, announced=True)
COUNTED = Topic("counted", narrow=True, announced=True)
"""Something that `times` counts was done, and no pair's record shows it. It is narrowed by name."""
ERA = Topic("era", narrow=True, announced=True)
LOCATION = Topic("location", narrow=True, announced=True)
BOND = Topic("bond", narrow=True, announced=True)
DETAILS = Topic("details", announced=True)
"""Who is in the world, and all about them but where they are."""
AWAY = Topic("away", announced=True)
AGE = Topic("age", announced=True)
FACTION = Topic("faction", announced=True)
PRESENCE = Topic("presence", announced=True)
"""Someone has come or gone. It is narrowed by their id."""
ACQUAINTANCE = Topic("acquaintance", narrow=True)
"""One of the crowd has come to know a player, or has forgotten them."""
NEWS = Topic("news", narrow=True)
HEARD = Topic("heard", narrow=True)
IN_THE_NEWS = Topic("in_the_news", narrow=True)
"""Someone has entered the headlines, or left them. It is narrowed by what happened."""
FEELINGS = Topic("feels", narrow=True)
"""A pair's values. Like `RECORD`, it is watched only `about` two people."""
RECORD = Topic("record", narrow=True)
"""Anything else in a pair's record that a word reads."""
FOR_BONDED = FEELINGS.of("bonded")
"""What someone feels for anyone whom they have a bond with."""
