"""What the companion tests share."""

from itertools import count

from tests.core.helpers import events

WARM = {"sentiment": 0.8}
HOSTILE = {"hostile": True, "sentiment": -0.8}
LONG = "the bus took the coast road this time round"

_serial = count()


def say(world, times=1, text=None, **intent):
    """Sends Mira messages with this intent, each with other words, and gives the last outcome."""
    for _ in range(times):
        words = f"message number {next(_serial)}" if text is None else text
        outcome = world.chat("mira", words, intent=intent)
    return outcome


def tier_steps(world, times, **intent):
    """Which of these messages moved the tier, and to where."""
    moves = {n: events(say(world, **intent), "tier_changed") for n in range(1, times + 1)}
    return {n: moved[0][3] for n, moved in moves.items() if moved}


def rupture(world):
    found = world.companion("mira").rupture
    return found and (found.type, found.severity)


def reached(world):
    return [milestone.type for milestone in world.companion("mira").milestones]


def noticed(world):
    return {(each.type, each.subject): each for each in world.companion("mira").patterns}
