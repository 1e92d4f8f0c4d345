"""Makes up townspeople, household by household."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle

from heartstrings.relationships.character import Character
from heartstrings.relationships.thousandths import ONE
from heartstrings.town.bonds import FIXED, link
from heartstrings.town.census import add_character
from heartstrings.town.draws import pick, shuffled
from heartstrings.town.residents import Resident
from heartstrings.town.town import Town


def populate(town: Town, size: int, locations: Sequence[str], factions: Sequence[str]) -> None:
    """Adds people whose homes are spread evenly over the locations, the emptiest first."""
    graph, draw = town.graph, town.random.random
    crowd = graph.book.rules.crowd
    locations = locations or town.public_places() or crowd.locations or [""]
    factions = factions or town.factions() or crowd.factions
    ids = (id for n in count(1) if (id := f"villager_{n}") not in graph.characters)
    names = {character.name for character in graph.characters.values()}
    for index, home in enumerate(sorted(locations, key=town.homes.__getitem__)):
        room = size // len(locations) + (index < size % len(locations))
        while room:
            members = min(room, 1 + int(draw() * crowd.max_household))
            room -= members
            faction = pick(factions, draw) if factions and draw() < crowd.faction_share else ""
            household = [
                add_character(town, _person(town, next(ids), name, home, faction))
                for name in _names(town, members, names)
            ]
            _make_kin(town, household)


def _names(town: Town, members: int, taken: set[str]) -> Iterator[str]:
    """A household's names, with one family name, and new to the town where a few tries allow."""
    crowd, draw = town.graph.book.rules.crowd, town.random.random
    family = pick(crowd.last_names, draw) if crowd.last_names else ""
    given = cycle(shuffled(crowd.first_names or [""], draw))
    for _ in range(members):
        for _ in range(5):
            if (name := f"{next(given)} {family}".strip()) not in taken:
                break
        taken.add(name)
        yield name


def _person(town: Town, id: str, name: str, home: str, faction: str) -> Character:
    rules, draw = town.graph.book.rules, town.random.random
    traits: list[str] = []
    for trait in shuffled(list(rules.traits), draw):
        if len(traits) == rules.crowd.traits_each:
            break
        excludes = rules.traits[trait].excludes
        if not any(own in excludes or trait in rules.traits[own].excludes for own in traits):
            traits.append(trait)
    fame = draw()
    return Character(
        id=id,
        name=name or id,
        location=home,
        home=home,
        faction=faction,
        traits=tuple(traits),
        tags=(pick(rules.crowd.tags, draw),) if rules.crowd.tags else (),
        prominence=int(fame * fame * fame * ONE),  # Few are well known.
        birthday=int(draw() * rules.settings.days_per_year),
    )


def _make_kin(town: Town, household: list[Resident]) -> None:
    if kind := next((kind for kind in town.kinds if kind.rule.kin), None):
        for index, elder in enumerate(household):
            for younger in household[index + 1 :]:
                link(town, elder, kind, younger, FIXED)
