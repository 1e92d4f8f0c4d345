"""Puts a chronicle's page together."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from heartstrings.analysis.chronicle import sentences as say
from heartstrings.analysis.chronicle.lives import life, link, linked, sentence
from heartstrings.analysis.chronicle.stories import story_cards
from heartstrings.analysis.chronicle.town import WEDDING, Person, Town
from heartstrings.analysis.chronicle.trees import family_trees
from heartstrings.analysis.markup import Markup, document, tag
from heartstrings.engine.news.views import HappeningView
from heartstrings.rules.phrases import ENGLISH, Language
from heartstrings.world import World

_CHART_WIDTH, _CHART_HEIGHT = 1000, 130
_DESCENDANTS = ("child", "grandchild", "great_grandchild")


def chronicle_page(world: World, title: str = "", language: Language = ENGLISH) -> str:
    """A page that needs no other file, and runs no script."""
    town, title = Town(world, language), title or language.text(say.TITLE())
    lives = (life(town, each) for each in town.people.values())
    stories = list(story_cards(town))
    sections = {say.STORIES(): tag("div", stories, cls="lives")} if stories else {}
    sections |= {
        say.ANNALS(): tag("div", _annals(town)),
        say.FAMILIES(): tag("div", family_trees(town), cls="trees"),
        say.LIVES(): tag("div", lives, cls="lives"),
    }
    living = sum(each.until is None for each in town.people.values())
    summary = say.SUMMARY(
        first=town.first_year, last=town.last_year, all=len(town.people), count=living
    )
    header = tag(
        "header",
        (tag("h1", title), tag("p", town.text(summary)), _chart(town)),
        tag("p", _tally(town, town.events), cls="tally"),
        tag("div", _records(town), cls="records"),
    )
    menu = tag("nav", (tag("a", town.text(name), href=f"#{name.lower()}") for name in sections))
    parts = (
        tag("section", tag("h2", town.text(name)), body, id=name.lower())
        for name, body in sections.items()
    )
    body = tag("body", header, menu, parts, dir="auto")
    return document(title, Path(__file__).with_name("chronicle.css"), body, language.locale)


def _tally(town: Town, events: Iterable[HappeningView]) -> str:
    counts = Counter(map(town.sort_of, events))
    tallies = (words(count=counts[sort]) for sort, words in say.TALLIES.items() if counts[sort])
    return " · ".join(map(town.text, tallies))


def _chart(town: Town) -> str:
    sizes = town.population()
    if len(sizes) < 2 or not max(sizes):
        return ""
    top, step = max(sizes), _CHART_WIDTH / (len(sizes) - 1)
    points = " ".join(
        f"{n * step:.1f},{_CHART_HEIGHT * (1 - size / top / 1.05):.1f}"
        for n, size in enumerate(sizes)
    )
    area = tag("polygon", points=f"0,{_CHART_HEIGHT} {points} {_CHART_WIDTH},{_CHART_HEIGHT}")
    chart = tag(
        "svg",
        area,
        tag("polyline", points=points),
        viewBox=f"0 0 {_CHART_WIDTH} {_CHART_HEIGHT}",
        role="img",
        aria_label=town.text(say.CHART()),
    )
    peak = town.first_year + sizes.index(top)
    notes = (say.PEOPLE(count=sizes[0]), say.PEAK(year=peak, count=top), say.TODAY(count=sizes[-1]))
    return tag("figure", chart, tag("figcaption", (tag("span", town.text(note)) for note in notes)))


def _records(town: Town) -> Iterator[Markup]:
    """The town's record holders: the longest life, the most children and so on."""

    def weddings(person: Person) -> int:
        return sum(town.sort_of(event) == WEDDING for event in person.story)

    for title, measure, unit in (
        (say.LONGEST_LIFE, lambda each: each.view.age or 0, say.YEARS),
        (say.MOST_CHILDREN, lambda each: len(each.children), say.CHILDREN),
        (say.LARGEST_FAMILY, lambda each: len(town.related(each, *_DESCENDANTS)), say.DESCENDANTS),
        (say.MOST_WED, weddings, say.TALLIES[WEDDING]),
    ):
        best = max(town.people.values(), key=measure, default=None)
        if best and measure(best) > 1:
            amount = tag("span", town.text(unit(count=measure(best))))
            yield tag("div", tag("small", town.text(title())), link(town, best), amount)


def _annals(town: Town) -> Iterator[Markup]:
    if not town.events:
        yield tag("p", town.text(say.NOTHING_YET()))
    decades = groupby(town.events, lambda event: (town.year(event.time) - town.first_year) // 10)
    for index, (decade, found) in enumerate(decades):
        events, first = list(found), town.first_year + 10 * decade
        last = min(first + 9, town.last_year)
        name = town.text(
            say.DECADE(first=first, last=last) if last > first else say.YEAR(year=first)
        )
        years = (
            tag("div", tag("time", str(year)), tag("p", _told(town, own)), cls="year")
            for year, own in groupby(events, lambda event: town.year(event.time))
        )
        summary = tag("summary", tag("b", name), tag("small", _tally(town, events)))
        yield tag("details", summary, years, **({} if index else {"open": ""}))


def _told(town: Town, events: Iterable[HappeningView]) -> Iterator[Markup]:
    for event in events:
        yield tag("span", linked(town, sentence(event)), " ", cls=town.sort_of(event))
