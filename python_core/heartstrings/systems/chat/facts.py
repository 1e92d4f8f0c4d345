"""What a companion knows of a user, and has told them of themselves."""

import re
from dataclasses import replace

from heartstrings.engine.engine import Engine
from heartstrings.intent import ToldFact
from heartstrings.model.chat import Chat, Fact
from heartstrings.model.clock import DAY, MAX_TIME
from heartstrings.model.pair import Pair
from heartstrings.systems.chat.absence import minutes_since
from heartstrings.systems.chat.companions import chat_of, chat_rules, edit_chat
from heartstrings.systems.chat.events import FactLearned
from heartstrings.systems.chat.message import Message, one_line

_MOST_FORMER = 4
_SEPARATORS = re.compile(r"[\s_-]+")
# These are vital even where a model has not said so.
_VITAL = re.compile(
    r"allerg|anaphyla|asthma|c[oe]+liac|diabet|epilep|seizure|pregnan|\bsober|alcoholic", re.I
)


def learn(engine: Engine, pair: Pair, fact: Fact) -> bool:
    """Adds a fact, replacing any with the same key or text. False if pinned facts prevent it."""
    fact = replace(fact, text=one_line(fact.text), key=one_line(fact.key))
    known = chat_of(engine, pair).facts
    going = [each for each in known.values() if _replaces(fact, each)]
    if fact.told and any(each.pinned for each in going):
        return False
    if (excess := len(known) - len(going) + 1 - chat_rules(engine).table.fact_limit) > 0:
        loose = [each for each in known.values() if not each.pinned and each not in going]
        if len(loose) < excess:
            return False
        loose.sort(key=lambda each: (each.vital, each.due is not None and not each.asked))
        going += loose[:excess]
    chat = edit_chat(engine, pair)
    for each in going:
        drop(chat, each.id)
        if each.told and _replaces(fact, each) and each.text != fact.text:
            fact = replace(fact, former=(each.text, *each.former)[:_MOST_FORMER])
    chat.last_fact = id = chat.last_fact + 1
    is_vital = fact.about == "user" and (fact.vital or bool(_VITAL.search(fact.text)))
    chat.facts[id] = fact = replace(fact, id=id, vital=is_vital)
    if chat.index:
        chat.index.add(id, indexed_text(fact))
    engine.emit(FactLearned(pair.who.id, pair.toward.id, id, fact.text))
    return True


def _replaces(new: Fact, old: Fact) -> bool:
    """Whether `new` replaces `old`. Facts from one message both stay, even with the same key."""
    if new.about != old.about:
        return False
    keys = {_SEPARATORS.sub("", each.key.casefold()) for each in (new, old)}
    is_same_subject = len(keys) == 1 and new.key and not (new.turn and new.turn == old.turn)
    return bool(is_same_subject) or new.text.casefold() == old.text.casefold()


def follow(engine: Engine, pair: Pair, message: Message, is_overheard: bool = False) -> None:
    """Learns what a message tells."""
    if message.may_be_kept and chat_rules(engine).table.keep_text:
        for told in message.intent.facts:
            if told.text.strip() and not (is_overheard and told.about == "self"):
                learn(engine, pair, _as_fact(engine, chat_of(engine, pair), told))


def _as_fact(engine: Engine, chat: Chat, told: ToldFact) -> Fact:
    clock, days, due = engine.clock, told.due_in_days, None
    if days is not None:  # "On Friday" is not over until Friday is.
        is_a_day = days >= 1 and days % 1 == 0
        due = clock.start_of(clock.day + int(days) + 1) if is_a_day else clock.now + days * DAY
    return Fact(
        id=0,
        text=told.text,
        time=clock.now,
        key=told.key,
        due=None if due is None else min(round(due), MAX_TIME),
        told=True,
        about=told.about,
        keywords=tuple(map(one_line, told.keywords)),
        vital=told.vital,
        turn=chat.turns - (told.about == "self"),
    )


def drop(chat: Chat, id: int) -> None:
    """Removes a fact. The caller must have called `edit_chat`."""
    fact = chat.facts.pop(id)
    if chat.index:
        chat.index.remove(id, indexed_text(fact))


def is_due(engine: Engine, fact: Fact) -> bool:
    """Whether it is time to ask the user how it went."""
    if fact.due is None or fact.asked:
        return False
    return fact.due <= fact.time + minutes_since(engine, fact.time)


def mark_asked(engine: Engine, chat: Chat) -> None:
    """As a session ends, marks as asked each fact that was due by its last message."""
    last = chat.messages[-1].time if chat.messages else -1
    for fact in chat.facts.values():
        if is_due(engine, fact) and fact.time < last:
            wait = (fact.due or 0) - fact.time
            if wait <= minutes_since(engine, fact.time) - minutes_since(engine, last):
                chat.facts[fact.id] = replace(fact, asked=True)


def indexed_text(fact: Fact) -> str:
    """The text that the search index holds for a fact."""
    return " ".join((fact.text, fact.key, *fact.keywords))
