"""The pipeline that activities, gifts, chat and characters' own actions all go through."""

from itertools import compress
from random import Random

from heartstrings.engine.action import Action, apply_effects
from heartstrings.engine.activity import BACKFIRE, GIFT, SUCCESS, Activity, Result, Roles
from heartstrings.engine.appraisal import Appraisal, reaction_to, show_reaction
from heartstrings.engine.engine import Engine
from heartstrings.engine.events import Met
from heartstrings.engine.knowledge import learn
from heartstrings.engine.memory import add_to_history, remember
from heartstrings.engine.outcome import Outcome, Possibility
from heartstrings.engine.publishing import make_news
from heartstrings.engine.recompute import settle, update_values
from heartstrings.engine.records import edit, pair_of, trial
from heartstrings.engine.refusals import refusal, uses_so_far
from heartstrings.engine.scaling import cuts_at_limits
from heartstrings.engine.values import changes_between
from heartstrings.model.character import Character
from heartstrings.model.pair import Experience, Pair
from heartstrings.model.thousandths import ONE, thousandths


def perform(
    engine: Engine,
    activity: Activity,
    pair: Pair,
    result: Result | None = None,
    *,
    scale: int = ONE,
    notes: str = "",
    emotion: str = "",
    private: bool = False,
    witnesses: list[Character] | None = None,
    roles: Roles | None = None,
) -> Outcome:
    """Does an activity for the game, unless the rules say no.

    Args:
        engine: The engine.
        activity: What is done.
        pair: What the target feels toward the actor.
        result: How it turns out; None rolls for it.
        scale: Multiplies the changes in values, in thousandths.
        notes: Text for the history.
        emotion: The reaction, in place of the result's own.
        private: Whether it is out of everyone's sight.
        witnesses: Who sees it; None for those who are there.
        roles: A storylet's third parties.
    """
    if reason := refusal(engine, activity, pair, roles):
        return Outcome(False, reason)
    before = pair.values
    result = result or roll(engine, activity, pair, engine.random, roles)
    action = carry_out(engine, activity, result, pair, scale, emotion, roles)
    action.happening.notes = notes
    changes = changes_between(engine, before, pair.values)
    requested = action.appraisal.requested
    cuts = action.cuts + cuts_at_limits(
        engine, pair, compress(enumerate(requested), requested), changes
    )
    if not private:
        publish(activity, action, witnesses)
    return Outcome(True, cuts[0].reason if cuts else "", changes, [], result.name, cuts)


def roll(
    engine: Engine, activity: Activity, pair: Pair, random: Random, roles: Roles | None = None
) -> Result:
    """Decides how it turns out. One that is certain takes no draw."""
    chance = activity.chance
    if chance is None or random.random() < chance(pair.values, pair, engine, roles):
        return activity.results[SUCCESS]
    return activity.results[BACKFIRE]


def carry_out(
    engine: Engine,
    activity: Activity,
    result: Result,
    pair: Pair,
    scale: int = ONE,
    emotion: str = "",
    roles: Roles | None = None,
) -> Action:
    """Does an activity that is known to be allowed, and settles all that follows from it."""
    happening = engine.happen("activity", activity.id, result.name, pair.toward, pair.who)
    happening.tags = activity.tags
    action = Action(engine, pair, result, happening, activity, scale, False, roles)
    interact(activity, action, emotion)
    if activity.mutual:
        back = pair_of(engine, pair.toward, pair.who)
        interact(activity, Action(engine, back, result, happening, activity, scale, True))
    settle(engine)
    return action


def publish(activity: Activity, action: Action, witnesses: list[Character] | None = None) -> None:
    """Makes news of an action, and lets others see it, if it is the kind that they take note of."""
    if action.engine.undo is not None:
        return
    if activity.terms.notability and not activity.terms.private:
        make_news(action.engine, action.happening, activity.terms.notability)
        for hook in action.engine.hooks.on_public:
            hook(action, witnesses)
    if witnesses:  # Those whom the game names have seen it, even if nobody cares.
        first = action.engine.news.add_noticed(action.happening)
        for witness in witnesses:
            learn(action.engine, first, witness)


def preview(
    engine: Engine,
    activity: Activity,
    pair: Pair,
    result: Result | None = None,
    scale: int = ONE,
    roles: Roles | None = None,
) -> list[Possibility]:
    """Each way in which it could turn out, tried and taken back. Empty if it may not be done."""
    before, possibilities = pair.values, []
    for each, chance in odds(engine, activity, pair, result, roles):
        with trial(engine):
            carry_out(engine, activity, each, pair, scale, roles=roles)
            after = changes_between(engine, before, pair.values), pair.state, pair.emotion
        said: list[str] = [text for effect in each.effects for text in effect.describe()]
        possibilities.append(Possibility(each.name, chance, *after, said))
    return possibilities


def odds(
    engine: Engine,
    activity: Activity,
    pair: Pair,
    result: Result | None = None,
    roles: Roles | None = None,
) -> list[tuple[Result, float]]:
    """The results that it can have, each with its chance. None if it may not be done."""
    if refusal(engine, activity, pair, roles):
        return []
    if result:
        return [(result, 1.0)]
    chance = activity.chance(pair.values, pair, engine, roles) if activity.chance else 1
    both = (activity.results[SUCCESS], chance), (activity.results[BACKFIRE], 1 - chance)
    return [(each, round(float(share), 9)) for each, share in both if share > 0]


def apply_deed(
    engine: Engine, deed: Activity, result: Result, pair: Pair, witnesses: list[Character] | None
) -> None:
    """Applies and publishes a deed that is no time spent together, such as breaking a promise."""
    happening = engine.happen("activity", deed.id, result.name, pair.toward, pair.who)
    happening.tags = deed.tags
    action, old_state = Action(engine, pair, result, happening, deed), pair.state
    apply_effects(action)
    action.appraisal = Appraisal(engine, pair, action.asked)
    update_values(engine, pair)
    if action.asked and not action.emotion:
        show_reaction(engine, pair, reaction_to(engine, pair, action.appraisal, old_state))
    publish(deed, action, witnesses)


def meet(engine: Engine, pair: Pair) -> None:
    """An introduction, which gives the default emotion as its reaction."""
    _first_meeting(engine, edit(engine, pair, pin=True))
    show_reaction(engine, pair, engine.rules.settings.default_emotion)


def _first_meeting(engine: Engine, pair: Pair) -> None:
    if pair.first_met is None:
        pair.first_met = pair.last_interaction = pair.idle_since = engine.clock.now
        if pair.with_player or Met.type in engine.subscribed:
            engine.events.append(Met(pair.who.id, pair.toward.id))


def interact(activity: Activity, action: Action, emotion: str = "") -> None:
    """One pair's side of an activity: its effects, its place in the history, and the reaction."""
    engine, pair, happening = action.engine, action.pair, action.happening
    old_values, old_state = pair.values, pair.state
    _first_meeting(engine, edit(engine, pair, pin=True))
    if activity.announce and not action.mirrored and (pair.with_player or engine.subscribed):
        event = activity.announce(pair.who.id, pair.toward.id, happening.detail)
        engine.emit(event, pair.with_player)
    if repeats := count_use(engine, activity, pair):
        action.repeat_scale = thousandths(activity.terms.repeat_scale**repeats)
    for memory in activity.first_memories:
        remember(engine, pair, memory, happening)
    apply_effects(action)
    action.appraisal = appraisal = Appraisal(engine, pair, action.asked)
    for hook in engine.hooks.after_action:
        hook(action)

    score = max(-ONE, min(ONE, appraisal.total * ONE // engine.rules.settings.mood_scale))
    experience = Experience(happening, (), "", score)
    add_to_history(engine, pair, experience)
    update_values(engine, pair)
    experience.changes = tuple(changes_between(engine, old_values, pair.values).items())
    emotion = emotion or action.emotion or reaction_to(engine, pair, appraisal, old_state)
    show_reaction(engine, pair, emotion)
    experience.emotion = pair.reaction


def count_use(engine: Engine, activity: Activity, pair: Pair) -> int:
    """Counts one more, and gives how many came before it today."""
    now, used = engine.clock.now, pair.uses.get(activity.counter)
    today, this_week = uses_so_far(engine, used) if used else (0, 0)
    pair.uses[activity.counter] = (used[0] + 1 if used else 1, now, today + 1, this_week + 1)
    if activity.counter == GIFT:  # Each item is counted too, so that its taste stays known.
        pair.uses[activity.id] = (pair.uses.get(activity.id, (0,))[0] + 1, now, 0, 0)
    pair.last_interaction = now
    if activity.terms.resets_decay:
        pair.idle_since = now
    return today
