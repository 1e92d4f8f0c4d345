"""Puts the happenings of a life into words."""

from heartstrings.engine.engine import Engine
from heartstrings.engine.news.kinds import KINDS, Kind
from heartstrings.engine.news.life_stories import CAME_OF_AGE
from heartstrings.engine.news.wording import listed, target_name
from heartstrings.model.happening import Happening
from heartstrings.model.pair import Cause, Pair
from heartstrings.rules.families import LIVES
from heartstrings.rules.names import ADOPTED, BORN, DIED
from heartstrings.rules.phrases import CAUSE, Phrase, Template, plain
from heartstrings.systems.life.homes import TAKEN_IN
from heartstrings.systems.life.succession import SUCCESSION

ARRIVED = "arrived"

WAS_BORN = Template("{name} was born to {parents}", LIVES)
WAS_ADOPTED = Template("{name} was adopted by {parents}", LIVES)
GREW_UP = Template("{name} came of age", LIVES)
MOVED_TO_TOWN = Template("{name} moved to town", LIVES)
TOOK_OVER = Template("{name} took over from {predecessor}", LIVES)
TOOK_IN = Template("{actor} took {target} in", LIVES)
HEIR_OF = Template("Heir of {name}", LIVES)
DEATHS = {
    (False, False): Template("{name} died", LIVES),
    (False, True): Template("{name} died at {age}", LIVES, count="age"),
    (True, False): Template("{name} died of {cause}", LIVES),
    (True, True): Template("{name} died of {cause} at {age}", LIVES, count="age"),
}
"""Keyed by whether the death has a cause, and whether it has an age."""


def _legacy(engine: Engine, pair: Pair, cause: Cause) -> Phrase:
    """Why someone feels something for an heir."""
    return HEIR_OF(name=(cause.target or pair.toward).mention)


def _birth(engine: Engine, happening: Happening) -> Phrase:
    parents = listed([each.mention for _, each in happening.others])
    template = WAS_BORN if happening.kind == BORN else WAS_ADOPTED
    return template(name=happening.actor.mention, parents=parents)


def _death(engine: Engine, happening: Happening) -> Phrase:
    cause, age = happening.subject, happening.detail
    template = DEATHS[bool(cause), age not in ("", "0")]
    return template(name=happening.actor.mention, cause=plain(CAUSE, cause), age=int(age or 0))


def _succession(engine: Engine, happening: Happening) -> Phrase:
    heir = happening.actor
    return TOOK_OVER(name=heir.mention, predecessor=(happening.target or heir).mention)


KINDS[BORN] = KINDS[ADOPTED] = Kind(sentence=_birth)
KINDS[DIED] = Kind(sentence=_death)
KINDS[CAME_OF_AGE] = Kind("life_stage", lambda _, each: GREW_UP(name=each.actor.mention))
KINDS[ARRIVED] = Kind(sentence=lambda _, each: MOVED_TO_TOWN(name=each.actor.mention))
KINDS[TAKEN_IN] = Kind(sentence=lambda _, e: TOOK_IN(actor=e.actor.mention, target=target_name(e)))
KINDS[SUCCESSION] = Kind(sentence=_succession, reason=_legacy)
