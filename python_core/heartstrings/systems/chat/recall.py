"""Searches a companion's facts, and the happenings that they know of, by keyword."""

from dataclasses import dataclass, field
from functools import partial
from heapq import nlargest

from heartstrings.engine.engine import Engine
from heartstrings.engine.news.views import HappeningView, latest_happenings
from heartstrings.model.chat import Chat, Fact
from heartstrings.model.happening import TOOK_PART, Happening
from heartstrings.model.pair import Pair
from heartstrings.systems.chat.companions import CHAT, chat_of, chat_rules
from heartstrings.systems.chat.facts import indexed_text, is_due
from heartstrings.systems.chat.index import Index, scores
from heartstrings.systems.secrets.system import LEARNED, TRACED

MAX_HAPPENINGS = 40
_NO_NEWS = ("milestone", "memory", LEARNED, TRACED)
_CANDIDATES = 50
# What was said just before or after a fact is often what it is about.
_NEIGHBOUR_WEIGHT = 0.2


@dataclass(slots=True)
class FactView:
    """Something that a companion knows: a fact about a user, or something that happened.

    Attributes:
        id: For `forget_fact`. That of a happening is below 0.
        text: A sentence that describes it.
        time: When it was learned, or happened, in minutes since day 0 began.
        key: What it is about, or "". A newer fact with this key replaces it.
        due: The time after which it is worth asking about, or None.
        pinned: Whether it is in every prompt, and is never dropped or replaced by a message.
        source: "message" or "game" for a fact; "took_part", "saw" or "told" for a happening.
        about: "user", or "self" for what the companion has said of themselves.
        keywords: Other words that find it.
        vital: Whether it matters for health or safety, and so is in every prompt.
    """

    id: int
    text: str
    time: int
    key: str
    due: int | None
    pinned: bool
    source: str
    about: str = "user"
    keywords: list[str] = field(default_factory=list)
    vital: bool = False


def fact_view(fact: Fact) -> FactView:
    """A copy of a fact."""
    source = "message" if fact.told else "game"
    more = fact.about, list(fact.keywords), fact.vital
    return FactView(fact.id, fact.text, fact.time, fact.key, fact.due, fact.pinned, source, *more)


def recall(engine: Engine, pair: Pair, query: str, limit: int) -> list[FactView]:
    """What shares a word with the query, best first. With no query: pinned, due, then newest."""
    chat = chat_of(engine, pair)
    if not query.strip():
        first = nlargest(
            limit, chat.facts.values(), lambda each: (each.pinned, is_due(engine, each), each.id)
        )
        return list(map(fact_view, first))
    happenings, town = _happenings(engine, pair), Index()
    for id, happening in happenings.items():
        town.add(id, happening.text)
    found = scores(query, _index_of(chat), town)
    session = chat_rules(engine).table.session_minutes

    def rank(id: int) -> tuple[float, int]:
        beside = [
            found.get(other, 0)
            for other in (id - 1, id + 1)
            if id > 0
            and other in chat.facts
            and abs(chat.facts[other].time - chat.facts[id].time) <= session
        ]
        # Rounded, as `log` may differ in its last digit from one platform to another.
        return round(found[id] + _NEIGHBOUR_WEIGHT * max(beside, default=0), 9), abs(id)

    best = nlargest(max(limit, _CANDIDATES), zip(found.values(), found, strict=True))
    return [
        fact_view(chat.facts[id]) if id > 0 else _happening_view(happenings[id])
        for id in nlargest(limit, (id for _, id in best), rank)
    ]


def _index_of(chat: Chat) -> Index:
    index: Index | None = chat.index
    if index is None:
        chat.index = index = Index()
        for fact in chat.facts.values():
            index.add(fact.id, indexed_text(fact))
    return index


def _happenings(engine: Engine, pair: Pair) -> dict[int, HappeningView]:
    """The latest that the companion knows of, each sentence once."""
    known = latest_happenings(engine, pair.who, 0, MAX_HAPPENINGS, partial(_is_news, engine, pair))
    return {-each.id: each for each in {each.text: each for each in reversed(known)}.values()}


def _is_news(engine: Engine, pair: Pair, happening: Happening) -> bool:
    """False for chat, secrets, private deeds with others, and courting where romance is off."""
    if happening.kind in _NO_NEWS or happening.subject.startswith(CHAT):
        return False
    is_private = not happening.weight and happening.source_for(pair.who) == TOOK_PART
    if is_private and happening.source_for(pair.toward) != TOOK_PART:
        return False
    if pair.platonic and {happening.actor, happening.target} == {pair.who, pair.toward}:
        deed = engine.rules.deeds.get(happening.subject)
        return deed is not None and not deed.romantic
    return True


def _happening_view(happening: HappeningView) -> FactView:
    return FactView(
        -happening.id, happening.text, happening.time, "", None, False, happening.source
    )
