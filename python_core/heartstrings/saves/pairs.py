"""Pairs in a save, under the same rules or changed ones."""

from collections.abc import Iterable
from itertools import repeat
from typing import Annotated

from heartstrings.engine.engine import Engine
from heartstrings.engine.family.romance import fitting_emotion, is_platonic
from heartstrings.engine.pairs.feelings import update_feelings
from heartstrings.engine.pairs.ledger import FOLDED, new_line
from heartstrings.engine.pairs.recompute import reschedule
from heartstrings.engine.pairs.records import attach, edit
from heartstrings.engine.time import expire
from heartstrings.model.character import Character
from heartstrings.model.clock import DAY, NEVER
from heartstrings.model.fields import IdOf, PastTime, Tally, Total
from heartstrings.model.happening import Happening
from heartstrings.model.pair import Cause, Experience, Pair
from heartstrings.rules import Rules
from heartstrings.saves.happenings import renamed_subject
from heartstrings.saves.tables import (
    ObjectTable,
    SaveReader,
    SaveWriter,
    Table,
    impossible,
    require,
)

PAIRS = ObjectTable("pairs", Pair)
REASONS = Table(
    "reasons",
    pair=Pair,
    line=list[Total],
    kind=str,
    subject=str,
    detail=str,
    target=Character | None,
    teller=Character | None,
)
HISTORY = Table("history", pair=Pair, **ObjectTable("", Experience).columns)
USES = Table(
    "uses",
    pair=Pair,
    counter=Annotated[str, IdOf("counter")],
    times=Tally,
    last=PastTime,
    that_day=Tally,
    that_week=Tally,
)
MEMORIES = Table(
    "memories", pair=Pair, memory=Annotated[str, IdOf("memory")], happening=Happening | None
)
EARLIER = Table("earlier_pairs", pair=Pair)


def save_pairs(engine: Engine, writer: SaveWriter) -> None:
    """Writes every record."""
    writer.rows(EARLIER, [(each,) for each in engine.earlier_pairs])
    pairs = writer.pairs
    writer.objects(PAIRS, pairs)
    writer.rows(REASONS, [(p, line, *cause) for p in pairs for cause, line in p.ledger.items()])
    writer.rows(USES, [(p, counter, *used) for p in pairs for counter, used in p.uses.items()])
    writer.rows(MEMORIES, [(p, *memory) for p in pairs for memory in p.memories.items()])
    history = [(p, e.happening, e.changes, e.emotion, e.score) for p in pairs for e in p.history]
    writer.rows(HISTORY, history)


class PairLoader:
    """Checks pairs against the rules that they were saved under, and fits them to the engine's.

    Args:
        engine: The engine.
        saved_rules: The rules that the save was played with.
        starts: Each saved dimension's start, by today's id, in the order of the saved values.
    """

    def __init__(self, engine: Engine, saved_rules: Rules, starts: dict[str, int]) -> None:
        self._engine, self._saved_rules, self._starts = engine, saved_rules, starts
        engine.dormant_dimensions = [name for name in starts if name not in engine.rules.dimension]
        engine.start_values += [starts[name] for name in engine.dormant_dimensions]
        columns = {name: column for column, name in enumerate(starts)}
        self._columns = [
            columns.get(n) for n in (*engine.rules.dimension, *engine.dormant_dimensions)
        ]

    def read(self, reader: SaveReader) -> list[Pair]:
        """Every pair, with all that it holds. None is attached to its characters yet."""
        pairs = reader.objects(PAIRS)
        reader.numbered[Pair] = dict(enumerate(pairs))
        self._engine.earlier_pairs = earlier = [each for (each,) in reader.rows(EARLIER)]
        reader.active = set(filter(_is_active, pairs)).difference(earlier)
        self._check_values(pairs)
        owners, lines, *cause = reader.columns(REASONS)
        require(
            set(map(len, lines)) <= {len(self._starts) + 1}, "a reason has too few or many values"
        )
        causes: Iterable[Cause] = map(Cause._make, zip(*cause, strict=True))
        if reader.renames:
            causes = (
                Cause(c.kind, *renamed_subject(*c[:3], reader.renames), *c[3:]) for c in causes
            )
        for pair, each, line in zip(owners, causes, lines, strict=True):
            pair.ledger[each] = line
        owners, *cells = reader.columns(HISTORY)
        for pair, experience in zip(owners, map(Experience, *cells), strict=True):
            pair.history.append(experience)
        owners, counters, *uses = reader.columns(USES)
        for pair, counter, used in zip(owners, counters, zip(*uses, strict=True), strict=True):
            if other := pair.uses.get(counter):  # A late `was` has brought two counts together.
                used = (used[0] + other[0], *max(used[1:], other[1:]))
            pair.uses[counter] = used
        for pair, memory, happening in reader.rows(MEMORIES):
            pair.memories[memory] = happening
        if self._columns != list(range(len(self._starts))):
            for pair in pairs:
                self._reorder(pair)
        return [each for each in pairs if each not in earlier] if earlier else pairs

    def attach(self, pairs: list[Pair]) -> None:
        """Gives each pair to its characters, or lays it aside if one of them is dormant."""
        engine = self._engine
        for pair in pairs:
            who, toward = pair.who, pair.toward
            if who is toward or toward in who.pairs or "removed" in (who.presence, toward.presence):
                raise _impossible(pair, "is there twice, or is not between two of its characters")
            pair.with_player = who.player or toward.player
            if len(pair.values) != engine.rules.width:  # A patch has added or removed a dimension.
                pair.values = pair.base[: engine.rules.width]
            if _is_active(pair):
                attach(pair)
            else:
                engine.dormant_pairs.append(pair)

    def resume(self, pair: Pair) -> None:
        """Under the same rules: works out what a save leaves out."""
        engine, rules = self._engine, self._engine.rules
        if fault := self._fault(pair):
            raise _impossible(pair, fault)
        pair.platonic = is_platonic(engine, pair.who, pair.toward)
        pair.emotion = pair.reaction or rules.state[pair.state].resting
        if pair.platonic:
            pair.emotion = fitting_emotion(engine, pair, pair.emotion)
        if pair.feelings:
            update_feelings(engine, pair)
        if pair.toward.player:
            pair.offers = rules.offers(pair.values, pair, engine)
        reschedule(engine, pair)

    def adapt(self, pair: Pair) -> None:
        """Under changed rules, where ranges, states and emotions may be others."""
        engine, rules = self._engine, self._engine.rules
        if fault := self._time_fault(pair):
            raise _impossible(pair, fault)
        self._fit_ranges(pair)
        if pair.state not in rules.state:
            pair.state = rules.usual_state.id
            pair.unlocked = tuple(dict.fromkeys((*pair.unlocked, pair.state)))
        if pair.reaction not in rules.tables.emotions:
            pair.reaction, pair.reaction_ends = "", NEVER
        pair.platonic = is_platonic(engine, pair.who, pair.toward)
        update_feelings(engine, edit(engine, pair))
        expire(engine, pair)  # It may have been dormant.

    def _fit_ranges(self, pair: Pair) -> None:
        """What a narrower range cuts off is kept, until play moves the value."""
        clipped = dict(pair.clipped)
        for dimension in self._engine.rules.dimensions:
            index, old_start = dimension.index, self._starts.get(dimension.id, dimension.start)
            whole = clipped.pop(dimension.id, pair.base[index])
            pair.base[index] = dimension.clamp(whole)
            if pair.base[index] != whole:
                clipped[dimension.id] = whole
            if old_start != dimension.start:  # `explain` counts from the new start.
                line = pair.ledger.get(FOLDED) or new_line(self._engine, pair, FOLDED)
                line[index + 1] += old_start - dimension.start
        pair.clipped = tuple(clipped.items())

    def _reorder(self, pair: Pair) -> None:
        def fitted(numbers: list[int], defaults: Iterable[int]) -> list[int]:
            columns = zip(self._columns, defaults, strict=False)
            return [default if at is None else numbers[at] for at, default in columns]

        pair.base = fitted(pair.base, self._engine.start_values)
        pair.values = pair.base[:]
        for line in pair.ledger.values():
            line[1:] = fitted(line[1:], repeat(0))

    def _check_values(self, pairs: list[Pair]) -> None:
        ranges = [(rule.min, rule.max) for rule in self._saved_rules.dimensions.values()]
        for name, width in ("base", len(self._starts)), ("values", len(ranges)):
            rows = [getattr(pair, name) for pair in pairs]
            require(set(map(len, rows)) <= {width}, "a relationship has the wrong number of values")
            # A dormant pair was last fitted to other rules.
            active = [getattr(pair, name) for pair in pairs if _is_active(pair)]
            for column, (low, high) in zip(zip(*active, strict=True), ranges, strict=False):
                require(
                    low <= min(column) and max(column) <= high,
                    "a relationship has a value out of range",
                )

    def _fault(self, pair: Pair) -> str:
        rules, now = self._engine.rules, self._engine.clock.now
        if pair.state not in rules.state or (
            pair.reaction and pair.reaction not in rules.tables.emotions
        ):
            return "has an unknown state or emotion"
        if pair.reaction_ends <= now or (pair.reaction_ends != NEVER and not pair.reaction):
            return "has a reaction that is over"
        return self._time_fault(pair) if pair.feelings or pair.hurts else ""

    def _time_fault(self, pair: Pair) -> str:
        times = [start for _, start in pair.feelings] + [day * DAY for _, _, day in pair.hurts]
        return "has a time that cannot be" if max(times, default=0) > self._engine.clock.now else ""


def _is_active(pair: Pair) -> bool:
    """Whether it is not dormant. One from the living toward the dead is not."""
    return pair.who.presence == "present" and pair.toward.presence in ("present", "dead")


def _impossible(pair: Pair, fault: str) -> Exception:
    return impossible(f'the relationship of "{pair.who.id}" toward "{pair.toward.id}" {fault}')
