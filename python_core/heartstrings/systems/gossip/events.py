"""What gossip reports."""

from dataclasses import dataclass

from heartstrings.engine.events import Event


@dataclass(slots=True)
class ActivityWitnessed(Event):
    """`who` saw what `actor` did to `target`, which is "" for a deed that had none."""

    type = "activity_witnessed"
    who: str
    activity: str
    target: str
    actor: str


@dataclass(slots=True)
class RumourHeard(Event):
    """`who` heard from `teller` what `actor` did to `target`."""

    type = "rumour_heard"
    who: str
    teller: str
    activity: str
    target: str
    actor: str


@dataclass(slots=True)
class JealousyFelt(Event):
    """`who` is jealous over their lover, `toward`, because of `rival`."""

    type = "jealousy_felt"
    who: str
    toward: str
    rival: str


@dataclass(slots=True)
class LieExposed(Event):
    """A lie has reached `who`, who knows that it is false."""

    type = "lie_exposed"
    who: str
    liar: str
