"""Values drift back to where they started when two people are apart."""

from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.ledger import DECAY, START, shift
from heartstrings.engine.pairs.records import edit
from heartstrings.engine.pairs.values import holding_cap
from heartstrings.model.clock import NEVER
from heartstrings.model.pair import Pair


def next_decay(engine: Engine, pair: Pair) -> int:
    """The next start of a day at which something decays."""
    steps = _steps(engine, pair, engine.clock.day + 1)
    return engine.clock.start_of(min(steps)[0]) if steps else NEVER


def apply_decay(engine: Engine, pair: Pair) -> None:
    """Takes the step that is due as this day starts, if any is."""
    today = engine.clock.day
    if due := [(index, step) for day, index, step in _steps(engine, pair, today) if day == today]:
        shift(engine, edit(engine, pair), DECAY, due)


def _steps(engine: Engine, pair: Pair, from_day: int) -> list[tuple[int, int, int]]:
    """For each dimension with room to decay: the day of its next step, its index, and that step."""
    steps: list[tuple[int, int, int]] = []
    if pair.idle_since is None or pair.who.away or pair.toward.away:
        return steps
    given = pair.ledger.get(START)
    is_excused = pair.with_player and any(map(engine.excuses_absence, (pair.who, pair.toward)))
    for dimension, rule in engine.rules.decaying:
        base, rest = pair.base[dimension.index], dimension.start
        if given:
            rest = dimension.clamp(rest + given[dimension.index + 1])
        if base == rest or (pair.platonic and dimension.romantic):
            continue
        if is_excused and (rest - base) * dimension.sign < 0:  # A grudge still fades.
            continue
        if dimension.caps and (cap := holding_cap(engine, pair, dimension)):
            base, rest = min(base, cap.max), min(rest, cap.max)
        lump = engine.rules.settings.crowd_decay_days if pair.crowd else 1
        if 0 < (amount := rule.by_state.get(pair.state, rule.amount)) < 1:
            lump = max(lump, round(1 / amount))
        step = min(abs(base - rest) - rule.floor, round(amount * lump))
        if step > 0:
            first = engine.clock.day_of(pair.idle_since) + (rule.after_days or 1) + lump
            day = first if first >= from_day else from_day + (first - from_day) % lump
            steps.append((day, dimension.index, -step if base > rest else step))
    return steps
