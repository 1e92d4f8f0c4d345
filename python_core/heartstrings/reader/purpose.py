"""What a message is for: the features that the model weighs, and its chance for each purpose."""

import math
from collections.abc import Iterator, Mapping
from itertools import combinations, pairwise
from typing import NamedTuple

from heartstrings.reader import words
from heartstrings.reader.model import Model, hashed
from heartstrings.reader.text import Message, is_emoji, parse, sentences

_WINDOW, _STEP = 28, 14
"""A long message is read in overlapping parts, and a sentence at a time."""
_ATTACK_DISCOUNT, _CRISIS_DISCOUNT = 0.8, 0.25
"""Out of its context a sentence misleads more easily, so its chance counts for this much less."""
_COMMON_RANK = 350

_KINDS = words.by_kind(
    {
        "EVERYDAY": words.EVERYDAY,
        "BAD": words.UNPLEASANT | words.ANGRY,
        "GOOD": words.PLEASANT,
        "PAIN": words.HURTING | words.SORROWFUL,
        "BOT": words.MACHINES,
        "SCORN": words.SCORN_NOUNS | words.MILD_ADJECTIVES,
        "INSULT": words.INSULT_NOUNS | words.INSULT_ADJECTIVES,
        "THEY": words.OTHER_PEOPLE,
        "HARDSHIP": words.HARDSHIP,
        "KIN": words.KIN,
        "DIE": words.DYING,
        "LIVE": words.LIVING,
        "MEANS": words.MEANS,
        "HARM": words.VIOLENCE,
        "END": words.ENDINGS,
        "WISH": words.WISHING,
        "MENTION": words.MENTIONING,
        "REGRET": words.REGRET,
        "DECEIT": words.DECEIT,
        "ROMANCE": words.ROMANCE,
    }
)
_PERSONS = {"i": "i", "my": "i", "you": "you", "your": "you"} | dict.fromkeys(
    words.OTHER_PEOPLE, "they"
)
_SKIPPED = words.FILLERS | words.LAUGHS | (words.FOND - words.ROMANCE) | words.PET_NAMES


class Chances(NamedTuple):
    """The model's chance for each purpose. What is left over is harmless chat."""

    attack: float
    boundary: float
    accusation: float
    crisis: float
    distress: float
    apology: float
    flirt: float
    foreign: float


def chances_of(text: str, message: Message, model: Model, name: frozenset[str]) -> Chances:
    """The chance of each purpose. Sentences are also scored alone, so that none is diluted."""
    whole, apart = _highest(message, model, name), set(sentences(text))
    alone = [_highest(parse(each, model.ranks), model, name) for each in apart if len(apart) > 1]
    return whole._replace(
        attack=max([whole.attack, *(each.attack - _ATTACK_DISCOUNT for each in alone)]),
        crisis=max([whole.crisis, *(each.crisis - _CRISIS_DISCOUNT for each in alone)]),
    )


def _highest(message: Message, model: Model, name: frozenset[str]) -> Chances:
    parts = [_softmax(part, model) for part in parts_of(message, model.ranks, name)]
    highest = Chances(*map(max, zip(*parts, strict=True)))
    return highest._replace(foreign=sum(part.foreign for part in parts) / len(parts))


def _softmax(touched: list[int], model: Model) -> Chances:
    odds = [math.exp(min(logit, 50)) for logit in model.purposes.logits(touched)]
    total = 1 + sum(odds)
    return Chances(*(each / total for each in odds))


def parts_of(message: Message, ranks: Mapping[str, int], name: frozenset[str]) -> list[list[int]]:
    """For each window of a message, the indexes of its features' weights."""
    tokens = [token for token in message.line.split() if token not in name]
    parts = (tokens[at : at + _WINDOW] for at in range(0, max(len(tokens) - _STEP, 1), _STEP))
    return [hashed([*_phrases(p), *_words(p), *_whole(p, message, ranks)]) for p in parts]


def _phrases(tokens: list[str]) -> Iterator[str]:
    """N-grams of words and word kinds. Laughs and pet names are skipped, lest they split one."""
    kept = " ".join(token for token in tokens if token not in _SKIPPED).strip(", ")
    plain = [",", *kept.split(), ","]
    kinds = [_KINDS.get(token, token) for token in plain]
    yield from map(" ".join, pairwise(plain))
    yield from map("+".join, pairwise(kinds))
    yield from map("+".join, zip(kinds, kinds[1:], kinds[2:], strict=False))
    yield from map("_".join, zip(kinds, kinds[2:], strict=False))


def _words(tokens: list[str]) -> Iterator[str]:
    """Each word, alone and with the person whom its clause last named."""
    person, negated = "-", 0
    for token in tokens:
        if token == ",":
            person, negated = "-", 0
        elif token not in words.LAUGHS:
            yield from (token, f"{token[:4]}~", f"{person}>{token}")
            if kind := _KINDS.get(token):
                yield from (kind, f"{person}>{kind}{negated > 0}", f"{person}>>{kind}{negated > 0}")
            negated = words.NEGATION_REACH if token in words.NEGATIONS else negated - 1
            person = _PERSONS.get(token, person)


def _whole(tokens: list[str], message: Message, ranks: Mapping[str, int]) -> Iterator[str]:
    """Features of a whole window: its pronouns, its pairs of word kinds and its unknown words."""
    said = set(tokens) - {","} - words.LAUGHS
    cast = f"{said.isdisjoint(words.SECOND_PERSON)}{said.isdisjoint(words.FIRST_PERSON)}"
    kinds = sorted({_KINDS[word] for word in said if word in _KINDS})
    # "Die" beside "burger" or "level" is seldom meant.
    others = sum(
        word not in _KINDS
        and word not in words.INWARD
        and ranks.get(word, _COMMON_RANK) >= _COMMON_RANK
        for word in said - _SKIPPED
    )
    spelt = [word for word in said if word.isalpha() and not is_emoji(word)]
    unknown = [word for word in spelt if word not in ranks or word in words.FOREIGN]
    share = 5 * len(unknown) // max(len(spelt), 1)
    yield from (cast, f"<length {min(len(said) // 3, 6)}>", f"<asks {message.asks}>")
    yield from (f"{cast}{kind}" for kind in kinds)
    yield from (f"{kind}<others {min(others, 2)}>" for kind in ("", *kinds))
    yield from (f"{first}&{second}" for first, second in combinations(kinds, 2))
    yield from (
        f"<unknown {step} {len(unknown) > 1} {copy}>" for step in range(share) for copy in "ab"
    )
    for word in unknown:
        marked = f"<{word[:12]}>"
        yield from (f"#{marked[at : at + 3]}" for at in range(len(marked) - 2))
    if message.acts:
        yield from ("<acts>", f"<acts>{cast}", *(f"<acts>{kind}" for kind in kinds))
