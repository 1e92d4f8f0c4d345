"""The one path of every deed: activities, gifts, choices and chat, for two, many or one alone."""

from collections.abc import Sequence
from itertools import compress, permutations
from math import fsum
from random import Random

from heartstrings.engine.compiled.activity import BACKFIRE, SUCCESS, Activity, Result, Roles
from heartstrings.engine.deeds.action import Action, apply_effects
from heartstrings.engine.deeds.counts import count_use
from heartstrings.engine.deeds.gifts import birthday_scale, result_of_gift, while_giving
from heartstrings.engine.deeds.own_deeds import own_pair
from heartstrings.engine.deeds.refusals import group_refusal, refusal
from heartstrings.engine.deeds.scaling import cuts_at_limits, main_reason
from heartstrings.engine.engine import Engine
from heartstrings.engine.events import Met
from heartstrings.engine.news.knowledge import learn
from heartstrings.engine.news.publishing import make_news
from heartstrings.engine.outcome import Outcome, Possibility
from heartstrings.engine.pairs.appraisal import Appraisal, reaction_to, show_reaction
from heartstrings.engine.pairs.memory import add_to_history, remember
from heartstrings.engine.pairs.recompute import settle, update_values
from heartstrings.engine.pairs.records import edit, pair_of, trial
from heartstrings.engine.pairs.values import changes_between, summed_changes
from heartstrings.model.character import Character
from heartstrings.model.happening import MEMBER, Happening, Others
from heartstrings.model.pair import Experience, Pair
from heartstrings.model.thousandths import ONE, scaled, thousandths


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
    group: Sequence[Pair] = (),
) -> Outcome:
    """Does an activity for the game, unless the rules say no.

    Args:
        engine: The engine.
        activity: What is done.
        pair: What the target feels toward the actor, or with no target the actor's `own_pair`.
        result: How it turns out; None rolls for it.
        scale: Multiplies the changes in values, in thousandths.
        notes: Text for the history.
        emotion: The reaction, in place of the result's own.
        private: Whether it is out of everyone's sight.
        witnesses: Who sees it; None for those who are there.
        roles: A storylet's third parties.
        group: What each of a group feels toward the actor, beginning with `pair`.
    """
    if reason := (
        group_refusal(engine, activity, group) if group else refusal(engine, activity, pair, roles)
    ):
        return Outcome(False, reason)
    before, befores = pair.values, [each.values for each in group]
    result = result or roll(engine, activity, group or [pair], engine.random, roles)
    action = carry_out(engine, activity, result, pair, scale, emotion, roles, group)
    action.happening.notes = notes
    if group:
        changes, cuts = summed_changes(engine, befores, group), []
    else:
        changes, asked = changes_between(engine, before, pair.values), action.appraisal.requested
        cuts = action.cuts + cuts_at_limits(
            engine, pair, compress(enumerate(asked), asked), changes
        )
    if not private:
        publish(activity, action, witnesses)
    return Outcome(
        True, main_reason(engine, result, cuts) if cuts else "", changes, [], result.name, cuts
    )


def roll(
    engine: Engine, activity: Activity, pairs: Sequence[Pair], random: Random, roles: Roles | None
) -> Result:
    """Decides how it turns out, for a group at their mean chance. If certain, it takes no draw."""
    if activity.item:
        return result_of_gift(engine, pairs[0].who, activity)
    if activity.chance is None:
        return activity.results[SUCCESS]
    total = fsum(activity.chance(pair.values, pair, engine, roles) for pair in pairs)
    return activity.results[SUCCESS if random.random() * len(pairs) < total else BACKFIRE]


def new_deed(
    engine: Engine,
    activity: Activity,
    result: str,
    actor: Character,
    target: Character | None,
    others: Others = (),
) -> Happening:
    """The happening of a deed that is done, or made up, here and now."""
    happening = engine.happen("activity", activity.id, result, actor, target)
    happening.tags, happening.others = activity.tags, others
    return happening


def carry_out(
    engine: Engine,
    activity: Activity,
    result: Result,
    pair: Pair,
    scale: int = ONE,
    emotion: str = "",
    roles: Roles | None = None,
    group: Sequence[Pair] = (),
) -> Action:
    """Does an activity that is known to be allowed, and settles all that follows from it."""
    if activity.item and engine.given.gift is not activity:
        return while_giving(carry_out, engine, activity, result, pair, scale, emotion, roles)
    who, actor = pair.who, pair.toward
    target = None if group or who is actor else who
    happening = new_deed(engine, activity, result.name, actor, target)
    if result.told_roles:
        happening.others = result.cast_of(roles)
    if activity.item:
        scale = scaled(scale, birthday_scale(engine, who))
    own = mirrored = result
    if result.has_formulas:  # They read the world as it was before the deed.
        own = result.worked_out(engine, pair, roles)
        if activity.mutual and target:
            mirrored = result.worked_out(engine, pair_of(engine, actor, who), roles)
    action = Action(engine, pair, own, happening, activity, scale, False, roles)
    if group:
        _act_in_group(activity, result, action, group)
    elif target is None:
        _act_alone(activity, action)
    else:
        _interact(activity, action, emotion)
        if activity.mutual:
            back = pair_of(engine, actor, who)
            _interact(activity, Action(engine, back, mirrored, happening, activity, scale, True))
    settle(engine)
    return action


def _act_in_group(activity: Activity, result: Result, first: Action, group: Sequence[Pair]) -> None:
    """Each has the result toward the actor, and toward each of the others."""
    engine, actor, happening = first.engine, first.pair.toward, first.happening
    happening.others = tuple((MEMBER, pair.who) for pair in group)
    happening.location = actor.location or first.pair.who.location
    # A player's own feelings are theirs to decide, as in any activity that is not mutual.
    everyone = permutations([actor, *(pair.who for pair in group)], 2)
    others = [(a, b) for a, b in everyone if b is not actor and (activity.mutual or not a.player)]
    results: dict[tuple[Character, Character], Result] = {}
    for ends in (
        [*((pair.who, actor) for pair in group[1:]), *others] if result.has_formulas else ()
    ):
        results[ends] = result.worked_out(engine, pair_of(engine, *ends), None)
    for pair in group:  # Or an effect on the others would make a second record for a stranger.
        edit(engine, pair, pin=True)
    _interact(activity, first)
    for pair in group[1:]:
        own = results.get((pair.who, actor), result)
        _interact(activity, Action(engine, pair, own, happening, activity, further=True))
    for ends in others:
        pair, own = pair_of(engine, *ends), results.get(ends, result)
        _interact(activity, Action(engine, pair, own, happening, activity, ONE, True))


def _act_alone(activity: Activity, action: Action) -> None:
    """An activity with no target: it is counted, and only its targetless effects apply."""
    engine, pair = action.engine, action.pair
    if activity.announce:
        engine.emit(activity.announce("", pair.who.id, action.result.name), pair.who.player)
    count_use(engine, activity, pair, True)
    action.appraisal = Appraisal(engine, pair, ())
    _apply_targetless(action)


def _apply_targetless(action: Action) -> None:
    for effect in action.result.effects:
        if effect.targetless:
            effect.apply(action)


def publish(activity: Activity, action: Action, witnesses: list[Character] | None = None) -> None:
    """Makes news of a notable action, and lets its witnesses learn of it."""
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
    engine: Engine, activity: Activity, pair: Pair, roles: Roles | None = None
) -> list[Possibility]:
    """Each way in which it could turn out, tried and taken back. Empty if it may not be done."""
    before, possibilities, is_alone = pair.values, [], pair.who is pair.toward
    for result, chance in odds(engine, activity, pair, roles):
        with trial(engine):
            done = carry_out(engine, activity, result, pair, roles=roles)
            effects = (each for each in done.result.effects if each.targetless or not is_alone)
            said: list[str] = [text for effect in effects for text in effect.describe()]
            said += done.consequences
            changes = changes_between(engine, before, pair.values)
            state, emotion = ("", "") if is_alone else (pair.state, pair.emotion)
            said += dict.fromkeys(filter(None, (each.warning(engine) for each in engine.events)))
        possibilities.append(Possibility(result.name, chance, changes, state, emotion, said))
    return possibilities


def odds(
    engine: Engine, activity: Activity, pair: Pair, roles: Roles | None = None
) -> list[tuple[Result, float]]:
    """The results that it can have, each with its chance. Empty if it may not be done."""
    if refusal(engine, activity, pair, roles):
        return []
    if activity.chance is None:
        return [(roll(engine, activity, [pair], engine.random, roles), 1.0)]
    chance = activity.chance(pair.values, pair, engine, roles)
    both = (activity.results[SUCCESS], chance), (activity.results[BACKFIRE], 1 - chance)
    return [(each, round(float(share), 9)) for each, share in both if share > 0]


def apply_deed(
    engine: Engine,
    deed: Activity,
    result: Result,
    pair: Pair,
    witnesses: list[Character] | None,
    roles: Roles | None = None,
) -> None:
    """Applies and publishes a deed that is no time spent together, such as breaking a promise."""
    happening = new_deed(engine, deed, result.name, pair.toward, pair.who, result.cast_of(roles))
    ends = [(pair.who, pair.toward), (pair.toward, pair.who)][: 1 + deed.mutual]
    results = [result.worked_out(engine, pair_of(engine, *each), roles) for each in ends]
    actions: list[Action] = []
    for (who, toward), own in zip(ends, results, strict=True):
        side = pair_of(engine, who, toward) if actions else pair
        action = Action(engine, side, own, happening, deed, ONE, bool(actions), roles)
        old_state = side.state
        apply_effects(action)
        action.appraisal = Appraisal(engine, side, action.asked)
        update_values(engine, side)
        if action.asked and not action.emotion:
            show_reaction(engine, side, reaction_to(engine, side, action.appraisal, old_state))
        actions.append(action)
    publish(deed, actions[0], witnesses)


def apply_alone(
    engine: Engine, deed: Activity, result: Result, who: Character, roles: Roles
) -> None:
    """Applies a result that happens to one person, or to the world, and so to no pair."""
    pair = own_pair(engine, who)
    happening = new_deed(engine, deed, result.name, who, None, result.cast_of(roles))
    worked_out = result.worked_out(engine, pair, roles)
    _apply_targetless(Action(engine, pair, worked_out, happening, deed, roles=roles))
    settle(engine)


def meet(engine: Engine, pair: Pair) -> None:
    """An introduction, which gives the default emotion as its reaction."""
    _first_meeting(engine, edit(engine, pair, pin=True))
    show_reaction(engine, pair, engine.rules.settings.default_emotion)


def _first_meeting(engine: Engine, pair: Pair) -> None:
    if pair.first_met is None:
        pair.first_met = pair.last_interaction = pair.idle_since = engine.clock.now
        if pair.with_player or Met.type in engine.subscribed:
            engine.events.append(Met(pair.who.id, pair.toward.id))


def _interact(activity: Activity, action: Action, emotion: str = "") -> None:
    """One pair's side of an activity: its effects, its place in the history, and the reaction."""
    engine, pair, happening = action.engine, action.pair, action.happening
    old_values, old_state = pair.values, pair.state
    _first_meeting(engine, edit(engine, pair, pin=True))
    if activity.announce and not action.mirrored and (pair.with_player or engine.subscribed):
        event = activity.announce(pair.who.id, pair.toward.id, happening.detail)
        engine.emit(event, pair.with_player)
    if repeats := count_use(engine, activity, pair, not (action.mirrored or action.further)):
        action.repeat_scale = thousandths(activity.terms.repeat_scale**repeats)
    pair.last_interaction = engine.clock.now
    if activity.terms.resets_decay:
        pair.idle_since = engine.clock.now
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
