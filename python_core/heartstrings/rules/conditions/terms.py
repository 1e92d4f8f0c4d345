"""A part of a condition, once it is checked and written as Python."""

from dataclasses import dataclass, field
from typing import NamedTuple

from heartstrings.rules.conditions.words import Type, Word
from heartstrings.rules.topics import Topic

MAX_NUMBER = 10**9

TYPE_NAMES = {"number": "a number", "text": "text", "truth": "true or false", "flag": "a flag"}


class Term(NamedTuple):
    """A value.

    Attributes:
        ids: The kind of id that it gives, or `TIME` or `DATE`.
        has_value: Whether it reads the pair's own values, so that a state's margin applies.
        factors: How many numbers it is the product of, at most.
        least: A number that it is never under, if one is plain to see.
    """

    code: str
    type: Type
    ids: str = ""
    literal: str | float | None = None
    has_value: bool = False
    factors: int = 1
    least: float | None = None


class Person(NamedTuple):
    """Someone whom a word is asked of, and what `Topic.about` calls them."""

    code: str
    known_as: str


@dataclass(slots=True)
class Reads:
    """What some conditions depend on.

    Attributes:
        topics: All that is outside the pair.
        dimensions: The pair's own values, by index.
        words: Every word, and `own_words` those that read the pair's own record.
        is_dated: Whether they read nothing but words that name a date.
    """

    topics: set[Topic] = field(default_factory=set)
    dimensions: set[int] = field(default_factory=set)
    words: list[Word] = field(default_factory=list)
    own_words: list[Word] = field(default_factory=list)
    is_dated: bool = True


def constant(value: bool | float | str) -> Term:
    """A value that is written out."""
    if isinstance(value, bool):
        return Term(repr(value), "truth")
    if isinstance(value, str):
        return Term(repr(value), "text", literal=value)
    if value > MAX_NUMBER:
        raise ValueError(f"a number in a condition may be at most {MAX_NUMBER:,}.")
    return Term(repr(value), "number", literal=value, least=value)


def combined(code: str, terms: list[Term], least: float | None = None) -> Term:
    """A number that is no larger than the sum of these."""
    has_value, factors = any(t.has_value for t in terms), max(t.factors for t in terms)
    return Term(code, "number", has_value=has_value, factors=factors, least=least)


def python_name(word: Word) -> str:
    """What the translator's output calls a word's function."""
    return f"word_{word.name.replace('.', '__')}"
