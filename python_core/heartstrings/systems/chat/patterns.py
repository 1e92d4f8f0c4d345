"""What a companion notices about a user over time, and when it may say so."""

from collections import Counter
from collections.abc import Iterator

from heartstrings.engine.engine import Engine
from heartstrings.model.chat import Chat, Pattern, key_of
from heartstrings.model.pair import Pair
from heartstrings.model.thousandths import ONE, thousandths
from heartstrings.rules.phrases import Phrase, Template, label_of
from heartstrings.rules.tables.companion import Patterns, PatternType
from heartstrings.systems.chat.companions import chat_of, chat_rules, edit_chat
from heartstrings.systems.chat.events import PatternNoticed
from heartstrings.systems.chat.message import Message, one_line
from heartstrings.systems.chat.sessions import keep_open

CHEERFUL = Template("Is often cheerful: {time}", "tiers")
LOW = Template("Is often low: {time}", "tiers")
WHEN_STRESSED = Template("Talks about {topic} when stressed", "tiers")
DEFLECTS = Template("Jokes or changes the subject to deflect", "tiers")
PREFERS = Template("Preference: {preference}", "tiers")

_ABOVE_USUAL = 0.25
_OPPOSITES = {"likes": "dislikes", "dislikes": "likes"}


def follow(engine: Engine, pair: Pair, message: Message) -> None:
    """Records the patterns that a message shows, each at most once a day."""
    rules, clock = chat_rules(engine).table.patterns, engine.clock
    chat = edit_chat(engine, pair)
    patterns = chat.patterns
    for topic in message.intent.topics if message.positive else ():
        stressful = patterns.get(key_of("topic_correlation", one_line(topic).lower()))
        if stressful and stressful.last_exception != clock.day:
            stressful.exceptions, stressful.last_exception = stressful.exceptions + 1, clock.day
    for kind, subject in _observations(message, chat_rules(engine).part_of_day(clock.hour)):
        key = key_of(kind, subject)
        if key in patterns and patterns[key].last_seen == clock.day:
            continue
        was_established = key in patterns and is_established(chat, patterns[key], rules)
        pattern = patterns.pop(key, None) or Pattern(kind, subject, 0, clock.day, clock.day)
        pattern.observations += 1
        pattern.last_seen = clock.day
        verb, _, thing = subject.partition(" ")
        if kind == "preference" and verb in _OPPOSITES:
            patterns.pop(key_of(kind, f"{_OPPOSITES[verb]} {thing}"), None)
        while len(patterns) >= rules.limit:
            del patterns[min(patterns, key=lambda each: patterns[each].observations)]
        patterns[key] = pattern
        if is_established(chat, pattern, rules) and not was_established:
            engine.emit(PatternNoticed(pair.who.id, pair.toward.id, kind, subject))


def surface(engine: Engine, pair: Pair) -> Pattern | None:
    """Picks a pattern that is ready to mention, and counts it toward the session's limit."""
    rules, today, chat = chat_rules(engine).table.patterns, engine.clock.day, chat_of(engine, pair)
    used = len(chat.session.surfaced) if chat.session else 0
    ready = [each for each in chat.patterns.values() if is_ready(chat, each, today, rules)]
    if not ready or used >= rules.per_session:
        return None
    # The longest unmentioned goes first, or the few surest patterns would always win.
    pattern = min(
        ready, key=lambda each: (-1 if each.surfaced is None else each.surfaced, -each.observations)
    )
    session = edit_chat(engine, pair).session or keep_open(engine, pair)
    pattern.surfaced = today
    session.surfaced.append(key_of(pattern.type, pattern.subject))
    return pattern


def is_established(chat: Chat, pattern: Pattern, rules: Patterns) -> bool:
    """Whether the companion has seen enough of it, for long enough."""
    return (
        pattern.observations >= rules.min_observations
        and pattern.last_seen - pattern.first_seen >= rules.min_span_days
        and stands_out(chat, pattern, rules)
    )


def stands_out(chat: Chat, pattern: Pattern, rules: Patterns) -> bool:
    """Whether a pattern holds twice as often as not. A mood must also beat other hours' rate."""
    if pattern.type != "mood_time":
        return pattern.observations >= 2 * pattern.exceptions
    mood, _, part = pattern.subject.partition("_")
    days = Counter[tuple[bool, bool]]()
    for each in chat.patterns.values():
        if each.type == "mood_time":
            its_mood, _, its_part = each.subject.partition("_")
            days[its_part == part, its_mood == mood] += each.observations
    share = days[True, True] / (days[True, True] + days[True, False])
    elsewhere = days[False, True] + days[False, False]
    usual = days[False, True] / elsewhere if elsewhere >= rules.min_observations else 0
    return share >= 2 / 3 and share - usual >= _ABOVE_USUAL


def is_ready(chat: Chat, pattern: Pattern, today: int, rules: Patterns) -> bool:
    """Whether it is established, and has not been mentioned lately."""
    rested = pattern.surfaced is None or today - pattern.surfaced >= rules.cooldown_days
    return rested and is_established(chat, pattern, rules)


def confidence(chat: Chat, pattern: Pattern, rules: Patterns) -> float:
    """How sure the companion is, from 0 to 1."""
    if not stands_out(chat, pattern, rules):
        return 0.0
    further = (pattern.observations - 1) * thousandths(rules.confidence_step)
    return min(thousandths(rules.first_confidence) + further, ONE) / ONE


def describe(pattern: Pattern) -> Phrase:
    """A pattern in words."""
    match pattern.type:
        case "mood_time":
            mood, _, part = pattern.subject.partition("_")
            return (CHEERFUL if mood == "cheerful" else LOW)(time=label_of("day_part", part))
        case "topic_correlation":
            return WHEN_STRESSED(topic=pattern.subject)
        case "behavior":
            return DEFLECTS()
        case "preference":
            return PREFERS(preference=pattern.subject)


def _observations(message: Message, part: str) -> Iterator[tuple[PatternType, str]]:
    intent = message.intent
    if message.hostile or message.in_doubt or intent.crisis:
        return
    if part and (message.positive or message.low):
        yield "mood_time", f"{'cheerful' if message.positive else 'low'}_{part}"
    if message.low:
        for topic in filter(None, map(one_line, intent.topics)):
            yield "topic_correlation", topic.lower()
    if intent.deflecting:
        yield "behavior", "deflects"
    if preference := one_line(intent.preference):
        yield "preference", preference.lower()
