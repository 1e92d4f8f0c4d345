"""The counts that no pair keeps: of deeds with no target, and of those with `shared` limits."""

from collections import defaultdict
from functools import partial
from typing import Annotated, Any, NamedTuple

from heartstrings.engine.compiled.limits import summed
from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.engine.engine import Engine
from heartstrings.engine.pairs.records import fresh_pair
from heartstrings.engine.system import Patch, ResultsOnly
from heartstrings.model.character import Character
from heartstrings.model.fields import IdOf
from heartstrings.model.pair import Pair, Uses
from heartstrings.model.tables import StateTable
from heartstrings.rules import Rules
from heartstrings.rules.names import GIFT, STORYLET
from heartstrings.rules.tables.activities import Limited


class OwnUse(NamedTuple):
    """How often someone has done an activity with no target."""

    actor: Character
    activity: Annotated[str, IdOf("activity")]
    uses: Uses


OWN_USES = StateTable(
    "own_uses",
    OwnUse,
    key=("actor", "activity"),
    group_by=("actor",),
    on_death="drop",
    on_forget="keep",
    on_succeed="keep",
)


class SharedUse(NamedTuple):
    """How often someone has done something, with all characters together."""

    actor: Character
    counter: Annotated[str, IdOf("counter")]
    uses: Uses


SHARED_USES = StateTable(
    "shared_uses",
    SharedUse,
    key=("actor", "counter"),
    on_death="drop",
    on_forget="keep",
    on_succeed="keep",
)


class OwnDeeds(ResultsOnly):
    """Keeps the counts of deeds with no target, and of deeds with shared limits."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self.open(OWN_USES)
        self.open(SHARED_USES)
        for deed in engine.rules.deeds.values():
            if deed.target == "none":
                engine.rules.counted_apart[deed.id] = partial(_uses, OWN_USES, deed.id)
            for counter in (counter for counter, limiter in deed.limits if limiter.shared):
                count_shared(engine.rules, counter)

    def patch(self, patch: Patch) -> None:
        """A limit that has become shared counts what was done with each character."""
        engine, rows = self.engine, self.engine.rows(SHARED_USES)
        shared = _shared_in(engine.rules.tables) - _shared_in(patch.saved_rules)
        found: dict[tuple[Character, str], list[Uses]] = defaultdict(list)
        for pair in engine.records() if shared else ():
            for counter in shared & pair.uses.keys():
                found[pair.toward, counter].append(pair.uses[counter])
        for (actor, counter), uses in found.items():
            if actor.present and not rows.get(actor, counter):
                rows.put(SharedUse(actor, counter, summed(engine, uses)))


def _shared_in(rules: Rules) -> set[str]:
    """The counters of deeds whose limits are shared."""
    deeds: dict[str, Limited] = {GIFT: rules.gifts, **rules.activities}
    deeds |= {GIFT + id: item for id, item in rules.items.items()}
    for id, storylet in rules.storylets.items():
        deeds |= {f"{STORYLET}{id}:{name}": each for name, each in storylet.choices.items()}
    return {counter for counter, deed in deeds.items() if deed.shared}


def count_shared(rules: CompiledRules, counter: str) -> None:
    """Has `times` count something with all characters together, as its limits do."""
    rules.counted_apart[counter] = partial(_uses, SHARED_USES, counter)


def _uses(table: StateTable[Any], counter: str, engine: Engine, pair: Pair) -> Uses | None:
    return row.uses if (row := engine.rows(table).get(pair.toward, counter)) else None


def own_pair(engine: Engine, actor: Character) -> Pair:
    """The pair that a deed with no target reads: the actor toward themselves. It is never kept."""
    pair = fresh_pair(engine, actor, actor)
    pair.uses = {id: uses for _, id, uses in engine.rows(OWN_USES).group(actor)}
    return pair
