"""The kinds of field that tables are made of.

References and conditions are checked against the `Names` in pydantic's context, in the same
pass as everything else, so that one load reports every mistake.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import CoreSchema, core_schema

from heartstrings.errors import shown
from heartstrings.rules.calendar import DAY, minute_of_day
from heartstrings.rules.conditions.compiler import reads_of
from heartstrings.rules.conditions.parser import clause_texts, parse
from heartstrings.rules.conditions.translator import Translator
from heartstrings.rules.conditions.words import Scope
from heartstrings.rules.texts import TextScope, check_text

MAX_VALUE = 10**9
MAX_FLAG = 2**63 - 1
MAX_ID_LENGTH = 200
MAX_AGE = 10_000
DEED = ("deed", "actor", "target", "teller")
"""The placeholders of a text whose `when` needs `heard`."""
MAX_TEXT, MAX_VARIANTS = 2000, 1000
TRANSLATED: dict[str, Any] = {"x-translate": True}


class Table(BaseModel):
    """A table of the rules. Each field's `description` is its line in the manual."""

    model_config = ConfigDict(
        extra="forbid", strict=True, frozen=True, allow_inf_nan=False, defer_build=True
    )


class _Check:
    """Checks a field after its type, and marks it in the JSON Schema for editors."""

    def check(self, value: Any, info: core_schema.ValidationInfo) -> Any:
        raise NotImplementedError

    def marks(self) -> dict[str, Any]:
        return {}

    def __get_pydantic_core_schema__(self, source: Any, build: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.with_info_after_validator_function(self.check, build(source))

    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, build: GetJsonSchemaHandler
    ) -> dict[str, Any]:
        return {**build(schema), **self.marks()}


@dataclass(frozen=True)
class Ref(_Check):
    """The id of something that the rules define. As a value, "" means none."""

    kind: str
    optional: bool = False

    def check(self, value: str, info: core_schema.ValidationInfo) -> str:
        if value or not self.optional:
            names_in(info).check(self.kind, value)
        return value

    def marks(self) -> dict[str, Any]:
        return {"x-ref": self.kind}


@dataclass(frozen=True)
class _Condition(_Check):
    scope: Scope = "pair"

    def check(self, value: str, info: core_schema.ValidationInfo) -> str:
        names = names_in(info)
        for clause in clause_texts(value):
            reads_of(names, clause, names.roles, self.scope)
        return value

    def marks(self) -> dict[str, Any]:
        return {"x-condition": self.scope}


@dataclass(frozen=True)
class _Formula(_Check):
    most: float
    least: float = 0
    whole: bool = False

    def check(self, value: Any, info: core_schema.ValidationInfo) -> object:
        if isinstance(value, str):
            Translator(names_in(info), roles=names_in(info).roles).number(parse(value))
        elif self.whole and type(value) is not int:
            raise ValueError(f"needs a whole number, not {shown(value)}. A formula goes in quotes.")
        elif type(value) not in (int, float) or not self.least <= value <= self.most:
            limits = f"from {self.least:,} to {self.most:,}"
            raise ValueError(f"needs a number {limits}, or a formula; not {value}.")
        return value

    def marks(self) -> dict[str, Any]:
        return {"type": ["integer" if self.whole else "number", "string"], "x-condition": "formula"}


@dataclass(frozen=True)
class Placeholders(_Check):
    """A text with placeholders, or with `takes_variants` a list of them too.

    Attributes:
        cast: What its storylet or bark adds to its scope: "roles", or those and its "deed".
    """

    scope: TextScope
    cast: Literal["", "roles", "deed"] = ""
    takes_variants: bool = False

    def scope_in(self, roles: Sequence[str], has_a_deed: bool) -> TextScope:
        """Its scope inside a storylet or a bark."""
        people, things, has_args = self.scope
        deed = DEED if has_a_deed and self.cast == "deed" else ()
        return TextScope(
            (*people, *(roles if self.cast else ()), *deed[1:]), things + deed[:1], has_args
        )

    def check(self, value: Any, info: core_schema.ValidationInfo) -> object:
        names, is_list = names_in(info), self.takes_variants and isinstance(value, list)
        if is_list and not (0 < len(value) <= MAX_VARIANTS and all(value)):
            raise ValueError(f"a list of variants has 1 to {MAX_VARIANTS:,} texts, and none empty.")
        for text in value if is_list else [value]:
            if not isinstance(text, str):
                raise ValueError(f"needs text in quotes, or a list of texts; not {shown(text)}.")
            if len(text) > MAX_TEXT:
                raise ValueError(f"a text has at most {MAX_TEXT:,} characters.")
            if "{" in text and not names.is_from_a_save:
                check_text(names, self.scope_in(names.roles, names.has_a_deed), text)
        return value

    def marks(self) -> dict[str, Any]:
        variants = {"type": ["string", "array"], "items": {"type": "string"}}
        return (
            TRANSLATED
            | {"x-people": [*self.scope.people]}
            | (variants if self.takes_variants else {})
        )


class _Id(_Check):
    def check(self, value: str, info: core_schema.ValidationInfo) -> str:
        if not 0 < len(value) <= MAX_ID_LENGTH or value != value.strip() or ":" in value:
            raise ValueError(
                f'an id has 1 to {MAX_ID_LENGTH} characters, no ":" and no space at either end.'
            )
        return value


class _Flag(_Check):
    def check(self, value: object, info: core_schema.ValidationInfo) -> object:
        if not is_flag_value(value):
            raise ValueError(f"a flag holds true, false, a whole number or text; not {value}.")
        return value

    def marks(self) -> dict[str, Any]:
        return {"type": ["boolean", "integer", "string"]}


class _DayOfYear(_Check):
    def check(self, value: object, info: core_schema.ValidationInfo) -> object:
        return names_in(info).year.day_of_year(value)

    def marks(self) -> dict[str, Any]:
        return {"type": ["integer", "string"]}


class _TimeOfDay(_Check):
    def check(self, value: object, info: core_schema.ValidationInfo) -> object:
        return minute_of_day(value) % DAY

    def marks(self) -> dict[str, Any]:
        return {"type": "string"}


class _DayOfWeek(_DayOfYear):
    def check(self, value: object, info: core_schema.ValidationInfo) -> object:
        return names_in(info).year.day_of_week(value)


def is_flag_value(value: object) -> bool:
    """Whether a story flag can hold this."""
    return isinstance(value, str) or (isinstance(value, int) and abs(value) <= MAX_FLAG)


def names_in(info: core_schema.ValidationInfo) -> Any:
    """The `Names` of the rules that are being validated."""
    if info.context is None:
        raise ValueError("rules are validated by load_rules() or validate_rules().")
    return info.context


def doc(default: Any, description: str, **limits: Any) -> Any:
    """A field with its default (`...` if it is required) and its line in the manual."""
    return Field(default, description=description, **limits)


def subtable(table: type[Table], description: str) -> Any:
    """A field for a table whose keys all have defaults."""
    return Field(default_factory=table.model_construct, description=description)


def former_ids() -> Any:
    """The field `was`, which every entry with an id has."""
    return doc([], "Its former ids, so that old saves follow a rename.", max_length=100)


Id = Annotated[str, _Id()]
Label = Annotated[str, Field(max_length=MAX_TEXT, json_schema_extra=TRANSLATED)]
Keywords = Annotated[list[Annotated[str, Field(max_length=80)]], Field(max_length=1000)]
Amount = Annotated[int, Field(ge=-MAX_VALUE, le=MAX_VALUE)]
Count = Annotated[int, Field(ge=0, le=MAX_VALUE)]
Age = Annotated[int, Field(ge=0, le=MAX_AGE)]
DayOfYear = Annotated[Any, _DayOfYear()]
DayOfWeek = Annotated[Any, _DayOfWeek()]
TimeOfDay = Annotated[Any, _TimeOfDay()]
"""Each is a number once it is validated."""
Importance = Literal["none", "minor", "major"]
Share = Annotated[float, Field(ge=0, le=1)]
Factor = Annotated[float, Field(ge=0, le=1000)]
SignedFactor = Annotated[float, Field(ge=-1000, le=1000)]
FlagValue = Annotated[Any, _Flag()]
Condition = Annotated[str, _Condition()]
StateCondition = Annotated[str, _Condition("state")]
Question = Annotated[str, _Condition("question")]
ReactionCondition = Annotated[str, _Condition("reaction")]
ChanceFormula = Annotated[Any, _Formula(1)]
AmountFormula = Annotated[Any, _Formula(MAX_VALUE, -MAX_VALUE, whole=True)]
CountFormula = Annotated[Any, _Formula(MAX_VALUE, whole=True)]
ScaleFormula = Annotated[Any, _Formula(1000)]
WeightFormula = Annotated[Any, _Formula(MAX_VALUE)]
Effects = dict[Annotated[str, Ref("dimension")], Amount]
EmotionId = Annotated[str, Ref("emotion", optional=True)]
SPOKEN = TextScope(("who", "toward"), has_args=True)
Refusal = Annotated[Any, Placeholders(SPOKEN, "roles", takes_variants=True)]
