"""Which lines of a transcript go into the request for a reply."""

from heartstrings.engine.engine import Engine
from heartstrings.model.chat import Line
from heartstrings.model.pair import Pair
from heartstrings.systems.chat import summaries
from heartstrings.systems.chat.companions import chat_of, chat_rules
from heartstrings.systems.chat.safeguards import is_unfit

# Old lines go this many turns at a time, as a server's cache needs an unchanged start.
_BLOCK = 4
_SHARE_OF_THE_TRANSCRIPT = 0.72


def lines_for_a_reply(engine: Engine, pair: Pair, is_unprompted: bool) -> list[Line]:
    """The transcript, without a reply that is being retried or old lines that do not fit."""
    chat, rules = chat_of(engine, pair), chat_rules(engine).table
    is_again = chat.lines and chat.lines[-1].is_own and not is_unprompted
    lines = chat.lines[:-1] if is_again else chat.lines
    lines = [each for each in lines if each.text and not is_unfit(engine, pair, each.text)]
    room = _SHARE_OF_THE_TRANSCRIPT * rules.transcript_chars - summaries.size_of(chat)
    while sum(each.size for each in lines) > room and lines[0].turn < lines[-1].turn:
        first = min(lines[0].turn // _BLOCK * _BLOCK + _BLOCK, lines[-1].turn)
        lines = [each for each in lines if each.turn >= first]
    return lines
