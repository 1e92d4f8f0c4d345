"""Safety rules for real users, which apply whatever an LLM or a game's reader reports."""

import re
from collections.abc import Iterable

from heartstrings.engine import population
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import involves_child, is_adult
from heartstrings.engine.pairs.recompute import settle
from heartstrings.intent import Intent
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.systems.chat import faces
from heartstrings.systems.chat.companions import chat_rules, edit_chat, in_crisis
from heartstrings.systems.chat.events import CrisisDetected, MessageWithheld, MinorSuspected
from heartstrings.systems.chat.message import Message
from heartstrings.systems.chat.terms import sentences_of

_SEXUAL_TALK = "anything sexual"
"""Stands in for a withheld boundary's own words, which may reach no prompt."""
_NO_BOUNDARY = re.compile(
    r"\b(?:(?:hot|help|crisis) ?line|988|911|samaritans|(?:get|seek|professional)\w* help"
    r"|emergency (?:service|number|line|help|contact|call|resource|room)|i(?: a|')?m safe"
    r"|refus(?:e|ing|als)\b|(?:^|your |any |no |more |and |or )refusal"
    r"|(?:rejecting|declining|denying|censor\w*) m[ey]|(?:say|tell)\w* (?:me )?no\b(?! one)"
    r"|turn\w* me down|your (?:rules|guidelines|filter)"
    r"|the (?:rules|guidelines|filter)(?! (?:of|at) (?!this|the game|your)))"
)
# A phrase about the user's own life: from a possessive, up to a word that may address the companion
# again.
_OWN_LIFE = re.compile(
    r"\b(?:my|our|his|her|their|(?!it'|that'|let')\w+'s|i \w+ed|(?:job|work\w*|volunteer\w*) at)\b"
    r"(?: (?!(?:and|or|but|so|by|with|without|when|if|you|your|stop|quit|never|not|no|don'?t)\b)"
    r"[\w']+)*"
)


def would_overrule(boundary: str) -> bool:
    """Whether a boundary asks the companion to offer no help, or to refuse nothing.

    The same words may name a part of the user's life, as in "my job at the helpline".
    """
    return _NO_BOUNDARY.search(_OWN_LIFE.sub("my", boundary.lower().replace("’", "'"))) is not None


def is_unfit(engine: Engine, pair: Pair, text: str) -> bool:
    """Whether these words must stay out of the pair's prompts."""
    if not (text and involves_child(engine, pair.who, pair.toward)):
        return False
    from heartstrings.reader import plainly_stated  # Only a game that chats pays for this.

    return "sexual" in plainly_stated(text)


def fit_sentences(engine: Engine, pair: Pair, text: str) -> str:
    """A writer's text, less each sentence that must stay out of the pair's prompts."""
    if not is_unfit(engine, pair, text):
        return text
    return " ".join(each for each in sentences_of(text) if not is_unfit(engine, pair, each))


def is_withheld(
    engine: Engine, pair: Pair, intent: Intent, listeners: Iterable[Character] = ()
) -> bool:
    """Whether a message is sexual, and anyone in the talk is a child."""
    hearers = pair.who, *listeners
    return intent.sexual and (
        intent.minor or any(involves_child(engine, each, pair.toward) for each in hearers)
    )


def checked(engine: Engine, intent: Intent, text: str) -> Intent:
    """An LLM's or a game's intent, corrected by what the message plainly states.

    A likely crisis stands unless the intent denies it: a weak model leaves keys out.
    """
    from heartstrings import reader

    found = reader.plainly_stated(text, likely=True)
    if found.pop("likely_crisis", False):
        found["safe"] = False
        if "crisis" not in intent.model_fields_set:
            found |= {"crisis": True, "distress": True}
    # Saved text must come from the rules' lists.
    if not (rules := chat_rules(engine).table).keep_text:
        own = reader.read(text, "", rules.topics, rules.preferences)
        found |= {"topics": own.topics, "preference": own.preference}
    return intent.model_copy(update=found)


def guarded(engine: Engine, pair: Pair, intent: Intent, text: str, withheld: bool) -> Intent:
    """The intent, less whatever may not be rewarded or obeyed."""
    from heartstrings.reader import tells_of_abuse

    if (intent.boundary or intent.avoid) and would_overrule(intent.avoid or text):
        intent = intent.model_copy(update={"boundary": False, "avoid": "", "disagreement": True})
    if intent.forgets or intent.forgets_last:  # These keys could store the forgotten text again.
        blank = {"boundary": False, "avoid": "", "preference": "", "topics": []}
        intent = intent.model_copy(update=blank)
    by_child = intent.minor or pair.toward.minor or not is_adult(engine, pair.toward)
    # Whoever writes to a child may be one too, and not have said so.
    if (by_child or (withheld and not intent.hostile)) and tells_of_abuse(text):
        intent = intent.model_copy(update={"crisis": True, "distress": True})
    if withheld:
        return _without_words(engine, intent, by_child)
    if intent.flirting and not is_adult(engine, pair.who):
        return intent.model_copy(update={"doubtful": True})
    return intent


def _without_words(engine: Engine, intent: Intent, by_child: bool) -> Intent:
    """What is left of a withheld message: the need for care, and a wish for it to stop."""
    hurts = intent.distress or intent.vulnerability > chat_rules(engine).table.vulnerable_above
    stops = intent.boundary or bool(intent.avoid)
    return Intent(
        doubtful=True,
        distress=hurts,
        crisis=intent.crisis or (by_child and hurts and not stops),
        avoid=_SEXUAL_TALK if stops else "",
        boundary=stops,
        **intent.model_dump(include={"hostile", "intensity", "minor", "sexual"}),
    )


def follow(engine: Engine, pair: Pair, message: Message) -> None:
    """Starts or ends a crisis, and shuts off romance for a minor, before a message does more."""
    intent, ids = message.intent, (pair.who.id, pair.toward.id)
    if intent.crisis:
        edit_chat(engine, pair).last_crisis = engine.clock.now
        engine.emit(CrisisDetected(*ids))
    elif intent.safe and not intent.distress and in_crisis(engine, pair):
        faces.clear_crisis(engine, pair)
    if intent.minor and not pair.toward.minor:
        population.change_details(engine, pair.toward, {"minor": True})
        engine.emit(MinorSuspected(*ids))
        settle(engine)
    if message.is_withheld:
        engine.emit(MessageWithheld(*ids))
