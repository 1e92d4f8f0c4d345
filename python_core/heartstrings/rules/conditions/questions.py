"""Reads whom a word is asked of: `alive`, `wren.alive` or `emily.toward(sam).friendship`."""

import ast
import keyword
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from heartstrings.rules.conditions.words import PERSON, SELF, TOWARD, WORDS


class Question(NamedTuple):
    """A word, a dimension or an attribute, as it is written.

    Attributes:
        args: None if it has no brackets.
        who: The person before it, and `toward` the one in `toward(…)`; None where it names none.
    """

    name: str
    args: list[ast.expr] | None
    who: ast.expr | None = None
    toward: ast.expr | None = None


def question_in(node: ast.AST) -> Question | None:
    """The question that a node is, if it has the form of one."""
    args, parts = None, list[str]()
    if isinstance(node, ast.Call) and not node.keywords:
        args = node.args
        node = node.func
    while isinstance(node, ast.Attribute):
        parts.insert(0, node.attr)
        node = node.value
    name = ".".join(parts)
    match node:
        case ast.Name(id=first) if not parts or f"{first}.{name}" in WORDS:
            return Question(".".join([first, *parts]), args)
        case ast.Call(func=ast.Name(id=first), args=[toward]) if parts and first == TOWARD:
            return Question(name, args, None, toward)
        case ast.Call(func=ast.Attribute(who, last), args=[toward]) if parts and last == TOWARD:
            return Question(name, args, who, toward)
        case ast.Name() | ast.Call() if parts:
            return Question(name, args, node)
    return None


def id_in_person(node: ast.AST) -> ast.expr | None:
    """What stands between the brackets of `person(…)`."""
    match node:
        case ast.Call(func=ast.Name(id=name), args=[id], keywords=[]) if name == PERSON:
            return id
    return None


def asks_about(tree: ast.AST, person: str, name: str) -> bool:
    """Whether a condition has `person.name` in it."""
    return (person, name) in _asked_in(tree)


@lru_cache(maxsize=256)
def _asked_in(tree: ast.AST) -> frozenset[tuple[str, str]]:
    return frozenset(
        (node.value.id, node.attr)
        for node in ast.walk(tree)
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name)
    )


def asks_of_self(tree: ast.AST, name: str) -> bool:
    """Whether a condition has that word with no name before it, or with `self`."""
    bare = any(isinstance(node, ast.Name) and node.id == name for node in ast.walk(tree))
    return bare or asks_about(tree, SELF, name)


def check_name(name: str) -> str:
    """An id that can stand in a condition with no quotes. Else ValueError."""
    plain = name.isidentifier() and unicodedata.is_normalized("NFKC", name)
    if not plain or keyword.iskeyword(name):
        raise ValueError("conditions use this id, so it needs letters, digits and _ only.")
    return name


def means_the_word(question: Question) -> bool:
    """Whether a name means the word, and not the dimension that has the same id.

    It does after `self.`, and for a word about a person, after anyone's name.
    """
    word, who = WORDS.get(question.name), question.who
    is_self = isinstance(who, ast.Name) and who.id == SELF
    return bool(word and (is_self or (who and word.is_about_a_person)))
