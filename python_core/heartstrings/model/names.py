"""People's names: their parts, and which of those a game may translate."""

import re
from functools import lru_cache
from typing import NamedTuple

from heartstrings.rules.phrases import NAME_CONTEXTS, Subject, Template, plain

FULL_NAME = Template("{given} {family}")
GENDERS = {"she": "woman", "he": "man"}
"""The gender that goes with each pronoun, for someone who is given only one of the two."""

_PARTICLES = {"al", "bin", "da", "de", "del", "della", "den", "der", "di", "dos", "du", "el", "ibn"}
_PARTICLES |= {"la", "le", "mac", "st.", "ten", "ter", "van", "von"}
_SUFFIX = re.compile(r",?\s+(?:[JS]n?r\.?|II|III|IV|the \w+)$")


class Name(NamedTuple):
    """Someone's name.

    Attributes:
        given_name: "" where it was not given apart, and `family_name` likewise.
        typed: Which of the three came from the game's own calls, and so stay as they are.
    """

    name: str
    given_name: str = ""
    family_name: str = ""
    typed: tuple[str, ...] = ()

    def parts(self) -> tuple[str, str]:
        """The given name and the family name, worked out from the whole where they have to be."""
        if self.name == joined(self.given_name, self.family_name):
            return self.given_name, self.family_name
        words = _SUFFIX.sub("", self.name).split()
        # As a first word, "de" begins a family name, and "Al" is a given name.
        spelt = [*words[:1], *map(str.lower, words[1:])][:-1]
        at = next((n for n, word in enumerate(spelt) if word in _PARTICLES), max(1, len(spelt)))
        return self.given_name or "".join(words[:at][:1]), self.family_name or " ".join(words[at:])

    def is_typed(self, key: str) -> bool:
        """Whether a part stays as it is. One that is worked out follows the whole."""
        return key in self.typed or (not getattr(self, key) and "name" in self.typed)

    def shown(self, key: str = "name") -> str:
        """The name, the given name or the family name, as a phrase if it may be translated."""
        return _shown(self, key)


def joined(given_name: str, family_name: str) -> str:
    """A whole name, in English order."""
    return f"{given_name} {family_name}".strip()


@lru_cache(maxsize=4096)
def mention(name: Name, id: str, gender: str, pronouns: str) -> Subject:
    """Someone in a sentence. With no gender, their pronouns stand in for it."""
    return Subject(name.shown(), id, gender or GENDERS.get(pronouns, ""), pronouns)


@lru_cache(maxsize=4096)
def _shown(name: Name, key: str) -> str:
    whole, given, family, _ = name
    if key != "name":
        text = name.parts()[key == "family_name"]
        if text == whole and not getattr(name, key):
            return name.shown()
        return text if name.is_typed(key) else plain(NAME_CONTEXTS[key], text)
    if "name" in name.typed:
        return whole
    if whole != joined(given, family):
        return plain(NAME_CONTEXTS[key], whole)
    if given and family:
        return FULL_NAME(given=name.shown("given_name"), family=name.shown("family_name"))
    return name.shown("given_name" if given else "family_name") if whole else ""
