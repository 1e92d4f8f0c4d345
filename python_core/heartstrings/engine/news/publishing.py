"""Makes a happening news, and finds who has been in the news."""

from itertools import product
from math import ceil

from heartstrings.engine.engine import Engine
from heartstrings.engine.news.life_stories import BOND_KINDS
from heartstrings.model.character import Character
from heartstrings.model.happening import Happening
from heartstrings.rules.conditions.words import NUMBER, word
from heartstrings.rules.phrases import Template
from heartstrings.rules.topics import ARGUMENT, IN_THE_NEWS, NEW_DAY, NEWS


def weight_of(notability: int, actor: Character, target: Character | None) -> int:
    """News counts for more if it is about players, the cast or prominent people."""
    fame, prominence = 2 * actor.player + actor.named, actor.prominence
    if target:
        fame += 2 * target.player + target.named
        prominence += target.prominence
    return notability * (10 + 5 * fame + prominence // 100)


def make_news(engine: Engine, happening: Happening, notability: int) -> None:
    """Gives a happening its weight, and a place in the headlines if it earns one."""
    happening.weight = weight_of(notability, happening.actor, happening.target)
    if happening.weight > engine.news.floor and engine.undo is None:
        dropped = engine.news.add_headline(happening)
        headlines_changed(engine, happening, dropped)


def headlines_changed(engine: Engine, *happenings: Happening | None) -> None:
    """Marks as stale the conditions that ask `lately` about the people in these happenings."""
    engine.touch(NEWS)
    if IN_THE_NEWS in engine.watchers or IN_THE_NEWS in engine.distant:
        for each in filter(None, happenings):
            for name, who in product(_names_of(each), _happened_to(engine, each)):
                engine.changed(IN_THE_NEWS.of(name), who)


def _names_of(happening: Happening) -> tuple[str, ...]:
    if happening.kind == "activity":
        return happening.subject, *happening.tags
    return (happening.subject if happening.kind in BOND_KINDS else happening.kind,)


def _happened_to(engine: Engine, happening: Happening) -> tuple[Character, ...]:
    """Those to whom it happened: all but a one-way deed's actor, and nobody for a lie."""
    if happening.liar:
        return ()
    people = happening.participants()
    deed = engine.rules.deeds.get(happening.subject)
    if happening.kind != "activity" or (deed and deed.mutual):
        return people
    return people[1:] or people


@word(
    takes=("happening", NUMBER),
    reads=(IN_THE_NEWS, IN_THE_NEWS.of(ARGUMENT), NEW_DAY),
    scopes=("pair", "reaction"),
    unmet=Template("Depends on what has happened lately", "lately"),
)
def lately(engine: Engine, who: Character, happening: str, days: float) -> bool:
    """Whether the news of that many days says this happened to them: a deed, a bond's start or
    end, `born`, `adopted` or `died`. Not for states or caps.
    """
    first = ceil(engine.clock.day - days)
    return any(
        (each.actor is who or each.target is who or each.others)
        and happening in _names_of(each)
        and who in _happened_to(engine, each)
        for day, headlines in engine.news.headlines.items()
        if day >= first
        for each in headlines.values()
    )
