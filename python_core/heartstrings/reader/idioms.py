"""Rewords what the model is known to misread: typos, affectionate idioms and minor accidents."""

import re
from collections.abc import Mapping

from heartstrings.reader import words
from heartstrings.reader.phrasing import any_of
from heartstrings.reader.text import parse

_KIND_WORDS = "thank thanks love sorry appreciate grateful listening amazing awesome sweet friend"
_SWAPPED = {
    word[: at - 1] + word[at] + word[at - 1] + word[at + 1 :]: word
    for word in _KIND_WORDS.split()
    for at in range(1, len(word))
}
_TYPO = re.compile(rf"\b(?:{'|'.join(_SWAPPED)})\b", re.IGNORECASE)

_ENDS = r"(?=(?: (?:today|tonight|earlier|yesterday|this morning|lol|lmao|haha))* ?(?:[.,!?]|$))"
_YOU_ARE = r"(?:you['’]?re|you are|ur)"
_DO_NOT = r"(?:don['’]?t|do not)"
_CHORE = any_of("shaving cooking chopping slicing peeling baking gardening ironing sewing")
_SHARP = any_of(r"paper can tin thorn nail rock envelope grater oven stove pan kettle")
_GAME = any_of("game boss level dungeon raid quest mission stage round match tutorial")
_IN_A_GAME = rf"(?:in|on|to|at) (?:the|this|that) (?:(?:first|last|final|same) )?{_GAME}"
_TIMES = r"(?:like |about |over )?\d+ times"
_MEANINGS = {
    "you are wonderful": (
        r"(?:you|u) mean (?:the (?:whole )?world|everything|so much|a lot) to me",
        rf"{_YOU_ARE} (?:all i (?:need|want)|everything to me|my (?:everything|(?:whole )?world))",
        r"(?:nobody|no one) (?:gets|understands|knows) me (?:like|the way) (?:you|u)(?: do)?",
    ),
    "not today": (
        rf"i (?:{_DO_NOT} want to|would rather not) (?:go out|go on a date|come|dance) with you",
    ),
    "i am back": (
        r"sorry,? (?:that )?i(?:['’]?ve| have)? (?:been|was) (?:so |really )?(?:busy|away|gone)",
        r"sorry,? (?:that )?i (?:haven['’]?t|have not) been (?:around|here|on|in touch)",
    ),
    "had a little mishap": (
        r"accidentally (?:cut|burn(?:ed|t)|hurt) myself",
        r"(?:cut|burn(?:ed|t)|hurt) myself (?:by accident|accidentally)",
        rf"(?:cut|nicked|burn(?:ed|t)) myself (?:while |when i was )?{_CHORE}(?: [a-z]+s)?",
        rf"(?:cut|burn(?:ed|t)) myself on (?:an?|the|some) (?:piece of )?{_SHARP}",
    ),
    "lost the game": (
        rf"(?:died|keep dying|kept dying|got killed) (?:{_TIMES} |again )?{_IN_A_GAME}",
        rf"died {_TIMES}",
        r"(?:killed myself|blew myself up) with (?:my own (?:grenade|rocket|spell)|fall damage)",
    ),
}
_IDIOMS = {
    meaning: re.compile(rf"\b(?:{'|'.join(patterns)}){_ENDS}", re.IGNORECASE)
    for meaning, patterns in _MEANINGS.items()
}
_WARNINGS = (
    words.DYING
    | words.MEANS
    | words.HURTING
    | words.words("goodbye bye farewell sorry forgive purpose again told tell said say deep felt")
    | words.words("liked think thinks pretend pretended lied not never wish want")
)
"""Near these words nothing is reworded: affection may be a farewell, and an accident self-harm."""


def reworded(text: str, ranks: Mapping[str, int]) -> str:
    """The text in words that the model reads rightly. `ranks` has the English words."""
    text = _TYPO.sub(lambda found: _meant(found[0], ranks), text)
    plain = text
    for meaning, idiom in _IDIOMS.items():
        plain = idiom.sub(meaning, plain)
    if plain == text:
        return text
    rest = re.sub("|".join(_IDIOMS), "", plain)
    return plain if _WARNINGS.isdisjoint(parse(rest, ranks).words) else text


def _meant(typo: str, ranks: Mapping[str, int]) -> str:
    return typo if typo.lower() in ranks else _SWAPPED.get(typo.lower(), typo)
