"""Makes functions of conditions. A whole list becomes one function, which is what makes it fast."""

import ast
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from math import ceil, copysign, floor
from typing import Any, Protocol, Self, TypeVar, cast

from heartstrings.rules.conditions.asking import TOWARD, WHO
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.terms import Person, Reads, python_name
from heartstrings.rules.conditions.translator import Translator
from heartstrings.rules.conditions.turning_times import CLOCK_WORDS, turning_times
from heartstrings.rules.conditions.words import WORDS, Scope
from heartstrings.rules.names import ACTOR, TARGET, Names
from heartstrings.rules.topics import TIME_OF_DAY, Topic

T_co = TypeVar("T_co", covariant=True)


class Compiled(Protocol[T_co]):
    """A condition or a formula. `extra` is a reaction's appraisal, or the characters by role."""

    def __call__(self, values: Sequence[int], pair: Any, engine: Any, extra: Any = None) -> T_co:
        """Its value for a pair that has these values."""


def as_number(flag: bool | int | str) -> int:
    """A flag in arithmetic, where text counts as 0."""
    return 0 if isinstance(flag, str) else flag


def nearest(number: float) -> int:
    """The nearest whole number, with halves rounded away from zero."""
    return number if isinstance(number, int) else int(copysign(floor(abs(number) + 0.5), number))


RUNTIME: dict[str, Callable[..., Any]] = {
    each.__name__: each for each in (abs, min, max, sum, len, bool, floor, ceil, as_number)
} | {"round": nearest}
"""What compiled conditions call, beside words. The engine adds those that read other pairs."""


class Compiler:
    """Compiles conditions, and keeps track of what they depend on."""

    def __init__(self, names: Names, scope: Scope = "pair", roles: Sequence[str] = ()) -> None:
        self._names, self._translator = names, Translator(names, scope, roles)
        self.reads = self._translator.reads

    @property
    def topics(self) -> set[Topic]:
        """What the conditions so far read outside the pair, for `Engine.watch`."""
        return self.reads.topics

    def outside_calls(self) -> Self:
        """Has args read as their defaults, for an answer that is kept after the call."""
        self._translator.given = "engine.rules.nothing_given"
        return self

    def from_the_actor(self) -> Self:
        """For what reads the actor's own feelings, so that `actor` is `self`."""
        self._translator.people |= {ACTOR: WHO, TARGET: TOWARD}
        return self

    def condition(self, text: str, margin: int = 0) -> Compiled[bool]:
        """Whether the condition holds. An empty one always does."""
        return _function(f"return {self._truth(text, margin)}")

    def tree(self, tree: ast.expr) -> Compiled[bool]:
        """Like `condition`, for one that is parsed already, or for a part of one."""
        return _function(f"return {self._translator.truth(tree)}")

    def formula(self, text: str | float) -> Compiled[float]:
        """The formula's number."""
        return _function(f"return {self._number(text)}")

    def value(self, tree: ast.expr) -> Compiled[object]:
        """What any part of a condition gives, whatever its type."""
        return _function(f"return {self._translator.term(tree).code}")

    def depends_on(self, clause: ast.expr, end: Person, role: str) -> bool:
        """Whether a clause may depend on one person, who is both `end` of the pair and `role`."""
        code = self._translator.truth(clause)
        is_whole = re.search(r"\bvalues\b|\bpair\b(?!\.)", code)
        return bool(is_whole) or end.code in code or repr(role) in code

    def formulas(self, texts: Iterable[str | float]) -> Compiled[tuple[float, ...]]:
        """The number of each formula."""
        return _function(f"return ({''.join(f'{self._number(t)}, ' for t in texts)})")

    def each(self, texts: Iterable[str]) -> Compiled[tuple[bool, ...]]:
        """Whether each condition holds."""
        return _function(f"return ({''.join(f'{self._truth(t)}, ' for t in texts)})")

    def failing(self, masks: Mapping[str, int]) -> Compiled[int]:
        """The union of the masks of the conditions that fail. `masks` is by condition.

        A word that several of them ask is worked out once.
        """
        calls = self._translator.calls = {}
        tests = [f"if not {self._truth(text)}: bits |= {mask:#x}" for text, mask in masks.items()]
        self._translator.calls = None
        asked = (f"{name} = {call}" for call, name in calls.items())
        return _function("bits = 0", *asked, *tests, "return bits")

    def read(self, text: str) -> None:
        """Adds what a condition reads to `topics`, and compiles nothing."""
        self._truth(text)

    def first(self, rows: Iterable[Sequence[tuple[str, int]]]) -> Compiled[int]:
        """The index of the first row whose conditions all hold, or −1.

        Each condition comes with a margin, which applies while `extra` is that row's index.
        """
        lines = []
        for index, row in enumerate(rows):
            parts = [
                f"({self._truth(text, margin)} if extra == {index} else {self._truth(text)})"
                if margin
                else self._truth(text)
                for text, margin in row
            ]
            lines.append(f"if {' and '.join(parts)}: return {index}")
        return _function(*lines, "return -1")

    def _truth(self, text: str, margin: int = 0) -> str:
        if not text.strip():
            return "True"
        return self._timed(text, self._translator.truth(parse(text), margin))

    def _number(self, text: str | float) -> str:
        return self._timed(str(text), self._translator.number(parse(str(text))))

    def _timed(self, text: str, code: str) -> str:
        if any(word in text for word in CLOCK_WORDS):
            self.topics.update(map(TIME_OF_DAY.of, turning_times(parse(text), self._names)))
        return code


def reads_of(names: Names, clause: str, roles: Sequence[str] = (), scope: Scope = "pair") -> Reads:
    """What a clause depends on, which is not to be changed. Raises ValueError for a mistake."""
    if (key := (clause, scope, *roles)) not in names.read_clauses:
        compiler = Compiler(names, scope, roles)
        compiler.read(clause)
        names.read_clauses[key] = compiler.reads
    return cast(Reads, names.read_clauses[key])


@lru_cache(maxsize=1)
def _namespace(word_count: int) -> dict[str, Any]:
    """The globals of compiled conditions, made again when more words have been declared."""
    return {python_name(each): each.function for each in WORDS.values()} | {"__builtins__": RUNTIME}


@lru_cache(maxsize=4096)
def _function(*lines: str) -> Callable[..., Any]:
    body = "".join(f"\n {line}" for line in lines)
    namespace = _namespace(len(WORDS)).copy()
    # Only the translator's own output is run; it refuses all that it does not know.
    exec(f"def condition(values, pair, engine, extra=None):{body}", namespace)
    return cast(Callable[..., Any], namespace["condition"])
