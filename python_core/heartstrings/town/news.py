"""What happened lately, with only each day's most notable stories kept."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from heartstrings.relationships.character import Character
from heartstrings.relationships.clock import DAY
from heartstrings.rules.tables import town

StoryKey = tuple[str, str, str, str, str]


@dataclass(slots=True)
class Story:
    """One piece of news.

    Attributes:
        key: Its kind; the activity, bond or state; the result or reason; and the ids of the one
            who did it and the one it was done to. A day has at most one story with each key.
        knowers: Those who saw it or were told.
    """

    key: StoryKey
    time: int
    weight: int
    knowers: set[str] = field(default_factory=set)


@dataclass(slots=True)
class NewsItem:
    """A story, ready for a notice board.

    Attributes:
        kind: "activity", "bond_formed", "bond_ended" or "state".
        subject: The activity, the kind of bond or the state.
        weight: How notable it is.
        characters: The one who did it, and the one it was done to.
    """

    time: int
    kind: str
    subject: str
    text: str
    weight: int
    characters: list[str]


def weight_of(notability: int, a: Character, b: Character) -> int:
    """News counts for more if it is about players, the cast or prominent people."""
    fame = 2 * (a.player + b.player) + a.named + b.named
    return notability * (10 + 5 * fame + (a.prominence + b.prominence) // 100)


class News:
    """The stories of the last days."""

    def __init__(self, rules: town.Town) -> None:
        self._per_day, self._days_kept = rules.news_per_day, rules.news_days
        self._days: dict[int, dict[StoryKey, Story]] = {}
        self._floors: dict[int, int] = {}

    def __iter__(self) -> Iterator[Story]:
        for stories in self._days.values():
            yield from stories.values()

    def wants(self, day: int, weight: int) -> bool:
        """Whether a story of this weight would be kept."""
        return weight > self._floors.get(day, 0) and self._per_day > 0

    def find(self, day: int, key: StoryKey) -> Story | None:
        """That day's story with this key."""
        return self._days[day].get(key) if day in self._days else None

    def add(self, story: Story) -> None:
        """Keeps a story, if it is notable enough. On a full day, the least notable makes way."""
        day = story.time // DAY
        if not self.wants(day, story.weight):
            return
        stories = self._days.setdefault(day, {})
        stories.setdefault(story.key, story)
        if len(stories) > self._per_day:
            del stories[min(reversed(stories.values()), key=lambda each: each.weight).key]
        if len(stories) == self._per_day:
            self._floors[day] = min(each.weight for each in stories.values())

    def drop_old(self, today: int) -> None:
        """Lets go of the days that are past the limit."""
        self._floors.clear()
        for day in [day for day in self._days if day <= today - self._days_kept]:
            del self._days[day]

    def forget(self, who: str) -> None:
        """Erases every trace of a character."""
        stories = [story for story in self if who not in story.key[3:]]
        self._days, self._floors = {}, {}
        for story in stories:
            story.knowers.discard(who)
            self.add(story)
