"""What past talks were about. The model writes and folds these as it reads a message."""

from heartstrings.engine.engine import Engine
from heartstrings.intent import Intent
from heartstrings.model.chat import Chat, Line, Summary
from heartstrings.systems.chat.companions import chat_rules
from heartstrings.systems.chat.message import one_line

# A finished talk under `_LEAST_CHARS` waits for more lines. A talk over `_MOST_CHARS` is
# summarised while it goes on, before its start drops out of the transcript.
_LEAST_CHARS, _MOST_CHARS = 300, 2500
_FOLD_AT = 0.7


def lines_to_summarise(chat: Chat) -> list[Line]:
    """The lines that the next summary is to cover, if a summary is due."""
    left = [each for each in chat.lines if each.turn > chat.summarised and each.kept and each.text]
    last = chat.session.turns_before if chat.session else chat.turns
    earlier = [each for each in left if each.turn <= last]
    if sum(each.size for each in left) > _MOST_CHARS:
        return left
    return earlier if sum(each.size for each in earlier) >= _LEAST_CHARS else []


def summaries_to_fold(engine: Engine, chat: Chat) -> tuple[Summary, ...]:
    """The older half of the summaries, once they near their size limit."""
    is_full = size_of(chat) > _FOLD_AT * chat_rules(engine).table.summary_chars
    count = len(chat.summaries)
    return chat.summaries[: max(2, count // 2 + 1)] if is_full and count > 1 else ()


def size_of(chat: Chat) -> int:
    """The total length of the summaries."""
    return sum(len(each.text) for each in chat.summaries)


def follow(engine: Engine, chat: Chat, intent: Intent) -> None:
    """Stores the intent's `summary` and `folded`. Call it before the message opens a session."""
    if not chat_rules(engine).table.keep_text:
        return
    if intent.folded.strip() and (old := summaries_to_fold(engine, chat)):
        folded = Summary(old[-1].time, one_line(intent.folded))
        chat.summaries = folded, *chat.summaries[len(old) :]
    if intent.summary.strip() and (lines := lines_to_summarise(chat)):
        add(engine, chat, intent.summary, lines[-1].time, lines[-1].turn)


def add(engine: Engine, chat: Chat, text: str, time: int, turn: int) -> None:
    """Adds a summary of the lines up to a turn. Past the size limit, the oldest are dropped."""
    chat.summaries += (Summary(time, one_line(text)),)
    chat.summarised = turn
    while size_of(chat) > chat_rules(engine).table.summary_chars:
        chat.summaries = chat.summaries[1:]
