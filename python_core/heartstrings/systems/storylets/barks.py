"""Lines said in passing: which of them fit, and whose turn it is."""

from collections.abc import Collection, Iterator
from functools import partial
from typing import Annotated, Any, NamedTuple

from heartstrings.engine.compiled.activity import Roles
from heartstrings.engine.compiled.effect import Change
from heartstrings.engine.compiled.limits import Limits, is_limited, one_more
from heartstrings.engine.compiled.rules import CompiledRules, compiled_once
from heartstrings.engine.condition_index import bits_of
from heartstrings.engine.deeds.counts import announce_count, note_shared
from heartstrings.engine.deeds.own_deeds import count_shared
from heartstrings.engine.engine import Engine
from heartstrings.engine.system import System
from heartstrings.model.character import Character
from heartstrings.model.fields import IdOf, Tally
from heartstrings.model.pair import Pair, Uses
from heartstrings.model.tables import R, StateTable
from heartstrings.rules.conditions.parser import clauses
from heartstrings.rules.names import BARK
from heartstrings.rules.tables import stories as tables
from heartstrings.systems.storylets.situations import Situation, Situations, spoken

BarkId = Annotated[str, IdOf("bark")]


class LineHeard(NamedTuple):
    """When a listener last heard a line, from anyone, as a count of all that they have heard."""

    toward: Character
    bark: BarkId
    line: Tally
    turn: Tally


class Turn(NamedTuple):
    """How many lines a listener has heard in all."""

    toward: Character
    turn: Tally


class Said(NamedTuple):
    """How often an NPC has said a bark to someone. The crowd keeps it only for a limit."""

    who: Character
    toward: Character
    bark: BarkId
    uses: Uses


def _table(name: str, row: type[R], *key: str) -> StateTable[R]:
    forget: Any = ("who", "toward") if "who" in key else "keep"
    return StateTable(name, row, key=key, on_death="drop", on_forget=forget, on_succeed="keep")


HEARD = _table("lines_heard", LineHeard, "toward", "bark", "line")
TURNS = _table("bark_turns", Turn, "toward")
SAID = _table("barks_said", Said, "who", "toward", "bark")
_ONCE_A_DAY = Limits(daily=1)


def rank_of(rule: tables.Bark) -> tuple[int, int]:
    """Its priority, then how specific it is: a point for each clause, each role, and a `who`."""
    return rule.priority, len(clauses(rule.when)) + len(rule.cast) + bool(rule.who)


class Bark(Situation):
    """One bark."""

    def __init__(self, rules: CompiledRules, id: str, place: int) -> None:
        self.rule = rule = rules.tables.barks[id]
        super().__init__(rules, id, place, rule)
        self.romantic, self.rank = rule.romantic, rank_of(rule)
        self.counter, self.is_limited = BARK + id, bool(self.limiter)
        rules.count_as(self.counter, self.counter, id, *rule.tags)
        if rule.shared:
            count_shared(rules, self.counter)
        else:
            rules.counted_apart[self.counter] = partial(_uses, id)

    def speaks_of_the_dead(self, engine: Engine, pair: Pair) -> bool:
        """Whether the deed that it has `heard` of was done to someone who has since died."""
        deed = self.deed_for(engine, pair)
        return bool(deed and deed.target and deed.target.died is not None)


class Barks(Situations):
    """Every bark. `ranked` has the most specific first."""

    def __init__(self, rules: CompiledRules) -> None:
        table = rules.tables.barks
        ids = sorted(table, key=lambda id: rank_of(table[id]), reverse=True)
        self.ranked = [Bark(rules, id, place) for place, id in enumerate(ids)]
        super().__init__(rules, self.ranked, for_npcs=True)


@compiled_once
def barks_of(rules: CompiledRules) -> Barks:
    """The compiled barks."""
    return Barks(rules)


def _uses(id: str, engine: Engine, pair: Pair) -> Uses | None:
    return row.uses if (row := engine.rows(SAID).get(pair.who, pair.toward, id)) else None


class BarkSystem(System):
    """Keeps what each listener has heard, from anyone, so that the town does not repeat itself."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._barks = barks_of(engine.rules)
        self._heard, self._turns, self._said = self.open(HEARD), self.open(TURNS), self.open(SAID)

    def can_change(self) -> list[Change]:
        names = self.engine.rules.names_of_counter
        return [
            Change("times", n, 1, adds=True) for e in self._barks.ranked for n in names[e.counter]
        ]

    def say(self, pair: Pair, tag: str = "") -> str:
        """A line of a bark with this tag, or with none; "" if none fits."""
        if not (casts := self.candidates(pair, tag)):
            return ""
        engine, (bark, line) = self.engine, self._next_line(pair.toward, casts)
        self._note(pair, bark, line)
        deed = bark.deed_for(engine, pair)
        return spoken(engine, bark.rule.lines[line], bark.counter, pair, casts[bark], deed)

    def candidates(self, pair: Pair, tag: str = "") -> dict[Bark, Roles]:
        """The barks whose lines take turns now, best first, each with its cast.

        A bark rules out all of a lower rank, unless it is a filler. Once a day from each speaker,
        the best that are no fillers rule out the fillers too.
        """
        found: dict[Bark, Roles] = {}
        own: dict[Bark, Roles] = {}
        casts: dict[str, Roles | None] = {}
        for bark in self._fitting(pair, tag):
            if own and bark.rank < next(iter(own)).rank:
                break
            if bark.cast.key not in casts:
                casts[bark.cast.key] = bark.cast.fill(self.engine, pair)
            if (roles := casts[bark.cast.key]) is not None:
                found[bark] = roles
                if not bark.filler:
                    own[bark] = roles
        if len(own) == len(found):
            return found
        return {b: own[b] for b in own if not self.is_limited(pair, b, _ONCE_A_DAY)} or found

    def is_limited(self, pair: Pair, bark: Bark, limits: Limits | None = None) -> bool:
        """Whether they have said a bark to the other too recently, by its own limits or these."""
        engine = self.engine
        used = engine.rules.counted_apart[bark.counter](engine, pair)
        return used is not None and is_limited(engine, limits or bark.limits(engine, pair), used)

    def _note(self, pair: Pair, bark: Bark, line: int) -> None:
        who, toward = pair.who, pair.toward
        turn = self._next_turn(toward)
        self._turns.put(Turn(toward, turn))
        self._heard.put(LineHeard(toward, bark.id, line, turn))
        engine = self.engine
        if bark.is_limited or not who.crowd or (self._barks.fillers and not bark.filler):
            uses = one_more(engine, engine.rules.counted_apart[bark.counter](engine, pair))
            if bark.rule.shared:
                note_shared(engine, toward, bark.counter, uses)
            else:
                self._said.put(Said(who, toward, bark.id, uses))
                announce_count(engine, bark.counter, who)

    def _fitting(self, pair: Pair, tag: str) -> Iterator[Bark]:
        """Those whose conditions hold and whose limits allow them, best first."""
        engine, barks = self.engine, self._barks
        fitting = barks.index.holding(
            engine, pair, barks.open_to(pair.who, pair.toward) & barks.tagged(tag)
        )
        for place in bits_of(barks.without_barred_romance(engine, pair, fitting)):
            bark = barks.ranked[place]
            is_resting = bark.is_limited and self.is_limited(pair, bark)
            if not (is_resting or (bark.filler and bark.speaks_of_the_dead(engine, pair))):
                yield bark

    def _next_line(self, toward: Character, barks: Collection[Bark]) -> tuple[Bark, int]:
        """Of the lines that have rested, the highest priority, and then the longest wait.

        A line rests until the listener has heard as many as there are to choose from, so one
        always has. Its wait counts for more, the more specific its bark is.
        """
        lines = [(bark, line) for bark in barks for line in range(len(bark.rule.lines))]
        now, heard = self._next_turn(toward), self._heard.get

        def claim(entry: tuple[Bark, int]) -> tuple[bool, int, int]:
            bark, line = entry
            row, (priority, points) = heard(toward, bark.id, line), bark.rank
            wait = now - row.turn if row else now + len(lines)
            return wait >= len(lines), priority, wait * (1 + points)

        return max(lines, key=claim)

    def _next_turn(self, toward: Character) -> int:
        return row.turn + 1 if (row := self._turns.get(toward)) else 1
