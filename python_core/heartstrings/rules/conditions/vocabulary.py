"""Every word of the condition language, and the code that it stands for.

That code sees `v` (the values, in the dimensions' order), `p` (the relationship), `f` (the
graph) and, in a reaction's condition, `r` (what just happened).
"""

from dataclasses import dataclass
from typing import Literal

Type = Literal["number", "text", "truth", "flag"]
Scope = Literal["pair", "standing", "reaction"]
"""Where a condition stands. States and caps ("standing") decide the emotion, so cannot read it."""


@dataclass(frozen=True, slots=True)
class Word:
    """A name or a function.

    Attributes:
        type: What it gives.
        code: Its Python; `{}` stands for a function's argument.
        doc: Its line in the manual.
        ids: For a function, the kind of id that it takes; for text, the kind that it holds.
        topic: What outside the relationship can change it.
        scopes: Where it may be used.
    """

    type: Type
    code: str
    doc: str
    ids: str = ""
    topic: str = ""
    scopes: tuple[Scope, ...] = ("pair", "standing", "reaction")


def _reaction_word(type: Type, code: str, doc: str, ids: str = "") -> Word:
    return Word(type, code, doc, ids, scopes=("reaction",))


def _companion_word(type: Type, fact: str, doc: str, ids: str = "", argument: str = "") -> Word:
    return Word(type, f"f.facts[{fact!r}](p, {argument})", doc, ids, "companion")


NAMES: dict[str, Word] = {
    "true": Word("truth", "True", "Always holds."),
    "false": Word("truth", "False", "Never holds."),
    "state": Word("text", "p.state", "The relationship's state.", "state"),
    "emotion": Word(
        "text",
        "p.emotion",
        "The emotion that shows. Not for states or caps.",
        "emotion",
        scopes=("pair", "reaction"),
    ),
    "mood": Word("number", "p.mood(f.book.recent)", "Recent interactions, from −1 to 1."),
    "met": Word("truth", "(p.first_met is not None)", "Whether the two have met."),
    "interactions": Word("number", "p.interactions", "How many interactions there have been."),
    "days_apart": Word(
        "number", "p.days_apart(f.clock.day)", "Midnights since the last interaction.", topic="day"
    ),
    "hour": Word("number", "f.clock.hour", "The hour, 0 to 23.", topic="hour"),
    "day": Word("number", "f.clock.day", "The day, from 0.", topic="day"),
    "weekday": Word("number", "f.weekday()", "The day of the week, from 0.", topic="day"),
    "day_of_year": Word("number", "f.day_of_year()", "The day of the year, from 0.", topic="day"),
    "birthday": Word("truth", "f.is_birthday(p.who)", "Whether it is their birthday.", topic="day"),
    "era": Word("text", "f.current_era()", 'The era, or `""`.', "era", "era"),
    "location": Word("text", "p.who.location", "Where they are.", topic="place"),
    "together": Word("truth", "p.together()", "Whether both are in one place.", topic="place"),
    "faction": Word("text", "p.who.faction", "Their faction.", topic="faction"),
    "id": Word("text", "p.who.id", "Their id."),
    "other.id": Word("text", "p.toward.id", "The other's id."),
    "other.player": Word("truth", "p.toward.player", "Whether the other is a player."),
    "other.location": Word("text", "p.toward.location", "Where the other is.", topic="place"),
    "other.faction": Word("text", "p.toward.faction", "The other's faction.", topic="faction"),
    "companion.tier": _companion_word("number", "companion.tier", "The chat tier, from 1."),
    "companion.interactions": _companion_word(
        "number", "companion.interactions", "The chat messages that have counted."
    ),
    **{
        f"companion.{tone}": _companion_word(
            "number", "companion.tone", f"Chat's {tone}, from 0 to 1.", argument=repr(tone)
        )
        for tone in ("warmth", "trust", "playfulness")
    },
    "companion.rupture": _companion_word(
        "text", "companion.rupture", 'The open rupture, or `""`.', "rupture"
    ),
    "state_changed": _reaction_word("truth", "r.state_changed", "Whether the state changed."),
    "resting": _reaction_word("text", "r.resting", "The state's resting emotion.", "emotion"),
    "requested": _reaction_word("truth", "any(r.requested)", "Whether any change was asked for."),
    "loss": _reaction_word("number", "r.loss", "The worst change asked for: 0 or less."),
}

FUNCTIONS: dict[str, Word] = {
    "unlocked": Word("truth", "({} in p.unlocked)", "Whether it has been in that state.", "state"),
    "remembers": Word("truth", "({} in p.memories)", "Whether they have that memory.", "memory"),
    "habit": Word("truth", "({} in p.habits)", "Whether that tag is a habit now.", "tag"),
    "times": Word("number", "p.times({})", "How often that activity was done.", "activity"),
    "feeling": Word("number", "p.stacks({})", "How many of that timed feeling.", "feeling"),
    "flag": Word("flag", "f.flags.get({}, False)", "A story flag; false if unset.", topic="flag"),
    "trait": Word("truth", "({} in p.who.traits)", "Whether they have it.", "trait", "trait"),
    "tag": Word("truth", "({} in p.who.tags)", "Whether they have that character tag."),
    "other.trait": Word(
        "truth", "({} in p.toward.traits)", "Whether the other has it.", "trait", "trait"
    ),
    "other.tag": Word("truth", "({} in p.toward.tags)", "Whether the other has that tag."),
    "milestone": _companion_word(
        "truth", "milestone", "Whether chat has reached that milestone.", "milestone", "{}"
    ),
    "leads": Word(
        "truth", "f.society.leads(p.who, {})", "Whether they lead that faction.", topic="faction"
    ),
    "other.leads": Word(
        "truth", "f.society.leads(p.toward, {})", "Whether the other does.", topic="faction"
    ),
    "bond": Word(
        "truth",
        "f.society.linked(p.who, {}, p.toward)",
        "Whether they have that bond to the other.",
        "bond",
    ),
    "bonds": Word(
        "number", "f.society.count(p.who, {})", "How many such bonds they have.", "bond", "bond"
    ),
}

MATH = {"abs": (1, 1), "min": (2, 20), "max": (2, 20)}
"""The fewest and the most arguments of each."""
