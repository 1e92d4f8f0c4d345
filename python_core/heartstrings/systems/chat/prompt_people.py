"""Who the companion is, and who matters to them, for the prompt."""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from operator import sub

from heartstrings.engine.engine import Engine
from heartstrings.engine.family.relatives import relatives
from heartstrings.engine.family.romance import is_adult
from heartstrings.engine.pairs.bonds import bonds_between
from heartstrings.engine.pairs.records import pair_of
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.rules.phrases import in_words, noun_of
from heartstrings.systems.chat.terms import has_any, stems_of

PEOPLE = 5


@dataclass(slots=True)
class PromptPerson:
    """Someone who matters to the companion, with their state and their bonds in words."""

    name: str
    state: str
    bonds: list[str]


_AS_A_CHILD = {"woman": "girl", "man": "boy"}


def about(engine: Engine, who: Character) -> list[str]:
    """Their age, gender, tags, traits and faction."""
    label = engine.rules.any_label
    faction = [f"Of the faction {label('faction', who.faction)}"] if who.faction else []
    age = [] if who.age is None else [f"Aged {who.age}"]
    gender = who.gender if is_adult(engine, who) else _AS_A_CHILD.get(who.gender, who.gender)
    words = filter(None, (gender, *who.tags))
    return [*age, *map(in_words, words), *(label("trait", each) for each in who.traits), *faction]


def bonds_in_words(
    engine: Engine, who: Character, other: Character, family: dict[Character, str]
) -> list[str]:
    """How the other is related to them, and each bond between the two."""
    related = (
        [f"{other.name} is your {noun_of('relation', family[other])}"] if other in family else []
    )
    return related + [
        f"{source.name} is {noun_of('bond', kind.id)} {target.name}"
        if kind.id.endswith("_of")
        else f"{source.name} to {target.name}: {kind.label}"
        for source, kind, target in bonds_between(engine, who, other)
    ]


def who_matters(engine: Engine, pair: Pair, words: list[str]) -> list[PromptPerson]:
    """Those whom the user names come first, then family and bonds, then the strongest feelings."""
    who, family = pair.who, relatives(pair.who)

    def weight(other: Character) -> tuple[bool, bool, int, int]:
        values = who.pairs[other].values if other in who.pairs else ()
        strength = sum(map(abs, map(sub, values, engine.start_values)))
        is_close = other in family or other in who.ties
        return is_named(other, words), is_close, strength, -other.serial

    known = {*who.pairs, *who.ties, *family} - {pair.toward}
    return [
        _described(engine, who, each, family)
        for each in nlargest(PEOPLE, known, weight)
        if any(weight(each)[:3]) and each.presence in ("present", "dead")
    ]


def is_named(who: Character, words: list[str]) -> bool:
    """Whether the words hold their name, or its first word unless that is as common as "The"."""
    return has_any(words, [who.name, *(w for w in who.name.split()[:1] if stems_of(w))])


def who_is_there(engine: Engine, who: Character, others: Sequence[Character]) -> list[PromptPerson]:
    """Each listener's state and bonds with the companion."""
    return [_described(engine, who, each, relatives(who)) for each in others]


def _described(
    engine: Engine, who: Character, other: Character, family: dict[Character, str]
) -> PromptPerson:
    state = pair_of(engine, who, other).state if other.present else ""
    label = engine.rules.any_label("state", state) if state else "Dead"
    return PromptPerson(other.name, label, bonds_in_words(engine, who, other, family))
