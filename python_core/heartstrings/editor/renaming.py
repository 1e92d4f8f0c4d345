"""Finds every place in a file that names an entry, and what it says once the id has changed."""

import ast
import keyword
import re
from collections.abc import Collection, Iterator
from functools import partial
from itertools import accumulate
from typing import Any

from heartstrings.editor.shapes import (
    FREE_FIELDS,
    Shape,
    inner_shape,
    narrowed,
    rules_shape,
    shape_at,
)
from heartstrings.editor.stack import Stack
from heartstrings.editor.tables import Keys, dig, dotted
from heartstrings.errors import HeartstringsError
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.references import Reference, references
from heartstrings.rules.conditions.words import OTHER, PERSON, SELF
from heartstrings.rules.names import (
    BARK,
    EACH,
    GIFT,
    KNOWN_GROUP,
    ROLES,
    STORYLET,
    TABLES,
    Names,
    heard_memory,
    state_memory,
)
from heartstrings.rules.phrases import ALWAYS_KNOWN
from heartstrings.rules.placeholders import OTHER as OTHER_CASE
from heartstrings.rules.placeholders import STORED_PERSON, head_and_word, parts_of, rewritten
from heartstrings.rules.tables.fields import DEED, SPOKEN
from heartstrings.rules.tables.stories import needs_a_deed
from heartstrings.rules.texts import TextScope, meaning_of

Place = tuple[Keys, bool, str]
"""A path, whether it is the key there or the value that changes, and the new text."""

_KINDS = {table: kind for kind, table in TABLES.items()} | {"args": "arg"}
_WIDER_KINDS = {
    "character": "character id",
    "activity": "deed",
    "attribute": "number attribute",
    "item": "item to give",
    "faction": KNOWN_GROUP,
    "location": KNOWN_GROUP,
}
"""For each kind of id, the wider kind by which references may also name it."""
_NAME_GIFTS = ("gift", "deed", "happening")
_MEMORIES = {"state": state_memory, "activity": heard_memory}
_THINGS = {"deed": "deed", "item": "item"}
"""For each of these placeholders, the kind of id that a `select` on it has as its cases."""
_COUNTED, _PERSON = "thing to count", "character or role"


class Rename:
    """One entry's change of id, with that of the memory that is named after it."""

    def __init__(self, path: Keys, new_id: str, stack: Stack) -> None:
        self._path, self._new_id, self._stack, self._names = path, new_id, stack, stack.names
        kind, old_id = _KINDS.get(str(path[0]), "") if len(path) == 2 else "", str(path[-1])
        if path[-2:-1] == ("bands",):
            kind = f"{path[1]} band"
        elif path[-2:-1] == ("choices",):
            kind = f"{path[1]} choice"
        kinds = filter(None, (kind, _WIDER_KINDS.get(kind)))
        self._new_ids = {(each, old_id): new_id for each in kinds}
        if kind in ("activity", "bond"):
            self._new_ids["happening", old_id] = new_id
        if kind == "item":
            self._new_ids |= {(each, GIFT + old_id): GIFT + new_id for each in _NAME_GIFTS}
        if memory := _MEMORIES.get(kind):
            self._new_ids["memory", memory(old_id)] = memory(new_id)
        for before, after in _ways_to_count(stack.names, kind, old_id):
            self._new_ids[_COUNTED, before + old_id + after] = before + new_id + after

    def places(self, tables: dict[str, Any]) -> list[Place]:
        """The places to change in one file's tables, innermost first."""
        return list(self._places(tables, rules_shape(), ()))

    def _places(self, value: Any, shape: Shape, path: Keys) -> Iterator[Place]:
        if isinstance(value, str):
            if (text := self._text(value, shape, path)) != value:
                yield path, False, text
        elif isinstance(value, list):
            for index, item in enumerate(value):
                yield from self._places(item, inner_shape(shape, index), (*path, index))
        elif isinstance(value, dict):
            kinds = shape.get("propertyNames", {}).get("x-ref") or _kind_of_keys(path)
            for key, inner in value.items():
                own = narrowed(inner_shape(shape, key), key, inner, self._names)
                yield from self._places(inner, own, (*path, key))
                if "x-assigns" in shape:
                    kinds = _PERSON if isinstance(inner, dict) else "flag"
                is_entry = (*path, key) == self._path
                if (new_key := self._new_id if is_entry else self._id(key, kinds, path)) != key:
                    yield (*path, key), True, new_key

    def _text(self, text: str, shape: Shape, path: Keys) -> str:
        if "x-condition" in shape:
            return self._condition(text, path)
        # One id may stand in place of a list, as in `reveals`.
        if kinds := shape.get("items", shape).get("x-ref") or _free_kind(path):
            return self._id(text, kinds, path)
        if "sets" in path and (stored := STORED_PERSON.fullmatch(text)):
            roles = (*ROLES, *self._stack.roles_at(path))
            return (
                text if stored[1] in roles else f"{{{self._word(stored[1], 'arg', path, roles)}}}"
            )
        people = shape.get("x-people") or shape_at(path[:-1]).get("x-people")
        return self._placeholders(text, path, people) if people else text

    def _placeholders(self, text: str, path: Keys, people: Collection[str]) -> str:
        """A text with the ids in its placeholders replaced. One that is broken stays."""
        is_in_a_scene = path[0] in ("storylets", "barks")
        has_a_deed = is_in_a_scene and needs_a_deed(dig(self._stack.document, (*path[:2], "when")))
        roles = (*people, *self._stack.roles_at(path), *DEED[1:] * has_a_deed)
        things = DEED[:1] if has_a_deed else ("item",) * (path[-1] == "told" or path[-2] == "told")
        scope = TextScope(roles, things, has_args=SPOKEN.people[0] in people)
        try:
            parts = parts_of(text)
        except ValueError:
            return text
        new = rewritten(
            parts, partial(self._placeholder, scope, path), partial(self._case, scope, path)
        )
        return text if new == rewritten(parts, str, lambda _, case: case) else new

    def _placeholder(self, scope: TextScope, path: Keys, old: str) -> str:
        """A placeholder, renamed. It is resolved as in `meaning_of`, as kinds may share an id."""
        names, (head, word) = self._names, head_and_word(old)
        hiding = (*scope.people, *scope.things)
        if old in hiding:
            return old
        if scope.has_args and old in names.starts["arg"]:
            return self._word(old, "arg", path, hiding)
        hiding += (*names.starts["arg"],) * scope.has_args
        unseen = (*names.starts["attribute"], *ALWAYS_KNOWN)
        if old in names.of("character") and old not in unseen:
            return self._word(old, "character", path, (*hiding, *unseen))
        if "(" in word:
            word = self._condition(word, path)
        else:
            word = self._word(word, "dimension, attribute", path, () if head else hiding)
        if head not in ("", *scope.people):
            head = self._word(head, "character", path, scope.people)
        return f"{head}.{word}" if head else word

    def _case(self, scope: TextScope, path: Keys, placeholder: str, case: str) -> str:
        try:
            meaning = meaning_of(self._names, scope, placeholder)
        except ValueError:
            return case
        kinds = "character" if meaning.person and not meaning.word else ""
        kinds = (meaning.term and meaning.term.ids) or _THINGS.get(placeholder, kinds)
        new = case if case == OTHER_CASE else self._id(case, kinds, path)
        if new != case and (new == OTHER_CASE or not re.fullmatch(r"[\w-]+", new)):
            self._refuse(path, case)
        return new

    def _word(self, id: str, kinds: str, path: Keys, taken: Collection[str]) -> str:
        """An id in a placeholder, renamed. It cannot be quoted there, so not every id will do."""
        new = self._id(id, kinds, path)
        if new != id and (new in taken or not re.fullmatch(r"\w+", new)):
            self._refuse(path, id)
        return new

    def _refuse(self, path: Keys, id: str) -> None:
        raise HeartstringsError(
            f'"{id}" cannot become "{self._new_id}": {dotted(path)} has it in a placeholder, '
            "where that would mean something else. Choose another, of letters, digits and _."
        )

    def _id(self, id: str, kinds: str, path: Keys) -> str:
        # A reference may take several kinds, as in "activity, tag or dimension".
        found = (self._new_ids.get((kind, id)) for kind in kinds.replace(" or ", ", ").split(", "))
        new_id = next(filter(None, found), id)
        return id if new_id != id and kinds == _PERSON and id in self._roles(path) else new_id

    def _roles(self, path: Keys) -> tuple[str, ...]:
        """The names that hide a character's id."""
        return SELF, OTHER, EACH, *ROLES, *self._stack.roles_at(path)

    def _condition(self, text: str, path: Keys) -> str:
        """A condition with its ids replaced where they stand. One that is no expression stays."""
        try:
            found = [*references(parse(text), *map(self._names.of, ("dimension", "attribute")))]
        except ValueError:
            return text
        # The tree's columns count bytes, and the bracket that the parser puts first.
        data = b"(" + text.encode()
        starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))]
        changes = {}
        for each in found:
            if (id := self._id(each.id, each.kind, path)) != each.id:
                node = each.node
                start = starts[node.lineno - 1] + node.col_offset
                end = starts[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)
                start = end - len(node.attr.encode()) if isinstance(node, ast.Attribute) else start
                changes[start, end] = _spelt(each, id, chr(data[end - 1]), self._roles(path))
        for (start, end), spelt in sorted(changes.items(), reverse=True):
            data = data[:start] + spelt.encode() + data[end:]
        return data[1:].decode()


def _ways_to_count(names: Names, kind: str, id: str) -> list[tuple[str, str]]:
    """The prefixes and suffixes of an id in `times`. A bare id counts only if it is unambiguous."""
    choices = [f"{storylet} choice" for storylet in names.of("storylet")]
    prefixes = {"activity": "", "item": GIFT, "storylet": STORYLET, "bark": BARK}
    prefixes |= {each: each.removesuffix(" choice") + ":" for each in choices}
    if kind not in prefixes:
        return []
    others = (each for each in (*prefixes, "tag", "item tag", "bark tag") if each != kind)
    ways = [(prefixes[kind], "")] + [("", "")] * all(id not in names.of(each) for each in others)
    own_choices = names.of(f"{id} choice") if kind == "storylet" else ()
    return ways + [("", f":{choice}") for choice in own_choices]


def _spelt(reference: Reference, id: str, last: str, roles: Collection[str]) -> str:
    """An id in a condition: in the same quotes as before, or none, if it can be."""
    if isinstance(reference.node, ast.Constant):
        is_plain = id.isprintable() and not {last, "\\"} & set(id)
        return last + id + last if is_plain else repr(id)
    is_name = id.isidentifier() and not keyword.iskeyword(id)
    if reference.kind == _PERSON:
        return id if is_name and id.isascii() and id not in roles else f"{PERSON}({id!r})"
    return id if not reference.word or (is_name and id.isascii()) else repr(id)


def _free_kind(path: Keys) -> str:
    """The kind of id in a field that accepts undefined ids, such as `location`; or ""."""
    *outer, field = path[:-1] if isinstance(path[-1], int) else path
    is_field = outer and "properties" in shape_at(tuple(outer))
    is_choice = "enum" in shape_at(path)
    return _KINDS.get(FREE_FIELDS.get(str(field), ""), "") if is_field and not is_choice else ""


def _kind_of_keys(path: Keys) -> str:
    if path == ("memories",):
        return "memory"
    return "trait" if len(path) == 3 and path[::2] == ("traits", "feels") else ""
