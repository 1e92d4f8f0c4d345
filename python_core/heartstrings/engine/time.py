"""Moves the clock, and runs what falls due on the way."""

from collections.abc import Callable, Iterable

from heartstrings.engine.engine import Engine
from heartstrings.engine.events import DayStarted
from heartstrings.engine.pairs.appraisal import show_reaction
from heartstrings.engine.pairs.decay import apply_decay
from heartstrings.engine.pairs.feelings import update_feelings
from heartstrings.engine.pairs.recompute import come_to_rest, settle
from heartstrings.engine.pairs.records import edit
from heartstrings.model.clock import CONDITIONS_TURN, DAY, DAY_TURN, Alarm
from heartstrings.model.pair import FACE, Pair
from heartstrings.rules.topics import NEW_DAY, TIME_OF_DAY, Topic


def advance(engine: Engine, minutes: int) -> None:
    """Lets time pass. One long step gives the same world as many short ones."""
    come_to_rest(engine)  # What has waited since the game was set up or loaded belongs to now.
    engine.stamp_events()
    for jobs in engine.clock.run_until(engine.clock.now + minutes):
        engine.counts = {} if engine.distant else None  # Pairs come first, and move no value yet.
        for job in jobs:
            if isinstance(job, Pair):
                expire(engine, job)
                if engine.clock.now % DAY == engine.clock.day_start:
                    apply_decay(engine, job)
            elif isinstance(job, Alarm):
                # Not between wakes: settling can reschedule a pair that has yet to take its decay.
                engine.counts = None
                settle(engine)
                job.ring()
        engine.counts = None
        come_to_rest(engine)
        engine.stamp_events()


def every_day_at(
    engine: Engine, minutes: Iterable[int], action: Callable[[], None], turn: int | None = None
) -> None:
    """Runs an action at each of these minutes after midnight. By default it takes the next turn."""

    def ring() -> None:
        engine.clock.schedule(alarm, engine.clock.next_at(times))
        action()

    alarm = Alarm((engine.clock.next_turn() if turn is None else turn,), ring)
    if times := sorted(set(minutes)):
        engine.clock.schedule(alarm, engine.clock.next_at(times))


def every_new_day(engine: Engine, action: Callable[[], None], turn: int | None = None) -> None:
    """Runs an action as each day starts."""
    every_day_at(engine, [engine.clock.day_start], action, turn)


def start_clock(engine: Engine) -> None:
    """Announces each day, and each time of day that a condition is waiting for."""
    clock = engine.clock

    def start_day() -> None:
        engine.emit(DayStarted(clock.day))
        engine.news.start_day(clock.day)

    def announce_time() -> None:
        engine.changed(TIME_OF_DAY.of(clock.now % DAY))
        if clock.now % DAY == clock.day_start:
            engine.changed(NEW_DAY)

    every_new_day(engine, start_day, DAY_TURN)
    every_day_at(
        engine, [clock.day_start, *times_in(engine.watchers)], announce_time, CONDITIONS_TURN
    )


def times_in(topics: Iterable[Topic]) -> list[int]:
    """The minutes after midnight that these topics name."""
    return [int(each.partition(":")[2]) for each in topics if each.kind is TIME_OF_DAY]


def expire(engine: Engine, pair: Pair) -> None:
    """Ends whatever has run its time: a reaction, a feeling, or what a system has in it."""
    now = engine.clock.now
    edit(engine, pair, FACE)
    if pair.reaction_ends <= now:
        show_reaction(engine, pair, "")
    if pair.felt_until <= now:
        update_feelings(engine, edit(engine, pair))
    if pair.next_change() <= now:
        for hook in engine.hooks.on_pair_due:
            hook(edit(engine, pair))
