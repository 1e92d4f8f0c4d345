"""What the placeholders in a text of the rules mean, and the entry that translators get for it."""

import ast
from contextlib import suppress
from typing import NamedTuple

from heartstrings.errors import unknown
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.terms import Term
from heartstrings.rules.conditions.translator import Translator
from heartstrings.rules.conditions.words import DATE, TIME, WORDS
from heartstrings.rules.names import Names
from heartstrings.rules.phrases import ALWAYS_KNOWN, PRONOUNS, Message
from heartstrings.rules.placeholders import (
    ONE,
    OTHER,
    PLURAL,
    SELECT,
    Choice,
    Field,
    head_and_word,
    in_form,
    parts_of,
    placeholders_in,
)

NAME_KEYS = ("name", "given_name", "family_name")
ASKED_OF, ASKED_TOWARD = ROLES = "asked_of", "asked_toward"
"""What a placeholder's condition calls its two people."""
_CALLS_OWN = ("arg", "item", "item_tag", "taste")


class TextScope(NamedTuple):
    """What a text can name, beside the cast.

    Attributes:
        people: Their roles. A word with no name before it is about the first.
        things: Placeholders that its caller fills.
        has_args: Whether it is filled in while the game's call, with its `args`, is under way.
    """

    people: tuple[str, ...]
    things: tuple[str, ...] = ()
    has_args: bool = False


class Meaning(NamedTuple):
    """What one placeholder stands for.

    Attributes:
        person: A role, an id in the cast, or "".
        word: "" for the person themself.
        tree: The word as a condition has it, unless it is a name or is always known.
    """

    person: str
    word: str = ""
    tree: ast.expr | None = None
    term: Term | None = None

    @property
    def is_passed(self) -> bool:
        """Whether only the game's call knows it."""
        return bool(self.term and "engine.given" in self.term.code)

    @property
    def is_a_count(self) -> bool:
        """Whether a noun may have to agree with it."""
        return bool(self.term and self.term.type == "number" and self.term.ids not in (TIME, DATE))


def meaning_of(names: Names, scope: TextScope, path: str) -> Meaning:
    """What a placeholder's path stands for. Raises ValueError, with the nearest name, if none."""
    cast, first = names.of("character"), "".join(scope.people[:1])
    if path in scope.things:
        return Meaning("")
    if path in scope.people:
        return Meaning(path)
    if scope.has_args and path in names.starts["arg"]:
        return _asked(names, "", path, f"arg({path!r})")
    if path in cast and path not in (*names.starts["attribute"], *ALWAYS_KNOWN):
        return Meaning(path)
    head, word = head_and_word(path)
    if head not in scope.people and head not in cast:
        head, word = "", path
    name = word.partition("(")[0]
    declared, is_own = WORDS.get(name), name in names.starts["attribute"]
    if not (head or first or declared):
        raise ValueError(unknown("placeholder", path, [*scope.things, *cast]))
    if word in (*ALWAYS_KNOWN, *NAME_KEYS) and not is_own:
        return Meaning(head or first, word)
    if name in _CALLS_OWN and not (scope.has_args or is_own):
        raise ValueError(f'"{{{path}}}" is not known any more when this text is shown.')
    if name in names.of("dimension") or (declared and declared.is_about_a_pair):
        return _asked(names, head or first, word, f"{ASKED_OF}.toward({ASKED_TOWARD}).{word}")
    if is_own or (declared and declared.is_about_a_person):
        return _asked(names, head or first, word, f"{ASKED_OF}.{word}")
    if declared and not head:
        return _asked(names, "", word, word)
    raise ValueError(_unknown(names, scope, path, head))


def check_text(names: Names, scope: TextScope, text: str) -> None:
    """Raises ValueError for the first placeholder that is broken, or cannot be filled."""
    counts = set()
    for each in placeholders_in(parts_of(text)):
        meaning = meaning_of(names, scope, each.path)
        if isinstance(each, Choice) and each.kind == SELECT:
            for case in each.branches.keys() - {OTHER}:
                _check_case(names, meaning, each.path, case)
        elif isinstance(each, Choice):
            counts.add(each.path)
            if not (meaning.is_a_count or (meaning.term and meaning.term.type == "flag")):
                raise ValueError(f'a plural needs a number, and "{each.path}" is none.')
    if len(counts) > 1:
        raise ValueError(f"a text can have plurals for one number, not for {len(counts)}.")


def message_of(names: Names, scope: TextScope, context: str, text: str) -> Message:
    """A text's entry for translators. Its count is its `plural`'s, or else its first number."""
    meanings = meanings_in(names, scope, text)
    found = list(placeholders_in(parts_of(text))) if meanings else []
    if count := next((e.path for e in found if isinstance(e, Choice) and e.kind == PLURAL), ""):
        return Message(in_form(parts_of(text), ONE), context, in_form(parts_of(text), OTHER), count)
    shown = (e.path for e in found if isinstance(e, Field) and e.path in meanings)
    count = next((path for path in shown if meanings[path].is_a_count), "")
    return Message(text, context, text if count else "", count)


def meanings_in(names: Names, scope: TextScope, text: str) -> dict[str, Meaning]:
    """Each placeholder's meaning, by path. Unknown ones, as in an old save, are left out."""
    meanings = {}
    with suppress(ValueError):
        for each in placeholders_in(parts_of(text)):
            with suppress(ValueError):
                meanings[each.path] = meaning_of(names, scope, each.path)
    return meanings


def variants_of(text: str | list[str]) -> list[str]:
    """A key that takes a text or a list of them, as a list."""
    return [text] * bool(text) if isinstance(text, str) else text


def variant(text: str | list[str], turn: int) -> str:
    """The variant of a text for this turn. They are used in rotation."""
    return text if isinstance(text, str) else text[turn % len(text)]


def _asked(names: Names, person: str, word: str, condition: str) -> Meaning:
    tree = parse(condition)
    return Meaning(person, word, tree, Translator(names, roles=ROLES).term(tree))


def _check_case(names: Names, meaning: Meaning, path: str, case: str) -> None:
    term, cases = meaning.term, None
    if meaning.word == "pronouns":
        cases = list(PRONOUNS["they"])
    elif term and term.type == "truth":
        cases = ["true", "false"]
    elif term and term.type == "number" and not case.lstrip("-").isdigit():
        raise ValueError(f'{path} is a number, and never "{case}". For "one", write plural.')
    elif term and term.type == "text" and term.ids:
        names.check(term.ids, case)
    if cases and case not in cases:
        raise ValueError(f'{path} is never "{case}". Its cases are: {", ".join(cases)}.')


def _unknown(names: Names, scope: TextScope, path: str, head: str) -> str:
    plain = [name for name, word in WORDS.items() if not word.takes and word.fits("pair")]
    words = [*PRONOUNS, *NAME_KEYS, *names.starts["attribute"], *names.of("dimension"), *plain]
    people = [*scope.people, *names.of("character")]
    if head:
        return unknown("placeholder", path, [f"{head}.{each}" for each in words])
    if word := head_and_word(path)[0] and head_and_word(path)[1]:
        return unknown("placeholder", path, [f"{each}.{word}" for each in people])
    if path in names.of("flag"):
        return f"no placeholder \"{path}\". For that flag, write {{flag('{path}')}}."
    args = names.starts["arg"] if scope.has_args else ()
    return unknown("placeholder", path, [*scope.people, *scope.things, *args, *people, *words])
