"""The latest words between a companion and a user, for a language model to go on from."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from heartstrings.engine.engine import Engine
from heartstrings.model.character import Character
from heartstrings.model.chat import Chat, Line
from heartstrings.model.pair import Pair
from heartstrings.systems.chat.companions import chat_of, chat_rules

_LINE_OVERHEAD = 20


@dataclass(slots=True)
class TranscriptLine:
    """Something that was said in a chat.

    Attributes:
        time: When, in minutes since day 0 began.
        speaker: The id of the one who said it.
        text: The words.
    """

    time: int
    speaker: str
    text: str


def next_turn(chat: Chat) -> None:
    """Starts a turn, and erases the last one if it was a request to forget something."""
    if chat.session and (passing := chat.session.passing_turn):
        erase_lines(chat, lambda line: line.turn == passing)
        chat.session.passing_turn = 0
    chat.turns += 1


def add_message(
    engine: Engine, chat: Chat, text: str, kept: bool, to: Character | None = None
) -> None:
    """Adds the user's line, which they may have said to someone else."""
    _add(engine, chat, True, text, kept, "", to)


def add_reply(
    engine: Engine, chat: Chat, text: str, emotion: str, again: bool, by: Character | None = None
) -> None:
    """Adds the companion's line or another's, or with `again` puts it in place of their last."""
    last = chat.lines[-1] if chat.lines else None
    if again and last and not last.by_user and last.other_id == (by.id if by else ""):
        chat.lines.pop()
    # An answer may well repeat the words that it answers.
    echoes = chat.session and any(
        line.by_user and not line.kept and line.turn == chat.turns > chat.session.turns_before
        for line in chat.lines
    )
    _add(engine, chat, False, text, not echoes, emotion, by)


def erase_lines(chat: Chat, test: Callable[[Line], bool]) -> None:
    """Erases the words of those lines that pass a test."""
    chat.lines = [replace(line, text="") if test(line) else line for line in chat.lines]


def last_reply(chat: Chat) -> str:
    """The companion's line, if they have spoken since the last message; or else ""."""
    for line in reversed(chat.lines):
        if line.by_user or line.is_own:
            return line.text if line.is_own else ""
    return ""


def lines_view(engine: Engine, pair: Pair) -> list[TranscriptLine]:
    """The lines that still have their words, oldest first."""
    return [
        TranscriptLine(
            line.time, pair.toward.id if line.by_user else line.other_id or pair.who.id, line.text
        )
        for line in chat_of(engine, pair).lines
        if line.text
    ]


def _add(
    engine: Engine,
    chat: Chat,
    by_user: bool,
    text: str,
    kept: bool,
    emotion: str,
    other: Character | None,
) -> None:
    rules, lines = chat_rules(engine).table, chat.lines
    limit = rules.transcript_chars
    text = text.strip()[: limit // 2]
    size, kept = len(text) + _LINE_OVERHEAD, kept and rules.keep_text
    third = (other.id, str(other.name)) if other else ("", "")
    lines.append(Line(engine.clock.now, by_user, text, size, kept, emotion, chat.turns, *third))
    total = sum(line.size for line in lines)
    if total > limit:
        # Drop many lines at once, as a server's cache lasts only while the start is unchanged.
        while total > limit * 2 // 3:
            total -= lines.pop(0).size
