"""Works out values, state and emotion from a record, and announces what has changed."""

from collections.abc import Iterable
from operator import attrgetter

from heartstrings.relationships.book import State
from heartstrings.relationships.character import Character
from heartstrings.relationships.clock import DAY, NEVER
from heartstrings.relationships.decay import apply_decay, next_decay
from heartstrings.relationships.events import (
    ActivityAvailable,
    EmotionChanged,
    StateChanged,
    StateUnlocked,
    ValueChanged,
)
from heartstrings.relationships.feelings import drop_expired, felt_amounts, next_feeling_change
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.memory import remember
from heartstrings.relationships.relationship import Relationship, Shifts
from heartstrings.rules.names import state_memory

# A new state can lift a cap or open a gate, and so lead to another. Rules that would go round
# for ever stop here.
_PASSES = range(8, -1, -1)


def modifiers(graph: Graph, pair: Relationship) -> Shifts:
    """All that bonds, factions and timed feelings add to the base."""
    shifts = graph.society.modifiers(pair.who, pair.toward)
    if pair.feelings:
        shifts += tuple([(index, amount) for _, index, amount in felt_amounts(graph, pair)])
    return shifts


def values_of(graph: Graph, pair: Relationship) -> list[int]:
    """Base plus modifiers, within ranges and caps."""
    book = graph.book
    values = pair.base[: book.width]
    if shifts := modifiers(graph, pair):
        for index, amount in shifts:
            values[index] += amount
        for index, _ in shifts:
            dimension = book.dimensions[index]
            if not dimension.min <= values[index] <= dimension.max:
                values[index] = dimension.clamp(values[index])
    if pair.platonic:
        for dimension in book.romantic:
            values[dimension.index] = dimension.start
    for cap in book.caps:
        if values[cap.index] > cap.max and not cap.lifted(values, pair, graph):
            values[cap.index] = cap.max
    return values


def refresh(graph: Graph, pair: Relationship) -> dict[str, int]:
    """Brings a record up to date after any change, and gives how far each value moved."""
    changes = update_standing(graph, pair)
    update_face(graph, pair)
    reschedule(graph, pair)
    return changes


def update_standing(graph: Graph, pair: Relationship) -> dict[str, int]:
    """Updates the values and the state."""
    book = graph.book
    changes: dict[str, int] = {}
    for passes_left in _PASSES:
        old_values, pair.values = pair.values, values_of(graph, pair)
        if pair.values != old_values:
            _announce_values(graph, pair, old_values, changes)
        state = book.state[pair.state]
        index = book.match_state(pair.values, pair, graph, state.index)
        if index == state.index or not passes_left:
            break
        _enter_state(graph, pair, book.states[index])
    return changes


def update_face(graph: Graph, pair: Relationship) -> None:
    """Updates the emotion, and then what a player may do, which can depend on it."""
    book = graph.book
    emotion = pair.reaction or book.state[pair.state].resting
    if emotion != pair.emotion:
        if pair.with_player or graph.subscribed:
            event = EmotionChanged(pair.who.id, pair.toward.id, pair.emotion, emotion)
            graph.emit(event, pair.with_player)
        pair.emotion = emotion
    if pair.toward.player:
        offers = book.offers(pair.values, pair, graph)
        if offers != pair.offers:
            for activity, before, now in zip(book.gated, pair.offers, offers, strict=True):
                opened = now and not before
                if opened and not (activity.romantic and graph.rules_out_courting(pair)):
                    graph.events.append(ActivityAvailable(pair.who.id, pair.toward.id, activity.id))
            pair.offers = offers


def show_reaction(graph: Graph, pair: Relationship, emotion: str) -> None:
    """Starts a reaction; with "", ends the one that shows."""
    minutes = graph.book.settings.reaction_minutes
    pair.reaction = emotion
    pair.reaction_ends = graph.clock.now + minutes if emotion and minutes else NEVER


def reschedule(graph: Graph, pair: Relationship) -> None:
    """Wakes the record when something next changes by itself, and not before."""
    due = pair.reaction_ends
    if pair.feelings:
        due = min(due, next_feeling_change(graph, pair))
    if due // DAY > graph.clock.now // DAY:
        due = min(due, next_decay(graph, pair))
    if due != pair.due:
        graph.clock.schedule(pair, due)


def wake(graph: Graph, pair: Relationship) -> None:
    """Applies what is due at this minute."""
    if pair.reaction_ends <= graph.clock.now:
        show_reaction(graph, pair, "")
    if pair.feelings:
        drop_expired(graph, pair)
    apply_decay(graph, pair)
    refresh(graph, pair)


def changed(graph: Graph, topic: str, character: Character | None = None) -> None:
    """Refreshes the records whose conditions read something that has changed.

    Args:
        graph: The graph.
        topic: What changed, as the condition language's vocabulary names it.
        character: Whom it changed for, or None if for everyone.
    """
    if topic in graph.book.standing.topics:
        refresh_all(graph, records_of(character) if character else graph.records())
    elif topic in graph.book.gates.topics:
        people = [character] if character else graph.players
        pairs = {pair for each in people for pair in records_of(each) if pair.toward.player}
        refresh_all(graph, pairs)


def records_of(character: Character) -> list[Relationship]:
    """The records that someone is at either end of."""
    return [*character.feels.values(), *character.felt_by.values()]


def refresh_all(graph: Graph, pairs: Iterable[Relationship]) -> None:
    """Refreshes records in an order that a save and a load do not change."""
    for pair in sorted(pairs, key=attrgetter("order")):
        refresh(graph, pair)


def _announce_values(
    graph: Graph, pair: Relationship, old_values: list[int], changes: dict[str, int]
) -> None:
    audible = pair.with_player or ValueChanged.type in graph.subscribed
    for dimension, old, new in zip(graph.book.dimensions, old_values, pair.values):  # noqa: B905
        if old != new:
            if moved := changes.pop(dimension.id, 0) + new - old:
                changes[dimension.id] = moved
            if audible:
                graph.events.append(
                    ValueChanged(pair.who.id, pair.toward.id, dimension.id, old, new)
                )
    graph.stirred.append(pair)


def _enter_state(graph: Graph, pair: Relationship, state: State) -> None:
    who, toward = pair.who.id, pair.toward.id
    graph.emit(StateChanged(who, toward, pair.state, state.id), pair.with_player)
    pair.state = state.id
    if state.id not in pair.unlocked:
        pair.unlocked += (state.id,)
        graph.emit(StateUnlocked(who, toward, state.id), pair.with_player)
        remember(graph, pair, state_memory(state.id))
        # A sketch, as in a preview, is not the record, and makes no news.
        if state.notability and pair.with_player and pair.who.feels.get(toward) is pair:
            graph.society.notice_state(pair, state)
