"""Group chat: what listeners learn from a message, and which of them should speak."""

from collections.abc import Sequence

from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.records import pair_of
from heartstrings.model.character import Character
from heartstrings.model.chat import Line
from heartstrings.model.pair import Pair
from heartstrings.systems.chat import facts, transcript
from heartstrings.systems.chat.companions import chat_of, chat_rules, edit_chat, in_crisis
from heartstrings.systems.chat.message import Message
from heartstrings.systems.chat.prompt_people import is_named
from heartstrings.systems.chat.safeguards import is_unfit
from heartstrings.systems.chat.sessions import keep_open
from heartstrings.systems.chat.terms import has_any, words_of

MAX_LISTENERS = 20
_MOST_SPEAKERS = 2
_SILENT_TURNS = 5


def overhear_message(
    engine: Engine,
    pair: Pair,
    message: Message,
    listeners: Sequence[Character],
    transcribe: bool,
    kept: bool,
) -> None:
    """Gives each listener a message's facts, and adds it to their transcripts."""
    for listener in listeners:
        own = pair_of(engine, listener, pair.toward)
        session, chat = keep_open(engine, own), edit_chat(engine, own)
        transcript.next_turn(chat)
        session.acts, session.has_acted, session.topics = (), False, ()
        session.sombre = bool(pair.chat and pair.chat.session and pair.chat.session.sombre)
        if pair.chat and pair.chat.session and pair.chat.session.passing_turn:
            session.passing_turn = chat.turns
        facts.follow(engine, own, message, is_overheard=True)
        if transcribe:
            text = "" if message.unfit else message.text
            transcript.add_message(engine, chat, text, kept, pair.who)


def overhear_reply(
    engine: Engine, pair: Pair, text: str, again: bool, listeners: Sequence[Character]
) -> None:
    """Adds the companion's line to each listener's transcript, if they heard what it answers."""
    for listener in listeners:
        keep_open(engine, own := pair_of(engine, listener, pair.toward))
        chat = edit_chat(engine, own)
        asked = [line for line in chat.lines if line.by_user and line.turn == chat.turns]
        is_heard = all(line.text or line.time < engine.clock.now for line in asked)
        is_heard = is_heard and not is_unfit(engine, own, text)
        transcript.add_reply(engine, chat, text if is_heard else "", "", again, pair.who)


def with_cause_to_speak(
    engine: Engine, pair: Pair, listeners: Sequence[Character]
) -> list[Character]:
    """The listeners with a reason to speak, strongest first. In a crisis there are none."""
    if in_crisis(engine, pair):
        return []
    causes = {each: _cause(engine, pair, each) for each in listeners}
    return sorted(filter(causes.get, causes), key=lambda each: -causes[each])[:_MOST_SPEAKERS]


def _cause(engine: Engine, pair: Pair, listener: Character) -> int:
    chat = chat_of(engine, pair_of(engine, listener, pair.toward))
    now = [line for line in chat.lines if line.turn == chat.turns]
    if not any(line.text for line in now) or any(line.is_own for line in now):
        return 0
    words = words_of(" ".join(line.text for line in now))
    if is_named(listener, words):
        return 4
    if _was_moved(engine, pair, listener):
        return 3
    lore = engine.rules.tables.lore.values()
    if has_any(words, listener.tags) or any(
        listener.entry in each.who and has_any(words, each.keys) for each in lore
    ):
        return 2
    began = chat.session.turns_before if chat.session else chat.turns
    return int(chat.turns - max(began, _last_spoken(chat.lines)) >= _SILENT_TURNS)


def _was_moved(engine: Engine, pair: Pair, listener: Character) -> bool:
    """Whether the last message was notable, and the listener has a bond with either party."""
    chat, rules = chat_of(engine, pair), chat_rules(engine)
    said = rules.aloud.get(chat.messages[-1].category) if chat.messages else None
    matters = pair.who in listener.ties or pair.toward in listener.ties
    return bool(said and said.terms.notability and matters)


def _last_spoken(lines: list[Line]) -> int:
    return max((line.turn for line in lines if line.is_own), default=0)
