"""What a bot could do next toward something, and roughly how far that is."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from heartstrings.analysis.search.needs import Need, Roles
from heartstrings.analysis.search.steps import Args, Call
from heartstrings.engine.compiled.activity import Given
from heartstrings.model.character import Character
from heartstrings.model.clock import NEVER

MILESTONE = 20.0
"""What something that has to happen first, such as a confession, counts for, in moves."""
A_LITTLE = 0.01
IMPOSSIBLE = 1e12


class Trust(IntEnum):
    """What a move must prove before the bot makes it. Moves are tried in this order."""

    SURE = 0
    """It brings about something that is needed."""
    MEASURED = 1
    """A trial has to show that it helps."""
    HOPEFUL = 2
    """A trial has only to show that it does no harm."""
    BLIND = 3
    """It is needed, whatever harm it does."""


class Move(NamedTuple):
    """Some calls that belong together.

    Attributes:
        key: The same for moves that are the same but for a message's wording.
        repeats: How often a day it is worth making with nothing to show for it.
    """

    key: object
    calls: tuple[Call, ...]
    trust: Trust = Trust.SURE
    repeats: int = 1


class Scope(NamedTuple):
    """Whom a condition is asked about, and with what passed."""

    who: Character
    toward: Character
    roles: Roles
    given: Given


class Focus(NamedTuple):
    """A condition that is being worked on. One that is deeper has to be met first."""

    depth: int
    need: Need
    scope: Scope


class Cause(NamedTuple):
    """Something that does not hold: a test and the value that it has, or a remark."""

    text: str
    now: object = None
    is_remark: bool = False


class Plan(NamedTuple):
    """The next moves toward a condition, and an estimate of what remains.

    Attributes:
        cost: Roughly the moves that are left: 0 if it holds, and `IMPOSSIBLE` or more with no way.
        wake: When to look again, if before the next day.
        patience: For how many days it is worth waiting with no progress, beyond the usual.
        given: Args that would meet a condition, for the call that tests it.
        is_instant: Whether the game can bring it about at any moment, so that it is left for last.
        why: What holds it back, then what holds that back, and so on.
    """

    cost: float
    moves: tuple[Move, ...] = ()
    focuses: tuple[Focus, ...] = ()
    wake: int = NEVER
    patience: int = 0
    given: Args = ()
    is_instant: bool = False
    why: tuple[Cause, ...] = ()

    @property
    def is_possible(self) -> bool:
        """Whether any way is known."""
        return self.cost < IMPOSSIBLE

    def because(self, cause: Cause) -> "Plan":
        """The same plan, with a cause put before its own."""
        return self._replace(why=(cause, *self.why))


DONE = Plan(0)
NO_WAY = Plan(IMPOSSIBLE)


def no_way(remark: str) -> Plan:
    """A dead end, with its reason."""
    return Plan(IMPOSSIBLE, why=(Cause(remark, is_remark=True),))


def waiting(patience: int = 0, wake: int = NEVER, cost: float = 0.5) -> Plan:
    """A plan with no moves, which only waits."""
    return Plan(cost, wake=wake, patience=patience)


def by_the_game(*calls: Call) -> Plan:
    """Any one of these calls, which a game's scripts can make at will."""
    return Plan(0.25, tuple(Move(call, (call,)) for call in calls), is_instant=True)


def all_of(plans: Iterable[Plan]) -> Plan:
    """A plan that needs all of these. Instant plans' moves wait until the rest are done."""
    left = [each for each in plans if each.cost]
    if len(left) < 2:
        return left[0] if left else DONE
    slow = [each for each in left if not each.is_instant]
    worst = max(slow or left, key=lambda each: each.cost)
    plan = together(slow or left)._replace(cost=sum(each.cost for each in left), why=worst.why)
    given = tuple(arg for each in left for arg in each.given)
    return plan._replace(given=given, moves=plan.moves if worst.is_possible else ())


def together(plans: Sequence[Plan]) -> Plan:
    """The moves of all that are possible, at the cost of the cheapest."""
    best = min(plans, key=lambda each: each.cost, default=NO_WAY)
    possible = [each for each in plans if each.is_possible]
    if len(possible) < 2:
        return best
    return Plan(
        best.cost,
        tuple(move for each in possible for move in each.moves),
        tuple(focus for each in possible for focus in each.focuses),
        min(each.wake for each in possible),
        max(each.patience for each in possible),
        best.given,
        all(each.is_instant for each in possible),
        best.why,
    )
