"""Brings in the characters that the rules name, at the start and again after a patch."""

from collections.abc import Iterator

from heartstrings.errors import Problem, RulesError
from heartstrings.relationships.character import Character
from heartstrings.relationships.ledger import START, shift
from heartstrings.relationships.records import keep, pair_of
from heartstrings.relationships.standing import refresh
from heartstrings.relationships.thousandths import thousandths
from heartstrings.rules import Rules
from heartstrings.rules.names import PLAYER
from heartstrings.rules.tables import cast as tables
from heartstrings.town.arranging import ALREADY, add_bond
from heartstrings.town.census import add_character
from heartstrings.town.movement import latest_stop
from heartstrings.town.residents import Resident
from heartstrings.town.town import Town

_PATCHABLE = (
    *("name", "home", "faction", "traits", "tags", "romanceable"),
    *("simulated", "prominence", "birthday", "look"),
)


def character_from(id: str, rule: tables.Character) -> Character:
    """The character that a table describes."""
    return Character(
        id=id,
        name=rule.name or ("Player" if id == PLAYER else id),
        location=rule.location or rule.home,
        home=rule.home,
        faction=rule.faction or "".join(rule.leads[:1]),
        traits=tuple(dict.fromkeys(rule.traits)),
        tags=tuple(dict.fromkeys(rule.tags)),
        player=rule.player or id == PLAYER,
        romanceable=rule.romanceable,
        simulated=rule.simulated,
        prominence=thousandths(rule.prominence),
        birthday=rule.birthday,
        look=rule.look,
    )


def cast_of(rules: Rules) -> dict[str, tables.Character]:
    """The cast, with the player first, whether or not the rules describe them."""
    return {PLAYER: tables.Character.model_construct(), **rules.characters}


def patch(character: Character, old_rules: Rules, rules: Rules) -> None:
    """Takes over each detail that the rules have changed and the game has not."""
    if rule := rules.characters.get(character.id):
        character.named = True
        old_rule = old_rules.characters.get(character.id) or tables.Character.model_construct()
        old, new = character_from(character.id, old_rule), character_from(character.id, rule)
        for detail in _PATCHABLE:
            if getattr(character, detail) == getattr(old, detail):
                setattr(character, detail, getattr(new, detail))


def introduce_cast(town: Town, old_rules: Rules | None) -> None:
    """Adds the characters, bonds and feelings that the old rules did not have."""
    before = cast_of(old_rules) if old_rules else {}
    cast = cast_of(town.graph.book.rules)
    for id, rule in cast.items():
        if id not in before and id not in town.residents:
            _arrive(town, id, rule)
    nobody = tables.Character.model_construct()
    changes = [
        (town.residents[id], before.get(id, nobody), rule)
        for id, rule in cast.items()
        if id in town.residents
    ]
    problems = [problem for change in changes for problem in _start_bonds(town, *change)]
    if problems and not old_rules:  # After a patch, the bonds that the game has set stand.
        raise RulesError(problems)
    for change in changes:
        _start_feelings(town, *change)


def _arrive(town: Town, id: str, rule: tables.Character) -> None:
    character = character_from(id, rule)
    character.named = id in town.graph.book.rules.characters
    stop = latest_stop(town, rule.schedule) if rule.schedule and not rule.location else None
    character.location = (stop and stop.location) or character.location
    add_character(town, character)


def _start_bonds(
    town: Town, resident: Resident, old: tables.Character, new: tables.Character
) -> Iterator[Problem]:
    if set(resident.leads) == set(old.leads):
        resident.leads = tuple(dict.fromkeys(new.leads))
    for kind, targets in new.bonds.items():
        for target in targets:
            if target in town.residents and target not in old.bonds.get(kind, []):
                reason = add_bond(town, resident, town.kind[kind], town.residents[target])
                if reason and reason != ALREADY():
                    message = f'cannot include "{target}". {reason}.'
                    yield Problem("", ("characters", resident.id, "bonds", kind), message)


def _start_feelings(
    town: Town, resident: Resident, old: tables.Character, new: tables.Character
) -> None:
    """Moves each value by as much as its starting value has changed."""
    graph, book = town.graph, town.graph.book
    for toward in dict.fromkeys([*new.feels, *old.feels]):
        if toward in graph.characters and new.feels.get(toward) != old.feels.get(toward):
            pair = pair_of(graph, resident.character, graph.characters[toward])
            given = pair.ledger.get(START, [0] * (book.width + 1))
            values = new.feels.get(toward, {})
            steps = [
                (d.index, values.get(d.id, d.start) - d.start - given[d.index + 1])
                for d in book.dimensions
            ]
            shift(graph, pair, START, steps)
            refresh(graph, pair)  # Before it is kept, so that a new game begins with no news.
            keep(graph, pair)
