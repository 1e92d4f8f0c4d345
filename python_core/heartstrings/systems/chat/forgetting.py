"""Erasing what a companion knows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.bonds import bonds_between, terms_of
from heartstrings.engine.pairs.recompute import settle
from heartstrings.engine.pairs.records import drop, edit, fresh_pair, pair_of
from heartstrings.engine.pairs.values import changes_between
from heartstrings.model.character import Character
from heartstrings.model.chat import Chat, Fact, Line, Pattern, Summary
from heartstrings.model.pair import Pair
from heartstrings.rules.tables.companion import Companion
from heartstrings.systems.bonds.changes import end
from heartstrings.systems.chat import facts
from heartstrings.systems.chat.companions import edit_chat, fitted_tier, tier_of
from heartstrings.systems.chat.erasures import ErasureSystem
from heartstrings.systems.chat.events import TierChanged, UserForgotten
from heartstrings.systems.chat.message import Message, one_line
from heartstrings.systems.chat.terms import sentences_of, stems_of
from heartstrings.systems.chat.transcript import erase_lines

_FEW_LINES = 6
_OPENING = 40
_EVERYDAY_WORDS = """again ago always anyone ask back call day early else even ever every feel few
get give go good here just keep know last like little long lot make many month more morning much
never new next night no not now off often old once one only other out over really say see since
someone still take talk tell thing think three time today too two up use very want way week well
work year"""


def forget(engine: Engine, old: Pair) -> dict[str, int]:
    """Makes the user a stranger again, and gives how far each value moved.

    The whole record goes: its history and reasons tell what kind of thing was said.
    """
    who, user = old.who, old.toward
    _forget_rows(engine, who, user)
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
    """`forget` for a pair with a dormant member, such as a removed mod's. False if none is."""

    def named(id: str) -> Character | None:
        dormant = (each for each in engine.dormant_characters if each.id == id)
        return engine.find(id) or next(dormant, None)

    who, user = named(who_id), named(user_id)
    if not (who and user) or who is user or "dormant" not in (who.presence, user.presence):
        return False
    _forget_rows(engine, who, user)
    engine.system(ErasureSystem).note(who.id, user.id)
    engine.dormant_pairs = [p for p in engine.dormant_pairs if (p.who, p.toward) != (who, user)]
    engine.bonds.dormant = [
        bond
        for bond in engine.bonds.dormant
        if bond.origin != "earned" or {bond.source, bond.target} != {who, user}
    ]
    return True


def _forget_rows(engine: Engine, who: Character, user: Character) -> None:
    engine.emit(UserForgotten(who.id, user.id))
    for rows in engine.tables.values():
        rows.forget(who, user)


def erase_fact(engine: Engine, pair: Pair, id: int) -> None:
    """Erases a fact, and the words from which a model could learn it again."""
    chat = edit_chat(engine, pair)
    fact = chat.facts[id]
    facts.drop(chat, id)
    engine.system(ErasureSystem).note(pair.who.id, pair.toward.id, id)
    identifying = _identifying_stems(chat, fact)

    def tells(text: str) -> bool:
        return not identifying.isdisjoint(stems_of(text))

    def is_its_source(line: Line) -> bool:
        """A save from before turns were counted is matched by time."""
        return fact.told and line.turn == fact.turn and bool(fact.turn or line.time == fact.time)

    erase_lines(chat, lambda line: is_its_source(line) or tells(line.text))
    for happening in chat.milestones.values():
        if tells(happening.notes) or (fact.told and happening.time == fact.time):
            happening.notes = ""
    chat.patterns = {key: each for key, each in chat.patterns.items() if not tells(each.subject)}
    if chat.session:
        chat.session.topics = ()
        chat.session.laughed_at = [each for each in chat.session.laughed_at if not tells(each)]
    chat.laughs = {subject: count for subject, count in chat.laughs.items() if not tells(subject)}
    shorter = (
        Summary(each.time, " ".join(s for s in sentences_of(each.text) if not tells(s)))
        for each in chat.summaries
    )
    chat.summaries = tuple(each for each in shorter if each.text)


def _identifying_stems(chat: Chat, fact: Fact) -> set[str]:
    """The stems that identify a fact: those that no other fact has, less everyday words."""
    own = {*stems_of(" ".join((fact.text, *fact.keywords, *fact.former)))}
    own = own.difference(stems_of(_EVERYDAY_WORDS)) or own
    others = (stems_of(each.text) for each in chat.facts.values())
    particular = own.difference(*others) or own
    uses = Counter(stem for line in chat.lines for stem in particular & {*stems_of(line.text)})
    most = max(_FEW_LINES, len(chat.lines) // 4)
    return {stem for stem in particular if uses[stem] <= most} or particular


def _erase_turn(engine: Engine, pair: Pair, turn: int) -> None:
    """Erases one message, with its answers, and all that was learned from it."""
    chat = edit_chat(engine, pair)
    for fact in [each for each in chat.facts.values() if each.told and each.turn == turn]:
        if not fact.pinned:
            erase_fact(engine, pair, fact.id)
    said = [one_line(line.text) for line in chat.lines if line.turn == turn and line.by_user]
    for happening in chat.milestones.values():
        if any(one_line(happening.notes)[:_OPENING] == each[:_OPENING] for each in said):
            happening.notes = ""
    erase_lines(chat, lambda line: line.turn == turn)
    engine.system(ErasureSystem).note(pair.who.id, pair.toward.id, turn)


def follow(engine: Engine, pair: Pair, message: Message, listeners: Sequence[Character]) -> bool:
    """Erases what a message asks to have forgotten, for the companion and all listeners.

    Returns True if it asked. The message may repeat the secret, so it must not be kept either.
    """
    chat, intent = edit_chat(engine, pair), message.intent
    loose = {id: fact for id, fact in chat.facts.items() if not fact.pinned}
    going = {loose[id].text for id in intent.forgets if id in loose}
    untrue = {loose[id].text for id in intent.outdated if id in loose}
    if not (going or untrue or intent.forgets_last):
        return False
    for own in pair, *(pair_of(engine, each, pair.toward) for each in listeners):
        theirs = edit_chat(engine, own)
        for fact in [each for each in theirs.facts.values() if not each.pinned]:
            if fact.text in going:
                erase_fact(engine, own, fact.id)
            elif fact.text in untrue:
                facts.drop(theirs, fact.id)
        if intent.forgets_last:  # A listener has yet to count this message.
            _erase_turn(engine, own, theirs.turns - (own is pair))
    is_withdrawal = bool(going or intent.forgets_last)
    if is_withdrawal and chat.session:
        chat.session.passing_turn = chat.turns
    return is_withdrawal


def erase_words(chat: Chat, rules: Companion) -> None:
    """Erases all that was kept of the user's own words."""
    for happening in chat.milestones.values():
        happening.notes = ""
    kept = (each for each in chat.facts.values() if not each.told)
    chat.facts = {each.id: replace(each, former=()) for each in kept}
    chat.lines, chat.boundaries, chat.summaries, chat.index = [], (), (), None
    chat.patterns = {key: each for key, each in chat.patterns.items() if _is_listed(each, rules)}
    # A joke's subject is a topic, or "#" and a word's checksum.
    chat.laughs = {k: n for k, n in chat.laughs.items() if k[1:].isdigit() or _is_topic(k, rules)}
    if session := chat.session:
        session.surfaced = [each for each in session.surfaced if each in chat.patterns]
        session.laughed_at = [each for each in session.laughed_at if each in chat.laughs]
        session.topics = ()


def _is_topic(subject: str, rules: Companion) -> bool:
    from heartstrings.reader import TOPICS

    return subject in TOPICS or subject in map(str.lower, rules.topics)


def _is_listed(pattern: Pattern, rules: Companion) -> bool:
    """Whether a pattern's subject is from the reader's lists, and not in an LLM's own words."""
    from heartstrings import reader

    if pattern.type == "topic_correlation":
        return _is_topic(pattern.subject, rules)
    if pattern.type == "preference":
        thing = pattern.subject.partition(" ")[2]
        heard = reader.read(f"I love {thing}", "", rules.topics, rules.preferences).preference
        return heard.lower() == f"likes {thing}"
    return True
