"""Which pairs have a record, and the one way to change one. A pair without costs no memory."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from operator import sub

from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import is_platonic
from heartstrings.engine.pairs.values import values_of
from heartstrings.engine.touched import PAIR
from heartstrings.errors import HeartstringsError
from heartstrings.model.character import Character
from heartstrings.model.clock import NEVER
from heartstrings.model.pair import VALUES, Pair, in_order
from heartstrings.rules.topics import ACQUAINTANCE, FEELINGS, FOR_BONDED, RECORD

# In the crowd, a memory that the story names weighs as much as this many points of feeling.
_MEMORY_WEIGHT = 30
# The feelings behind a bond are the last to go.
_BOND_WEIGHT = 2**40


def find_pair(engine: Engine, who: str, toward: str) -> Pair:
    """The same as `pair_of`, from ids that the game gave."""
    first, second = engine.character(who), engine.character(toward)
    if first is second:
        raise HeartstringsError(
            f'"{who}" has no relationship with themselves. Name two characters.'
        )
    return first.pairs.get(second) or fresh_pair(engine, first, second)


def pair_of(engine: Engine, who: Character, toward: Character) -> Pair:
    """The record, or else a fresh pair that is not kept until it is edited."""
    return who.pairs.get(toward) or fresh_pair(engine, who, toward)


def fresh_pair(engine: Engine, who: Character, toward: Character) -> Pair:
    """A pair in which nothing has happened yet."""
    rules, base = engine.rules, engine.start_values[:]
    pair = Pair(who, toward, base, base, who.crowd and toward.crowd)
    pair.with_player = who.player or toward.player
    pair.platonic = is_platonic(engine, who, toward)
    pair.values = values = values_of(engine, pair)
    state = rules.states[rules.match_state(values, pair, engine)]
    pair.state, pair.emotion, pair.unlocked = state.id, state.resting, (state.id,)
    if toward.player:
        pair.offers = rules.offers(values, pair, engine)
    return pair


def edit(engine: Engine, pair: Pair, dirty: int = VALUES, pin: bool = False) -> Pair:
    """Readies a pair to be changed: it is kept, will be recomputed, and can be undone.

    Args:
        engine: The engine.
        pair: The pair.
        dirty: How much of it the change can put out of date.
        pin: Whether to take it out of the crowd, if it is the game that makes this change.
    """
    if engine.undo is not None and pair not in engine.detached:
        engine.detached.add(pair)
        engine.undo.append(partial(pair.put_back, pair.detach()))
    if engine.touched:
        engine.touched.pairs.add(pair)
        if engine.copies is not None and pair not in engine.copies and engine.undo is None:
            engine.copies[pair] = pair.copy()
    if pin and not engine.unprompted:
        pair.crowd = False
    if not pair.kept:
        _keep(engine, pair)
    if dirty > pair.dirty:
        pair.strength = None
        if not pair.dirty:
            engine.dirty_pairs.append(pair)
        pair.dirty = dirty
    return pair


def edit_all(engine: Engine, pairs: Iterable[Pair], dirty: int = VALUES) -> None:
    """Has records recomputed, in an order that a save and a load do not change."""
    if dirty == VALUES:  # What has changed for these may have changed for pairs with no record.
        engine.touch(PAIR)
    for pair in sorted(pairs, key=in_order):
        edit(engine, pair, dirty)


def is_worth_keeping(engine: Engine, who: Character, toward: Character, strength: int) -> bool:
    """Whether a change this small gets a record. In the crowd, it may not evict a stronger one."""
    if toward in who.pairs or not (who.crowd and toward.crowd) or toward in who.ties:
        return True
    weakest = _next_to_go(engine, who)
    return weakest is None or (weakest.strength or 0) < strength


def attach(pair: Pair) -> None:
    """Makes a pair the record of its two characters."""
    pair.who.pairs[pair.toward] = pair.toward.felt_by[pair.who] = pair
    pair.kept = True


def drop(engine: Engine, pair: Pair) -> None:
    """Erases a record."""
    del pair.who.pairs[pair.toward], pair.toward.felt_by[pair.who]
    pair.kept = False
    if engine.touched:
        engine.touched.pairs.add(pair)
    engine.clock.schedule(pair, NEVER)
    if engine.distant:
        _announce_acquaintance(engine, pair)
        engine.defer(FEELINGS, pair.who, pair.toward)
        engine.defer(RECORD, pair.who, pair.toward)


@contextmanager
def trial(engine: Engine) -> Iterator[None]:
    """All that is done in here is taken back, and reaches neither the game, the news nor the clock.

    That covers edited pairs, bonds, flags, and whatever else is changed through `Engine.put` or
    `Engine.assign`, or adds its own step to `Engine.undo`.
    """
    outer = engine.undo, engine.detached, engine.events, engine.happenings
    waiting = engine.dirty_pairs, engine.recomputed_pairs, engine.deferred, engine.later
    steps = engine.undo = []
    engine.detached, engine.events, engine.dirty_pairs, engine.recomputed_pairs = set(), [], [], []
    engine.deferred, engine.later = {}, []
    try:
        yield
    finally:
        engine.undo = None
        for step in reversed(steps):
            step()
        engine.undo, engine.detached, engine.events, engine.happenings = outer
        engine.dirty_pairs, engine.recomputed_pairs, engine.deferred, engine.later = waiting


def _keep(engine: Engine, pair: Pair) -> None:
    if engine.undo is not None:
        engine.undo.append(partial(drop, engine, pair))
    elif pair.crowd and (weakest := _next_to_go(engine, pair.who)):
        drop(engine, weakest)
        if FOR_BONDED in engine.watchers and weakest.toward in pair.who.ties:
            engine.changed(FOR_BONDED, pair.who)  # It is back to what the bond gives.
    attach(pair)
    if pair.toward.player:
        _announce_acquaintance(engine, pair)


def _announce_acquaintance(engine: Engine, pair: Pair) -> None:
    if pair.who.crowd and pair.toward.player:
        engine.defer(ACQUAINTANCE, pair.who)


def _next_to_go(engine: Engine, who: Character) -> Pair | None:
    """The weakest of someone's records in the crowd, if they have as many as they may."""
    room = engine.rules.settings.crowd_records
    if len(who.pairs) < room:
        return None
    weakest, least = None, NEVER
    for pair in who.pairs.values():
        if pair.crowd:
            room -= 1
            if not pair.dirty:  # One that is being changed just now stays.
                if pair.strength is None:
                    pair.strength = _strength(engine, pair)
                if pair.strength < least:
                    weakest, least = pair, pair.strength
    return weakest if room <= 0 else None


def _strength(engine: Engine, pair: Pair) -> int:
    strength = sum(map(abs, map(sub, pair.base, engine.start_values))) + len(pair.feelings)
    if not engine.rules.story_memories.isdisjoint(pair.memories):
        strength += _MEMORY_WEIGHT
    return strength + _BOND_WEIGHT if pair.toward in pair.who.ties else strength
