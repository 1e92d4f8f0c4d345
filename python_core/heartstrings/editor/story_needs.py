"""Guesses which storylets bring about what other storylets' conditions ask for."""

import ast
import operator
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.questions import question_in
from heartstrings.rules.conditions.references import references
from heartstrings.rules.documents import entries_at, list_at, table_at
from heartstrings.rules.names import STORYLET, TARGET, Names

Rule = dict[str, Any]
Thing = tuple[str, str]
"""A kind, as references have it, and an id."""

# The keys of a result that name something, with its kind and whether they give it or take it.
_NAMING = {
    "memory": ("memory", True),
    "forgets": ("memory", False),
    "feeling": ("feeling", True),
    "ends_feelings": ("feeling", False),
    "starts_bonds": ("bond", True),
    "ends_bonds": ("bond", False),
    "promise": ("promise", True),
    "reveals": ("secret", True),
    "adds_traits": ("trait", True),
    "removes_traits": ("trait", False),
}
_SHARED = ("flag", "secret", "storylet", "thing to count")
_OPERATORS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda value, values: value in values,
    ast.NotIn: lambda value, values: value not in values,
}
_FAR = 10**9
_MANY = 5


@dataclass(slots=True, frozen=True)
class Need:
    """A storylet, or one of its choices, that brings about something which a condition asks for.

    Attributes:
        is_common: Whether several storylets bring it about and many need it, as with being in the
            party. That says little about their order.
    """

    storylet: str
    choice: str
    thing: Thing
    clause: str
    is_common: bool = False


class _Change(NamedTuple):
    """A result's change. A `value` of None is a rise, or with `falls` a fall.

    With no `people`, it applies to anyone.
    """

    storylet: str
    choice: str
    people: frozenset[str]
    value: object = None
    falls: bool = False


def needs_of(storylets: Mapping[str, Rule], names: Names) -> dict[str, list[Need]]:
    """For each storylet, the others that it waits for. The rules may have mistakes."""
    changes: dict[Thing, list[_Change]] = defaultdict(list)
    for id, rule in storylets.items():
        for thing, change in _changes(id, rule, names):
            changes[thing].append(change)
    needs = {id: _needs(id, rule, changes, names) for id, rule in storylets.items()}
    givers, takers = defaultdict(set), defaultdict(set)
    for id, each in ((id, each) for id, own in needs.items() for each in own):
        givers[each.thing].add(each.storylet)
        takers[each.thing].add(id)
    common = {thing for thing in givers if len(givers[thing]) > 1 and len(takers[thing]) >= _MANY}
    return {
        id: [replace(each, is_common=each.thing in common) for each in own]
        for id, own in needs.items()
    }


def _changes(id: str, rule: Rule, names: Names) -> Iterator[tuple[Thing, _Change]]:
    played = _Change(id, "", _cast(rule, names))
    yield ("storylet", id), played
    yield from ((("thing to count", each), played) for each in (id, STORYLET + id))
    yield from _results(rule, played, names)
    for name, choice in entries_at(rule, "choices").items():
        chosen = played._replace(choice=name)
        yield (f"{id} choice", name), chosen
        yield ("thing to count", f"{id}:{name}"), chosen
        yield from _results(choice, chosen, names)
        yield from _results(table_at(choice, "backfire"), chosen, names)


def _results(result: Rule, base: _Change, names: Names) -> Iterator[tuple[Thing, _Change]]:
    for key, (kind, is_given) in _NAMING.items():
        ids = [result[key]] if isinstance(result.get(key), str) else list_at(result, key)
        yield from (((kind, str(id)), base._replace(falls=not is_given)) for id in ids)
    for key in "sets", "adds":
        for name, value in table_at(result, key).items():
            whose = base if name == TARGET else base._replace(people=_named([name], names))
            values = value if isinstance(value, dict) else {name: value}
            for id, each in values.items():
                thing = "attribute" if values is value else "flag", id
                falls = str(each).startswith("-")
                yield thing, whose._replace(value=each if key == "sets" else None, falls=falls)
    for also in list_at(result, "also"):
        if isinstance(also, dict):
            yield from _results(also, base._replace(people=_named([also.get("who")], names)), names)


def _needs(id: str, rule: Rule, changes: Mapping[Thing, list[_Change]], names: Names) -> list[Need]:
    texts = [rule.get("when"), *table_at(rule, "cast").values()]
    texts += [choice.get("requires") for choice in entries_at(rule, "choices").values()]
    found: list[Need] = []
    for clause, is_wanted in (each for text in texts for each in _clauses_in(text)):
        asked = clause.left if isinstance(clause, ast.Compare) else clause
        if not (question := question_in(asked)):
            continue
        text = "not " * (not is_wanted) + ast.unparse(clause)
        who = question.who and ast.unparse(question.who)
        people = _named([who], names) if who else _cast(rule, names)
        ids = references(asked, (), names.of("attribute"))
        # In `chose(storylet, choice)`, the last says more than the first.
        for each in [each for each in ids if not each.kind.startswith("character")][-1:]:
            is_shared = each.kind in _SHARED or each.kind.endswith(" choice")
            found += [
                Need(change.storylet, change.choice, (each.kind, each.id), text)
                for change in changes.get((each.kind, each.id), ())
                if change.storylet != id
                and (is_shared or not (people and change.people) or people & change.people)
                and _helps(change, clause, is_wanted)
            ]
    return list(dict.fromkeys(found))


def _clauses_in(text: object) -> Iterator[tuple[ast.expr, bool]]:
    """Each part between `and`, `or` and `not`, and whether it is wanted true."""
    with suppress(ValueError):
        waiting = [(parse(text), True)] if isinstance(text, str) and text.strip() else []
        for node, is_wanted in waiting:
            if isinstance(node, ast.BoolOp):
                waiting += [(each, is_wanted) for each in node.values]
            elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
                waiting.append((node.operand, not is_wanted))
            else:
                yield node, is_wanted


def _helps(change: _Change, clause: ast.expr, is_wanted: bool) -> bool:
    """Whether a change moves a clause the wanted way. One that holds at "", 0 or false does not."""
    if not isinstance(clause, ast.Compare):
        return is_wanted and (not change.falls if change.value is None else bool(change.value))
    test: Callable[[Any, Any], bool] = _OPERATORS.get(type(clause.ops[0]), operator.eq)
    try:
        bound = ast.literal_eval(clause.comparators[0])
    except (ValueError, TypeError):
        bound = 1  # A formula is taken to be some positive number.
    value = change.value
    if value is None:
        is_exact = test is operator.eq and isinstance(bound, int) and (bound < 0) == change.falls
        value = bound if is_exact else -_FAR if change.falls else _FAR
    try:
        blank = "" if isinstance(value, str) else 0
        return test(value, bound) == is_wanted != test(blank, bound)
    except TypeError:
        return False


def _cast(rule: Rule, names: Names) -> frozenset[str]:
    return _named(list_at(rule, "who"), names)


def _named(ids: list[Any], names: Names) -> frozenset[str]:
    return frozenset(id for id in ids if isinstance(id, str) and id in names.of("character"))
