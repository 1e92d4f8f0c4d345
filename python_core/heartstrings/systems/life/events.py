"""What lives report."""

from dataclasses import dataclass

from heartstrings.engine.events import Event


@dataclass(slots=True)
class CharacterBorn(Event):
    """A child was born, or adopted."""

    type = "character_born"
    who: str


@dataclass(slots=True)
class CharacterDied(Event):
    """Someone died."""

    type = "character_died"
    who: str
    cause: str


@dataclass(slots=True)
class PlayerSucceeded(Event):
    """The heir now has the id `player`, and the former player has the id `predecessor`."""

    type = "player_succeeded"
    player: str
    heir: str
    predecessor: str


@dataclass(slots=True)
class SeasonStarted(Event):
    """The first day of a season began."""

    type = "season_started"
    season: str
