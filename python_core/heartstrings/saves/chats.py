"""Chat's tables in a save."""

from heartstrings.engine.engine import Engine
from heartstrings.model.chat import Chat, Fact, Line, MessageRecord, kept_lines, key_of
from heartstrings.model.fields import PastTime, Share, SignedShare
from heartstrings.model.happening import Happening
from heartstrings.model.pair import Pair
from heartstrings.saves.tables import SaveReader, SaveWriter, Table, impossible, require

CHATS = Table("chats", pair=Pair, chat=Chat)
MESSAGES = Table(
    "messages",
    pair=Pair,
    time=PastTime,
    category=str,
    sentiment=SignedShare,
    vulnerability=Share,
)
MILESTONES = Table("milestones", pair=Pair, happening=Happening)
FACTS = Table("facts", pair=Pair, fact=Fact)
LINES = Table("transcripts", pair=Pair, line=Line)


def save_chats(writer: SaveWriter) -> None:
    """Writes the chat of every pair that has one."""
    chats = [(pair, pair.chat) for pair in writer.pairs if pair.chat]
    writer.rows(CHATS, chats)
    writer.rows(MESSAGES, [(pair, *each) for pair, chat in chats for each in chat.messages])
    writer.rows(MILESTONES, [(p, each) for p, chat in chats for each in chat.milestones.values()])
    writer.rows(FACTS, [(pair, each) for pair, chat in chats for each in chat.facts.values()])
    writer.rows(LINES, [(pair, each) for pair, chat in chats for each in kept_lines(chat)])


def load_chats(engine: Engine, reader: SaveReader) -> None:
    """Reads and checks every pair's chat."""
    for pair, chat in reader.rows(CHATS):
        if fault := "is there twice" if pair.chat else _fault(engine, chat, pair in reader.active):
            raise impossible(f'the chat of "{pair.who.id}" with "{pair.toward.id}" {fault}')
        pair.chat = chat
    for pair, *message in reader.rows(MESSAGES):
        require(pair.chat, "a message has no chat")
        pair.chat.messages.append(MessageRecord(*message))
    for pair, happening in reader.rows(MILESTONES):
        require(pair.chat, "a milestone has no chat")
        pair.chat.milestones[happening.subject] = happening
    for pair, fact in reader.rows(FACTS):
        require(pair.chat, "a fact has no chat")
        newest = next(reversed(pair.chat.facts), 0)
        require(newest < fact.id <= pair.chat.last_fact, "a fact has an id that cannot be")
        require(fact.time <= engine.clock.now, "a fact has a time that cannot be")
        pair.chat.facts[fact.id] = fact
    for pair, line in reader.rows(LINES):
        require(pair.chat, "a line of a transcript has no chat")
        pair.chat.lines.append(line)


def _fault(engine: Engine, chat: Chat, is_active: bool) -> str:
    clock, patterns = engine.clock, chat.patterns.values()
    if chat.interactions > sum(chat.totals.values()) - chat.totals.get("hostile", 0):
        return "has more interactions than messages"
    if any(key != key_of(each.type, each.subject) for key, each in chat.patterns.items()):
        return "has a pattern under another's key"
    times = [chat.first_message, chat.last_crisis, chat.last_hard_moment, chat.last_disagreement]
    times.append(chat.rupture.time if chat.rupture else 0)
    days = [chat.step_day, *chat.days, *(d for p in patterns for d in (p.last_seen, p.surfaced))]
    if (
        any(time and time > clock.now for time in times)
        or any(day and day > clock.day for day in days)
        or (is_active and chat.due() <= clock.now)
        or any(each.first_seen > each.last_seen for each in patterns)
        or chat.days != sorted(set(chat.days))
    ):
        return "has a time that cannot be"
    return ""
