"""Cuts text into the terms by which facts, lore and keywords are found, in any script."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

# Thai, Lao, Myanmar, Khmer, Japanese and Chinese put no spaces between words.
UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
# Korean has spaces, but joins its particles to the word.
_BY_LETTER = f"{UNSPACED}\uac00-\ud7a3"
# `\w` leaves out the vowel signs of India's scripts.
_WORD = re.compile(rf"([{_BY_LETTER}]+)|((?:[^\W_{_BY_LETTER}]|[\u0900-\u0963\u0970-\u0dff])+)")
_ACCENTS = re.compile("[\u0300-\u036f]")
_CLITIC = re.compile(r"['’](?:s|m|d|re|ve|ll)\b|['’]")
_ENDING = re.compile(r"(?<=...)(?:ings?|ed|(?<![su])s)$")
_LOOSE_END = re.compile(r"(?<=...)(?:ie|[eiy])$|(?<=..([^aeiou\d]))\1$")
_SENTENCE_END = re.compile(r"(?<=[.!?;\n])\s+|(?<=[。！？\n])")
_ROOT_LETTERS = 4

_COMMON_WORDS = """a about after all also am an and any are as at be been being but by can could did
do does doing for from had has have he her hers him his how i if in into is it its kind me my of on
or our she so some than that the their them then there these they this those to type us user was we
were what when where which while who whom why will with would you your"""
_COMMON = frozenset(_COMMON_WORDS.split())
_IRREGULAR_FORMS = """ate:eat became:become began:begin bought:buy broke:break broken:break
brought:bring built:build came:come caught:catch children:child chose:choose dad:father died:die
drank:drink drew:draw drove:drive fell:fall felt:feel flew:fly found:find gave:give given:give
goes:go going:go gone:go got:get grew:grow heard:hear held:hold kept:keep kid:child kids:child
knew:know lost:lose made:make met:meet mom:mother mum:mother paid:pay ran:run said:say sang:sing
saw:see seen:see sent:send slept:sleep sold:sell spent:spend spoke:speak stole:steal taken:take
taught:teach thought:think told:tell took:take went:go won:win wore:wear written:write
wrote:write"""
_BASE_FORMS = dict(pair.split(":") for pair in _IRREGULAR_FORMS.split())


def sentences_of(text: str) -> list[str]:
    """The sentences, clauses and lines of a text."""
    return _SENTENCE_END.split(text)


def words_of(text: str) -> list[str]:
    """Each word's stem, in order. In a script without spaces, each letter is a word."""
    found: list[str] = []
    for letters, word in _WORD.findall(_folded(text)):
        found += letters or [_stem(word)]
    return found


def has_any(words: list[str], keys: Iterable[str]) -> bool:
    """Whether one of these words or phrases is among a text's `words_of`."""
    line = f" {' '.join(words)} "
    return any(phrase in line for key in keys if (phrase := _phrase(key)))


def stems_of(text: str) -> list[str]:
    """The stems that tell one text from another: all but the commonest English words."""
    found: list[str] = []
    for letters, word in _WORD.findall(_folded(text)):
        if word not in _COMMON:
            found += letters or [_stem(word)]
    return found


def terms_of(text: str) -> list[str]:
    """Search terms: the stems, their prefixes (to match other forms) and adjacent pairs."""
    stems = stems_of(text)
    roots = [f"{stem[:_ROOT_LETTERS]}*" for stem in stems if len(stem) > 1]
    return stems + roots + [f"{a} {b}" for a, b in pairwise(stems)]


def _folded(text: str) -> str:
    text = _CLITIC.sub("", text.casefold())
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))


@lru_cache(20_000)
def _stem(word: str) -> str:
    word = _BASE_FORMS.get(word, word)
    return _LOOSE_END.sub("", _ENDING.sub("", word))


@lru_cache(20_000)
def _phrase(key: str) -> str:
    words = words_of(key)
    return f" {' '.join(words)} " if words else ""
