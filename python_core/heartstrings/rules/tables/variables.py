"""Flags, attributes and args: the values that a game keeps, or passes, beside feelings."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, ValidationInfo, model_validator

from heartstrings.errors import shown
from heartstrings.rules.conditions.questions import check_name
from heartstrings.rules.conditions.words import (
    COUNT_PEOPLE,
    MATH,
    OVER_PEOPLE,
    PERSON,
    TOWARD,
    WORDS,
)
from heartstrings.rules.names import Names
from heartstrings.rules.tables.fields import (
    MAX_FLAG,
    MAX_VALUE,
    FlagValue,
    Id,
    Label,
    Ref,
    Table,
    doc,
    former_ids,
    names_in,
)

Value = bool | int | str
ArgValue = Value | float
MAX_TEXT = 2000
_SURROGATE = re.compile("[\ud800-\udfff]")
_WANTED = {bool: "true or false", int: "a whole number", float: "a number", str: "text"}


class Flag(Table):
    """A value that the whole world shares. `gold = 5` is short for `gold = { start = 5 }`."""

    start: FlagValue = doc(0, "Its first value: a whole number, true or false, or text.")
    label: Label = doc("", "The name that players see.")
    min: int | None = doc(None, "A number's lowest value.", ge=-MAX_FLAG, le=MAX_FLAG)
    max: int | None = doc(None, "A number's highest value.", ge=-MAX_FLAG, le=MAX_FLAG)
    set_by_game: bool | None = doc(
        None,
        "Whether your scripts set it, for checks and playtests. Default: true if the rules never "
        "give it a value.",
    )
    was: list[Id] = former_ids()

    def clamp(self, number: int) -> int:
        """The nearest number that it can hold."""
        low, high = self.min, self.max
        return max(
            -MAX_FLAG if low is None else low, min(MAX_FLAG if high is None else high, number)
        )

    @model_validator(mode="before")
    @classmethod
    def _from_its_start(cls, written: Any) -> Any:
        return written if isinstance(written, dict) else {"start": written}

    @model_validator(mode="after")
    def _in_range(self) -> Self:
        if type(self.start) is not int and (self.min, self.max) != (None, None):
            raise ValueError("only a number has a min or a max.")
        is_above = self.max is not None and self.start > self.max
        if is_above or (self.min is not None and self.start < self.min):
            raise ValueError(f"needs start between min and max; it is {self.start}.")
        return self


class Attribute(Flag):
    """A value that each character has their own of. It keeps the type that it starts with."""

    one_of: list[Label] = doc(
        [],
        "Texts of which each NPC gets one as they are added: one that is also their character "
        "tag, or else one at random.",
    )
    heredity: float = doc(0.0, "The chance that they get a parent's instead.", ge=0, le=1)

    @model_validator(mode="after")
    def _draws_its_own_type(self) -> Self:
        if self.one_of and not isinstance(self.start, str):
            raise ValueError('needs text as its start, such as start = "", to have one_of.')
        if self.heredity and not self.one_of:
            raise ValueError("needs one_of to have heredity.")
        return self


def of_type(start: ArgValue, value: object, is_whole: bool = True) -> Any:
    """A value for something that starts as this. 5.0 counts as 5. Else ValueError."""
    wanted = type(start) if is_whole or type(start) is not int else float
    if type(value) is float and value.is_integer():
        value = int(value)
    if type(value) is not wanted and (wanted, type(value)) != (float, int):
        raise ValueError(f"needs {_WANTED[wanted]}, not {shown(value)}.")
    if isinstance(value, str) and len(value) > MAX_TEXT:
        raise ValueError(f"may have {MAX_TEXT:,} characters; this has {len(value):,}.")
    if isinstance(value, str) and _SURROGATE.search(value):
        raise ValueError("holds half of a surrogate pair.")
    most = MAX_FLAG if is_whole else MAX_VALUE
    if isinstance(value, int | float) and not abs(value) <= most:
        raise ValueError(f"needs a number from {-most:,} to {most:,}, not {shown(value)}.")
    return value


def _no_word(name: str, info: ValidationInfo) -> str:
    check_name(name)
    is_word = name in (*WORDS, *MATH, *OVER_PEOPLE, COUNT_PEOPLE, PERSON, TOWARD, "true", "false")
    # A save opens even if a later release has made a word of it.
    if (is_word and not names_in(info).is_from_a_save) or name in names_in(info).of("dimension"):
        kind = "a word of conditions" if is_word else "a dimension"
        raise ValueError(f'"{name}" is {kind} already. Choose another id, such as "own_{name}".')
    return name


def _arg(value: object) -> object:
    if type(value) not in _WANTED:
        raise ValueError(
            f"needs its default: a number, true or false, or text; not {shown(value)}."
        )
    return of_type(value, value, is_whole=False)  # type: ignore[arg-type]


def _starting_values(values: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
    names: Names = names_in(info)
    checked = {}
    for id, value in values.items():
        try:
            checked[id] = of_type(names.starts["attribute"][id], value)
        except ValueError as error:
            raise ValueError(f"{id} {error}") from None
    return checked


AttributeId = Annotated[Id, AfterValidator(_no_word)]
Arg = Annotated[Any, AfterValidator(_arg)]
AttributeValues = Annotated[
    dict[Annotated[str, Ref("attribute")], Any], AfterValidator(_starting_values)
]
