"""The town as someone sees it: who is there, their bonds, and what they say."""

from collections.abc import Iterator
from dataclasses import dataclass

from heartstrings.engine.engine import Engine
from heartstrings.engine.news.knowledge import source_for
from heartstrings.engine.news.views import known_happenings, ranked_headlines
from heartstrings.engine.news.wording import sentence
from heartstrings.engine.pairs.bonds import Link, bonds_of
from heartstrings.engine.pairs.records import pair_of
from heartstrings.model.character import Character, by_serial
from heartstrings.model.happening import TOOK_PART, Happening, Key
from heartstrings.screens.people import met_by


@dataclass(slots=True)
class Resident:
    """Someone in a graph of the town.

    Attributes:
        id: Their id.
        name: Their name.
        home: The label of where they live, or "".
    """

    id: str
    name: str
    home: str


@dataclass(slots=True)
class Ties:
    """All the bonds of one kind in a graph of the town.

    Attributes:
        kind: The kind's id.
        label: Its name for players.
        mutual: Whether it runs both ways.
        ends: Two ids for each bond: its source, then its target.
    """

    kind: str
    label: str
    mutual: bool
    ends: list[str]


@dataclass(slots=True)
class TownView:
    """People, and the bonds between them.

    Attributes:
        people: In the order in which they were added.
        ties: Every kind of bond, in the rules' order.
    """

    people: list[Resident]
    ties: list[Ties]


@dataclass(slots=True)
class Surroundings:
    """Where someone is.

    Attributes:
        time: Now, in minutes, as `time` gives it.
        location: The location's id, or "".
        people: For each of the others there, the label of their state toward the viewer.
    """

    time: int
    location: str
    people: dict[str, str]


@dataclass(slots=True)
class Rumour:
    """A piece of news, and how far it has spread.

    Attributes:
        text: One sentence, for the player.
        known_by: The others who know of it.
    """

    text: str
    known_by: list[str]


def surroundings(engine: Engine, viewer: Character) -> Surroundings:
    """Who is with the viewer. Nobody is with one who is nowhere, or away."""
    place, label = viewer.location, engine.rules.label
    present = engine.places[place].present if place in engine.places and not viewer.away else ()
    others = (each for each in present if each is not viewer)
    states: dict[str, str] = {
        each.id: label("state", pair_of(engine, each, viewer).state) for each in others
    }
    return Surroundings(engine.clock.now, place, states)


def rumours(engine: Engine, about: Character, since: int, limit: int) -> list[Rumour]:
    """What is said of someone. The same deed on several days is one rumour."""
    told: dict[Key, list[Happening]] = {}
    for each in ranked_headlines(engine, since):
        if each.source_for(about) == TOOK_PART:
            told.setdefault(each.key, []).append(each)
    others = [each for each in engine.everyone if each is not about]
    return [
        Rumour(
            sentence(engine, same[0]),
            [who.id for who in others if any(source_for(who, each) for each in same)],
        )
        for same in list(told.values())[:limit]
    ]


def town(engine: Engine, viewer: Character | None) -> TownView:
    """The people and bonds that the viewer knows of, or with no viewer all."""
    rules = engine.rules
    people = {each for each in met_by(viewer) | {viewer} if each.present} if viewer else None
    everyone = engine.everyone if people is None else sorted(people, key=by_serial)
    found = (bond for each in everyone for bond in bonds_of(engine, each))
    ends: dict[str, dict[tuple[Character, Character], None]] = {id: {} for id in rules.bonds.by_id}
    shown = set(everyone)
    for source, kind, target in _known_bonds(engine, viewer, found) if viewer else found:
        if not (kind.mutual and (target, source) in ends[kind.id]):
            ends[kind.id][source, target] = None
            shown.update((source, target))
    return TownView(
        [
            Resident(each.id, each.shown_name, each.home and rules.label("location", each.home))
            for each in sorted(shown, key=by_serial)
        ],
        [
            Ties(kind.id, kind.label, kind.mutual, [c.id for two in ends[kind.id] for c in two])
            for kind in rules.bonds.all
        ],
    )


def _known_bonds(engine: Engine, viewer: Character, bonds: Iterator[Link]) -> Iterator[Link]:
    """The viewer's own bonds, notable or kin bonds, and romances that they know of."""
    deeds = engine.rules.deeds
    courting = {
        frozenset((each.actor, each.target))
        for each in known_happenings(engine, viewer)
        if each.kind == "activity" and each.subject in deeds and deeds[each.subject].romantic
    }
    for source, kind, target in bonds:
        is_open = viewer in (source, target) or kind.notability or kind.kin
        if is_open or (kind.romantic and frozenset((source, target)) in courting):
            yield source, kind, target
