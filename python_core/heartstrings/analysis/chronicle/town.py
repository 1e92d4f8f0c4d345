"""What a chronicle is written from: everyone who has lived in a town, and what befell them."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import accumulate

from heartstrings.engine.news.life_stories import is_major
from heartstrings.engine.news.views import HappeningView
from heartstrings.engine.outcome import CharacterView
from heartstrings.model.pair import Cause
from heartstrings.rules.phrases import Language, Subject
from heartstrings.world import World

BIRTH, DEATH, ARRIVAL = "birth", "death", "arrival"
WEDDING, DIVORCE, OTHER = "wedding", "divorce", "other"

_KINDS = {"born": BIRTH, "adopted": BIRTH, "died": DEATH, "arrived": ARRIVAL}
_RARE = 0.05
"""An event is rare enough for the annals if it has happened to at most this share of people."""


Plot = tuple[str, str, str]


def plot_of(event: HappeningView) -> Plot:
    """What makes two happenings the same turn of events, whoever was in them."""
    return event.kind, event.subject, event.detail


@dataclass(slots=True, eq=False)
class Person:
    """One life.

    Attributes:
        anchor: Their place on the page.
        relations: What each relative is to them, by id.
        since: The year from which they were in town, and `until` that of their death.
        born: The year of their birth, if the town saw it or their age tells.
    """

    view: CharacterView
    mention: Subject
    anchor: str
    story: list[HappeningView]
    relations: dict[str, str]
    since: int
    until: int | None
    born: int | None
    children: "list[Person]" = field(default_factory=list)


class Town:
    """The living and the dead of a world.

    Attributes:
        happenings: All that is in anyone's life story, oldest first.
        events: The happenings that the annals list.
    """

    def __init__(self, world: World, language: Language) -> None:
        self.world, self.language, self.text = world, language, language.text
        self.first_year, self.last_year = self.year(0), self.year(world.time())
        self._marriages = {id for id, rule in world.rules.bonds.items() if rule.marriage}
        everyone = (
            self._person(id, n) for n, id in enumerate(world.the_dead() + world.characters())
        )
        # A player who has had no part in the town's life is left out.
        people = [each for each in everyone if each.story or each.relations or not each.view.player]
        people.sort(key=lambda each: (each.since, each.born or 0))
        self.people = {each.view.id: each for each in people}
        for person in people:
            for parent in self.parents(person):
                parent.children.append(person)
        told = {event.id: event for each in people for event in each.story}
        self.happenings = [told[id] for id in sorted(told)]
        self._counts = Counter((each.kind, each.subject) for each in self.happenings)
        self.events = list(filter(self._is_for_the_annals, self.happenings))

    def year(self, time: int) -> int:
        """The year of a time."""
        return self.world.date(time).year

    def parents(self, person: Person) -> list[Person]:
        """Those of someone's parents whom the town remembers."""
        return [self.people[id] for id in person.view.parents if id in self.people]

    def related(self, person: Person, *relations: str) -> list[Person]:
        """Someone's relatives of these kinds, in that order."""
        found = person.relations.items()
        return [self.people[id] for kind in relations for id, own in found if own == kind]

    def sort_of(self, event: HappeningView) -> str:
        """Whether it is a birth, a wedding, and so on."""
        results = self.world._engine.rules.results
        if event.kind == "activity" and (result := results.get(Cause(*plot_of(event)))):
            keys = {each.key: each.value for each in result.effects}
            starts, ends = (set(keys.get(key, ())) for key in ("starts_bonds", "ends_bonds"))
            if starts & self._marriages:
                return WEDDING
            return DIVORCE if ends & self._marriages else OTHER
        if event.subject in self._marriages and event.kind.startswith("bond_"):
            return WEDDING if event.kind == "bond_formed" else DIVORCE
        return _KINDS.get(event.kind, OTHER)

    def population(self) -> list[int]:
        """How many were alive at the end of each year."""
        change = Counter(each.since for each in self.people.values())
        change.subtract(each.until for each in self.people.values() if each.until is not None)
        return list(accumulate(change[y] for y in range(self.first_year, self.last_year + 1)))

    def _is_for_the_annals(self, event: HappeningView) -> bool:
        """Whether the annals list an event. Courting and common events are only in life stories."""
        rules = self.world._engine.rules
        is_courting = any(event.subject in rules.tables.bonds[m].includes for m in self._marriages)
        is_rare = self._counts[event.kind, event.subject] <= max(3, _RARE * len(self.people))
        is_notable = is_rare or self.sort_of(event) != OTHER
        return is_notable and is_major(rules, *plot_of(event)) and not is_courting

    def _person(self, id: str, number: int) -> Person:
        world = self.world
        view, story = world.character(id), world.life_story(id)
        came = next(
            (e for e in story if e.roles["actor"] == id and self.sort_of(e) in (BIRTH, ARRIVAL)),
            None,
        )
        since = self.year(came.time) if came else self.first_year
        until = None if view.died is None else self.year(view.died)
        born = since if came and came.kind == "born" else None
        if born is None and view.age is not None and world.rules.life.ageing:
            day = world._engine.clock.day_of(world.time() if view.died is None else view.died)
            is_before_birthday = day % world.rules.settings.days_per_year < (view.birthday or 0)
            born = self.year(world._engine.clock.start_of(day)) - view.age - is_before_birthday
        relations = {each.who: each.relation for each in world.family(id)}
        mention = world._engine.living_or_dead(id).mention
        return Person(view, mention, f"life-{number}", story, relations, since, until, born)
