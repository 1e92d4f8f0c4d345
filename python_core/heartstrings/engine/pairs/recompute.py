"""The one place that works out values, states and emotions again, and announces what changed.

Code that changes a pair calls `records.edit` first, and code that changes anything else that a
word reads calls `Engine.changed`. `settle`, at the end of each call and each job, does the rest.
"""

from collections.abc import Iterator
from functools import partial
from operator import attrgetter

from heartstrings.engine.compiled.rules import State
from heartstrings.engine.engine import Engine
from heartstrings.engine.events import (
    ActivityAvailable,
    EmotionChanged,
    StateChanged,
    StateUnlocked,
    ValueChanged,
)
from heartstrings.engine.family.romance import fitting_emotion, is_platonic
from heartstrings.engine.news.publishing import make_news
from heartstrings.engine.pairs.decay import next_decay
from heartstrings.engine.pairs.feelings import end_romantic_feelings
from heartstrings.engine.pairs.memory import remember
from heartstrings.engine.pairs.records import edit_all
from heartstrings.engine.pairs.values import values_of
from heartstrings.model.character import Character
from heartstrings.model.clock import DAY
from heartstrings.model.pair import CLEAN, FACE, VALUES, Pair
from heartstrings.rules.names import state_memory
from heartstrings.rules.topics import FEELINGS, FOR_BONDED, RECORD

# A new state can lift a cap or open a gate, and so lead to another; and one pair can read another.
# Rules that would go round for ever stop at these.
_PASSES = range(8, -1, -1)
_ROUNDS = range(16)
_read_by_words = attrgetter(
    "state", "emotion", "first_met", "interactions", "last_interaction", "feelings", "hurts", "tier"
)


def watch_conditions(engine: Engine) -> None:
    """Has records recomputed when something changes that states, caps or requirements read."""
    engine.watch(engine.rules.state_topics, partial(_states_are_stale, engine))
    engine.watch(engine.rules.offer_topics, partial(_offers_are_stale, engine))


def settle(engine: Engine) -> None:
    """Recomputes every dirty pair, and lets the systems answer, until nothing more changes."""
    if not (engine.dirty_pairs or engine.recomputed_pairs or engine.deferred):
        return
    for _ in _ROUNDS:
        _recompute_dirty(engine)
        if pairs := engine.recomputed_pairs:
            engine.recomputed_pairs = []
            for pair in pairs:
                for hook in engine.hooks.after_values:
                    hook(pair)
        if not (engine.dirty_pairs or engine.recomputed_pairs or engine.deferred):
            return
    _recompute_dirty(engine)
    for pair in engine.dirty_pairs:
        pair.dirty = CLEAN
    engine.dirty_pairs, engine.recomputed_pairs, engine.deferred = [], [], {}


def come_to_rest(engine: Engine) -> None:
    """Ends a call, or a minute's jobs: settles, and then lets the systems look at the result."""
    if engine.later:
        catch_up(engine)
    if engine.dirty_pairs or engine.recomputed_pairs or engine.deferred:
        settle(engine)
    if engine.undo is not None:
        return
    events, count = engine.events, len(engine.events)
    for hook in engine.hooks.at_rest:
        hook()
        if engine.dirty_pairs or engine.deferred:
            settle(engine)
    # The face comes last, as the answer to all that has just happened.
    face = events[count - 1] if 0 < count < len(events) else None
    is_new = isinstance(face, EmotionChanged) and not hasattr(face, "time")
    if is_new and not any(isinstance(each, EmotionChanged) for each in events[count:]):
        events.append(events.pop(count - 1))


def catch_up(engine: Engine) -> None:
    """Does what results have left until their deed was over."""
    while engine.later and engine.undo is None:
        settle(engine)
        engine.later.pop(0)()


def update_values(engine: Engine, pair: Pair) -> None:
    """Brings an edited pair's values and state up to date now, for a reaction that needs them."""
    rules = engine.rules
    pair.dirty = FACE
    pair.platonic = is_platonic(engine, pair.who, pair.toward)
    if pair.feelings and pair.platonic:
        end_romantic_feelings(engine, pair)
    for passes_left in _PASSES:
        old_values, pair.values = pair.values, values_of(engine, pair)
        if pair.values != old_values:
            _announce_values(engine, pair, old_values)
        current = rules.state[pair.state].index
        index = rules.match_state(pair.values, pair, engine, current)
        if index == current or not passes_left:
            break
        _enter_state(engine, pair, rules.states[index])
    if pair.toward in pair.who.ties:
        engine.recomputed_pairs.append(pair)


def reschedule(engine: Engine, pair: Pair) -> None:
    """Wakes the record when something next changes by itself, and not before."""
    due = pair.next_change()
    start = engine.clock.day_start
    if (due - start) // DAY > (engine.clock.now - start) // DAY:
        due = min(due, next_decay(engine, pair))
    if due != pair.due and engine.undo is None:
        engine.clock.schedule(pair, due)


def _recompute_dirty(engine: Engine) -> None:
    if not engine.distant:
        _recompute(engine)
        return
    if deferred := engine.deferred:
        engine.deferred = {}
        for watcher, character in deferred:
            if character is None or (watcher, None) not in deferred:
                watcher(character)
    # What changes a count in here has it all worked out again.
    outer, engine.counts = engine.counts, {}
    _recompute(engine)
    engine.counts = outer


def _recompute(engine: Engine) -> None:
    pairs, engine.dirty_pairs = engine.dirty_pairs, []
    for pair in pairs:
        if pair.kept:
            if pair.dirty == VALUES:
                update_values(engine, pair)
            _update_face(engine, pair)
            reschedule(engine, pair)
            if RECORD in engine.distant:
                _announce_record(engine, pair)
        if pair.dirty == VALUES and pair.kept:  # Its own change has made it stale again.
            engine.dirty_pairs.append(pair)
        else:
            pair.dirty = CLEAN


def _update_face(engine: Engine, pair: Pair) -> None:
    """Updates the emotion, and then what a player may do, which can depend on it."""
    rules = engine.rules
    emotion = pair.reaction or rules.state[pair.state].resting
    if pair.platonic:
        emotion = fitting_emotion(engine, pair, emotion)
    if emotion != pair.emotion:
        if pair.with_player or EmotionChanged.type in engine.subscribed:
            engine.events.append(EmotionChanged(pair.who.id, pair.toward.id, pair.emotion, emotion))
        pair.emotion = emotion
    if pair.toward.player:
        offers = rules.offers(pair.values, pair, engine)
        if offers != pair.offers:
            for activity, before, now in zip(rules.gated, pair.offers, offers, strict=False):
                if now and not before and not (activity.romantic and pair.platonic):
                    engine.emit(ActivityAvailable(pair.who.id, pair.toward.id, activity.id))
            pair.offers = offers
        if engine.undo is None:
            for hook in engine.hooks.on_player_pair:
                hook(pair)


def _announce_values(engine: Engine, pair: Pair, old_values: list[int]) -> None:
    who, toward = pair.who, pair.toward
    if pair.with_player or ValueChanged.type in engine.subscribed:
        for name, old, new in zip(engine.rules.dimension, old_values, pair.values):  # noqa: B905
            if old != new:
                engine.events.append(ValueChanged(who.id, toward.id, name, old, new))
    if engine.undo is None:
        for hook in engine.hooks.on_values:
            hook(pair, old_values)
    if FEELINGS in engine.distant:
        engine.defer(FEELINGS, who, toward)
    if FOR_BONDED in engine.watchers and toward in who.ties:
        engine.changed(FOR_BONDED, who)


def _announce_record(engine: Engine, pair: Pair) -> None:
    now = (*_read_by_words(pair), tuple(pair.memories), pair.chat and pair.chat.rupture is None)
    if now != pair.announced:
        pair.announced = now
        engine.defer(RECORD, pair.who, pair.toward)


def _enter_state(engine: Engine, pair: Pair, state: State) -> None:
    who, toward, old = pair.who, pair.toward, pair.state
    engine.emit(StateChanged(who.id, toward.id, old, state.id), pair.with_player)
    pair.state = state.id
    if state.id not in pair.unlocked:
        pair.unlocked += (state.id,)
        engine.emit(StateUnlocked(who.id, toward.id, state.id), pair.with_player)
        # What the rules or the game set up before play is nothing that happened.
        happening = None
        if engine.has_begun() and not pair.crowd:
            happening = engine.happen("state", state.id, "", who, toward)
            if state.rule.notability and pair.with_player:
                make_news(engine, happening, state.rule.notability)
        remember(engine, pair, state_memory(state.id), happening)
    for hook in engine.hooks.on_state:
        hook(pair, old)


def _states_are_stale(engine: Engine, character: Character | None) -> None:
    edit_all(engine, character.records() if character else engine.records())


def _offers_are_stale(engine: Engine, character: Character | None) -> None:
    edit_all(engine, _toward_players(engine, character), FACE)


def _toward_players(engine: Engine, character: Character | None) -> Iterator[Pair]:
    for player in engine.players:
        if character is None or character is player:
            yield from player.felt_by.values()
        elif player in character.pairs:
            yield character.pairs[player]
