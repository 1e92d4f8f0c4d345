"""Happenings, life stories and news in a save."""

from itertools import groupby
from operator import attrgetter, itemgetter

from heartstrings.engine.engine import Engine
from heartstrings.engine.news.kinds import KINDS, PLAIN
from heartstrings.model.character import Character
from heartstrings.model.fields import Tally
from heartstrings.model.happening import Happening
from heartstrings.model.news import each_of
from heartstrings.rules.names import GIFT
from heartstrings.rules.renames import Renames
from heartstrings.saves.tables import ObjectTable, SaveReader, SaveWriter, Table, require

HAPPENINGS = ObjectTable("happenings", Happening)
ROLES = Table("roles", happening=Happening, role=str, who=Character)
KNOWLEDGE = Table("knowledge", happening=Happening, who=Character, teller=Character | None)
HEADLINES = Table("headlines", happening=Happening)
NOTICED = Table("noticed", happening=Happening)
STORIES = Table("life_stories", who=Character, happening=Happening)
FLOOR = Table("news_floor", weight=Tally)


def renamed_subject(kind: str, subject: str, detail: str, renames: Renames) -> tuple[str, str]:
    """The subject and the detail of a happening or a cause, under today's ids."""
    kind = KINDS.get(kind, PLAIN).subject or kind
    if kind != "activity" or ":" not in subject:
        return renames.get(kind, {}).get(subject, subject), detail
    prefix, id, *choice = subject.split(":")  # Such as "gift:cake" or "storylet:favour:agree".
    if subject.startswith(GIFT):
        detail = renames.get("taste", {}).get(detail, detail)
    id = renames.get("item" if subject.startswith(GIFT) else prefix, {}).get(id, id)
    choice = [renames.get(f"{id} choice", {}).get(each, each) for each in choice]
    return ":".join((prefix, id, *choice)), detail


def save_happenings(engine: Engine, writer: SaveWriter) -> None:
    """Writes the happenings that other tables mention, so it must be called after those."""
    lives = (*engine.everyone, *engine.dead(), *engine.dormant_characters)
    writer.rows(STORIES, [(each, event) for each in lives for event in each.story])
    writer.columns(HEADLINES, [list(each_of(engine.news.headlines))])
    writer.columns(NOTICED, [list(each_of(engine.news.noticed))])
    writer.rows(FLOOR, [(engine.news.floor,)] if engine.news.floor else [])
    kept = sorted(writer.mentioned[Happening] - {None}, key=attrgetter("id"))
    writer.objects(HAPPENINGS, kept)
    writer.rows(ROLES, [(each, *role) for each in kept for role in each.others])
    writer.rows(KNOWLEDGE, [(h, *who) for h in kept if h.known_by for who in h.known_by.items()])


def load_happenings(engine: Engine, reader: SaveReader) -> None:
    """Reads the happenings, who knows of each, life stories and the news."""
    happenings = reader.objects(HAPPENINGS)
    by_id = dict(zip(map(attrgetter("id"), happenings), happenings, strict=True))
    require(len(by_id) == len(happenings), "a happening is there twice")
    require(max(by_id, default=0) <= engine.happenings, "it has more happenings than it counts")
    require(all(h.actor is not h.target for h in happenings), "a happening has one character twice")
    reader.numbered[Happening] = {None: None, **by_id}
    for each in happenings if reader.renames else ():
        each.subject, each.detail = renamed_subject(
            each.kind, each.subject, each.detail, reader.renames
        )
    for happening, role, who in reader.rows(ROLES):
        happening.others += ((role, who),)
    for happening, who, teller in reader.rows(KNOWLEDGE):
        happening.learn(who, teller)
    for who, rows in groupby(reader.rows(STORIES), itemgetter(0)):
        who.story = tuple(happening for _, happening in rows)
    for (happening,) in reader.rows(HEADLINES):
        engine.news.add_headline(happening)
    engine.news.floor = max((weight for (weight,) in reader.rows(FLOOR)), default=0)
    for (happening,) in reader.rows(NOTICED):
        engine.news.add_noticed(happening)
