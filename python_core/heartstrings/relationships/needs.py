"""Puts a condition that fails into words: "Needs romance 30 (now 12)"."""

import ast
from collections.abc import Iterable
from functools import reduce
from math import ceil, floor

from heartstrings.relationships.graph import Graph
from heartstrings.relationships.relationship import Relationship
from heartstrings.rules.conditions.compiler import as_number
from heartstrings.rules.conditions.parser import dotted_name, parse
from heartstrings.rules.phrases import Phrase, Template, noun_of

BOTH = Template("{first}; {second}")
EITHER = Template("{first}. Or else: {second}")
AT_LEAST = Template("Needs {what} {amount} (now {now})")
AT_MOST = Template("Needs {what} {amount} or less (now {now})")
NEEDS = Template("Needs: {what}")
RULED_OUT = Template("Ruled out by: {what}")
ONLY_AT = Template("Only at: {place}")
NOT_YET = Template("Not yet")
NOT_NOW = Template("Not possible now")
_NOT_HERE, _NOT_TODAY = Template("Not here"), Template("Not today")
_NOT_THEM = Template("Not with this person")
_PLAIN = {
    "hour": Template("Not at this hour"),
    "mood": Template("Not in the mood"),
    "met": Template("You have not met"),
    "together": Template("You are not in the same place"),
    "flag": NOT_YET,
    **dict.fromkeys(("location", "other.location"), _NOT_HERE),
    **dict.fromkeys(("day", "weekday", "day_of_year", "birthday"), _NOT_TODAY),
    **dict.fromkeys(("id", "tag", "faction"), _NOT_THEM),
}
TIER = Template("tier")
_LABELLED = {
    "unlocked": "state",
    "remembers": "memory",
    "trait": "trait",
    "other.trait": "trait",
    "feeling": "feeling",
    "bond": "bond",
    "state": "state",
    "emotion": "emotion",
    "era": "era",
    "milestone": "milestone",
}
_MIRRORED: dict[type[ast.cmpop], ast.cmpop] = {
    ast.Lt: ast.Gt(),
    ast.LtE: ast.GtE(),
    ast.Gt: ast.Lt(),
    ast.GtE: ast.LtE(),
}


def unmet(graph: Graph, pair: Relationship, conditions: Iterable[str]) -> Phrase:
    """Every part of these conditions that fails. At least one must."""
    return _all_of(graph, pair, [parse(text) for text in conditions if text.strip()])


def _all_of(graph: Graph, pair: Relationship, parts: list[ast.expr]) -> Phrase:
    failing = [part for part in parts if not graph.book.part(part)(pair.values, pair, graph)]
    return _joined(BOTH, [_describe(graph, pair, part) for part in failing])


def _joined(joint: Template, phrases: list[Phrase]) -> Phrase:
    return reduce(lambda a, b: joint(first=a, second=b), list(dict.fromkeys(phrases))[:8])


def _describe(graph: Graph, pair: Relationship, node: ast.expr) -> Phrase:
    match node:
        case ast.BoolOp(op=ast.And(), values=parts):
            return _all_of(graph, pair, parts)
        case ast.BoolOp(values=parts):
            ways = [_describe(graph, pair, part) for part in parts]
            # Any one way will do, so the vague ones can go.
            return _joined(EITHER, [way for way in ways if way.args] or ways[:1])
        case ast.Compare(left=left, ops=ops, comparators=rights):
            for a, op, b in zip([left, *rights], ops, rights, strict=False):
                if words := _comparison(graph, pair, a, op, b):
                    return words
        case ast.Call(func=func, args=[ast.Constant(value=str() as name)]):
            if kind := _LABELLED.get(dotted_name(func)):
                return NEEDS(what=graph.book.label(kind, name))
        case ast.UnaryOp(operand=ast.Call(func=func, args=[ast.Constant(value=str() as name)])):
            if kind := _LABELLED.get(dotted_name(func)):
                return RULED_OUT(what=graph.book.label(kind, name))
    if isinstance(node, ast.UnaryOp):
        return NOT_NOW()
    names = (dotted_name(each) for each in ast.walk(node) if isinstance(each, ast.expr))
    return next((_PLAIN[name]() for name in names if name in _PLAIN), NOT_NOW())


def _comparison(
    graph: Graph, pair: Relationship, left: ast.expr, op: ast.cmpop, right: ast.expr
) -> Phrase | None:
    if dotted_name(right) and type(op) in _MIRRORED:
        left, op, right = right, _MIRRORED[type(op)], left
    try:
        wanted = ast.literal_eval(right)
    except ValueError:
        return None
    name, book = dotted_name(left), graph.book
    if name in book.dimension and type(op) in _MIRRORED:
        dimension = book.dimension[name]
        return _threshold(dimension.noun, pair.values[dimension.index], op, wanted)
    match left:
        case ast.Call(func=ast.Name(id="flag"), args=[ast.Constant(value=str() as flag)]):
            if flag in book.labels["flag"] and type(op) in _MIRRORED:
                return _threshold(noun_of(flag), as_number(graph.flags[flag]), op, wanted)
    if name == "companion.tier" and type(op) in _MIRRORED:
        return _threshold(TIER(), graph.facts[name](pair), op, wanted)
    if not isinstance(op, ast.Eq | ast.In):
        return None
    choices = list(filter(None, wanted if isinstance(op, ast.In) else [wanted]))
    if name in ("location", "other.location") and len(choices) == 1:
        return ONLY_AT(place=book.label("location", choices[0]))
    if name in _LABELLED and name not in book.dimension and choices:
        return _joined(EITHER, [NEEDS(what=book.label(name, each)) for each in choices])
    return None


def _threshold(what: Phrase, now: int, op: ast.cmpop, bound: float) -> Phrase | None:
    if isinstance(op, ast.Gt | ast.GtE):
        least = ceil(bound) if isinstance(op, ast.GtE) else floor(bound) + 1
        return AT_LEAST(what=what, amount=least, now=now) if now < least else None
    most = floor(bound) if isinstance(op, ast.LtE) else ceil(bound) - 1
    return AT_MOST(what=what, amount=most, now=now) if now > most else None
