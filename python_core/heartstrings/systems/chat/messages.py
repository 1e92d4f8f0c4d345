"""Reads a chat message, applies the companion's rules, and sends it through the pipeline."""

from collections.abc import Sequence
from zlib import crc32

from heartstrings.engine.compiled.activity import SUCCESS
from heartstrings.engine.deeds.pipeline import perform
from heartstrings.engine.engine import Engine
from heartstrings.engine.outcome import Cut, Outcome
from heartstrings.errors import HeartstringsError
from heartstrings.intent import Intent, Reader, validate_intent
from heartstrings.model.character import Character
from heartstrings.model.chat import Chat, MessageRecord, push
from heartstrings.model.pair import Pair
from heartstrings.model.thousandths import ONE, thousandths
from heartstrings.systems.chat import (
    acts,
    boundaries,
    company,
    faces,
    facts,
    forgetting,
    keywords,
    milestones,
    patterns,
    ruptures,
    safeguards,
    summaries,
    tiers,
    transcript,
)
from heartstrings.systems.chat.companions import (
    chat_rules,
    edit_chat,
    fitted_tier,
    in_crisis,
    is_romance_off,
    mark_values_seen,
    pause_following,
    take_steps,
    tier_of,
)
from heartstrings.systems.chat.events import TierChanged
from heartstrings.systems.chat.message import Message, categorise
from heartstrings.systems.chat.sessions import keep_open

DUPLICATE = "duplicate"


def read_intent(engine: Engine, reader: Reader | None, text: str, name: str) -> Intent:
    """What the game's reader, or else the built-in one, makes of a message to `name`."""
    if reader is None:
        from heartstrings.reader import read  # Only a game that chats pays for this.

        rules = chat_rules(engine).table
        return keywords.added_to(engine, read(text, name, rules.topics, rules.preferences), text)
    try:
        intent = reader(text)
    except Exception as error:
        raise HeartstringsError(f"the game's reader failed: {error!r}") from error
    return validate_intent(intent)


def understand(
    engine: Engine,
    pair: Pair,
    text: str,
    reply: str,
    source: Intent | Reader | None,
    listeners: Sequence[Character] = (),
) -> Message:
    """Works out what a message means. This changes nothing, so it may fail."""
    from heartstrings import reader

    rules = chat_rules(engine).table
    intent = (
        source if isinstance(source, Intent) else read_intent(engine, source, text, pair.who.name)
    )
    if source is not None:
        intent = safeguards.checked(engine, intent, text)
    acts.check_ids(engine, intent)
    is_withheld = safeguards.is_withheld(engine, pair, intent, listeners)
    intent = safeguards.guarded(engine, pair, intent, text, is_withheld)
    platonic = intent.flirting and (intent.minor or is_romance_off(engine, pair))
    message = categorise(text, reply, intent, rules, platonic, in_crisis(engine, pair))
    message.is_withheld = is_withheld
    if message.laughs and reply and source is None:
        if not reader.laughs_at_reply(text):
            message.reply = ""
            return message
        topics, echoes = reader.joke_subjects(text, reply, rules.topics)
        message.laughed_at += [topic.lower() for topic in topics]
        message.laughed_at += [f"#{crc32(word.encode())}" for word in echoes]
    return message


def take_in(
    engine: Engine,
    pair: Pair,
    message: Message,
    message_id: str,
    transcribe: bool = False,
    around: acts.Surroundings = acts.ALONE,
) -> Outcome:
    """Applies a message that has been understood."""
    safeguards.follow(engine, pair, message)
    rules, chat = chat_rules(engine), edit_chat(engine, pair)
    progress = rules.table.progress
    summaries.follow(engine, chat, message.intent)
    session = keep_open(engine, pair)
    transcript.next_turn(chat)
    _record(engine, chat, message, message_id)
    repeat = tiers.is_repeat(chat, message, progress)
    uncounted = tiers.count(chat, message, repeat, engine.clock, progress)
    counts = message.harms or not uncounted
    steps = rules.messages[message.category].steps
    take_steps(engine, pair, steps if counts and not message.only_says_no else {})
    repaired = ruptures.follow(engine, pair, session, message, repeat)
    milestones.follow(engine, pair, session, message, repaired)
    patterns.follow(engine, pair, message)
    boundaries.follow(engine, chat, message)
    has_withdrawn = forgetting.follow(engine, pair, message, around.listeners or ())
    kept = message.may_be_kept and not has_withdrawn
    facts.follow(engine, pair, message)
    session.topics = tuple(message.intent.topics) if kept else ()
    if transcribe:
        transcript.add_message(engine, chat, "" if message.is_withheld else message.text, kept)
    if not message.intent.crisis:
        _step_tier(engine, pair, chat)
    pause_following(chat)
    outcome = _move_feelings(engine, pair, message, "" if counts else uncounted, around.listeners)
    mark_values_seen(engine, pair, chat)
    session.acts, session.has_acted = acts.carry_out(engine, pair, message, outcome, around), False
    milestones.follow_own(engine, pair, message)
    faces.follow(engine, pair, session, message)
    company.overhear_message(engine, pair, message, around.listeners or (), transcribe, kept)
    return outcome


def _record(engine: Engine, chat: Chat, message: Message, message_id: str) -> None:
    rules, now, category = chat_rules(engine).table, engine.clock.now, message.category
    sentiment = thousandths(message.intent.sentiment)
    push(
        chat.messages,
        MessageRecord(now, category, sentiment, message.vulnerability),
        rules.event_limit,
    )
    chat.totals[category] = chat.totals.get(category, 0) + 1
    if message_id:
        push(chat.message_ids, message_id, rules.message_id_limit)


def _step_tier(engine: Engine, pair: Pair, chat: Chat) -> None:
    rules, today = chat_rules(engine), engine.clock.day
    pair.tier = old = tier_of(engine, pair)
    step = tiers.next_tier(chat, old, rules.tiers, today, rules.table.progress)
    lowest = min(old, fitted_tier(engine, 1, pair.state))
    if (new := fitted_tier(engine, max(step, lowest), pair.state, raised=False)) != old:
        pair.tier, chat.since_step, chat.step_day = new, 0, today
        engine.emit(TierChanged(pair.who.id, pair.toward.id, old, new))


def _move_feelings(
    engine: Engine, pair: Pair, message: Message, uncounted: str, listeners: list[Character] | None
) -> Outcome:
    rules = chat_rules(engine)
    activity = (rules.aloud if listeners else rules.activities)[message.category]
    result, scale = activity.results[SUCCESS], ONE
    if rules.messages[message.category].by_intensity:
        scale = ONE // 2 + thousandths(message.intent.intensity)
    face = faces.required_by(engine, pair, message) or faces.in_place_of_a_smile(
        engine, pair, result
    )
    scale = 0 if uncounted or message.only_says_no else scale
    outcome = perform(
        engine, activity, pair, result, scale=scale, emotion=face, witnesses=listeners
    )
    outcome.result = message.category
    if uncounted:
        dimensions = engine.rules.dimensions
        outcome.reason = uncounted
        outcome.cuts = [
            Cut(dimensions[index].id, abs(amount), uncounted)
            for index, amount in result.shifts
            if dimensions[index].is_gain(amount)
        ]
    return outcome
