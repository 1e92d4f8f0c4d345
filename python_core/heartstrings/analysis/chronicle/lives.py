"""The chronicle's card for one person's life."""

from collections.abc import Collection, Iterator, Sequence

from heartstrings.analysis.chronicle import sentences as say
from heartstrings.analysis.chronicle.town import DEATH, Person, Town
from heartstrings.analysis.markup import Markup, tag
from heartstrings.engine.news.views import HappeningView
from heartstrings.engine.news.wording import listed
from heartstrings.rules.phrases import Language, Subject, Value

_AROUND_AN_ID = "\0"


class _Marking(Language):
    """A town's language, in which each of its people comes out as their id between two marks."""

    def __init__(self, town: Town) -> None:
        self._people = town.people
        self.translation, self.ask = town.language.translation, town.language.ask  # type: ignore[method-assign]

    def text(self, value: Value) -> str:
        if isinstance(value, Subject) and value.pronouns and value.id in self._people:
            return f"{_AROUND_AN_ID}{value.id}{_AROUND_AN_ID}"
        return super().text(value)


def link(town: Town, person: Person) -> Markup:
    """A person's name, as a link to their card."""
    return tag("a", town.text(person.view.name), href=f"#{person.anchor}")


def linked(town: Town, phrase: str, about: Collection[Person] = ()) -> Iterator[str]:
    """A phrase with its names as links. People in `about` get their given name and no link."""
    for index, piece in enumerate(_Marking(town).text(phrase).split(_AROUND_AN_ID)):
        if not (person := town.people.get(piece) if index % 2 else None):
            yield piece
        else:
            yield town.text(person.view.given_name) if person in about else link(town, person)


def dates(town: Town, person: Person) -> str:
    """Such as "12–88" or "b. 64". Years before the first are not counted."""
    born = person.born if person.born is not None and person.born >= town.first_year else None
    if person.until is None:
        return "" if born is None else town.text(say.BORN(year=born))
    return town.text(say.DIED(year=person.until)) if born is None else f"{born}–{person.until}"


def sentence(event: HappeningView) -> str:
    """A happening, with its guests and its full stop."""
    guests = sum(role.startswith("guest_") for role in event.roles)
    news = say.WITH_GUESTS(news=event.text, count=guests) if guests > 1 else event.text
    return say.SENTENCE(news=news)


def life(town: Town, person: Person) -> Markup:
    """A person's card: a short description, and their life story."""
    heading = tag("h3", town.text(person.view.name), tag("small", dates(town, person)))
    rows = (row(town, event, (person,)) for event in person.story)
    cls = "life living" if person.until is None else "life"
    portrait = (piece for each in _portrait(town, person) for piece in (*linked(town, each), " "))
    return tag("article", heading, tag("p", portrait), tag("ol", rows), id=person.anchor, cls=cls)


def _portrait(town: Town, person: Person) -> Iterator[str]:
    view = person.view
    if traits := [town.text(town.world.label("trait", id)).lower() for id in view.traits]:
        yield town.text(say.SENTENCE(news=listed(traits))).capitalize()
    if parents := town.parents(person):
        yield say.CHILD_OF(who=person.mention, parents=listed([each.mention for each in parents]))
    if person.born is not None and person.born < town.first_year:
        yield say.TURNED(age=town.first_year - person.born, year=town.first_year)
    if person.until is None and view.age is not None:
        yield say.NOW_AGED(age=view.age) if view.age else say.INFANT()


def row(town: Town, event: HappeningView, about: Sequence[Person]) -> Markup:
    """One line of a card about one or two people."""
    sort, actor = town.sort_of(event), town.people.get(event.roles["actor"])
    text, person = sentence(event), about[0]
    if (
        sort == DEATH
        and len(about) == 1
        and actor
        and (loss := say.LOSSES.get(person.relations.get(actor.view.id, "")))
    ):
        text = loss(who=person.mention, other=actor.mention, died=text)
    date = town.text(town.world.date(event.time).text)
    year = tag("time", str(town.year(event.time)), title=date)
    return tag("li", year, tag("span", linked(town, text, about)), cls=sort)
