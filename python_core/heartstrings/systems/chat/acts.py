"""Activities, gifts, promises and choices named in a message. The usual refusals apply."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from heartstrings.engine.compiled.activity import SUCCESS, Activity, Result
from heartstrings.engine.deeds import pipeline
from heartstrings.engine.deeds.gifts import result_of_gift
from heartstrings.engine.deeds.own_deeds import own_pair
from heartstrings.engine.deeds.refusals import is_allowed
from heartstrings.engine.engine import Engine
from heartstrings.engine.outcome import Outcome
from heartstrings.engine.pairs.recompute import settle
from heartstrings.engine.pairs.records import pair_of
from heartstrings.errors import HeartstringsError, unknown
from heartstrings.intent import Intent
from heartstrings.model.character import Character
from heartstrings.model.chat import Act
from heartstrings.model.pair import Pair
from heartstrings.rules.names import STORYLET
from heartstrings.rules.phrases import Template
from heartstrings.systems.chat.companions import chat_rules, in_crisis
from heartstrings.systems.chat.message import Message
from heartstrings.systems.chat.sessions import keep_open
from heartstrings.systems.promises import PromiseSystem
from heartstrings.systems.storylets.scenes import NOT_ON_OFFER, SCENES, Scene, SceneSystem
from heartstrings.systems.storylets.views import StoryletView, storylet_view

NOT_THE_MOMENT = Template("This is not the moment for that", "tiers")
NOT_HELD = Template("You do not have that to give", "tiers")


class Surroundings(NamedTuple):
    """Who hears a message, and which items the user has. None leaves each to the rules."""

    listeners: list[Character] | None = None
    gifts: Collection[str] | None = None


ALONE = Surroundings()


class Attempt(NamedTuple):
    """An action that a message names, with its result if it succeeds."""

    label: str
    hoped_for: Result | None
    do: Callable[[], Outcome]


def options(engine: Engine, pair: Pair | None) -> dict[str, dict[str, str]]:
    """For each key of an intent that holds an id, the ids that it can hold, with their meanings."""
    rules, own = engine.rules, chat_rules(engine).own_categories
    scene = scene_of(engine, pair) if pair else None
    return {
        "category": {name: rule.means or ", ".join(rule.keys) for name, rule in own.items()},
        "activity": {name: rules.activities[name].label for name in chat_rules(engine).spoken},
        "gift": {name: rules.label("item", name) for name in rules.gifts},
        "promise": {name: rules.label("promise", name) for name in rules.tables.promises},
        "choice": {each.id: each.label for each in scene.choices} if scene else {},
    }


def scene_of(engine: Engine, pair: Pair) -> StoryletView | None:
    """The storylet that the user is in, if it is with this companion."""
    scene = engine.rows(SCENES).get(pair.toward)
    if not (scene and scene.who is pair.who):
        return None
    with _args_of(engine, scene):
        return storylet_view(engine, scene)


@contextmanager
def _args_of(engine: Engine, scene: Scene) -> Iterator[None]:
    """Restores the args that a scene started with, except those that this call has changed."""
    outer, defaults = engine.given, engine.rules.tables.args
    saved = {id: v for id, v in scene.valid_args(engine).items() if outer.args[id] == defaults[id]}
    engine.given = outer._replace(args={**outer.args, **saved})
    try:
        yield
    finally:
        engine.given = outer


def check_ids(engine: Engine, intent: Intent) -> None:
    """Raises if an intent names something that the rules lack."""
    known: dict[str, Collection[str]] = {
        "category": chat_rules(engine).own_categories,
        "activity": engine.rules.activities,
        "gift": engine.rules.gifts,
        "promise": engine.rules.tables.promises,
    }
    for key, ids in known.items():
        if (id := getattr(intent, key)) and id not in ids:
            raise HeartstringsError(f"intent.{key}: {unknown(key, id, ids)}")


def carry_out(
    engine: Engine, pair: Pair, message: Message, outcome: Outcome, around: Surroundings
) -> tuple[Act, ...]:
    """Attempts each action that a message names, and merges the changes into `outcome`."""
    acts = []
    for attempt in () if message.intent.crisis else _attempts(engine, pair, message.intent, around):
        if message.in_doubt or (message.harms and _gains(engine, attempt.hoped_for)):
            done = Outcome(False, NOT_THE_MOMENT())
        else:
            done = attempt.do()
            settle(engine)
        acts.append(Act(str(attempt.label), done.result, "" if done.ok else str(done.reason)))
        for name, change in done.changes.items():
            outcome.changes[name] = outcome.changes.get(name, 0) + change
        outcome.changes = {name: change for name, change in outcome.changes.items() if change}
        outcome.cuts += done.cuts
        outcome.reason = (outcome.reason or done.reason) if done.ok else done.reason
    return tuple(acts)


def open_to_a_reply(engine: Engine, pair: Pair) -> dict[str, str]:
    """The labels, by id, of the activities that the companion could do in their next reply."""
    session = pair.chat.session if pair.chat else None
    if in_crisis(engine, pair) or (session and session.has_acted):
        return {}
    theirs, own = pair_of(engine, pair.toward, pair.who), own_pair(engine, pair.who)
    return {
        each.id: each.label
        for each in map(engine.rules.activities.__getitem__, chat_rules(engine).in_reply)
        if is_allowed(engine, each, own if each.target == "none" else theirs)
    }


def act_in_reply(engine: Engine, pair: Pair, id: str, listeners: list[Character] | None) -> Outcome:
    """The companion does an activity if allowed, at most once per message despite retries."""
    if id not in open_to_a_reply(engine, pair):
        return Outcome()
    keep_open(engine, pair).has_acted, activity = True, engine.rules.activities[id]
    is_alone = activity.target == "none"
    theirs = own_pair(engine, pair.who) if is_alone else pair_of(engine, pair.toward, pair.who)
    return pipeline.perform(engine, activity, theirs, witnesses=listeners)


def _attempts(
    engine: Engine, pair: Pair, intent: Intent, around: Surroundings
) -> Iterator[Attempt]:
    perform = partial(pipeline.perform, engine, pair=pair, witnesses=around.listeners)
    if intent.activity in chat_rules(engine).spoken:
        activity = engine.rules.activities[intent.activity]
        yield _attempt(engine, pair, activity.label, activity, partial(perform, activity))
    if intent.gift:
        gift = engine.rules.gifts[intent.gift]
        taste = result_of_gift(engine, pair.who, gift)
        is_held = around.gifts is None or intent.gift in around.gifts
        give = partial(perform, gift) if is_held else partial(Outcome, False, NOT_HELD())
        yield Attempt(gift.label, taste, give)
    if intent.promise:

        def promise() -> Outcome:
            reason = engine.system(PromiseSystem).make(intent.promise, pair.who, pair.toward)
            return Outcome(not reason, reason)

        yield Attempt(f"A promise: {engine.rules.label('promise', intent.promise)}", None, promise)
    if intent.choice:
        yield _choice(engine, pair, intent.choice)


def _choice(engine: Engine, pair: Pair, id: str) -> Attempt:
    scene, labels = engine.rows(SCENES).get(pair.toward), options(engine, pair)["choice"]
    if not scene or id not in labels:
        return Attempt(id, None, lambda: Outcome(False, NOT_ON_OFFER()))

    def choose() -> Outcome:
        with _args_of(engine, scene):
            return engine.system(SceneSystem).choose(pair.toward, id)

    choice = engine.rules.deeds[f"{STORYLET}{scene.storylet}:{id}"]
    return _attempt(engine, pair, labels[id], choice, choose)


def _attempt(
    engine: Engine, pair: Pair, label: str, activity: Activity, do: Callable[[], Outcome]
) -> Attempt:
    """An attempt at an activity. A romantic one is refused soon after a crisis."""
    if activity.romantic and in_crisis(engine, pair):
        return Attempt(label, None, lambda: Outcome(False, NOT_THE_MOMENT()))
    return Attempt(label, activity.results[SUCCESS], do)


def _gains(engine: Engine, result: Result | None) -> bool:
    dimensions = engine.rules.dimensions
    return result is None or any(dimensions[at].is_gain(amount) for at, amount in result.shifts)
