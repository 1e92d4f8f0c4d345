"""What a condition reads of a pair other than its own, which may have no record."""

from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.dead import last_pair
from heartstrings.engine.pairs.records import fresh_pair
from heartstrings.engine.pairs.values import value_between
from heartstrings.model.character import Character
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.compiler import RUNTIME


def feeling_between(engine: Engine, who: Character, toward: Character, index: int) -> int:
    """One value. The dead keep what they last felt toward players."""
    if pair := who.pairs.get(toward) or (who.died is not None and last_pair(engine, who, toward)):
        return pair.values[index]
    dimension = engine.rules.dimensions[index]
    return dimension.start if who is toward else value_between(engine, who, toward, dimension)


def blank_pair(engine: Engine, who: Character, toward: Character) -> Pair:
    """A stand-in for a pair with no record, without values or state. The next call reuses it."""
    if who.died is not None and (last := last_pair(engine, who, toward)):
        return last
    pair = engine.blank
    pair.who, pair.toward = who, toward
    return pair


def whole_pair(engine: Engine, who: Character, toward: Character) -> Pair:
    """A pair with values and a state. A nested call gets the defaults, to avoid recursion."""
    if pair := who.pairs.get(toward) or last_pair(engine, who, toward):
        return pair
    if engine.is_peeking:
        values, state = engine.start_values, engine.rules.usual_state
        pair = Pair(who, toward, values, values, False, state.id)
        pair.emotion = state.resting
        return pair
    engine.is_peeking = True
    try:
        return fresh_pair(engine, who, toward)
    finally:
        engine.is_peeking = False


RUNTIME.update({each.__name__: each for each in (feeling_between, blank_pair, whole_pair)})
