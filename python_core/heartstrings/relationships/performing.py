"""The pipeline that activities, gifts, chat and characters' own actions all go through."""

from dataclasses import replace
from random import Random

from heartstrings.relationships.activity import BACKFIRE, SUCCESS, Activity, Result
from heartstrings.relationships.effects import cuts_at_limits, requested_effects
from heartstrings.relationships.events import Met
from heartstrings.relationships.feelings import add_feeling
from heartstrings.relationships.flags import add_to_flags, set_flags
from heartstrings.relationships.graph import Deed, Graph
from heartstrings.relationships.ledger import shift
from heartstrings.relationships.memory import add_to_history, forget, remember
from heartstrings.relationships.reactions import reaction_to, weigh
from heartstrings.relationships.records import keep, pair_of
from heartstrings.relationships.refusals import refusal, uses_so_far
from heartstrings.relationships.relationship import Entry, Relationship
from heartstrings.relationships.results import Outcome, Possibility
from heartstrings.relationships.standing import (
    changed,
    refresh,
    reschedule,
    show_reaction,
    update_face,
    update_standing,
)
from heartstrings.relationships.thousandths import ONE


def perform(
    graph: Graph,
    activity: Activity,
    pair: Relationship,
    result: Result | None = None,
    *,
    scale: int = ONE,
    notes: str = "",
    private: bool = False,
) -> Outcome:
    """Does an activity for the game, unless the rules say no.

    Args:
        graph: The graph.
        activity: What is done.
        pair: What the target feels toward the actor.
        result: How it turns out; None rolls for it.
        scale: Multiplies the effects, in thousandths.
        notes: Text for the history.
        private: Whether it is out of everyone's sight.
    """
    if reason := refusal(graph, activity, pair):
        return Outcome(False, reason)
    result = result or roll(graph, activity, pair, graph.random)
    deed = carry_out(graph, activity, result, pair, scale, notes)
    cuts = deed.cuts + cuts_at_limits(graph, pair, tuple(enumerate(deed.requested)), deed.changes)
    if activity.terms.notability and not (private or activity.terms.private):
        graph.society.notice(deed)
    return Outcome(True, cuts[0].reason if cuts else "", dict(deed.changes), [], result.name, cuts)


def roll(graph: Graph, activity: Activity, pair: Relationship, random: Random) -> Result:
    """Decides how it turns out. One that is certain takes no draw."""
    if activity.chance is None or random.random() < activity.chance(pair.values, pair, graph):
        return activity.results[SUCCESS]
    return activity.results[BACKFIRE]


def carry_out(
    graph: Graph,
    activity: Activity,
    result: Result,
    pair: Relationship,
    scale: int = ONE,
    notes: str = "",
) -> Deed:
    """Does an activity that is known to be allowed."""
    flags = graph.flags
    if result.ends_bonds:
        with graph.society.without(pair, result.ends_bonds):
            deed = _apply(graph, activity, result, keep(graph, pair), scale, notes, announce=True)
        graph.society.sever(pair, result.ends_bonds)
    else:
        deed = _apply(graph, activity, result, keep(graph, pair), scale, notes, announce=True)
    reschedule(graph, pair)
    if activity.mutual:
        back = keep(graph, pair_of(graph, pair.toward, pair.who))
        _apply(graph, activity, replace(result, adds={}), back, scale, notes, announce=False)
        reschedule(graph, back)
    if graph.flags is not flags:
        changed(graph, "flag")
    return deed


def preview(
    graph: Graph,
    activity: Activity,
    pair: Relationship,
    result: Result | None = None,
    scale: int = ONE,
) -> list[Possibility]:
    """Each way in which it could turn out, tried on a copy. Empty if it may not be done."""
    if refusal(graph, activity, pair):
        return []
    chance = activity.chance(pair.values, pair, graph) if activity.chance else 1.0
    results = activity.results
    odds = (
        [(result, 1.0)] if result else [(results[SUCCESS], chance), (results[BACKFIRE], 1 - chance)]
    )
    possibilities = []
    real = graph.events, graph.stirred, graph.flags
    for each, share in odds:
        if share > 0:
            graph.events, graph.stirred = [], []
            sketch = pair.sketch()
            with graph.society.without(pair, each.ends_bonds):
                deed = _apply(graph, activity, each, sketch, scale, "", announce=False)
            graph.events, graph.stirred, graph.flags = real
            share = round(float(share), 9)
            possibilities.append(
                Possibility(each.name, share, deed.changes, sketch.state, sketch.emotion)
            )
    return possibilities


def meet(graph: Graph, pair: Relationship) -> None:
    """An introduction, which gives the default emotion as its reaction."""
    _first_meeting(graph, keep(graph, pair))
    show_reaction(graph, pair, graph.book.settings.default_emotion)
    refresh(graph, pair)


def _first_meeting(graph: Graph, pair: Relationship) -> None:
    if pair.first_met is None:
        pair.first_met = pair.last_interaction = pair.idle_since = graph.clock.now
        if pair.with_player or graph.subscribed:
            graph.emit(Met(pair.who.id, pair.toward.id), pair.with_player)


def _apply(
    graph: Graph,
    activity: Activity,
    result: Result,
    pair: Relationship,
    scale: int,
    notes: str,
    announce: bool,
) -> Deed:
    """Changes this one record, and the flags. It schedules nothing."""
    book, now, old_state = graph.book, graph.clock.now, pair.state
    _first_meeting(graph, pair)
    if announce and activity.announce and (pair.with_player or graph.subscribed):
        graph.emit(activity.announce(pair.who.id, pair.toward.id, result.name), pair.with_player)
    repeats = _count_use(graph, activity, pair)
    effects, cuts = requested_effects(book, activity, result, pair, scale, repeats)
    _leave_marks(graph, result, pair)
    if effects:
        shift(graph, pair, result.cause, effects)
    if result.feeling:
        effects += book.feelings[result.feeling].effects
    requested, total, impact, loss = weigh(graph, pair, effects)

    score = max(-ONE, min(ONE, total * ONE // book.settings.mood_scale))
    entry = Entry(now, activity.id, result.name, {}, "", notes, score, activity.tags)
    add_to_history(graph, pair, entry)
    entry.changes = changes = update_standing(graph, pair)
    resting = book.state[pair.state].resting
    deed = Deed(
        pair,
        activity,
        result,
        requested,
        impact,
        loss,
        cuts,
        changes,
        pair.state != old_state,
        resting,
    )
    entry.emotion = result.emotion or reaction_to(graph, deed)
    show_reaction(graph, pair, entry.emotion)
    update_face(graph, pair)
    return deed


def _count_use(graph: Graph, activity: Activity, pair: Relationship) -> int:
    """Counts one more, and gives how many came before it today."""
    now = graph.clock.now
    today, this_week = uses_so_far(graph, activity, pair)
    pair.uses[activity.counter] = (pair.times(activity.counter) + 1, now, today + 1, this_week + 1)
    pair.last_interaction = now
    if activity.terms.resets_decay:
        pair.idle_since = now
    return today


def _leave_marks(graph: Graph, result: Result, pair: Relationship) -> None:
    # These come before the values move, so that a confession lifts its own cap.
    if result.forgets:
        forget(pair, result.forgets)
    for memory in result.memories:
        if memory not in pair.memories:
            remember(graph, pair, memory)
    if result.sets:
        set_flags(graph, result.sets)
    if result.adds:
        add_to_flags(graph, result.adds)
    if result.feeling:
        add_feeling(graph, pair, result.feeling)
