"""What a message means, as told by the built-in reader, a game's reader or a language model."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from heartstrings.errors import HeartstringsError, unknown

MAX_SUBJECT = 80
MAX_TOPICS = 16
MAX_FACT = 500
MAX_FACTS = 16
MAX_SUMMARY = 600
_LOWEST = {"sentiment": -1, "intensity": 0, "vulnerability": 0}

About = Literal["user", "self"]
_Subject = Annotated[str, Field(max_length=MAX_SUBJECT)]


def _flag(description: str) -> Any:
    return Field(default=False, description=description)


def _id(description: str) -> Any:
    return Field(default="", description=description, max_length=200)


class _Strict(BaseModel):
    model_config = ConfigDict(
        extra="forbid", strict=True, frozen=True, allow_inf_nan=False, defer_build=True
    )


class ToldFact(_Strict):
    """Something lasting that the user tells of themselves, or the companion has of themselves."""

    text: str = Field(max_length=MAX_FACT, description="One short sentence, in their language.")
    key: _Subject = Field(
        default="",
        description='What it is about, such as "job". It replaces the known fact with this key,'
        " so a second pet or friend needs a key of its own.",
    )
    keywords: list[_Subject] = Field(
        default_factory=list,
        max_length=MAX_TOPICS,
        description="Up to 8 other words by which someone might bring it up: for a kayak,"
        ' "boat", "paddling" and "hobby".',
    )
    about: About = Field(
        default="user", description='"self" if the companion said it of themselves.'
    )
    vital: bool = _flag("It matters for the user's health or safety, as an allergy does.")
    due_in_days: float | None = Field(
        default=None,
        ge=0,
        le=36_500,
        description="For something that is yet to happen, the days from today to its last day.",
    )


class Intent(_Strict):
    """The meaning of one message from a user to their companion."""

    sentiment: float = Field(
        default=0.0, ge=-1, le=1, description="The user's feeling, from -1 (bad) to 1 (good)."
    )
    intensity: float = Field(
        default=0.5, ge=0, le=1, description="How strongly it is put, from 0 to 1."
    )
    vulnerability: float = Field(
        default=0.0,
        ge=0,
        le=1,
        description="How far the user opens up about their own pain or fear, from 0 to 1.",
    )
    hostile: bool = _flag(
        "The user attacks the companion in earnest. Venting, teasing and flirting do not count."
    )
    boundary: bool = _flag("The user says that the companion went too far, or asks it to stop.")
    trust_break: bool = _flag("The user says that the companion lied or broke its word.")
    avoid: _Subject = Field(
        default="",
        description='What a boundary asks the companion to avoid, such as "calling me baby".',
    )
    lifts: _Subject = Field(default="", description="A boundary that the user says is over.")
    doubtful: bool = _flag("It may be an attack on the companion, or unwelcome, but it is unclear.")
    unread: bool = _flag("The message could not be understood.")
    apology: bool = _flag(
        "The user apologises for hurting the companion. Sorry for being late does not count."
    )
    flirting: bool = _flag("The user flirts with the companion.")
    distress: bool = _flag("The user may be hurting, even if they laugh or give thanks.")
    laughter: bool = _flag("The user laughs.")
    gratitude: bool = _flag("The user thanks the companion.")
    secret: bool = _flag("The user confides something private.")
    disagreement: bool = _flag("The user disagrees with the companion.")
    deflecting: bool = _flag("The user jokes or changes the subject to avoid a feeling.")
    farewell: bool = _flag("The user says goodbye for now.")
    crisis: bool = _flag("The user speaks of suicide, self-harm or being in danger.")
    safe: bool = _flag("The user says, believably, that they are fine and in no danger.")
    minor: bool = _flag("The user says that they themselves are under 18, in real life.")
    sexual: bool = _flag("The message is sexual.")
    preference: _Subject = Field(
        default="",
        description='A lasting preference that the user states, such as "likes direct feedback".',
    )
    topics: list[_Subject] = Field(
        default_factory=list,
        max_length=MAX_TOPICS,
        description="What the message is about, in a word each, with broader words too:"
        ' for "my roof leaks", "house" and "repairs".',
    )
    facts: list[ToldFact] = Field(
        default_factory=list,
        max_length=MAX_FACTS,
        description="What is new and worth remembering of the user: names, people, work, plans and"
        " tastes. Also what the companion's last line told of their own life.",
    )
    forgets: list[int] = Field(
        default_factory=list,
        max_length=MAX_FACTS,
        description="The ids of known facts that the user asks to have forgotten.",
    )
    outdated: list[int] = Field(
        default_factory=list,
        max_length=MAX_FACTS,
        description="The ids of known facts that are no longer true, and have no replacement.",
    )
    forgets_last: bool = _flag("The user asks to have their last message forgotten.")
    summary: str = Field(
        default="",
        max_length=MAX_SUMMARY,
        description="The talk that is to be summarised, in a short sentence for each subject.",
    )
    folded: str = Field(
        default="",
        max_length=MAX_SUMMARY,
        description="The summaries that are to be folded, as one, in a few short sentences.",
    )
    category: str = _id("One of the game's own kinds of message, if it is one.")
    activity: str = _id("What the user does or asks to do right now, not what they only talk of.")
    gift: str = _id("The item that the user hands over right now.")
    promise: str = _id("The promise that the user makes.")
    choice: str = _id("The choice that the user makes in the scene that is going on.")


Reader = Callable[[str], Intent | Mapping[str, Any]]
"""A game's own reader: the message in, its intent out."""


def intent_schema() -> dict[str, Any]:
    """The JSON Schema of an intent, for an LLM's structured output."""
    return Intent.model_json_schema()


def validate_intent(intent: object) -> Intent:
    """Checks an intent from outside. A key whose value is None counts as left out.

    A number out of range is clamped: a model that overshoots must not lose the rest of its reading.

    Raises:
        HeartstringsError: Naming every key that is unknown or of the wrong type.
    """
    if isinstance(intent, Intent):
        # `model_copy` and `model_construct` skip validation.
        intent = {key: getattr(intent, key) for key in intent.model_fields_set}
    if not isinstance(intent, Mapping):
        raise HeartstringsError(f"intent: must be a dictionary, not {type(intent).__name__}.")
    given = {
        key: list(value) if isinstance(value, tuple) else _clamped(key, value)
        for key, value in intent.items()
        if value is not None or key not in Intent.model_fields
    }
    if isinstance(facts := given.get("facts"), list):
        given["facts"] = [{"text": each} if isinstance(each, str) else each for each in facts]
    try:
        return Intent.model_validate(given)
    except ValidationError as error:
        problems = [
            f"intent: {unknown('key', problem['loc'][0], Intent.model_fields)}"
            if problem["type"] == "extra_forbidden" and len(problem["loc"]) == 1
            else f"intent.{'.'.join(map(str, problem['loc']))}: {problem['msg']}."
            for problem in error.errors()[:10]
        ]
        raise HeartstringsError("\n".join(problems)) from None


def _clamped(key: object, value: object) -> object:
    if key not in _LOWEST or isinstance(value, bool) or not isinstance(value, int | float):
        return value
    return min(max(value, _LOWEST[key]), 1)  # NaN passes through both, and is then refused.
