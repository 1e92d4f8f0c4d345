"""Picks a town's best stories: the pairs of people who shared the most unusual events."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations
from math import fsum, log
from operator import attrgetter

from heartstrings.analysis.chronicle.lives import linked, row
from heartstrings.analysis.chronicle.town import BIRTH, DEATH, Person, Plot, Town, plot_of
from heartstrings.analysis.markup import Markup, tag
from heartstrings.engine.news.views import HappeningView
from heartstrings.engine.news.wording import listed

MOST_STORIES = 6
_FEWEST_TURNS = 3
_RETOLD = 0.4
"""The factor on an event's interest for each earlier story that has the same kind of event."""

_BY_ID = attrgetter("id")

Two = tuple[Person, Person]


def best_stories(town: Town) -> dict[Two, list[HappeningView]]:
    """The pairs whose shared events are the rarest in this town. Nobody is in two stories."""
    counts = Counter(map(plot_of, town.happenings))
    interest = {plot: log(1 + len(town.happenings) / count) for plot, count in counts.items()}
    threads = {two: turns for two, turns in _threads(town).items() if len(turns) >= _FEWEST_TURNS}
    best: dict[Two, list[HappeningView]] = {}
    while threads and len(best) < MOST_STORIES:
        two = max(threads, key=lambda each: fsum(interest[plot] for plot in threads[each]))
        best[two] = list(threads[two].values())
        for plot in threads[two]:
            interest[plot] *= _RETOLD
        threads = {key: each for key, each in threads.items() if set(two).isdisjoint(key)}
    return best


def story_cards(town: Town) -> Iterator[Markup]:
    """A card for each story, which ends at the first death of either person."""
    for two, events in best_stories(town).items():
        deaths = (e for each in two for e in each.story[-1:] if town.sort_of(e) == DEATH)
        own = (e for e in deaths if e.roles["actor"] in (each.view.id for each in two))
        told = sorted([*events, *sorted(own, key=_BY_ID)[:1]], key=_BY_ID)
        heading = tag("h3", linked(town, listed([each.mention for each in two])))
        yield tag("article", heading, tag("ol", (row(town, e, two) for e in told)), cls="life")


def _threads(town: Town) -> dict[Two, dict[Plot, HappeningView]]:
    """For each pair, the first event of each kind that they shared. Guests and births are out."""
    threads: dict[Two, dict[Plot, HappeningView]] = defaultdict(dict)
    for event in town.happenings:
        ids = {id for role, id in event.roles.items() if not role.startswith("guest_")}
        people = [town.people[id] for id in sorted(ids) if id in town.people]
        for two in combinations(people, 2) if town.sort_of(event) != BIRTH else ():
            threads[two].setdefault(plot_of(event), event)
    return threads
