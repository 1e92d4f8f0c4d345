"""Finds the ids inside a condition, from what its words are declared to take and to hold."""

import ast
from collections.abc import Collection, Iterator
from typing import NamedTuple

from heartstrings.rules.conditions.parser import dotted_name
from heartstrings.rules.conditions.words import NUMBER, PERSON, find_word


class Reference(NamedTuple):
    """An id in a condition.

    Attributes:
        word: The word that takes it or is compared with it; "" for a dimension's bare name.
        node: Where it stands: a name, or text in quotes.
    """

    kind: str
    id: str
    word: str
    node: ast.expr


def references(node: ast.expr, dimensions: Collection[str]) -> Iterator[Reference]:
    """Every id in a condition's tree. The condition need not be valid."""
    if isinstance(node, ast.Name) and node.id in dimensions:
        yield Reference("dimension", node.id, "", node)
    elif isinstance(node, ast.Call) and (word := find_word(dotted_name(node.func))[0]):
        for takes, argument in zip(word.takes, node.args, strict=False):
            kind, id = takes.format(argument_of(node.args[0])), argument_of(argument)
            is_role = kind == PERSON and isinstance(argument, ast.Name)
            if isinstance(id, str) and kind != NUMBER and not is_role:
                yield Reference("character id" if kind == PERSON else kind, id, word.name, argument)
    elif not isinstance(node, ast.Attribute):
        if isinstance(node, ast.Compare):
            for left, right in zip([node.left, *node.comparators], node.comparators, strict=False):
                yield from (*_compared(left, right), *_compared(right, left))
        inner = node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node)
        for child in inner:
            if isinstance(child, ast.expr):
                yield from references(child, dimensions)


def argument_of(node: ast.expr) -> object:
    """A word's argument, whose quotes may be left out."""
    return node.value if isinstance(node, ast.Constant) else dotted_name(node)


def _compared(holder: ast.expr, other: ast.expr) -> Iterator[Reference]:
    name, arguments = (holder.func, holder.args) if isinstance(holder, ast.Call) else (holder, [])
    word, _ = find_word(dotted_name(name))
    if word and word.holds and len(arguments) == len(word.takes):
        kind = word.holds.format(*map(argument_of, arguments))
        for each in other.elts if isinstance(other, ast.List | ast.Tuple) else [other]:
            if isinstance(each, ast.Constant) and isinstance(each.value, str) and each.value:
                yield Reference(kind, each.value, word.name, each)
