"""How an effect is declared."""

import ast
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from heartstrings.engine.compiled.activity import Result, Roles
from heartstrings.rules.conditions.compiler import Compiler, nearest
from heartstrings.rules.conditions.parser import parse
from heartstrings.rules.conditions.words import OTHER, SELF
from heartstrings.rules.phrases import Phrase
from heartstrings.rules.tables.activities import add_result_key
from heartstrings.rules.tables.fields import MAX_VALUE, doc

if TYPE_CHECKING:
    from heartstrings.engine.compiled.rules import CompiledRules
    from heartstrings.engine.deeds.action import Action
    from heartstrings.engine.engine import Engine
    from heartstrings.model.pair import Pair

T = TypeVar("T")
E = TypeVar("E", bound="type[Effect[Any]]")

VALUE = "(value)"
"""Stands for a dimension's base in a `Change`."""
ATTRIBUTE = "(attribute)"
"""Stands for an attribute."""
MODIFIER = "(modifier)"
"""Stands for an amount that is added to a dimension for as long as something lasts."""


class Stage(IntEnum):
    """When an effect is applied. Marks come before values, so a confession lifts its own cap."""

    UNDOING = 0
    MARKS = 1
    VALUES = 2
    OTHERS = 3
    RECORDS = 4


class Change(NamedTuple):
    """Something that an effect or a system can do, for analysis.

    Attributes:
        word: The condition word that it changes, or `VALUE` or `MODIFIER`.
        subject: That word's argument, or the dimension.
        to: What the word can then give, or if it `adds`, the amount. None is anything.
        who: Whose it is, and `toward` toward whom, by the names that `also` takes. By default
            they are the two ends of the pair that the result is for.
        when: Two such names, and a condition on them without which it does not happen.
    """

    word: str
    subject: str
    to: bool | int | str | None
    adds: bool = False
    who: str = SELF
    toward: str = OTHER
    when: tuple[str, str, str] | None = None


class Effect(Generic[T]):
    """One key of one result.

    Attributes:
        once: Whether a mutual activity applies it once, and not for each of the two.
        targetless: Whether a deed with no target has it too. Its pair is then the actor's toward
            themselves, which it must not edit. A group has it once.
        per_member: Whether a group has it for each member all the same, as it names the target.
        has_formulas: Whether `worked_out` has to give a plain one before it is used.
        value: What the rules say under its key. It is never the key's default.
    """

    key: ClassVar[str]
    default: ClassVar[object]
    stage: ClassVar[Stage] = Stage.MARKS
    once: ClassVar[bool] = False
    targetless: ClassVar[bool] = False
    per_member = has_formulas = False

    def __init__(self, value: T, rules: "CompiledRules", result: Result) -> None:
        self.value = value
        self.rules = rules
        self.result = result

    @property
    def needs_target(self) -> bool:
        """Whether a deed that has it is pointless with no target."""
        return self.per_member or not self.targetless

    def worked_out(self, engine: "Engine", pair: "Pair", roles: Roles) -> Self:
        """A copy with plain values for its formulas, as they are for this pair now."""
        return self

    def with_value(self, value: T) -> Self:
        """A copy that has this plain value."""
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__, value=value, has_formulas=False)
        return twin

    def apply(self, action: "Action") -> None:
        """Carries it out. All that it changes must be something that a `trial` takes back."""
        raise NotImplementedError

    def refusal(self, engine: "Engine", pair: "Pair", roles: Roles) -> str:
        """Why an activity with this effect cannot be done now, or ""."""
        return ""

    @property
    def can_refuse(self) -> bool:
        """Whether `refusal` is worth asking."""
        return type(self).refusal is not Effect.refusal

    def describe(self) -> Iterable[Phrase]:
        """What a preview says of it, beyond the changes in values."""
        return ()

    def can_change(self) -> Iterable[Change] | None:
        """All that it can do to values and to `only_effects` words. None, for anything at all.

        Changes to other words may be listed too, which helps a route to find its way.
        """
        return None


class AmountsEffect(Effect[dict[str, Any]]):
    """An effect whose value is a table of whole numbers, any of which may be a formula."""

    def __init__(self, value: dict[str, Any], rules: "CompiledRules", result: Result) -> None:
        super().__init__(value, rules, result)
        self.has_formulas = any(isinstance(each, str) for each in value.values())
        if self.has_formulas:
            self._formulas = Compiler(rules.names, roles=result.roles).formulas(value.values())

    def worked_out(self, engine: "Engine", pair: "Pair", roles: Roles) -> Self:
        numbers = self._formulas(pair.values, pair, engine, roles)
        return self.with_value(dict(zip(self.value, map(whole, numbers), strict=True)))

    def extremes(self) -> list[tuple[str, int]]:
        """Each key with its amount. A formula's key is listed twice, with +1 and −1."""
        items = self.value.items()
        return [(k, n) for k, each in items for n in ((1, -1) if isinstance(each, str) else [each])]


def whole(number: float) -> int:
    """A formula's number as an amount."""
    return max(-MAX_VALUE, min(MAX_VALUE, nearest(number)))


def rough_size(amount: int | str) -> int:
    """An amount, or a guess at a formula's: its largest number, with the sign that it has."""
    if isinstance(amount, int):
        return amount
    numbers = [1.0]
    for node in ast.walk(parse(amount)):
        if isinstance(node, ast.Compare):
            continue
        inner = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.Constant))
        sign = -1 if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub) else 1
        numbers += [sign * each.value for each in inner if isinstance(each.value, int | float)]
    size = whole(max(reversed(numbers), key=abs))
    return -abs(size) if amount.lstrip(" (").startswith("-") else size


AnyEffect = Effect[Any]
EFFECTS: dict[str, type[AnyEffect]] = {}


def effects_in(rule: object) -> dict[str, Any]:
    """The value of each effect that a table has."""
    return {
        key: value
        for key, kind in EFFECTS.items()
        if (value := getattr(rule, key, None)) and value != kind.default
    }


def effect(key: str, annotation: Any, default: Any, **limits: Any) -> Callable[[E], E]:
    """Declares an effect as a key of every result. Its docstring is its line in the manual."""

    def declare(kind: E) -> E:
        kind.key, kind.default, EFFECTS[key] = key, default, kind
        add_result_key(key, annotation, doc(default, " ".join(str(kind.__doc__).split()), **limits))
        return kind

    return declare
