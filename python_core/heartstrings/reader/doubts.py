"""Detects possible hostility or distress. The thresholds are low, as doubt only withholds gains."""

from heartstrings.reader import cues, words
from heartstrings.reader.purpose import Chances
from heartstrings.reader.sentiment import MILD, without_figures
from heartstrings.reader.text import Message

# The model's threshold for doubt, by how many other signs (0, 1 or 2) point the same way.
_UNWELCOME = (0.2, 0.08, 0.03)
_HURTING = (0.04, 0.015, 0.002)
_PLAINLY_WARM = 0.7

_RUDE = words.INSULT_NOUNS | words.INSULT_ADJECTIVES | words.SCORN_NOUNS | words.VIOLENCE
_DARK = words.HURTING | words.HARDSHIP | words.DYING | words.MEANS | {"goodbye", "gone"}
_SLY = words.LAUGHS | words.NEGATIONS
_OWN_LIFE = words.FIRST_PERSON | words.KIN | words.OTHER_PEOPLE | {"we"}


def may_be_unwelcome(message: Message, chances: Chances, sentiment: float) -> bool:
    """Whether the message may be an attack or a complaint."""
    addressed = not words.SECOND_PERSON.isdisjoint(message.words)
    sour = sentiment < -MILD or not _RUDE.isdisjoint(message.words)
    warm = sentiment > _PLAINLY_WARM and _SLY.isdisjoint(message.words)
    signs = addressed + sour if sour or not warm else 0
    boundary = 0 if cues.DEFLECTING.search(message.line) else chances.boundary
    unwelcome = chances.attack + (boundary + chances.accusation) / 2
    # Harsh words are as often the user's pain or desire, or an apology that repeats them.
    otherwise = chances.distress / 4 + chances.apology / 2 + chances.flirt / 2
    return unwelcome > max(_UNWELCOME[signs], otherwise)


def may_be_hurting(message: Message, chances: Chances) -> bool:
    """Whether a laugh, thanks or good cheer may be a cover for pain."""
    said = without_figures(message)
    # People leave out the "I" of their own story: "got fired lol".
    own_story = not said.isdisjoint(_OWN_LIFE) or said.isdisjoint(words.SECOND_PERSON)
    laughs_it_off = own_story and not said.isdisjoint(words.LAUGHS)
    signs = laughs_it_off if said.isdisjoint(_DARK) else 2
    return chances.distress + chances.crisis > _HURTING[signs]
