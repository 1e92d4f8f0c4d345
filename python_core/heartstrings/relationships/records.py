"""Which pairs have a record. One without has computed values, and costs no memory."""

from functools import partial
from operator import sub

from heartstrings.errors import HeartstringsError
from heartstrings.relationships.character import Character
from heartstrings.relationships.clock import NEVER
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.relationship import Relationship
from heartstrings.relationships.standing import values_of


def find_pair(graph: Graph, who: str, toward: str) -> Relationship:
    """The same as `pair_of`, from ids that the game gave."""
    first, second = graph.character(who), graph.character(toward)
    if first is second:
        raise HeartstringsError(
            f'"{who}" has no relationship with themselves. Name two characters.'
        )
    return first.feels.get(toward) or fresh_pair(graph, first, second)


def pair_of(graph: Graph, who: Character, toward: Character) -> Relationship:
    """The record, or else a fresh one that is not kept until `keep` says so."""
    return who.feels.get(toward.id) or fresh_pair(graph, who, toward)


def fresh_pair(graph: Graph, who: Character, toward: Character) -> Relationship:
    """A relationship in which nothing has happened yet."""
    book = graph.book
    pair = Relationship(who, toward, graph.start_values[:], book.settings.romance)
    pair.values = values = values_of(graph, pair)
    state = book.states[book.match_state(values, pair, graph)]
    pair.state, pair.emotion, pair.unlocked = state.id, state.resting, (state.id,)
    if toward.player:
        pair.offers = book.offers(values, pair, graph)
    return pair


def keep(graph: Graph, pair: Relationship) -> Relationship:
    """Makes a pair a record, if it is none yet. In the crowd, the weakest may make way."""
    feels = pair.who.feels
    if pair.toward.id not in feels:
        if not pair.lasting and len(feels) >= graph.book.settings.crowd_records:
            _make_room(graph, pair.who)
        feels[pair.toward.id] = pair.toward.felt_by[pair.who.id] = pair
    return pair


def drop(graph: Graph, pair: Relationship) -> None:
    """Erases a record."""
    del pair.who.feels[pair.toward.id]
    del pair.toward.felt_by[pair.who.id]
    graph.clock.schedule(pair, NEVER)


def _make_room(graph: Graph, who: Character) -> None:
    passing = [pair for pair in who.feels.values() if not pair.lasting]
    if len(passing) >= graph.book.settings.crowd_records:
        drop(graph, min(passing, key=partial(_strength, graph)))


def _strength(graph: Graph, pair: Relationship) -> tuple[bool, int]:
    """A memory that the story names outweighs any values."""
    distance = sum(map(abs, map(sub, pair.base, graph.start_values)))
    return not graph.book.story_memories.isdisjoint(pair.memories), distance + len(pair.feelings)
