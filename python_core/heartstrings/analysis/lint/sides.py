"""Attributes that are taken for the NPC's in one place, and for the player's in all others."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from heartstrings.analysis.findings import Graded, note
from heartstrings.analysis.lint.subject import Subject
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.questions import question_in
from heartstrings.rules.conditions.references import references
from heartstrings.rules.conditions.words import OTHER, SELF
from heartstrings.rules.names import ACTOR, TARGET
from heartstrings.rules.statements import Keys

_IS_THE_PLAYER = {"": False, SELF: False, TARGET: False, OTHER: True, ACTOR: True}
_USUAL = 2


def wrong_sides(subject: Subject) -> Iterator[Graded]:
    """Finds the one use of an attribute on the other side. Transfers between the two are out."""
    uses: dict[str, list[tuple[Keys, bool]]] = defaultdict(list)
    for path, id, whose in _uses(subject):
        if whose in _IS_THE_PLAYER and _has_sides(subject, path, whose):
            uses[id].append((path, _IS_THE_PLAYER[whose]))
    for id, rule in subject.rules.characters.items():
        for name in rule.attributes:
            uses[name].append((("characters", id), id in subject.players))
    for id, found in uses.items():
        for side in True, False:
            odd = [path for path, is_player in found if is_player == side]
            if len(odd) == 1 and len(found) > _USUAL and odd[0][0] != "characters":
                here, there = ("player", "NPC") if side else ("NPC", "player")
                way = f"`{id}` or target.{id}" if side else f"`other.{id}` or actor.{id}"
                message = f"has the {here}'s {id}, but everywhere else it is the {there}'s: {way}."
                yield note("wrong-person", odd[0], message)


def _uses(subject: Subject) -> Iterator[tuple[Keys, str, str]]:
    """Each attribute that is read or changed: where, which and whose."""
    for path, text in subject.conditions:
        for each in references(parse(text), (), subject.rules.attributes):
            if each.kind == "attribute" and (question := question_in(each.node)):
                yield path, each.id, ast.unparse(question.who) if question.who else ""
    changed = [*subject.assignments("sets"), *subject.assignments("adds")]
    for one in changed:
        is_transfer = sum(e.key == one.key and e.path[:-2] == one.path[:-2] for e in changed) > 1
        if one.whose and not is_transfer:
            yield one.path, one.id, one.whose


def _has_sides(subject: Subject, path: Keys, whose: str) -> bool:
    """Whether the entry is between an NPC and a player, in that order."""
    if path[0] not in ("activities", "items", "storylets", "barks", "promises") or "also" in path:
        return False
    entry = vars(getattr(subject.rules, str(path[0]))[path[1]])
    if entry.get("target") == "none":
        return _IS_THE_PLAYER[whose]
    return not any(entry.get(key) for key in ("inclination", "mutual", "toward"))
