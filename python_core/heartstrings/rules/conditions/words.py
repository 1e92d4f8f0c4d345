"""How a word of the condition language is declared.

A word is one function under `@word`, in the engine or in the system that it belongs to. The
compiler, refusals, recomputing, analysis, the editor and the reference all read that declaration.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Any, Literal, TypeVar

from heartstrings.rules.phrases import Template
from heartstrings.rules.topics import ARGUMENT, Topic

Type = Literal["number", "text", "truth", "flag"]
Scope = Literal["pair", "state", "reaction", "question"]
"""Where a condition stands. States and caps decide the emotion, so they cannot read it.
A question comes from the game or a playtest, and may have all that a pair's condition may."""
Topics = tuple[Topic, ...]
Bounds = tuple[float, float]
F = TypeVar("F", bound=Callable[..., Any])

EVERYWHERE: tuple[Scope, ...] = ("pair", "state", "reaction")
PERSON, NUMBER = "person", "number"
"""Kinds of argument. Any other is a kind of id, as `Names` has them."""
SELF, OTHER = "self", "other"
MATH = {"min": (2, 20), "max": (2, 20)} | dict.fromkeys(("abs", "floor", "ceil", "round"), (1, 1))
"""The fewest and the most arguments of each."""
COUNT_PEOPLE, TOWARD = "count", "toward"
OVER_PEOPLE = {"sum": "sum({})", "highest": "max({}, default=0)", "lowest": "min({}, default=0)"}
"""The Python for each function that takes a formula about `each`, and perhaps a condition."""
TIME, DATE = "time", "date"
"""What a number `holds` if it is compared with text such as "18:30" or "spring 12"."""

_TYPES: dict[object, Type] = {bool: "truth", int: "number", float: "number", str: "text"}


@dataclass(frozen=True, slots=True)
class Word:
    """A name or a function. `word` describes its fields."""

    name: str
    function: Callable[..., Any]
    type: Type
    doc: str
    context: tuple[str, ...]
    takes: tuple[str, ...]
    holds: str
    range: Bounds | Callable[..., Bounds]
    reads: Topics | Callable[..., Topics]
    scopes: tuple[Scope, ...]
    noun: Template | None
    unmet: Template | None
    only_effects: bool
    fields: tuple[str, ...] | None
    date: bool

    @property
    def is_about_a_person(self) -> bool:
        """Whether it can also be asked of the other, or of a role, as in `other.location`."""
        return "who" in self.context

    @property
    def is_about_a_pair(self) -> bool:
        """Whether it reads what one feels toward another."""
        return "pair" in self.context or "values" in self.context

    def fits(self, scope: Scope) -> bool:
        """Whether it may be used there."""
        return scope in self.scopes or (scope == "question" and "pair" in self.scopes)

    @property
    def is_whole(self) -> bool:
        """Whether it never gives a fraction."""
        return self.function.__annotations__["return"] is not float

    def bounds(self, rules: Any, *arguments: object) -> Bounds:
        """The least and the most that it can be under these rules, with these arguments."""
        return self.range(rules, *arguments) if callable(self.range) else self.range

    def topics(self, *arguments: object) -> Topics:
        """What outside the pair can change it, when it is called with these arguments."""
        if callable(self.reads):
            return self.reads(*arguments)
        return tuple(each.of(arguments[0]) if ARGUMENT in each else each for each in self.reads)


WORDS: dict[str, Word] = {}


def word(
    name: str = "",
    *,
    reads: Topics | Callable[..., Topics],
    takes: tuple[str, ...] = (),
    holds: str = "",
    range: Bounds | Callable[..., Bounds] = (-inf, inf),
    scopes: tuple[Scope, ...] = EVERYWHERE,
    noun: Template | None = None,
    unmet: Template | None = None,
    only_effects: bool = False,
    fields: tuple[str, ...] | None = None,
    date: bool = False,
) -> Callable[[F], F]:
    """Declares a word. Its return type is the word's, and its docstring is its line in the manual.

    The function's first parameters ask for what it needs by name: `engine`, `pair`, `values`,
    `who` (a character), `given` (by the call) or `appraisal`.
    The rest are the arguments that `takes` describes.

    Args:
        name: What conditions call it, if not the function's name.
        reads: The topics outside the pair that can change it, or a function that gives them from
            its arguments. `()` says that only the pair's own record can.
        takes: The kind of each argument: a kind of id, `PERSON` or `NUMBER`. `{}` stands for the
            first argument.
        holds: For text, the kind of id that it gives; `{}` stands for its argument.
        range: For a number, the least and the most that it can be; or a function that gives them
            from the rules and its arguments.
        scopes: Where it may be used.
        noun: What a refusal calls a number, as in "Needs days known 5 (now 2)".
        unmet: What a refusal says when there is nothing more exact.
        only_effects: True promises that it starts as false, 0 or "", and changes only as some
            `can_change` says, which lets analysis prove things from it. Any other word may be
            anything in its range at any time.
        fields: For one that takes `pair`, the fields of it, one of which changes whenever it
            does. Left out, storylets test it again after any change to the pair.
        date: Whether it helps to name a day, for which a storylet can wait.
    """

    if not (callable(reads) or all(isinstance(each, Topic) for each in reads)):
        raise TypeError(f"a word reads a tuple of Topic objects, not {reads!r}.")

    def declare(function: F) -> F:
        parameters = function.__code__.co_varnames[: function.__code__.co_argcount - len(takes)]
        declared = Word(
            name=name or function.__name__,
            function=function,
            type=_TYPES.get(function.__annotations__["return"], "flag"),
            doc=" ".join((function.__doc__ or "").split()),
            context=parameters,
            takes=takes,
            holds=holds,
            range=range,
            reads=reads,
            scopes=scopes,
            noun=noun,
            unmet=unmet,
            only_effects=only_effects,
            fields=fields,
            date=date,
        )
        WORDS[declared.name] = declared
        return function

    return declare


def type_of(value: object) -> Type:
    """The type of an attribute or an arg that starts with this value."""
    return _TYPES.get(type(value), "flag")


def find_word(name: str) -> tuple[Word | None, str]:
    """The word that a name such as `other.location` stands for, and whom it is asked of."""
    if name in WORDS:
        return WORDS[name], SELF
    person, _, rest = name.partition(".")
    found = WORDS.get(rest)
    # `self.` goes before any word, which reaches one that a dimension hides.
    return (found if found and (found.is_about_a_person or person == SELF) else None), person


def spellings() -> dict[str, Word]:
    """Every word by its name, with those about a person under `other.` too."""
    others = {f"{OTHER}.{name}": each for name, each in WORDS.items() if each.is_about_a_person}
    return WORDS | others


def usage(name: str, word: Word) -> str:
    """How a word is written, with blanks for its arguments."""
    blanks = {PERSON: SELF, NUMBER: "3"}
    arguments = ", ".join(blanks.get(kind, '"…"') for kind in word.takes)
    return f"{name}({arguments})" if word.takes else name
