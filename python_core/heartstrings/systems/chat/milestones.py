"""The milestones of a companion relationship, such as the first joke."""

from heartstrings.engine.engine import Engine
from heartstrings.model.chat import Chat, Session
from heartstrings.model.clock import DAY
from heartstrings.model.pair import Pair
from heartstrings.rules.tables.companion import MilestoneId
from heartstrings.systems.chat.companions import (
    chat_rules,
    edit_chat,
    holds,
    in_crisis,
    is_strained,
    take_steps,
)
from heartstrings.systems.chat.events import MilestoneReached
from heartstrings.systems.chat.message import Message
from heartstrings.systems.chat.ruptures import repair

MAX_JOKE_SUBJECTS = 100


def follow(engine: Engine, pair: Pair, session: Session, message: Message, repaired: bool) -> None:
    """Reaches the milestones that a message earns. Abuse, doubt and a crisis earn none."""
    rules, intent, now = chat_rules(engine).table, message.intent, engine.clock.now
    chat = edit_chat(engine, pair)
    if chat.first_message is None:
        chat.first_message = now
    if message.hostile or message.in_doubt or message.unfit or in_crisis(engine, pair):
        return

    def lately(time: int | None) -> bool:
        return time is not None and now - time <= rules.follow_up_minutes

    opens_up = intent.vulnerability > rules.vulnerable_above
    kind_word = message.positive or intent.apology or intent.gratitude
    makes_up = kind_word and not (intent.disagreement or message.harms or chat.rupture)
    laughs = message.laughs and not is_strained(engine, pair)
    laughed_in = _count_laugh(chat, session, message) if laughs else 0
    earned: dict[MilestoneId, bool] = {
        "first_vulnerability": opens_up,
        "first_joke_landed": laughs and bool(message.reply.strip()),
        "first_disagreement": repaired or (makes_up and lately(chat.last_disagreement)),
        "first_support_given": intent.gratitude and lately(chat.last_hard_moment),
        "first_anniversary": now - chat.first_message >= rules.anniversary_days * DAY,
        "shared_secret": intent.secret,
        "inside_joke_created": laughed_in >= rules.inside_joke_sessions,
    }
    for name, reached in earned.items():
        if reached:
            reach(engine, pair, name, message.text if message.may_be_kept else "")
    if intent.disagreement:
        chat.last_disagreement = now
    if opens_up or message.low:
        chat.last_hard_moment = now


def follow_own(engine: Engine, pair: Pair, message: Message) -> None:
    """Reaches the game's own milestones, once a message has had its effects."""
    may_earn = message.may_be_kept and not in_crisis(engine, pair)
    for name, rule in chat_rules(engine).own_milestones if may_earn else ():
        if rule.category in ("", message.category) and holds(engine, pair, rule.when):
            reach(engine, pair, name, message.text)


def make_up(engine: Engine, pair: Pair) -> None:
    """Repairs the open rupture, if there is one, other than by a message."""
    if repair(engine, pair):
        reach(engine, pair, "first_disagreement", "")


def reach(engine: Engine, pair: Pair, name: str, text: str) -> None:
    """Reaches a milestone, if the rules have it and this is the first time."""
    rules, chat = chat_rules(engine).table, edit_chat(engine, pair)
    if name in rules.milestones and name not in chat.milestones:
        chat.milestones[name] = engine.happen("milestone", name, "", pair.who, pair.toward)
        chat.milestones[name].notes = text[: rules.context_length] if rules.keep_text else ""
        take_steps(engine, pair, rules.milestones[name].steps)
        engine.emit(MilestoneReached(pair.who.id, pair.toward.id, name))


def _count_laugh(chat: Chat, session: Session, message: Message) -> int:
    """Counts a laugh, and gives the most sessions in which one of its subjects has had one."""
    if "inside_joke_created" in chat.milestones:
        return 0
    laughs, most = chat.laughs, 0
    for subject in message.laughed_at:
        if subject not in session.laughed_at and len(session.laughed_at) < MAX_JOKE_SUBJECTS:
            session.laughed_at.append(subject)
            laughs[subject] = sessions = laughs.pop(subject, 0) + 1
            most = max(most, sessions)
            if len(laughs) > MAX_JOKE_SUBJECTS:
                del laughs[next(iter(laughs))]
    return most
