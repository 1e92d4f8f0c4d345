"""Gathers what a language model needs to speak as the companion.

Anything that would contradict a crisis or a rupture is left out here, before it is worded.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from heartstrings.engine.engine import Engine
from heartstrings.engine.explain import asked_for
from heartstrings.engine.family.relatives import relatives
from heartstrings.engine.news.views import headlines
from heartstrings.engine.outcome import Reason
from heartstrings.model.character import Character
from heartstrings.model.chat import Act, Summary
from heartstrings.model.clock import DAY
from heartstrings.model.pair import Pair
from heartstrings.model.thousandths import thousandths
from heartstrings.systems.chat import faces
from heartstrings.systems.chat.absence import date_in_words, days_since, time_apart
from heartstrings.systems.chat.acts import open_to_a_reply, scene_of
from heartstrings.systems.chat.companions import (
    chat_of,
    chat_rules,
    is_romance_off,
    tier_of,
    tone_of,
)
from heartstrings.systems.chat.facts import is_due
from heartstrings.systems.chat.lore import lore_for
from heartstrings.systems.chat.prompt_people import (
    PromptPerson,
    about,
    bonds_in_words,
    who_is_there,
    who_matters,
)
from heartstrings.systems.chat.recall import FactView, fact_view, recall
from heartstrings.systems.chat.safeguards import fit_sentences, is_unfit, would_overrule
from heartstrings.systems.chat.terms import words_of
from heartstrings.systems.chat.views import (
    MilestoneView,
    PatternView,
    RuptureView,
    companion_view,
    pattern_view,
    with_user,
)
from heartstrings.systems.promises import PromiseSystem
from heartstrings.systems.secrets import SecretSystem, SecretView

REASONS_PER_FEELING = 2
NEWS_ITEMS = 3
NEWS_DAYS = 7
DUE_FACTS = 2
VITAL_CHARS = 1500


@dataclass(slots=True)
class PromptFeeling:
    """A dimension that has moved, with the weightiest reasons. `band` is a label, or ""."""

    dimension: str
    label: str
    value: int
    band: str
    reasons: list[Reason]


@dataclass(slots=True)
class PromptData:
    """All that `prompt_context` says, for a game that words its own prompt.

    Nothing here is quoted, though much of it may hold a user's words.

    Attributes:
        crisis: What to do about a recent crisis; "" if there has been none. It takes the place
            of a rupture's strategy.
        allows: What the tier allows; "" in a crisis or a rupture.
        tone: The manner that warmth, trust and playfulness call for.
        state: The state's label; "" if a lower tier has the same one.
        patterns: Those that `surface_pattern` has given in this session.
        about: The companion's age, gender, tags, traits and faction.
        minutes_away: How long the two had been apart before this session.
        romance: Whether romance is possible between them.
        boundaries: Those that overrule neither help nor a refusal; none in a crisis.
        category: That of the last message in this session, or "".
        acts: What that message did, or was refused.
        faces: The emotions that a reply may choose from.
        due: The facts that it is time to ask about.
        facts: The vital and the pinned facts, those that bear on the query, and then the newest.
        days_ago: For the time of each fact, summary and milestone, as text, the true days since.
        secrets: The labels of those that the companion knows and the user does not.
        shared_secrets: The texts of those that both know.
        promises: What the user has promised the companion, and has yet to do.
        scene: The text of the storylet that the two are in, or "".
        date: Today's, in words. In real time it is the real one.
        summaries: What past talks were about, oldest first.
        company: The listeners.
        can_do: The labels, by id, of the activities that a reply may do.
    """

    gdscript_type = "Dictionary"

    name: str
    user_name: str
    time: int
    crisis: str
    rupture: RuptureView | None
    tier: int
    tier_count: int
    tier_name: str
    allows: str
    tone: list[str]
    state: str
    emotion: str
    feelings: list[PromptFeeling]
    patterns: list[PatternView]
    milestones: list[MilestoneView]
    news: list[str]
    persona: str
    pronouns: str
    about: list[str]
    place: str
    part_of_day: str
    minutes_away: int
    romance: bool
    boundaries: list[str]
    category: str
    acts: list[Act]
    faces: list[str]
    bonds: list[str]
    people: list[PromptPerson]
    due: list[FactView]
    facts: list[FactView]
    days_ago: dict[str, int]
    lore: list[str]
    secrets: list[str]
    shared_secrets: list[str]
    promises: list[str]
    scene: str
    date: str
    summaries: list[Summary]
    company: list[PromptPerson]
    can_do: dict[str, str]


def prompt_data(
    engine: Engine, pair: Pair, query: str, earlier: str = "", listeners: Sequence[Character] = ()
) -> PromptData:
    """Gathers the context. The query, and then earlier words, pick facts, lore and people."""
    rules, chat, view = chat_rules(engine), chat_of(engine, pair), companion_view(engine, pair)
    who, label, session = pair.who, engine.rules.any_label, chat.session
    strained, words = bool(view.rupture or view.crisis), words_of(query)
    surfaced = session.surfaced if session and not strained else []
    due = [fact_view(each) for each in chat.facts.values() if is_due(engine, each)]
    unfit = partial(is_unfit, engine, pair)
    due = [] if strained else [each for each in due[-DUE_FACTS:] if not unfit(each.text)]
    topics = " ".join(session.topics) if session else ""
    facts = _facts(engine, pair, (f"{query} {topics}", earlier))
    facts = [each for each in facts if not (each in due or unfit(each.text))]
    summaries = [each for each in chat.summaries if not unfit(each.text)]
    boundaries = [] if view.crisis else [b for b in view.boundaries if not would_overrule(b)]
    recalled = {each.text for each in facts}
    news = headlines(engine, engine.clock.now - NEWS_DAYS * DAY, NEWS_ITEMS, who)
    secrets = (system := engine.system(SecretSystem)).views(who)
    shared = [each for each in secrets if system.knows(pair.toward, each.id)]
    scene = scene_of(engine, pair)
    times = [each.time for each in (*due, *facts)] + [each.time for each in view.milestones]
    times += [each.time for each in summaries]
    return PromptData(
        name=who.name,
        user_name=pair.toward.name,
        time=engine.clock.now,
        crisis=(rules.table.crisis_strategy or "Put care first.") if view.crisis else "",
        rupture=view.rupture,
        tier=view.tier,
        tier_count=len(rules.tiers),
        tier_name=view.tier_name,
        allows="" if strained else _allows(engine, pair, view.tier),
        tone=[] if view.crisis else list(filter(None, _tone(engine, pair, strained))),
        state=_unless_outgrown(engine, pair, label("state", pair.state)),
        emotion=label("emotion", faces.without_romance(engine, pair, pair.emotion)),
        feelings=list(_feelings(engine, pair)),
        patterns=[
            pattern_view(engine, pair, chat.patterns[key])
            for key in surfaced
            if key in chat.patterns
        ],
        milestones=[each for each in view.milestones[::-1] if not unfit(each.context)],
        news=[
            item.text
            for item in news
            if item.text not in recalled
            and not (pair.platonic and {*item.characters} == {who.id, pair.toward.id})
        ],
        persona=fit_sentences(engine, pair, with_user(who.persona, pair)),
        pronouns=who.pronouns,
        about=about(engine, who),
        place=label("location", who.location) if who.location else "",
        part_of_day=rules.part_of_day(engine.clock.hour),
        minutes_away=time_apart(engine, pair),
        romance=not is_romance_off(engine, pair),
        boundaries=boundaries,
        category=chat.messages[-1].category if session and chat.messages else "",
        acts=list(session.acts) if session else [],
        faces=faces.allowed(engine, pair),
        bonds=[] if view.minor else bonds_in_words(engine, who, pair.toward, relatives(who)),
        people=who_matters(engine, pair, words + words_of(earlier)),
        due=due,
        facts=facts,
        days_ago={str(time): days_since(engine, time) for time in times},
        lore=[each for each in lore_for(engine, pair, words, words_of(earlier)) if not unfit(each)],
        secrets=[_hint(engine, each) for each in secrets if each not in shared],
        shared_secrets=[each.text or each.label for each in shared],
        promises=[
            each.label
            for each in engine.system(PromiseSystem).views(who)
            if (each.to, each.actor) == (who.id, pair.toward.id)
        ],
        scene=scene.text if scene else "",
        date=date_in_words(engine),
        summaries=summaries,
        company=who_is_there(engine, who, listeners),
        can_do=open_to_a_reply(engine, pair),
    )


def _hint(engine: Engine, secret: SecretView) -> str:
    """A secret's label and owner. Its text is not sent, so the model cannot give it away."""
    owner = engine.find(secret.about)
    return f"{secret.label}, about {owner.name}" if owner else secret.label


def _unless_outgrown(engine: Engine, pair: Pair, label: str) -> str:
    """A state's or a band's label, or "" if it is also that of a tier which the two have passed."""
    passed = chat_rules(engine).tier_ids[: tier_of(engine, pair) - 1]
    names = (engine.rules.label("tier", id).casefold() for id in passed)
    return "" if label.casefold() in names else label


def _allows(engine: Engine, pair: Pair, tier: int) -> str:
    rule = chat_rules(engine).tiers[tier - 1]
    is_welcome = not (is_romance_off(engine, pair) or chat_of(engine, pair).boundaries)
    return "; ".join(filter(None, (rule.allows, rule.allows_romance if is_welcome else "")))


def _tone(engine: Engine, pair: Pair, strained: bool) -> Iterator[str]:
    """In a rupture its strategy takes the place of an easy manner, and distress gets no teasing."""
    session = chat_of(engine, pair).session
    for name, rule in chat_rules(engine).tones.items():
        tone = tone_of(engine, pair, name)
        is_out_of_place = strained or (name == "playfulness" and session and session.sombre)
        if tone > thousandths(rule.high_above) and not is_out_of_place:
            yield rule.high
        elif tone < thousandths(rule.low_below):
            yield rule.low


def _feelings(engine: Engine, pair: Pair) -> Iterator[PromptFeeling]:
    for dimension, value in zip(engine.rules.dimensions, pair.values, strict=True):
        # What a range cut off is bookkeeping, and no reason for a feeling.
        causes = asked_for(engine, pair, dimension)
        if is_romance_off(engine, pair):
            causes = [] if dimension.romantic else _without_courting(engine, causes)
        if causes and (value != dimension.start or len(causes) > 1):
            causes.sort(key=lambda cause: -abs(cause.amount))
            band = dimension.band(value)
            label = _unless_outgrown(engine, pair, engine.rules.label("band", band)) if band else ""
            yield PromptFeeling(
                dimension.id, dimension.label, value, label, causes[:REASONS_PER_FEELING]
            )


def _without_courting(engine: Engine, causes: list[Reason]) -> list[Reason]:
    courting = [each for each in engine.rules.deeds.values() if each.romantic]
    courting.append(chat_rules(engine).activities["flirt"])
    labels = tuple(result.label for each in courting for result in each.results.values())
    labels += tuple(kind.label for kind in engine.rules.bonds.by_id.values() if kind.romantic)
    return [cause for cause in causes if not cause.reason.startswith(labels)]


def _facts(engine: Engine, pair: Pair, queries: Iterable[str]) -> list[FactView]:
    """The vital and the pinned, those that each query finds, and then the newest."""
    limit, known = chat_rules(engine).table.prompt_facts, chat_of(engine, pair).facts.values()
    vital = [each for each in known if each.vital]
    while sum(len(each.text) for each in vital) > VITAL_CHARS:
        vital.remove(max(vital, key=lambda each: len(each.text)))
    always = {each.id: fact_view(each) for each in (*vital, *(f for f in known if f.pinned))}
    found = (
        each
        for query in (*filter(str.strip, queries), "")
        for each in recall(engine, pair, query, limit + len(always))
    )
    rest = {each.id: each for each in found if each.id not in always}
    return [*always.values(), *islice(rest.values(), limit)]
