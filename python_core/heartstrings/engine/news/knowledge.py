"""Who knows of a happening, and how they learn of it."""

from math import ceil

from heartstrings.engine.engine import Engine
from heartstrings.model.character import Character
from heartstrings.model.happening import TOLD, Happening
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.words import NUMBER, word
from heartstrings.rules.phrases import Template
from heartstrings.rules.topics import ARGUMENT, HEARD, NEW_DAY, NEWS


def source_for(who: Character, happening: Happening) -> str:
    """How someone knows of a happening, or "". News other than deeds reaches all with a bond."""
    if source := happening.source_for(who):
        return source
    is_common_knowledge = happening.weight and happening.kind != "activity"
    return TOLD if is_common_knowledge and any(c in who.ties for _, c in happening.roles()) else ""


def learn(
    engine: Engine, happening: Happening, who: Character, teller: Character | None = None
) -> bool:
    """Someone sees a deed, or hears of it from a teller. True if it is new to them."""
    is_new = happening.learn(who, teller)
    if is_new:
        knowledge_changed(engine, happening, who)
    return is_new


def knowledge_changed(engine: Engine, happening: Happening, who: Character) -> None:
    """Marks as stale the conditions that ask whether someone has `heard` of this deed."""
    engine.touch(NEWS)
    # Only states watch it between two townsfolk.
    is_watched = (
        who.player
        or happening.actor.player
        or HEARD in engine.rules.state_topics
        or HEARD in engine.distant
    )
    if is_watched and HEARD in engine.watchers:
        for name in happening.subject, *happening.tags:
            engine.changed(HEARD.of(name), who)


def latest_heard(
    engine: Engine, who: Character, actor: Character, name: str, days: float
) -> Happening | None:
    """The actor's latest deed with this id or tag that someone saw or was told of."""
    since = engine.clock.start_of(ceil(engine.clock.day - days))
    for happening in reversed(engine.news.by_actor.get((actor, name), ())):
        if happening.time < since:
            break
        if happening.known_by and who in happening.known_by:
            return happening
    return None


@word(
    takes=("deed", NUMBER),
    reads=(HEARD, HEARD.of(ARGUMENT), NEW_DAY),
    unmet=Template("Depends on what they have heard", "heard"),
    fields=(),
)
def heard(engine: Engine, who: Character, pair: Pair, deed: str, days: float) -> bool:
    """Whether they saw or heard the other do that activity or tag, within that many days."""
    actor = pair.who if who is pair.toward else pair.toward
    return latest_heard(engine, who, actor, deed, days) is not None
