"""What happened, as the game reads it: all of it, or what one character knows."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from heapq import nlargest
from operator import attrgetter

from heartstrings.engine.engine import Engine
from heartstrings.engine.news.knowledge import source_for
from heartstrings.engine.news.wording import sentence
from heartstrings.model.character import Character
from heartstrings.model.happening import LIAR, Happening
from heartstrings.model.news import each_of


@dataclass(slots=True)
class NewsItem:
    """A happening, ready for a notice board.

    Attributes:
        time: When, in minutes since day 0 began.
        kind: "activity", "bond_formed", "bond_ended" or "state".
        subject: The activity, the kind of bond or the state.
        text: One sentence, for the player.
        weight: How notable it is.
        characters: The one who did it, and the one it was done to.
    """

    time: int
    kind: str
    subject: str
    text: str
    weight: int
    characters: list[str]


@dataclass(slots=True)
class HappeningView:
    """Something that happened. It may name characters who have since been removed.

    Attributes:
        id: Its number. Later happenings have higher ones.
        kind: "activity", "bond_formed", "bond_ended", "state", "memory" or "milestone".
        subject: The activity, the kind of bond, and so on.
        detail: An activity's result, or why a bond ended: one of its `endings`, or the reason.
        roles: The characters' ids, by "actor", "target" and any other role. A lie has "liar",
            except for someone who believes it.
        time: When, in minutes since day 0 began.
        location: Where, or None.
        text: A sentence that describes it.
        public: Whether others could witness it.
        source: How the character knows of it: "took_part", "saw" or "told".
        teller: Who told them, or None if no one person did.
    """

    id: int
    kind: str
    subject: str
    detail: str
    roles: dict[str, str]
    time: int
    location: str | None
    text: str
    public: bool
    source: str
    teller: str | None


def ranked_headlines(engine: Engine, since: int) -> list[Happening]:
    """The news from that time on, most notable first, then newest first."""
    found = (each for each in each_of(engine.news.headlines) if each.time >= since)
    return sorted(found, key=lambda each: (-each.weight, -each.time))


def headlines(engine: Engine, since: int, limit: int, who: Character | None) -> list[NewsItem]:
    """The most notable news from that time on: all of it, or what one character knows."""
    found = [h for h in ranked_headlines(engine, since) if who is None or source_for(who, h)]
    return [
        NewsItem(
            each.time,
            each.kind,
            each.subject,
            sentence(engine, each),
            each.weight,
            [character.id for _, character in each.roles()],
        )
        for each in found[:limit]
    ]


def latest_happenings(
    engine: Engine,
    who: Character | None,
    since: int,
    limit: int,
    wanted: Callable[[Happening], bool] = lambda _: True,
) -> list[HappeningView]:
    """The newest of all that the world still holds, or of what one character knows."""
    found = {each for each in _held(engine, who) if each.time >= since and wanted(each)}
    known = [each for each in found if source_for(who, each)] if who else found
    return [view_of(engine, each, who) for each in nlargest(limit, known, attrgetter("id"))]


def known_happenings(engine: Engine, who: Character) -> Iterator[Happening]:
    """All that someone knows of, in no order, and some more than once."""
    return (each for each in _held(engine, who) if source_for(who, each))


def view_of(engine: Engine, happening: Happening, who: Character | None) -> HappeningView:
    """A copy for the game to read, with how `who` knows of it."""
    teller = happening.known_by.get(who) if who and happening.known_by else None
    return HappeningView(
        id=happening.id,
        kind=happening.kind,
        subject=happening.subject,
        detail=happening.detail,
        roles=_ids_by_role(happening, who),
        time=happening.time,
        location=happening.location or None,
        text=sentence(engine, happening),
        public=happening.weight > 0,
        source=source_for(who, happening) if who else "",
        teller=teller.id if teller else None,
    )


def _ids_by_role(happening: Happening, who: Character | None) -> dict[str, str]:
    """Several in one role are "member", "member_2" and so on. A believer knows of no liar."""
    ids: dict[str, str] = {}
    seen: Counter[str] = Counter()
    for role, character in happening.roles():
        if role != LIAR or who in (None, character):
            seen[role] += 1
            ids[role if seen[role] == 1 else f"{role}_{seen[role]}"] = character.id
    return ids


def _held(engine: Engine, who: Character | None) -> Iterator[Happening]:
    yield from each_of(engine.news.headlines)
    yield from each_of(engine.news.noticed)
    for rows in engine.tables.values():
        yield from (row[at] for at in rows.table.happenings for row in rows if row[at])
    for each in (*engine.everyone, *engine.dead(), *engine.dormant_characters):
        yield from each.story
    for pair in who.records() if who else engine.records():
        yield from pair.happenings()
