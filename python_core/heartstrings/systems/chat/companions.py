"""The rules for chat, ready for use, and a pair's tier and tones under them."""

from dataclasses import replace
from typing import get_args

from heartstrings.engine.compiled.activity import SUCCESS, Activity
from heartstrings.engine.compiled.rules import CompiledRules, compiled_once
from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import why_no_courting
from heartstrings.engine.pairs.records import edit
from heartstrings.model.character import Character
from heartstrings.model.chat import Chat
from heartstrings.model.pair import Pair
from heartstrings.model.thousandths import ONE, thousandths
from heartstrings.rules.phrases import label_of
from heartstrings.rules.tables import companion as tables
from heartstrings.rules.tables.activities import Terms

CHAT = "chat:"
TONES: tuple[tables.ToneId, ...] = get_args(tables.ToneId)

_PAUSED = (("", 0),)


class ChatRules:
    """The compiled `[companion]` table, shared by all worlds that have the same rules.

    Attributes:
        tier_ids: The tiers' ids from the first up, and `tiers` their rules.
        activities: What each category of message is to the pipeline, and `aloud` before listeners.
    """

    def __init__(self, rules: CompiledRules) -> None:
        self.table = table = rules.tables.companion
        self.tier_ids = sorted(table.tiers, key=lambda name: table.tiers[name].interactions)
        self.tiers = [table.tiers[name] for name in self.tier_ids]
        self.tones = {name: table.tones.get(name, tables.Tone.model_construct()) for name in TONES}
        blank = tables.Message.model_construct()
        self.messages = dict.fromkeys(tables.CATEGORIES, blank) | table.messages
        self.own_categories = {
            name: rule for name, rule in table.messages.items() if name not in tables.CATEGORIES
        }
        self.own_milestones = [
            (name, rule) for name, rule in table.milestones.items() if rule.category or rule.when
        ]
        self.spoken = {
            name: rule
            for name, rule in rules.tables.activities.items()
            if rule.spoken and not rule.townsfolk_only
        }
        self.activities = {
            name: _activity(rules, name, rule) for name, rule in self.messages.items()
        }
        self.aloud = {
            name: _aloud(each, self.messages[name]) for name, each in self.activities.items()
        }
        self.in_reply = [name for name, rule in rules.tables.activities.items() if rule.in_reply]
        rules.deeds.update({each.id: each for each in self.activities.values()})

    def part_of_day(self, hour: int) -> str:
        """The part of the day that an hour is in, or "" if the rules have none."""
        parts = self.table.patterns.day_parts
        return min(parts, key=lambda name: (hour - parts[name]) % 24, default="")


_compiled = compiled_once(ChatRules)


def chat_rules(engine: Engine) -> ChatRules:
    """The engine's chat rules, compiled once for all worlds that share them."""
    return _compiled(engine.rules)


def chat_of(engine: Engine, pair: Pair) -> Chat:
    """A pair's chat to read; an empty one if they have none."""
    tones = chat_rules(engine).tones
    return pair.chat or Chat({name: thousandths(rule.start) for name, rule in tones.items()})


def edit_chat(engine: Engine, pair: Pair) -> Chat:
    """A pair's chat to change."""
    edit(engine, pair, pin=True)
    pair.chat = chat = chat_of(engine, pair)
    return chat


def last_crisis(user: Character) -> int | None:
    """When the user last spoke of self-harm or danger, to anyone."""
    chats = [each.chat for each in user.felt_by.values() if each.chat]
    return max((each.last_crisis for each in chats if each.last_crisis is not None), default=None)


def in_crisis(engine: Engine, pair: Pair) -> bool:
    """Whether the user's last crisis is recent, whichever companion they told."""
    last = last_crisis(pair.toward)
    return last is not None and engine.clock.now - last <= chat_rules(engine).table.crisis_minutes


def is_strained(engine: Engine, pair: Pair) -> bool:
    """Whether a rupture is open, or the state keeps the tone from ever being warm."""
    state, warmth = engine.rules.state.get(pair.state), chat_rules(engine).tones["warmth"]
    is_cold = state is not None and state.rule.max_tone < min(1, warmth.high_above)
    return is_cold or bool(pair.chat and pair.chat.rupture)


def is_romance_off(engine: Engine, pair: Pair) -> bool:
    """Whether the two cannot court, for a reason on either side."""
    return pair.platonic or bool(why_no_courting(engine, pair.who, pair.toward))


def holds(engine: Engine, pair: Pair, condition: str) -> bool:
    """Whether one of the rules' conditions holds. An empty one does."""
    test = engine.rules.condition(condition)
    return test is None or test(pair.values, pair, engine)


def fitted_tier(engine: Engine, tier: int, state: str, raised: bool = True) -> int:
    """The nearest tier that fits a state; unless `raised`, only ever a lower one.

    A save may hold a higher tier than the rules have.
    """
    if found := engine.rules.state.get(state):
        tier = max(tier, found.rule.min_tier) if raised else tier
        tier = min(tier, found.rule.max_tier or tables.MAX_TIERS)
    return max(1, min(tier, len(chat_rules(engine).tiers)))


def has_talked_enough(engine: Engine, pair: Pair, state: str) -> bool:
    """Whether the count of messages alone earns the state's lowest tier."""
    tiers = chat_rules(engine).tiers
    if pair.chat is None or not tiers:
        return False
    return pair.chat.interactions >= tiers[fitted_tier(engine, 1, state) - 1].interactions


def tier_of(engine: Engine, pair: Pair, state: str = "") -> int:
    """The tier, from 1, in the pair's state or in the one given."""
    state = state or pair.state
    return fitted_tier(engine, pair.tier, state, not has_talked_enough(engine, pair, state))


def tone_of(engine: Engine, pair: Pair, name: tables.ToneId) -> int:
    """Warmth, trust or playfulness as it shows, in thousandths."""
    state = engine.rules.state.get(pair.state)
    tone = _followed(engine, pair, chat_of(engine, pair), name)
    return min(tone, thousandths(state.rule.max_tone)) if state else tone


def take_steps(engine: Engine, pair: Pair, steps: tables.Steps) -> None:
    """Adds steps to warmth, trust and playfulness, after applying any change in the values."""
    chat = edit_chat(engine, pair)
    for name in TONES:
        tone = _followed(engine, pair, chat, name) + thousandths(steps.get(name, 0))
        chat.tones[name] = max(0, min(ONE, tone))
    mark_values_seen(engine, pair, chat)


def pause_following(chat: Chat) -> None:
    """Until `mark_values_seen`, the tones ignore the values: a message has steps of its own."""
    chat.values_seen = _PAUSED


def mark_values_seen(engine: Engine, pair: Pair, chat: Chat) -> None:
    """Stores the pair's values, so that the tones follow only later changes."""
    chat.values_seen = tuple(zip(engine.rules.dimension, pair.values, strict=True))


def _followed(engine: Engine, pair: Pair, chat: Chat, name: tables.ToneId) -> int:
    """A tone, moved by whatever has happened to the values since the last message."""
    if chat.values_seen is _PAUSED:
        return chat.tones[name]
    tone, seen = chat.tones[name], dict(chat.values_seen)
    for id, factor in chat_rules(engine).tones[name].follows.items():
        dimension = engine.rules.dimension[id]
        tone += thousandths(factor * (pair.values[dimension.index] - seen.get(id, dimension.start)))
    return max(0, min(ONE, tone))


def _activity(rules: CompiledRules, category: str, rule: tables.Message) -> Activity:
    repeat_scale = rules.tables.companion.repeat_scale
    terms = Terms.model_construct(
        tags=rule.tags, notability=rule.notability, repeat_scale=repeat_scale
    )
    label, result = label_of("message", category, rule.label), _with_apology(rules, rule)
    activity = rules.activity(CHAT + category, label, terms, {SUCCESS: (result, label)})
    activity.romantic = category == "flirt"
    return activity


def _with_apology(rules: CompiledRules, rule: tables.Message) -> tables.Message:
    """Gives a message that `mends` the `forgets` and `ends_feelings` of the plain apology.

    The plain apology is the first activity that mends. Later ones may cost something, which a
    message must not avoid.
    """
    mending = (each for each in map(vars, rules.tables.activities.values()) if each["mends"])
    own, apology = vars(rule), next(mending, None)
    if apology is None or not own["mends"]:
        return rule
    keys = "forgets", "ends_feelings"
    return rule.model_copy(update={k: list(dict.fromkeys(own[k] + apology[k])) for k in keys})


def _aloud(activity: Activity, rule: tables.Message) -> Activity:
    notability = max(rule.notability, rule.overheard)
    return replace(activity, terms=activity.terms.model_copy(update={"notability": notability}))
