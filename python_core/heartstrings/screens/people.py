"""The social page (whom a character has met) and family trees."""

from dataclasses import dataclass

from heartstrings.engine.deeds.counts import gifts_this_week
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.relatives import close_kin, relation_label, relatives
from heartstrings.engine.outcome import DimensionView
from heartstrings.engine.pairs.records import pair_of
from heartstrings.engine.pairs.values import holding_cap
from heartstrings.engine.texts import date_text
from heartstrings.model.character import Character, by_serial
from heartstrings.model.pair import Pair
from heartstrings.rules.names import first_tag_memory
from heartstrings.screens.menus import known_tastes
from heartstrings.screens.phrases import AWAY, DAY_OF_YEAR, NAMED
from heartstrings.systems.promises import PromiseSystem


@dataclass(slots=True)
class Acquaintance:
    """Someone whom the viewer has met.

    Attributes:
        id: Their id.
        name: Their name.
        state: The label of their state toward the viewer; for a relative, as in "Son: Friend".
            It says so if they are away.
        values: What they feel toward the viewer.
        memories: The labels of their memories of the viewer, newest first.
        tastes: What they think of each item that the viewer has given them, in words.
        promises: The labels of the open promises that the viewer has made to them.
        caps: For each value that a cap holds back, the highest that it can be for now.
        birthday: Such as "Spring 12", or "" if they have none.
        gifts_this_week: How many gifts the viewer has given them this week.
        weekly_gifts: How many the rules allow in a week; 0 for no limit.
    """

    id: str
    name: str
    state: str
    values: dict[str, int]
    memories: list[str]
    tastes: list[str]
    promises: list[str]
    caps: dict[str, int]
    birthday: str
    gifts_this_week: int
    weekly_gifts: int


@dataclass(slots=True)
class Acquaintances:
    """A social page.

    Attributes:
        people: The living whom the viewer has met, in the order in which they were added.
        dimensions: The label and the range of each of their values.
    """

    people: list[Acquaintance]
    dimensions: list[DimensionView]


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


def acquaintances(engine: Engine, viewer: Character) -> Acquaintances:
    """The living whom the viewer has met."""
    promised = engine.system(PromiseSystem).views(viewer)
    rules, met = engine.rules, sorted(met_by(viewer), key=by_serial)
    # The first deed with each tag is kept for conditions. It is shown only if the rules name it.
    firsts = {first_tag_memory(tag) for tag in rules.names.of("tag")} - set(rules.tables.memories)
    known_memories = set(rules.names.of("memory")) - firsts
    family = relatives(viewer)

    def state_of(pair: Pair) -> str:
        state, relation = rules.label("state", pair.state), family.get(pair.who)
        state = AWAY(what=state) if pair.who.away else state
        return NAMED(name=relation_label(relation, pair.who), what=state) if relation else state

    people = [
        Acquaintance(
            pair.who.id,
            pair.who.shown_name,
            state_of(pair),
            {each.id: pair.values[each.index] for each in rules.dimensions},
            [rules.label("memory", id) for id in reversed(pair.memories) if id in known_memories],
            [
                NAMED(name=rules.label("item", item), what=rules.label("taste", taste))
                for item, taste in known_tastes(engine, pair).items()
            ],
            [each.label for each in promised if each.to == pair.who.id],
            _caps(engine, pair),
            _birthday(engine, pair.who),
            *gifts_this_week(engine, pair),
        )
        for pair in (pair_of(engine, each, viewer) for each in met if each.present)
    ]
    return Acquaintances(people, [each.view() for each in rules.dimensions])


def _caps(engine: Engine, pair: Pair) -> dict[str, int]:
    holding = {each.id: holding_cap(engine, pair, each) for each in engine.rules.dimensions}
    return {id: cap.max for id, cap in holding.items() if cap}


def _birthday(engine: Engine, who: Character) -> str:
    if who.birthday is None:
        return ""
    date = date_text(engine.rules, who.birthday)
    return date if isinstance(date, str) else DAY_OF_YEAR(day=date)


def family_tree(who: Character, viewer: Character | None) -> list[FamilyMember]:
    """Someone and their relatives. In a stranger's family, living strangers have no name."""
    found = relatives(who).items()
    labels: dict[Character, str] = {who: ""}
    labels |= {c: relation_label(is_a, c) for c, is_a in found if c.presence in ("present", "dead")}
    known = {viewer, *met_by(viewer), *relatives(viewer)} if viewer else {who}
    return [
        FamilyMember(
            each.id,
            each.shown_name if who in known or each in known or not each.present else "",
            label,
            each.present,
            [one.id for one in each.parents if one in labels],
            [one.id for one in each.spouses if one in labels],
        )
        for each, label in labels.items()
    ]


def met_by(viewer: Character) -> set[Character]:
    """Everyone whom the viewer has met. Parents, children and siblings always count."""
    met = {who for who, pair in viewer.felt_by.items() if pair.first_met is not None}
    met |= {who for who, pair in viewer.pairs.items() if pair.first_met is not None}
    return met.union(close_kin(viewer))
