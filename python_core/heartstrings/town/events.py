"""What the town reports."""

from dataclasses import dataclass

from heartstrings.relationships.events import Event


@dataclass(slots=True)
class BondFormed(Event):
    """A bond began. A mutual one is reported once."""

    type = "bond_formed"
    source: str
    kind: str
    target: str


@dataclass(slots=True)
class BondEnded(Event):
    """Ended: "faded", "soured", "broken", "left", "kin", "replaced", "removed" or "gone"."""

    type = "bond_ended"
    source: str
    kind: str
    target: str
    reason: str


@dataclass(slots=True)
class EraChanged(Event):
    """Another era began; "" is none."""

    type = "era_changed"
    old_era: str
    new_era: str


@dataclass(slots=True)
class ActivityWitnessed(Event):
    """Someone saw what was done to another."""

    type = "activity_witnessed"
    who: str
    activity: str
    target: str
    actor: str


@dataclass(slots=True)
class RumourHeard(Event):
    """Someone was told what was done to another."""

    type = "rumour_heard"
    who: str
    teller: str
    activity: str
    target: str
    actor: str


@dataclass(slots=True)
class JealousyFelt(Event):
    """Someone is jealous over their lover, `toward`, because of `rival`."""

    type = "jealousy_felt"
    who: str
    toward: str
    rival: str
