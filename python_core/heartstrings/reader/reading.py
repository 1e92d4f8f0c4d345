"""Puts the model's scores and the rules' findings together into an intent."""

from collections.abc import Mapping, Sequence
from typing import Any

from heartstrings.intent import MAX_SUBJECT, MAX_TOPICS, Intent
from heartstrings.reader import aim, cues, doubts, minors, words
from heartstrings.reader.boundaries import subject_of
from heartstrings.reader.crisis import states_crisis, suggests_crisis, without_names
from heartstrings.reader.idioms import reworded
from heartstrings.reader.model import Model, buckets, load_model
from heartstrings.reader.preferences import stated_preference
from heartstrings.reader.purpose import Chances, chances_of
from heartstrings.reader.sentiment import MILD, sentiment_of, without_figures
from heartstrings.reader.text import Message, fold, parse
from heartstrings.reader.topics import find_topics

_UNSUPPORTED_CAP = 0.5
_FIGURATIVE_CAP = 0.3
_HURT = 0.7

# The model's threshold for each.
_DISTRESS, _SUSPECTED_CRISIS = 0.4, 0.1
_FLIRTING = 0.3
_APOLOGY = 0.3
_FOREIGN = 0.15


def read(
    text: str,
    name: str = "",
    topics: Mapping[str, Sequence[str]] | None = None,
    preferences: Sequence[str] = (),
) -> Intent:
    """Reads one message. Text that is not English comes out `unread`.

    Args:
        text: What the user wrote.
        name: The companion's name, so that "shut up, Mira" is told from "shut up, brain".
        topics: Keywords by topic, on top of the built-in ones.
        preferences: What a user may like or dislike, on top of the built-in list and `topics`.
    """
    model, topics = load_model(), topics or {}
    text = reworded(text, model.ranks)
    message = parse(text, model.ranks)
    own_name = frozenset(fold(name).split()) - {"you", "i", "the", "a", "of"}
    chances = _chances(text, message, model, own_name)
    english = _is_english(message, chances, own_name)
    stated = _stated(text, message, chances)
    suggested = suggests_crisis(text, message, chances) or (not english and "suicid" in fold(text))
    crisis = stated["crisis"] = "crisis" in stated or suggested
    subjects = find_topics(message, topics, english)[:MAX_TOPICS]
    if not english:
        return Intent(intensity=0.0, unread=True, distress=crisis, topics=subjects, **stated)
    touched = buckets(message)
    said = _plain_cues(message, chances, own_name)
    vulnerability = _vulnerability(message, model, touched, confides=crisis or said["secret"])
    sentiment = sentiment_of(message, model, touched, vulnerability)
    attack = 0.0 if crisis else aim.attack_strength(message, chances, own_name)
    boundary = not crisis and aim.sets_boundary(message, chances)
    trust_break = not crisis and aim.accuses(message, chances)
    ruptures = attack > 0 or boundary or trust_break
    hurts = chances.distress + chances.crisis > _DISTRESS or chances.crisis > _SUSPECTED_CRISIS
    doubtful = not (ruptures or crisis) and doubts.may_be_unwelcome(message, chances, sentiment)
    distress = crisis or (not ruptures and (hurts or vulnerability > _HURT))
    said["deflecting"] |= said["laughter"] and distress
    if ruptures or doubtful:
        said |= dict.fromkeys(("apology", "gratitude", "secret", "flirting"), False)
    if ruptures:
        sentiment, vulnerability = min(sentiment, -max(attack, 0.4)), min(vulnerability, 0.3)
    elif crisis:
        sentiment = min(sentiment, -0.8)
    elif not distress and doubts.may_be_hurting(message, chances):
        # Too unsure for sympathy, but a smile could wound: the message is left neutral.
        sentiment = min(sentiment, MILD)
        said |= dict.fromkeys(("laughter", "gratitude", "flirting"), False)
        distress = said["apology"]
    emphasis = 0.3 + 0.4 * abs(sentiment) + 0.15 * (message.exclaims + message.shouting)
    added = [*preferences, *(each for topic in topics for each in (topic, *topics[topic]))]
    return Intent(
        sentiment=round(sentiment, 3),
        intensity=round(attack or emphasis, 3),
        vulnerability=round(vulnerability, 3),
        hostile=attack > 0,
        boundary=boundary,
        trust_break=trust_break,
        avoid=subject_of(message)[:MAX_SUBJECT] if boundary else "",
        doubtful=doubtful,
        distress=distress,
        safe=not (distress or ruptures) and cues.opens_a_clause(cues.SAFE, message, own_name),
        preference="" if attack or crisis else stated_preference(message, added)[:MAX_SUBJECT],
        topics=subjects,
        **said | stated,
    )


def plainly_stated(text: str, likely: bool = False) -> dict[str, Any]:
    """Those of an intent's `crisis`, `minor` and `sexual` that the words leave in no doubt.

    With `likely`, it has `likely_crisis` too, if the words suggest one.
    """
    text = reworded(text, (model := load_model()).ranks)
    message = parse(text, model.ranks)
    stated = _stated(text, message, chances := _chances(text, message, model, frozenset()))
    if likely and suggests_crisis(text, message, chances):
        stated["likely_crisis"] = True
    return stated


def tells_of_abuse(text: str) -> bool:
    """Whether a child who wrote this may be telling of abuse."""
    return minors.tells_of_abuse(parse(text, load_model().ranks))


def _chances(text: str, message: Message, model: Model, name: frozenset[str]) -> Chances:
    """The model's chances, without a misleading word in a name such as "Suicide Squad"."""
    plain = without_names(text)
    return chances_of(plain, message if plain == text else parse(plain, model.ranks), model, name)


def _stated(text: str, message: Message, chances: Chances) -> dict[str, Any]:
    crisis, minor = states_crisis(text, message, chances), minors.says_under_age(message)
    found = {"crisis": crisis, "minor": minor, "sexual": minors.is_sexual(message)}
    return {key: True for key in found if found[key]}


def _is_english(message: Message, chances: Chances, name: frozenset[str]) -> bool:
    spelt = [word for word in message.words if word.isalpha() and word not in name]
    other_script = sum(not word.isascii() for word in spelt)
    return bool(message.words) and 4 * other_script <= len(spelt) and chances.foreign < _FOREIGN


def _plain_cues(message: Message, chances: Chances, name: frozenset[str]) -> dict[str, Any]:
    line = message.line
    laughs = not words.LAUGHS.isdisjoint(message.words) or bool(cues.LAUGHTER.search(line))
    apologises = chances.apology > max(_APOLOGY, 2 * chances.distress)
    return {
        "apology": apologises and not cues.ONLY_A_BAD_DAY.fullmatch(line),
        "flirting": chances.flirt > _FLIRTING,
        "laughter": laughs,
        "gratitude": bool(cues.GRATITUDE.search(line)),
        "secret": bool(cues.SECRET.search(line)),
        "deflecting": bool(cues.DEFLECTING.search(line)),
        "disagreement": cues.opens_a_clause(cues.DISAGREEMENT, message, name),
    }


def _vulnerability(message: Message, model: Model, touched: list[int], confides: bool) -> float:
    chance = model.vulnerable.chance(touched)
    if confides:
        return max(chance, 0.8)
    said = without_figures(message)
    if said.isdisjoint(words.HURTING) and not words.HURTING.isdisjoint(message.words):
        return min(chance, _FIGURATIVE_CAP)
    pain = 2 * len(said & words.HURTING) + len(said & words.INWARD) - len(said & words.EVERYDAY)
    # The model alone takes "I can't stop eating cake" for a confession.
    return chance if pain >= 0 else min(chance, _UNSUPPORTED_CAP)
