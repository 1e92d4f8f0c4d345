"""Flags and attributes that are given, or compared with, what they do not hold."""

import ast
from collections.abc import Collection, Iterator
from difflib import get_close_matches

from heartstrings.analysis.findings import Lint
from heartstrings.analysis.lint.subject import Assignment, Subject
from heartstrings.engine.compiled.effect import ATTRIBUTE
from heartstrings.errors import shown, unknown
from heartstrings.rules.conditions.questions import question_in
from heartstrings.rules.conditions.words import WORDS
from heartstrings.rules.names import FREE
from heartstrings.rules.placeholders import STORED_PERSON
from heartstrings.rules.tables.assignments import is_formula

_MAX_LISTED = 12
_HOLDS = {bool: "true or false", int: "a number", str: "text"}


def wrong_values(subject: Subject) -> Iterator[Lint]:
    """Finds values of the wrong type, out of range, or not among the ids they are compared to."""
    given = list(_given(subject))
    for each in given:
        if message := _misfit(subject, each):
            yield "wrong-value", each.path, message
    kinds: dict[tuple[tuple[str, str], str], str] = {}
    for path, key, op, other in subject.comparisons():
        rule, question = subject.reach.stored.rule(*key), question_in(other)
        if (word := question and WORDS.get(question.name)) and word.type == "text":
            kinds[key, word.holds] = word.name
        if (
            rule
            and isinstance(other, ast.Constant)
            and not _is_comparable(rule.start, op, other.value)
        ):
            message = (
                f'the flag "{key[1]}" holds {_HOLDS[type(rule.start)]}, but is compared with'
                f" {shown(other.value)}. Change that, or its start under [flags]."
            )
            yield "wrong-value", path, message
    for (key, kind), name in kinds.items():
        ids = () if kind in FREE else subject.rules.names.of(kind)
        for each in given if ids else ():
            if each.key == key and each.value and each.value not in ids:
                message = f"{_none_of(kind, each.value, ids)} It is compared with {name}."
                yield "wrong-value", each.path, message


def _none_of(kind: str, value: object, ids: Collection[str]) -> str:
    """An "unknown id" message. A short list is given in full unless one id is very close."""
    if len(ids) > _MAX_LISTED or get_close_matches(str(value), ids, cutoff=0.8):
        return unknown(kind, value, ids)
    return f"{unknown(kind, value, ())} Choose from: {', '.join(ids)}."


def _given(subject: Subject) -> Iterator[Assignment]:
    """Each plain value that a result or a character's entry gives."""
    for each in subject.assignments("sets"):
        kind = "attribute" if each.whose else "flag"
        varies = is_formula(subject.rules.names, kind, each.id, each.value)
        if not (varies or STORED_PERSON.fullmatch(str(each.value))):
            yield each
    for who, character in subject.rules.characters.items():
        for id, value in character.attributes.items():
            yield Assignment(("characters", who, "attributes", id), who, id, value)


def _misfit(subject: Subject, given: Assignment) -> str:
    rule, value = subject.reach.stored.rule(*given.key), given.value
    if not rule:
        is_quoted = isinstance(value, str) and value.casefold() in ("true", "false")
        return (
            f"is text, which counts as true. Write {value.lower()}, with no quotes."
            if is_quoted
            else ""
        )
    if type(value) is int and type(rule.start) is int and (kept := rule.clamp(value)) != value:
        table = "attributes" if given.key[0] == ATTRIBUTE else "flags"
        return f"{value} becomes {kept}. Change it, or the range of {table}.{given.id}."
    if given.whose or type(value) is type(rule.start) or isinstance(value, float):
        return ""
    holds = _HOLDS[type(rule.start)]
    return f"is {shown(value)}, but the flag holds {holds}. Change it, or its start under [flags]."


def _is_comparable(start: object, op: ast.cmpop, value: object) -> bool:
    if isinstance(start, str) or isinstance(value, str):
        is_ordered = isinstance(op, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        return type(start) is type(value) and not is_ordered
    return type(start) is int or value in (0, 1)
