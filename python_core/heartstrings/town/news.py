"""What happened lately, with only each day's most notable stories kept."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter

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
    """The stories of the last days.

    Attributes:
        floor: No story of today is kept unless it weighs more than this.
    """

    def __init__(self, rules: town.Town) -> None:
        self._per_day, self._days_kept = rules.news_per_day, rules.news_days
        self._days: dict[int, dict[StoryKey, Story]] = {}
        self.floor = 0

    def __iter__(self) -> Iterator[Story]:
        for stories in self._days.values():
            yield from stories.values()

    def find(self, day: int, key: StoryKey) -> Story | None:
        """That day's story with this key."""
        return self._days[day].get(key) if day in self._days else None

    def add(self, story: Story) -> None:
        """Keeps a story. On a full day the least notable makes way, the newest of equals."""
        stories = self._days.setdefault(story.time // DAY, {})
        stories.setdefault(story.key, story)
        if len(stories) > self._per_day:
            least = min(reversed(stories.values()), key=attrgetter("weight"))
            del stories[least.key]
            self.floor = least.weight

    def start_day(self, today: int) -> None:
        """Lets go of the days that are past the limit."""
        self.floor = 0
        for day in [day for day in self._days if day <= today - self._days_kept]:
            del self._days[day]

    def forget(self, who: str) -> None:
        """Erases every trace of a character."""
        self.floor = 0
        for stories in self._days.values():
            for story in list(stories.values()):
                story.knowers.discard(who)
                if who in story.key[3:]:
                    del stories[story.key]
