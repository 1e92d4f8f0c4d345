"""Conversations, which end after a silence or when the game says so."""

from heartstrings.engine.engine import Engine
from heartstrings.model.chat import Session, kept_lines
from heartstrings.model.pair import Pair
from heartstrings.systems.chat import facts, ruptures
from heartstrings.systems.chat.absence import time_apart
from heartstrings.systems.chat.companions import chat_rules, edit_chat
from heartstrings.systems.chat.events import SessionEnded


def keep_open(engine: Engine, pair: Pair) -> Session:
    """Opens a session, or puts off the end of the open one."""
    chat = edit_chat(engine, pair)
    ends = engine.clock.now + chat_rules(engine).table.session_minutes
    chat.session = session = chat.session or Session(
        ends, away=time_apart(engine, pair), turns_before=chat.turns
    )
    session.ends = ends
    return session


def end_session(engine: Engine, pair: Pair) -> None:
    """Ends the session, if one is open, and a withdrawal with it."""
    if pair.chat and pair.chat.rupture and pair.chat.rupture.type == "withdrawal":
        ruptures.repair(engine, pair)
    if pair.chat and pair.chat.session:
        chat = edit_chat(engine, pair)
        chat.session = None
        facts.mark_asked(engine, chat)
        chat.lines = kept_lines(chat)
        engine.emit(SessionEnded(pair.who.id, pair.toward.id))
