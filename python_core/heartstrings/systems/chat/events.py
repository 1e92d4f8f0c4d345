"""What chat reports. These always come, whether or not the user is a player."""

from dataclasses import dataclass

from heartstrings.engine.events import Event


@dataclass(slots=True)
class TierChanged(Event):
    """A companion's tier of closeness rose or fell."""

    type = "tier_changed"
    who: str
    user: str
    old_tier: int
    new_tier: int


@dataclass(slots=True)
class RuptureStarted(Event):
    """A companion and a user have a rupture (a quarrel). It replaces any less serious one."""

    type = "rupture_started"
    who: str
    user: str
    rupture_type: str
    severity: float


@dataclass(slots=True)
class RuptureRepaired(Event):
    """A rupture is over."""

    type = "rupture_repaired"
    who: str
    user: str
    rupture_type: str


@dataclass(slots=True)
class MilestoneReached(Event):
    """A companion and a user have reached a milestone."""

    type = "milestone_reached"
    who: str
    user: str
    milestone: str


@dataclass(slots=True)
class PatternNoticed(Event):
    """A pattern has been seen often enough, for long enough, to be surfaced."""

    type = "pattern_noticed"
    who: str
    user: str
    pattern_type: str
    subject: str


@dataclass(slots=True)
class FactLearned(Event):
    """A companion has learned something about a user."""

    type = "fact_learned"
    who: str
    user: str
    fact_id: int
    text: str


@dataclass(slots=True)
class CrisisDetected(Event):
    """A message spoke of self-harm or danger. This is a hint, not a safety system."""

    type = "crisis_detected"
    who: str
    user: str


@dataclass(slots=True)
class SessionEnded(Event):
    """A conversation is over."""

    type = "session_ended"
    who: str
    user: str


@dataclass(slots=True)
class UserForgotten(Event):
    """A companion's memory of a user was erased."""

    type = "user_forgotten"
    who: str
    user: str
