"""Mistakes that lie between tables, where no one field is at fault.

These checks read the plain tables and pass over whatever is malformed, so that their findings
come together with the schema's.
"""

from collections.abc import Iterator

from heartstrings.rules.documents import Document, entries_at, list_at, table_at
from heartstrings.rules.families import age_mistake, circles
from heartstrings.rules.life_stages import stages_in
from heartstrings.rules.mistakes import Mistake
from heartstrings.rules.names import NOBODY, PLAYER
from heartstrings.rules.tables.feelings import Dimension


def incoherences(document: Document) -> Iterator[Mistake]:
    """Every mistake that lies between tables."""
    states = entries_at(document, "states").values()
    if all(str(s.get("when", "")).strip() or str(s.get("requires", "")).strip() for s in states):
        message = 'needs one state with no "when" or "requires", for when none matches.'
        yield ("states",), f"{message} For example: states.neutral.priority = 0"
    if document.get("items") and not table_at(document, "gifts").get("default_taste"):
        yield ("gifts", "default_taste"), "is required once there are items."
    if "jealousy" in (town := entries_at(document, "town")) and "gossip" not in town:
        yield ("town", "jealousy"), "needs [town.gossip], or nobody would find out."
    for name, trait in entries_at(document, "traits").items():
        if trait.get("approves") and "gossip" not in town:
            yield ("traits", name, "approves"), "needs [town.gossip], or nobody would take notice."
    yield from _fallback_circles(entries_at(document, "emotions"))
    yield from _impossible_families(document)
    yield from _romances_of_children(document)
    yield from _stages_of_one_age(document)
    yield from _sequels_of_nobody(entries_at(document, "storylets"))
    yield from _nested_includes(entries_at(document, "bonds"))
    for name, character in entries_at(document, "characters").items():
        for path, message in character_mistakes(document, name, character):
            yield ("characters", name, *path), message


def _fallback_circles(emotions: dict[str, Document]) -> Iterator[Mistake]:
    cleared: set[str] = set()
    for name in emotions:
        trail: dict[str, None] = {}
        while name in emotions and name not in cleared and name not in trail:
            trail[name] = None
            name = str(emotions[name].get("fallback", ""))
        if name in trail:
            yield ("emotions", name, "fallback"), f"goes in a circle: {' → '.join([*trail, name])}."
        cleared.update(trail)


def _impossible_families(document: Document) -> Iterator[Mistake]:
    cast = entries_at(document, "characters")

    def parents_of(id: str) -> list[str]:
        return [each for each in list_at(cast.get(id, {}), "parents") if isinstance(each, str)]

    for id, message in circles(cast, parents_of):
        yield ("characters", id, "parents"), message
    for id, child in cast.items():
        for parent in parents_of(id):
            age = cast.get(parent, {}).get("age")
            if parent != id and (message := age_mistake(parent, age, id, child.get("age"))):
                yield ("characters", id, "parents"), message


def _romances_of_children(document: Document) -> Iterator[Mistake]:
    cast, kinds = entries_at(document, "characters"), entries_at(document, "bonds")
    stages = stages_in(document)
    ages = {id: each["age"] for id, each in cast.items() if type(each.get("age")) is int}
    for id, character in cast.items():
        for kind in (bonds := table_at(character, "bonds")):
            for target in (
                map(str, list_at(bonds, kind)) if kinds.get(kind, {}).get("romantic") else ()
            ):
                if minors := [each for each in (id, target) if ages.get(each) in stages.minor_ages]:
                    message = (
                        f'"{id}" and "{target}" cannot have a romantic bond:'
                        f' "{minors[0]}" is {ages[minors[0]]}, and no adult.'
                    )
                    yield ("characters", id, "bonds", kind), message


def _nested_includes(kinds: dict[str, Document]) -> Iterator[Mistake]:
    for id, kind in kinds.items():
        for part in map(str, list_at(kind, "includes")):
            if kinds.get(part, {}).get("includes"):
                yield ("bonds", id, "includes"), f'"{part}" includes others. List those instead.'


def _stages_of_one_age(document: Document) -> Iterator[Mistake]:
    first: dict[int, str] = {}
    for id, stage in entries_at(document, "life_stages").items():
        if type(age := stage.get("from")) is int and first.setdefault(age, id) != id:
            yield ("life_stages", id, "from"), f'"{first[age]}" begins at {age} too. Disable one.'


def _sequels_of_nobody(storylets: dict[str, Document]) -> Iterator[Mistake]:
    """A `next` needs two people, so it cannot lead to a storylet that names "nobody"."""
    alone = [
        id for id, e in storylets.items() if NOBODY in (*list_at(e, "who"), *list_at(e, "toward"))
    ]
    for id, storylet in storylets.items() if alone else ():
        ways: dict[tuple[str, ...], Document] = {(): storylet}
        for name, choice in entries_at(storylet, "choices").items():
            ways |= {
                ("choices", name): choice,
                ("choices", name, "backfire"): table_at(choice, "backfire"),
            }
        for path, way in ways.items():
            if way.get("next") in alone:
                advice = f'"{way["next"]}" names "{NOBODY}", so nothing leads to it. Set a flag.'
                yield ("storylets", id, *path, "next"), advice


def character_mistakes(document: Document, name: str, character: Document) -> Iterator[Mistake]:
    """The mistakes in one character's table."""
    if name == PLAYER and character.get("player") is False:
        yield ("player",), f'"{PLAYER}" is always a player.'
    for kind in (bonds := table_at(character, "bonds")):
        if name in list_at(bonds, kind):
            yield ("bonds", kind), "nobody has a bond with themselves."
    for toward, values in entries_at(character, "feels").items():
        if toward == name:
            yield ("feels", toward), "nobody has a relationship with themselves."
        for key, dimension in entries_at(document, "dimensions").items():
            low, high = _limit(dimension, "min"), _limit(dimension, "max")
            if isinstance(value := values.get(key), int) and not low <= value <= high:
                yield ("feels", toward, key), f"must be from {low} to {high}; it is {value}."


def _limit(dimension: Document, key: str) -> int:
    value = dimension.get(key)
    return value if isinstance(value, int) else int(Dimension.model_fields[key].default)
