"""Erasing what a companion knows."""

import re
from collections import Counter

from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.bonds import bonds_between, terms_of
from heartstrings.engine.pairs.recompute import settle
from heartstrings.engine.pairs.records import drop, edit, fresh_pair
from heartstrings.engine.pairs.values import changes_between
from heartstrings.model.character import Character
from heartstrings.model.chat import Chat, Fact, Line, Session, Summary
from heartstrings.model.pair import Pair
from heartstrings.systems.bonds.changes import end
from heartstrings.systems.chat import facts
from heartstrings.systems.chat.companions import edit_chat, fitted_tier, tier_of
from heartstrings.systems.chat.erasures import ErasureSystem
from heartstrings.systems.chat.events import TierChanged, UserForgotten
from heartstrings.systems.chat.message import Message
from heartstrings.systems.chat.terms import stems_of
from heartstrings.systems.chat.transcript import erase_lines

_SENTENCE_END = re.compile(r"(?<=[.!?;])\s+|(?<=[。！？])")
_FEW_LINES = 6
_EVERYDAY_WORDS = """again ago always anyone ask back call day early else even ever every feel few
get give go good here just keep know last like little long lot make many month more morning much
never new next night no not now off often old once one only other out over really say see since
someone still take talk tell thing think three time today too two up use very want way week well
year"""


def forget(engine: Engine, old: Pair) -> dict[str, int]:
    """Makes the user a stranger again, and gives how far each value moved.

    The whole record goes: its history and reasons tell what kind of thing was said.
    """
    who, user = old.who, old.toward
    engine.emit(UserForgotten(who.id, user.id))
    for rows in engine.tables.values():
        rows.forget(who, user)
    if not old.kept:
        return {}
    engine.system(ErasureSystem).note(who.id, user.id)
    for bond in list(bonds_between(engine, who, user)):
        if terms_of(engine, bond).origin == "earned":
            end(engine, bond, "removed", quiet=True)
    drop(engine, old)
    if (tier := tier_of(engine, old)) != (lowest := fitted_tier(engine, 1, old.state)):
        engine.emit(TierChanged(who.id, user.id, tier, lowest))
    # A blank record that still shows the old feelings announces their end as it is recomputed.
    blank = edit(engine, fresh_pair(engine, who, user))
    blank.values, blank.state, blank.emotion = old.values, old.state, old.emotion
    settle(engine)
    if blank.kept:
        drop(engine, blank)
    return changes_between(engine, old.values, blank.values)


def forget_dormant(engine: Engine, who_id: str, user_id: str) -> bool:
    """The same where either lies dormant, as a removed mod's cast does. False if neither does."""

    def named(id: str) -> Character | None:
        dormant = (each for each in engine.dormant_characters if each.id == id)
        return engine.find(id) or next(dormant, None)

    who, user = named(who_id), named(user_id)
    if not (who and user) or who is user or "dormant" not in (who.presence, user.presence):
        return False
    engine.emit(UserForgotten(who.id, user.id))
    for rows in engine.tables.values():
        rows.forget(who, user)
    engine.system(ErasureSystem).note(who.id, user.id)
    engine.dormant_pairs = [p for p in engine.dormant_pairs if (p.who, p.toward) != (who, user)]
    engine.bonds.dormant = [
        bond
        for bond in engine.bonds.dormant
        if bond.origin != "earned" or {bond.source, bond.target} != {who, user}
    ]
    return True


def erase_fact(engine: Engine, pair: Pair, id: int) -> None:
    """Erases a fact, and the words from which a model could learn it again."""
    chat = edit_chat(engine, pair)
    fact = chat.facts[id]
    facts.drop(chat, id)
    engine.system(ErasureSystem).note(pair.who.id, pair.toward.id, id)
    telling = _telling_stems(chat, fact)

    def tells(text: str) -> bool:
        return not telling.isdisjoint(stems_of(text))

    def is_its_source(line: Line) -> bool:
        """In a save from before there were turns, the minute has to do."""
        return fact.told and line.turn == fact.turn and bool(fact.turn or line.time == fact.time)

    erase_lines(chat, lambda line: is_its_source(line) or tells(line.text))
    for happening in chat.milestones.values():
        if tells(happening.notes) or (fact.told and happening.time == fact.time):
            happening.notes = ""
    chat.patterns = {key: each for key, each in chat.patterns.items() if not tells(each.subject)}
    shorter = (
        Summary(each.time, " ".join(s for s in _SENTENCE_END.split(each.text) if not tells(s)))
        for each in chat.summaries
    )
    chat.summaries = tuple(each for each in shorter if each.text)


def _telling_stems(chat: Chat, fact: Fact) -> set[str]:
    """The fact's words that no other fact has, less those that the two use all the time."""
    own = {*stems_of(fact.text)}
    own = own.difference(stems_of(_EVERYDAY_WORDS)) or own
    particular = own.difference(*(stems_of(each.text) for each in chat.facts.values())) or own
    uses = Counter(stem for line in chat.lines for stem in particular & {*stems_of(line.text)})
    most = max(_FEW_LINES, len(chat.lines) // 4)
    return {stem for stem in particular if uses[stem] <= most} or particular


def follow(engine: Engine, pair: Pair, session: Session, message: Message) -> bool:
    """Erases what a message withdraws. True if any: it may name that, and has to go too."""
    known = edit_chat(engine, pair).facts
    going = [id for id in dict.fromkeys(message.intent.forgets) if id in known]
    going = [id for id in going if not known[id].pinned]
    for id in going:
        erase_fact(engine, pair, id)
    if going:
        session.passing_turn = edit_chat(engine, pair).turns
    return bool(going)


def erase_words(chat: Chat) -> None:
    """Erases all that was kept of the user's own words."""
    for happening in chat.milestones.values():
        happening.notes = ""
    chat.facts = {id: fact for id, fact in chat.facts.items() if not fact.told}
    chat.lines, chat.boundaries, chat.summaries, chat.index = [], (), (), None
