"""Brings in the characters that the rules name, at the start and again after a patch."""

from heartstrings.errors import Problem, RulesError
from heartstrings.relationships.character import Character
from heartstrings.relationships.ledger import START, shift
from heartstrings.relationships.records import fresh_pair, keep
from heartstrings.relationships.standing import refresh
from heartstrings.relationships.thousandths import thousandths
from heartstrings.rules import Rules
from heartstrings.rules.names import PLAYER
from heartstrings.rules.tables import cast as tables
from heartstrings.town.arranging import ALREADY, add_bond
from heartstrings.town.census import add_character
from heartstrings.town.movement import latest_stop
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
        faction=rule.faction,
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
    """Adds the characters, feelings and bonds that the old rules did not have."""
    rules = town.graph.book.rules
    before = cast_of(old_rules) if old_rules else {}
    for id, rule in cast_of(rules).items():
        if id not in before and id not in town.residents:
            character = character_from(id, rule)
            character.named = id in rules.characters
            stop = latest_stop(town, rule.schedule) if rule.schedule and not rule.location else None
            character.location = (stop and stop.location) or character.location
            add_character(town, character).leads = tuple(dict.fromkeys(rule.leads))
    present = {id: rule for id, rule in rules.characters.items() if id in town.residents}
    problems = []
    for id, rule in present.items():
        for kind, targets in rule.bonds.items():
            known = before[id].bonds.get(kind, []) if id in before else []
            for target in (
                each for each in targets if each in town.residents and each not in known
            ):
                reason = add_bond(town, town.residents[id], town.kind[kind], town.residents[target])
                if reason and reason != ALREADY():
                    message = f'cannot include "{target}". {reason}.'
                    problems.append(Problem("", ("characters", id, "bonds", kind), message))
    if problems and not old_rules:  # After a patch, what has happened in play stands.
        raise RulesError(problems)
    for id, rule in present.items():
        for toward, values in rule.feels.items():
            _start_feeling(
                town, id, toward, values, known=id in before and toward in before[id].feels
            )


def _start_feeling(town: Town, who: str, toward: str, values: dict[str, int], known: bool) -> None:
    graph = town.graph
    if known or toward not in graph.characters:
        return
    pair = graph.characters[who].feels.get(toward)
    if pair is None or not pair.ledger:
        pair = pair or fresh_pair(graph, graph.characters[who], graph.characters[toward])
        steps = {name: value - graph.book.dimension[name].start for name, value in values.items()}
        shift(graph, pair, START, graph.book.shifts(steps))
        refresh(graph, pair)  # Before it is kept, so that it makes no news.
        keep(graph, pair)
