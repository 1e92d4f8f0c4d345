"""Who knows each secret and each recent piece of news, and from whom, for a designer."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from operator import attrgetter

from heartstrings.engine.engine import Engine
from heartstrings.engine.news.knowledge import source_for
from heartstrings.engine.news.wording import sentence
from heartstrings.model.happening import SAW, TOOK_PART, Happening
from heartstrings.model.news import each_of
from heartstrings.systems.secrets.rules import secrets_in
from heartstrings.systems.secrets.system import secret_text
from heartstrings.world import World

MAX_OF_A_KIND = 60
MAX_KNOWERS = 100

Knower = tuple[str, str, str, str]
"""An id, a name, how they know, and their teller's id or ""."""


@dataclass(slots=True)
class Known:
    """One thing that can be known.

    Attributes:
        group: "Secrets" or "News".
        id: The secret's id, or the happening's number.
        text: The secret or the news, as a sentence.
        count: How many know.
        knowers: Those who know, up to `MAX_KNOWERS`.
    """

    group: str
    id: str
    text: str
    count: int
    knowers: list[Knower]


def known_things(world: World, search: str) -> list[Known]:
    """The secrets, then the news from the newest, whose text or knowers' names have `search`."""
    found: list[Known] = []
    for group, things in ("Secrets", _secrets(world)), ("News", _news(world._engine)):
        matching = (
            Known(group, id, text, len(knowers), knowers[:MAX_KNOWERS])
            for id, text, knowers in things
            if any(search.casefold() in t.casefold() for t in (text, *(k[1] for k in knowers)))
        )
        found += islice(matching, MAX_OF_A_KIND)
    return found


def _secrets(world: World) -> Iterator[tuple[str, str, list[Knower]]]:
    engine, secrets = world._engine, secrets_in(world.rules)
    knowers: dict[str, list[Knower]] = {id: [] for id in secrets}
    for who in engine.everyone if secrets else ():
        for view in world.secrets(who.id):
            teller = engine.find(view.trail[0]) if view.trail else None
            if teller:
                how = f"told by {teller.name}"
            elif who.id == view.about:
                how = "it is theirs"
            else:
                how = "knew all along" if who.id in secrets[view.id].known_by else "found it out"
            knowers[view.id].append((who.id, who.name, how, teller.id if teller else ""))
    for id in secrets:
        yield id, str(secret_text(engine, id) or world.label("secret", id)), knowers[id]


def _news(engine: Engine) -> Iterator[tuple[str, str, list[Knower]]]:
    held = {*each_of(engine.news.headlines), *each_of(engine.news.noticed)}
    for each in sorted(held, key=attrgetter("id"), reverse=True):
        lie = f" ({each.liar.name}'s lie)" if each.liar else ""
        text = f"Day {engine.clock.day_of(each.time)}: {sentence(engine, each)}{lie}"
        yield str(each.id), text, list(_knowers(each))


def _knowers(happening: Happening) -> Iterator[Knower]:
    tellers = happening.known_by or {}
    bonded = (other for _, each in happening.roles() for other in each.ties)
    for who in dict.fromkeys(chain(happening.participants(), tellers, bonded)):
        source, teller = source_for(who, happening), tellers.get(who)
        if source == TOOK_PART:
            yield who.id, who.name, "made it up" if happening.liar else "took part", ""
        elif teller:
            yield who.id, who.name, f"told by {teller.name}", teller.id
        elif source:
            yield who.id, who.name, "saw it" if source == SAW else "knows one of them", ""
