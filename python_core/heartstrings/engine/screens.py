"""Whole screens at a time, cut down to what the one who looks at them knows."""

from collections.abc import Iterator
from dataclasses import dataclass

from heartstrings.engine.activity import GIFT
from heartstrings.engine.bonds import Link, bonds_of
from heartstrings.engine.control_phrases import NAMED
from heartstrings.engine.engine import Engine
from heartstrings.engine.family import close_kin, relatives
from heartstrings.engine.gifts import taste_for
from heartstrings.engine.knowledge import known_happenings, source_for
from heartstrings.engine.records import pair_of
from heartstrings.engine.refusals import is_allowed
from heartstrings.engine.wording import sentence
from heartstrings.model.character import Character, by_serial
from heartstrings.model.happening import TOOK_PART, Happening, Key
from heartstrings.model.news import each_of
from heartstrings.model.pair import Pair
from heartstrings.rules.families import RELATIONS


@dataclass(slots=True)
class Reading:
    """One value, with all that a meter needs to draw it.

    Attributes:
        id: The dimension.
        label: Its name for players.
        value: The current value.
        min: The lowest that it can be.
        max: The highest.
    """

    id: str
    label: str
    value: int
    min: int
    max: int


@dataclass(slots=True)
class MenuEntry:
    """An activity or a gift.

    Attributes:
        id: Its id in the rules.
        label: Its name for players.
        ok: Whether it may be done or given now.
    """

    id: str
    label: str
    ok: bool


@dataclass(slots=True)
class Acquaintance:
    """Someone whom the viewer has met.

    Attributes:
        id: Their id.
        name: Their name.
        state: The label of their state toward the viewer.
        values: What they feel toward the viewer.
        memories: The labels of their memories of the viewer, newest first.
        tastes: What they think of each item that the viewer has given them, in words.
    """

    id: str
    name: str
    state: str
    values: dict[str, int]
    memories: list[str]
    tastes: list[str]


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
class FamilyMember:
    """Someone in a family tree.

    Attributes:
        id: Their id.
        name: Their name, or "" if the viewer does not know it.
        label: Their relation to the tree's main character, or "" for that character.
        alive: False if they have died.
        parents: Those of their parents who are in the tree.
        spouses: Those in the tree whom they have married.
    """

    id: str
    name: str
    label: str
    alive: bool
    parents: list[str]
    spouses: list[str]


@dataclass(slots=True)
class Surroundings:
    """Where someone is.

    Attributes:
        time: Now, in minutes since day 0 began.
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
    """Who is with the viewer. Nobody is with one who is nowhere."""
    place, label = viewer.location, engine.rules.label
    others = (c for c in engine.everyone if place and c.location == place and c is not viewer)
    states: dict[str, str] = {
        each.id: label("state", pair_of(engine, each, viewer).state) for each in others
    }
    return Surroundings(engine.clock.now, place, states)


def rumours(engine: Engine, about: Character, since: int, limit: int) -> list[Rumour]:
    """What is said of someone. The same deed on several days is one rumour."""
    told: dict[Key, list[Happening]] = {}
    for each in sorted(each_of(engine.news.headlines), key=lambda h: (-h.weight, -h.time)):
        if each.time >= since and each.source_for(about) == TOOK_PART:
            told.setdefault(each.key, []).append(each)
    others = [each for each in engine.everyone if each is not about]
    return [
        Rumour(
            sentence(engine, same[0]),
            [who.id for who in others if any(source_for(who, each) for each in same)],
        )
        for same in list(told.values())[:limit]
    ]


def readings(engine: Engine, pair: Pair) -> list[Reading]:
    """Each of a pair's values."""
    return [
        Reading(each.id, each.label, pair.values[each.index], each.min, each.max)
        for each in engine.rules.dimensions
    ]


def menu(engine: Engine, pair: Pair, gifts: bool) -> list[MenuEntry]:
    """All the gifts, or all the activities that are not the townsfolk's own."""
    rules = engine.rules
    kind, entries = ("item", rules.gifts) if gifts else ("activity", rules.activities)
    return [
        MenuEntry(id, rules.label(kind, id), is_allowed(engine, each, pair))
        for id, each in entries.items()
        if not each.townsfolk_only
    ]


def known_tastes(engine: Engine, pair: Pair) -> dict[str, str]:
    """What `pair.toward` has found out of someone's tastes, by giving them things."""
    given = {each.happening.subject for each in pair.history}
    given.update(cause.subject for cause in pair.ledger if cause.target is None)
    items = (item for item in engine.rules.gifts if GIFT + item in given)
    return {item: taste_for(engine, pair.who, item) for item in items}


def acquaintances(engine: Engine, viewer: Character) -> list[Acquaintance]:
    """The living characters whom the viewer has met."""
    rules, met = engine.rules, sorted(_met_by(engine, viewer), key=by_serial)
    known_memories = rules.names.of("memory")
    return [
        Acquaintance(
            pair.who.id,
            pair.who.name,
            rules.label("state", pair.state),
            {each.id: pair.values[each.index] for each in rules.dimensions},
            [rules.label("memory", id) for id in reversed(pair.memories) if id in known_memories],
            [
                NAMED(name=rules.label("item", item), what=rules.label("taste", taste))
                for item, taste in known_tastes(engine, pair).items()
            ],
        )
        for pair in (pair_of(engine, each, viewer) for each in met if each.present)
    ]


def town(engine: Engine, viewer: Character | None) -> TownView:
    """The people and bonds that the viewer knows of, or with no viewer all."""
    rules = engine.rules
    people = (
        {each for each in _met_by(engine, viewer) | {viewer} if each.present} if viewer else None
    )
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
            Resident(each.id, each.name, each.home and rules.label("location", each.home))
            for each in sorted(shown, key=by_serial)
        ],
        [
            Ties(kind.id, kind.label, kind.mutual, [c.id for two in ends[kind.id] for c in two])
            for kind in rules.bonds.all
        ],
    )


def family_tree(engine: Engine, who: Character, viewer: Character | None) -> list[FamilyMember]:
    """Someone and their relatives. In a stranger's family, living strangers have no name."""
    found = relatives(engine, who).items()
    labels: dict[Character, str] = {who: ""}
    labels |= {c: RELATIONS[is_a]() for c, is_a in found if c.presence in ("present", "dead")}
    known = {viewer, *_met_by(engine, viewer), *relatives(engine, viewer)} if viewer else {who}
    ids = {each.id for each in labels}
    return [
        FamilyMember(
            each.id,
            each.name if who in known or each in known or not each.present else "",
            label,
            each.present,
            [id for id in each.parents if id in ids],
            [id for id in each.spouses if id in ids],
        )
        for each, label in labels.items()
    ]


def _met_by(engine: Engine, viewer: Character) -> set[Character]:
    """Parents, children and siblings need no introduction."""
    met = {who for who, pair in viewer.felt_by.items() if pair.first_met is not None}
    met |= {who for who, pair in viewer.pairs.items() if pair.first_met is not None}
    return met.union(close_kin(engine, viewer))


def _known_bonds(engine: Engine, viewer: Character, bonds: Iterator[Link]) -> Iterator[Link]:
    """One's own, those that make news or kin, and romances of which one has seen or heard."""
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
