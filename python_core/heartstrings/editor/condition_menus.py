"""Conditions as rows of menus, made from the words' declarations, and back to text.

A part of a condition is a list of texts: a word, its arguments, a test and a value. A part that
menus cannot say is `TYPED` and its source, so that no condition is lost by being opened. One
about a third person begins with `ANYONE`, who that is, the word, and toward whom if it is felt.
"""

import ast
import keyword
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from heartstrings.editor.forms import known_ids
from heartstrings.editor.shapes import shape_at
from heartstrings.editor.stack import Stack
from heartstrings.editor.tables import Keys, dig
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.questions import question_in
from heartstrings.rules.conditions.words import (
    COUNT_PEOPLE,
    DATE,
    NUMBER,
    OTHER,
    PERSON,
    SELF,
    TIME,
    TOWARD,
    WORDS,
    Word,
    type_of,
)
from heartstrings.rules.documents import table_at
from heartstrings.rules.names import EACH, FREE, KNOWN_GROUP, ROLES
from heartstrings.rules.phrases import in_words

Part = list[str]

TYPED, ANYONE = "(typed)", "(anyone)"
_TRUTH = {"": "yes", "not": "no"}
_EQUAL = {"==": "is", "!=": "is not"}
_ORDER = {">=": "is at least", ">": "is above", "<=": "is at most", "<": "is below", **_EQUAL}
_TESTS = {"truth": _TRUTH, "text": _EQUAL, "number": _ORDER, "flag": _TRUTH | _ORDER}
_FEELINGS = "Feelings"
_GROUPS = _EVENT, _PERSON, _PAIR, _WORLD = (
    "What just happened",
    "This person",
    "The two of them",
    "The world",
)
_SIGNS = {ast.GtE: ">=", ast.Gt: ">", ast.LtE: "<=", ast.Lt: "<", ast.Eq: "==", ast.NotEq: "!="}
_WRITTEN_NUMBER = re.compile(r"\s*([+\-−]?)0*([0-9]+(?:\.[0-9]+)?|(?<!0)\.[0-9]+)\s*")


@dataclass(slots=True)
class Slot:
    """One menu or field of a part.

    Attributes:
        value: What it holds.
        choices: The label of each value that it offers.
        is_open: Whether any other can be typed.
        needs: What is to be typed, such as "number".
    """

    value: str
    choices: dict[str, str]
    is_open: bool = False
    needs: str = ""


class _Slots(list[Slot]):
    """The slots of a part, which take their values in turn from those that were given."""

    def __init__(self, name: str, given: list[str]) -> None:
        super().__init__([Slot(name, {})])
        self._given = given

    def take(
        self, choices: dict[str, str], is_open: bool = False, first: str = "", needs: str = ""
    ) -> str:
        """Adds a slot, and returns its value."""
        value = self._given.pop(0) if self._given else None
        if value is None or not (is_open or value in choices):
            value = first or next(iter(choices), "")
        self.append(Slot(value, choices, is_open or not choices, needs))
        return value


class Menus:
    """The menus for the condition at one key."""

    def __init__(self, stack: Stack, path: Keys) -> None:
        self._stack, self._scope = stack, shape_at(path).get("x-condition")
        self._dimensions = stack.names.of("dimension")
        self._attributes, self._roles = stack.names.starts["attribute"], stack.roles_at(path)
        self._words = self._list_words()

    def read(self, text: str) -> dict[str, Any]:
        """The menus for a condition's text, which is returned unchanged."""
        try:
            tree = parse(text) if text.strip() else ast.BoolOp(ast.And(), [])
        except ValueError:
            return self.write("and", [[TYPED, text]]) | {"text": text}
        nodes = tree.values if isinstance(tree, ast.BoolOp) else [tree]
        is_any = isinstance(tree, ast.BoolOp) and isinstance(tree.op, ast.Or)
        parts = [self._part_of(node) for node in nodes]
        return self.write("or" if is_any else "and", parts) | {"text": text}

    def write(self, joint: str, parts: list[Part]) -> dict[str, Any]:
        """The condition's text and the menus for some parts. A missing value gets a default."""
        made = [self._made(part) for part in parts]
        texts = [text for _, text in made if text.strip()]
        empty = (slot for slots, _ in made for slot in slots if not slot.value.strip())
        return {
            "text": f" {joint} ".join(map(_bracketed, texts)) if texts[1:] else "".join(texts),
            "joint": joint,
            "parts": [slots for slots, _ in made],
            "words": self._words,
            "unfilled": next((slot.needs for slot in empty if slot.needs), ""),
        }

    def _list_words(self) -> dict[str, tuple[str, str, str]]:
        """The group, the label and the meaning of each word that can be used here."""
        found = {id: (_FEELINGS, _label(id), "What they feel.") for id in self._dimensions}
        usable = {name: word for name, word in WORDS.items() if self._scope in word.scopes}
        words = {name: (_group(word), _label(name), word.doc) for name, word in usable.items()}
        words |= {id: (_PERSON, _label(id), "Their attribute.") for id in self._attributes}
        for name in sorted(words, key=lambda each: (_GROUPS.index(words[each][0]), each)):
            found.setdefault(name, words[name])
        personal = dict.fromkeys(self._attributes, "Their attribute.")
        personal |= {name: word.doc for name, word in usable.items() if word.is_about_a_person}
        for person in OTHER, *self._roles:
            group = "Each one" if person == EACH else f"The {person}"
            for name, meaning in sorted(personal.items()):
                found[f"{person}.{name}"] = group, f"{group}: {_label(name)}", meaning
        return found | {
            ANYONE: ("", "Someone", "Any word about anyone, or about their feelings for anyone."),
            COUNT_PEOPLE: ("", "How many people", f'Those for whom it holds, as "{EACH}".'),
            TYPED: ("", "Typed", "Anything else that the condition language can say."),
        }

    def _part_of(self, node: ast.expr) -> Part:
        """A node as a part of menus if those reproduce it exactly, or else as typed text."""
        subject, rest = node, [""]
        match node:
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                subject, rest = operand, ["not"]
            case ast.Compare(left=left, ops=[op], comparators=[right]) if type(op) in _SIGNS:
                subject, rest = left, [_SIGNS[type(op)], _plain(right)]
        part = [*self._subject_of(subject), *rest]
        if part[0] in self._words and _says_the_same(self._made(part)[1], node):
            return part
        return [TYPED, ast.unparse(node)]

    def _subject_of(self, node: ast.expr) -> Part:
        if not (question := question_in(node)):
            return [""]
        name, args, *people = question
        who, toward = (ast.unparse(each) if each else "" for each in people)
        takes = word.takes if (word := self._word(name)) else ()
        arguments = [
            ast.unparse(each) if kind == PERSON else _plain(each)
            for kind, each in zip(takes, args or (), strict=False)
        ]
        if name == COUNT_PEOPLE:
            arguments = [ast.unparse(each) for each in args or ()]
        spelt = f"{who}.{name}" if who else name
        if spelt in self._words and not toward:
            return [spelt, *arguments]
        return [ANYONE, who or SELF, name, *[toward] * self._is_felt(name), *arguments]

    def _made(self, part: Part) -> tuple[list[Slot], str]:
        name, *given = part or [next(iter(self._words))]
        if name == TYPED or name not in self._words:
            text = "".join(given[:1])
            return [Slot(TYPED, {}), Slot(text, {}, True)], text
        slots, subject = _Slots(name, given), name
        if name == COUNT_PEOPLE:
            subject += f"({slots.take(self._things_to_count(), True, needs='condition')})"
        elif name == ANYONE:
            name, subject = self._asked(slots)
        elif name not in WORDS:
            name = name.split(".", 1)[-1]
        word, plain, written = self._word(name), list[str](), list[str]()
        if name != subject and name in WORDS and WORDS[name].is_about_a_person:
            word = WORDS[name]  # After a person's name, no dimension shadows the word.
        for kind in word.takes if word else ():
            if kind == NUMBER:
                plain.append(slots.take({}, True, "3", "number"))
            elif kind == PERSON:
                people = self._people(_quoted)
                plain.append(slots.take(people, first=OTHER if SELF in plain else SELF))
            else:
                wanted = kind.format(*plain)
                plain.append(slots.take(*self._ids(wanted), needs=wanted))
            write = _number if kind == NUMBER else _quoted
            written.append(plain[-1] if kind == PERSON else write(plain[-1]))
        subject += f"({', '.join(written)})" if written else ""
        kind = self._type_of(name, word, plain)
        if (test := slots.take(_TESTS[kind])) in _TRUTH:
            return list(slots), f"{test} {subject}".strip()
        value = self._value(slots, name, kind, word.holds.format(*plain) if word else "")
        return list(slots), f"{subject} {test} {value}"

    def _asked(self, slots: _Slots) -> tuple[str, str]:
        """The word that is asked of someone, and how that is written."""
        people = self._people(self._spelt)
        who = slots.take(people, first=next(reversed(people)) if len(people) > 2 else OTHER)
        words = {
            name: label
            for name, (group, label, _) in self._words.items()
            if group in (_FEELINGS, _PERSON) or self._is_felt(name)
        }
        name = slots.take(words)
        toward = ""
        if self._is_felt(name):
            labels = {id: f"toward {label[0].lower()}{label[1:]}" for id, label in people.items()}
            toward = slots.take(
                {"": "toward this person" if who == OTHER else labels[OTHER]} | labels
            )
        path = [who] * (who != SELF or not toward) + [f"{TOWARD}({toward})"] * bool(toward)
        return name, ".".join([*path, name])

    def _value(self, slots: _Slots, name: str, kind: str, holds: str) -> str:
        names = self._stack.names
        if kind == "text":
            choices, is_open = self._ids(holds)
            return _quoted(slots.take(choices | {"": "(none)"}, is_open))
        if holds == TIME:
            return _quoted(slots.take({}, True, "18:00", "time"))
        if holds == DATE and (firsts := [f"{season} 1" for season in names.of("season")]):
            return _number(slots.take({each: each for each in firsts}, True, needs="date"))
        if name == "weekday" and (days := names.of("weekday")):
            return slots.take({str(number): _label(id) for number, id in enumerate(days)})
        return _number(slots.take({}, True, "0.5" if name == "luck" else "0", "number"))

    def _word(self, name: str) -> Word | None:
        return None if name in self._dimensions else WORDS.get(name)

    def _is_felt(self, name: str) -> bool:
        word = WORDS.get(name)
        return name in self._dimensions or bool(word and word.is_about_a_pair)

    def _type_of(self, name: str, word: Word | None, arguments: list[str]) -> str:
        if word and word.takes == ("arg",):
            return type_of(self._stack.names.starts["arg"].get(arguments[0], 0))
        return word.type if word else type_of(self._attributes.get(name, 0))

    def _things_to_count(self) -> dict[str, str]:
        switches = [id for id, start in self._attributes.items() if isinstance(start, bool)]
        texts = [f"{EACH}.{name}" for name in ("alive", "met", "away", *switches)]
        return {text: text for text in texts}

    def _people(self, spell: Callable[[str], str]) -> dict[str, str]:
        roles = {SELF: "This person"} | {role: f"The {role}" for role in (OTHER, *self._roles)}
        return roles | {spell(id): id for id in self._stack.names.of("character")}

    def _spelt(self, id: str) -> str:
        is_name = id.isidentifier() and id.isascii() and not keyword.iskeyword(id)
        is_free = id not in (SELF, OTHER, EACH, *ROLES, *self._roles)
        return id if is_name and is_free else f"{PERSON}({_quoted(id)})"

    def _ids(self, kind: str) -> tuple[dict[str, str], bool]:
        """The ids to offer, and whether a game can make up others."""
        stack = self._stack
        ids = list(stack.names.of(kind.removesuffix(" id")))
        if kind in ("location", KNOWN_GROUP):
            ids += known_ids(stack, "locations")
        if kind in ("faction", KNOWN_GROUP):
            ids += known_ids(stack, "factions")
        if kind == "luck":
            ids = ["roll"]
        cast = table_at(stack.document, "characters")
        key = "tags" if kind == "character tag" else kind
        for entry in cast.values() if key in ("tags", "gender") else ():
            found = dig(entry, (key,))
            ids += [id for id in (found if isinstance(found, list) else [found]) if type(id) is str]
        return {id: id for id in ids}, kind in FREE or not ids


def _group(word: Word) -> str:
    if word.scopes == ("reaction",):
        return _EVENT
    if word.is_about_a_person:
        return _PERSON
    is_shared = {"pair", "values"} & {*word.context} or PERSON in word.takes
    return _PAIR if is_shared else _WORLD


def _label(id: str) -> str:
    return in_words(id.replace(".", " "))


def _quoted(text: str) -> str:
    """In single quotes where it can be, which a rules file then holds without escapes."""
    return repr(text)


def _number(text: str) -> str:
    """A number in its plain form. Anything else is quoted, so that the loader reports it."""
    found = _WRITTEN_NUMBER.fullmatch(text)
    return "-" * (found[1] in ("-", "−")) + found[2] if found else _quoted(text)


def _plain(node: ast.expr) -> str:
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
    return str(ast.literal_eval(node)) if is_text else ast.unparse(node)


def _says_the_same(text: str, node: ast.expr) -> bool:
    """Whether a text parses to a node, treating an id in a call alike with quotes and without."""

    def dump(tree: ast.expr) -> str:
        return re.sub(r"\((\w+)\)", r"('\1')", ast.unparse(tree))

    try:
        return dump(parse(text)) == dump(node)
    except ValueError:
        return False


def _bracketed(text: str) -> str:
    try:
        return f"({text})" if isinstance(parse(text), ast.BoolOp | ast.IfExp) else text
    except ValueError:
        return text
