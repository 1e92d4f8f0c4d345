"""Lines said in passing: the most specific that fits, and of those the least recently heard."""

from typing import Annotated

from heartstrings.engine.activity import Roles
from heartstrings.engine.compiled import CompiledRules, compiled_once
from heartstrings.engine.condition_index import bits_of
from heartstrings.engine.engine import Engine
from heartstrings.engine.system import ResultsOnly
from heartstrings.model.character import Character
from heartstrings.model.fields import IdOf, PastTime, Tally
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.parser import clauses
from heartstrings.rules.tables import stories as tables
from heartstrings.saves.tables import SaveReader, SaveWriter, Table
from heartstrings.systems.storylets.situations import Situation, Situations, filled_in

BarkId = Annotated[str, IdOf("bark")]
HEARD = Table("lines_heard", toward=Character, bark=BarkId, line=Tally, turn=Tally)
SAID = Table("barks_said", who=Character, toward=Character, bark=BarkId, time=PastTime)


def rank_of(rule: tables.Bark) -> tuple[int, int]:
    """Its priority, then how specific it is: a point for each clause, each role, and a `who`."""
    return rule.priority, len(clauses(rule.when)) + len(rule.cast) + bool(rule.who)


class Bark(Situation):
    """One bark."""

    def __init__(self, rules: CompiledRules, id: str, place: int) -> None:
        self.rule = rule = rules.tables.barks[id]
        super().__init__(rules, id, place, rule)
        self.romantic, self.rank = rule.romantic, rank_of(rule)


class Barks(Situations):
    """Every bark. `ranked` has the most specific first."""

    def __init__(self, rules: CompiledRules) -> None:
        table = rules.tables.barks
        ids = sorted(table, key=lambda id: rank_of(table[id]), reverse=True)
        self.ranked = [Bark(rules, id, place) for place, id in enumerate(ids)]
        super().__init__(rules, self.ranked)


@compiled_once
def barks_of(rules: CompiledRules) -> Barks:
    """The compiled barks."""
    return Barks(rules)


class BarkSystem(ResultsOnly):
    """Keeps what each listener has heard, from anyone, so that the town does not repeat itself."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._barks = barks_of(engine.rules)
        self._heard: dict[tuple[Character, str, int], int] = {}
        self._said: dict[tuple[Character, Character, str], int] = {}
        self._turn = 0
        engine.hooks.on_removal.append(self._forget)

    def say(self, pair: Pair) -> str:
        """The line, or "" if none fits."""
        engine, who, toward = self.engine, pair.who, pair.toward
        for barks in self._by_rank(pair):
            lines = sorted(
                (self._heard.get((toward, bark.id, line), 0), bark.bit, line, bark)
                for bark in barks
                for line in range(len(bark.rule.lines))
            )
            casts: dict[str, Roles | None] = {}
            for _, _, line, bark in lines:
                if bark.cast.key not in casts:
                    casts[bark.cast.key] = bark.cast.fill(engine, pair)
                if (roles := casts[bark.cast.key]) is not None:
                    engine.assign(self, "_turn", self._turn + 1)
                    engine.put(self._heard, (toward, bark.id, line), self._turn)
                    if bark.rule.cooldown_minutes:
                        engine.put(self._said, (who, toward, bark.id), engine.clock.now)
                    deed = bark.deed_for(engine, pair)
                    return filled_in(engine, bark.rule.lines[line], pair, roles, deed)
        return ""

    def candidates(self, pair: Pair) -> list[Bark]:
        """The barks that `say` would take its line from now."""
        for barks in self._by_rank(pair):
            if cast := [each for each in barks if each.cast.fill(self.engine, pair) is not None]:
                return cast
        return []

    def save(self, writer: SaveWriter) -> None:
        writer.rows(HEARD, [(*key, turn) for key, turn in self._heard.items()])
        resting = [(*key, time) for key, time in self._said.items() if self.is_on_cooldown(*key)]
        writer.rows(SAID, sorted(resting, key=lambda row: (row[0].serial, row[1].serial, row[2])))

    def load(self, reader: SaveReader) -> None:
        self._heard = {(toward, id, line): turn for toward, id, line, turn in reader.rows(HEARD)}
        self._said = {(who, toward, id): time for who, toward, id, time in reader.rows(SAID)}
        self._turn = max(self._heard.values(), default=0)

    def _by_rank(self, pair: Pair) -> list[list[Bark]]:
        """Those whose conditions hold, in lists of equal rank, best first."""
        engine, barks = self.engine, self._barks
        fitting = barks.index.holding(engine, pair, barks.open_to(pair.who))
        ranks: dict[tuple[int, int], list[Bark]] = {}
        for place in bits_of(barks.without_barred_romance(engine, pair, fitting)):
            bark = barks.ranked[place]
            if not (
                bark.rule.cooldown_minutes and self.is_on_cooldown(pair.who, pair.toward, bark.id)
            ):
                ranks.setdefault(bark.rank, []).append(bark)
        return list(ranks.values())

    def is_on_cooldown(self, who: Character, toward: Character, id: str) -> bool:
        """Whether they have said this bark to the other too recently to say it again."""
        said, rule = self._said.get((who, toward, id)), self.engine.rules.tables.barks.get(id)
        return bool(
            rule and said is not None and self.engine.clock.now < said + rule.cooldown_minutes
        )

    def _forget(self, character: Character) -> None:
        self._heard = {key: turn for key, turn in self._heard.items() if key[0] is not character}
        self._said = {key: time for key, time in self._said.items() if character not in key}
        self._turn = max(self._heard.values(), default=0)
