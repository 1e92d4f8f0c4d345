"""Decides whether harsh words are an attack or a complaint that is aimed at the companion.

A false rupture is costly, so the model's score is never enough: nothing in the message may suggest
that the words are meant for somebody else. What fails these checks is only doubtful.
"""

import re

from heartstrings.reader import words
from heartstrings.reader.phrasing import LEAD_IN
from heartstrings.reader.purpose import Chances
from heartstrings.reader.text import Message
from heartstrings.reader.tone import is_playful, is_second_hand

# How sure the model must be to start a rupture. It often misreads a negation.
_ATTACK, _NEGATED_ATTACK, _COMPLAINT = 0.7, 0.97, 0.55
_LAUGHING_BOUNDARY = 0.9
_PLEADING = 0.12
"""At or above this chance of distress, "don't" is more likely a plea than a boundary."""
_CURSE_WORDS = 4

_INSULTS = words.INSULT_NOUNS | words.INSULT_ADJECTIVES | words.SCORN_NOUNS
_HARSH = (
    _INSULTS
    | words.MILD_ADJECTIVES
    | words.SWEARING
    | words.VIOLENCE
    | words.DYING
    | words.ANGRY
    | words.words("hate despise loathe suck shut piss screw waste rot sick delete deleted strip")
    | words.words("nobody nothing clothes whether wipe toy obey slave")
)
_REFUSALS = words.NEGATIONS | words.words(
    "stop quit enough far line uncomfortable business off drop alone out personal inappropriate"
    " overstepped uncalled boundaries"
)
_BREACHES = words.DECEIT | words.words("trust trusted word honest dishonest secret cheated back")

_CURSE_AT = re.compile(
    rf"{LEAD_IN}(?:(?:fuck|screw|damn|curse) you|(?:fuck|piss) off) "
    r"(?:, )?(?P<whom>\w+(?: \w+)?)(?: ,)?"
)
_SOMEONE_ELSE = re.compile(r"(?:my \w+|he|she|they) (?:will|keeps?|does|do|never|would) ")
_DEATH_WISH = re.compile(rf"(?:^|, ){LEAD_IN}(?:go )?(?:kill|hang) yourself(?= haha| ,| \W|$)")


def attack_strength(message: Message, chances: Chances, name: frozenset[str]) -> float:
    """How hard the message attacks the companion, from 0 (not at all) to 1.

    Args:
        message: The message.
        chances: The model's reading of it.
        name: The words of the companion's name.
    """
    said = {word for clause in message.clauses for word in clause.split()}
    negated = not words.NEGATIONS.isdisjoint(message.words[:-1])
    needed = _NEGATED_ATTACK if negated else _ATTACK
    if chances.attack < needed or said.isdisjoint(_HARSH) or not _names_nobody_else(message):
        return 0.0
    if is_playful(message) and not _DEATH_WISH.search(message.line):
        return 0.0
    unaddressed = said.isdisjoint(words.SECOND_PERSON | name)
    if unaddressed and len(message.words) > _CURSE_WORDS:
        return 0.0
    curse = _CURSE_AT.fullmatch(message.line)
    names = name | _HARSH | words.MACHINES | words.PET_NAMES | words.FILLERS | words.SECOND_PERSON
    if curse and names.isdisjoint(curse["whom"].split()):
        return 0.0
    swears = not said.isdisjoint(words.SWEARING)
    violent = not said.isdisjoint(words.VIOLENCE | words.DYING)
    extras = (swears or violent, swears or violent, len(said & _INSULTS) > 1)
    return 0.5 + 0.1 * sum((*extras, message.shouting, message.exclaims))


def sets_boundary(message: Message, chances: Chances) -> bool:
    """Whether the user tells the companion to stop, or that it went too far."""
    return (
        chances.boundary > (_LAUGHING_BOUNDARY if is_playful(message) else _COMPLAINT)
        and chances.distress + chances.crisis < _PLEADING
        and not _REFUSALS.isdisjoint(message.words)
        and not (is_second_hand(message) or any(map(_SOMEONE_ELSE.match, message.clauses)))
    )


def accuses(message: Message, chances: Chances) -> bool:
    """Whether the user says in earnest that the companion lied or broke its word."""
    return (
        chances.accusation > _COMPLAINT
        and not _BREACHES.isdisjoint(message.words)
        and not (is_playful(message) or is_second_hand(message))
    )


def _names_nobody_else(message: Message) -> bool:
    others = not words.OTHER_PEOPLE.isdisjoint(message.words) and not message.acts
    return not (others or is_second_hand(message))
