"""Relationships to rows and back, under the same rules or changed ones."""

from collections.abc import Sequence

from heartstrings.relationships.clock import DAY, NEVER
from heartstrings.relationships.feelings import drop_expired
from heartstrings.relationships.graph import Graph
from heartstrings.relationships.ledger import FOLDED, line_for
from heartstrings.relationships.relationship import Entry, Relationship
from heartstrings.relationships.standing import refresh, reschedule, show_reaction, values_of
from heartstrings.rules import Rules
from heartstrings.saves.shape import RelationshipRow, impossible, require


def dump_relationship(pair: Relationship) -> tuple[object, ...]:
    """A record as a `RelationshipRow`."""
    return (
        pair.who.id,
        pair.toward.id,
        pair.base,
        list(pair.ledger.items()),
        pair.state,
        pair.unlocked,
        pair.reaction,
        pair.reaction_ends,
        pair.first_met,
        pair.last_interaction,
        pair.idle_since,
        pair.interactions,
        [
            (e.time, e.activity, e.result, e.changes, e.emotion, e.notes, e.score, e.tags)
            for e in pair.history
        ],
        pair.uses,
        pair.memories,
        pair.habits,
        pair.feelings,
    )


class RelationshipLoader:
    """Checks rows against the rules that they were saved under, and fits them to the graph's."""

    def __init__(self, graph: Graph, saved_rules: Rules, dimensions: dict[str, int]) -> None:
        described = saved_rules.dimensions
        starts = [(name, rule.start) for name, rule in described.items()]
        require(
            list(dimensions.items())[: len(starts)] == starts,
            "its dimensions are not those of its rules",
        )
        self._saved_starts = dimensions
        self._graph, self._saved_rules, self._width = graph, saved_rules, len(dimensions)
        self._ranges = [(rule.min, rule.max) for rule in described.values()]
        graph.dormant = [name for name in dimensions if name not in graph.book.dimension]
        graph.start_values += [dimensions[name] for name in graph.dormant]
        columns = {name: column for column, name in enumerate(dimensions)}
        self._columns = [columns.get(name) for name in (*graph.book.dimension, *graph.dormant)]
        self._same_columns = self._columns == list(range(self._width))

    def load(self, row: RelationshipRow) -> None:
        """Adds a record. It is not ready until `resume` or `adapt` has been called."""
        graph = self._graph
        if fault := self._fault(row):
            raise impossible(f'the relationship of "{row.who}" toward "{row.toward}" {fault}')
        who, toward = graph.characters[row.who], graph.characters[row.toward]
        base = self._fitted(row.base, graph.start_values)
        pair = Relationship(who, toward, base, graph.book.settings.romance)
        zeros = [0] * len(base)
        pair.ledger = {
            cause: [line[0], *self._fitted(line[1:], zeros)] for cause, line in row.ledger
        }
        pair.state, pair.unlocked = row.state, row.unlocked
        pair.reaction, pair.reaction_ends = row.reaction, row.reaction_ends
        pair.first_met, pair.last_interaction = row.first_met, row.last_interaction
        pair.idle_since, pair.interactions = row.idle_since, row.interactions
        pair.history = [Entry(*entry) for entry in row.history]
        pair.uses, pair.memories, pair.habits = row.uses, row.memories, row.habits
        pair.feelings = row.feelings
        who.feels[toward.id] = toward.felt_by[who.id] = pair

    def resume(self, pair: Relationship) -> None:
        """Works out what a save leaves out."""
        graph, book = self._graph, self._graph.book
        pair.values = values_of(graph, pair)
        pair.emotion = pair.reaction or book.state[pair.state].resting
        if pair.toward.player:
            pair.offers = book.offers(pair.values, pair, graph)
        reschedule(graph, pair)

    def adapt(self, pair: Relationship) -> None:
        """The same under changed rules, where ranges, states and emotions may be others."""
        graph, book = self._graph, self._graph.book
        for dimension in book.dimensions:
            index, old_start = dimension.index, self._saved_starts.get(dimension.id)
            pair.base[index] = dimension.clamp(pair.base[index])
            if old_start not in (None, dimension.start):  # `explain` counts from the new start.
                line = line_for(graph, pair, FOLDED)
                line[index + 1] += self._saved_starts[dimension.id] - dimension.start
        if pair.reaction not in book.rules.emotions:
            show_reaction(graph, pair, "")
        drop_expired(graph, pair)
        if pair.state not in book.state:
            pair.state = book.states[book.match_state(values_of(graph, pair), pair, graph)].id
            pair.unlocked = tuple(dict.fromkeys((*pair.unlocked, pair.state)))
        self.resume(pair)
        refresh(graph, pair)

    def _fitted(self, numbers: Sequence[int], defaults: list[int]) -> list[int]:
        if self._same_columns:
            return list(numbers)
        pairs = zip(self._columns, defaults, strict=True)
        return [default if column is None else numbers[column] for column, default in pairs]

    def _fault(self, row: RelationshipRow) -> str:
        characters, rules, now = self._graph.characters, self._saved_rules, self._graph.clock.now
        if row.who not in characters or row.toward not in characters or row.who == row.toward:
            return "is not between two of its characters"
        if row.toward in characters[row.who].feels:
            return "is there twice"
        if len(row.base) != self._width or any(len(x) != self._width + 1 for _, x in row.ledger):
            return "has the wrong number of values"
        if not all(
            low <= n <= high for n, (low, high) in zip(row.base, self._ranges, strict=False)
        ):
            return "has a value out of range"
        if any(id not in characters for cause, _ in row.ledger for id in cause[3:]):
            return "has a reason that names nobody"
        if row.state not in rules.states or (row.reaction and row.reaction not in rules.emotions):
            return "has an unknown state or emotion"
        if row.reaction_ends <= now or (row.reaction_ends != NEVER and not row.reaction):
            return "has a reaction that is over"
        times = [row.first_met or 0, row.last_interaction or 0, row.idle_since or 0]
        times += [entry[0] for entry in row.history] + [use[1] for use in row.uses.values()]
        if max(times) > now or not all(self._is_felt(*each) for each in row.feelings):
            return "has a time that cannot be"
        return ""

    def _is_felt(self, name: str, start: int) -> bool:
        rule, now = self._saved_rules.feelings.get(name), self._graph.clock.now
        return start <= now and (rule is None or now < start + rule.days * DAY + rule.minutes)
