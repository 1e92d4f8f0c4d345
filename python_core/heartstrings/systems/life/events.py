"""What lives report."""

from heartstrings.engine.events import Event


class CharacterBorn(Event):
    """A child was born, or adopted."""

    who: str


class CharacterDied(Event):
    """Someone died."""

    who: str
    cause: str


class PlayerSucceeded(Event):
    """The heir now has the id `player`, and the former player has the id `predecessor`."""

    player: str
    heir: str
    predecessor: str


class SeasonStarted(Event):
    """The first day of a season began."""

    season: str


class ChildExpected(Event):
    """Someone is pregnant, alone if `partner` is "". `character_born` follows in time."""

    who: str
    partner: str
