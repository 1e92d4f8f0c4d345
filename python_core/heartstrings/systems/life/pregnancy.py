"""The time between a result's `child = "born"` and the birth."""

from typing import NamedTuple

from heartstrings.engine import population
from heartstrings.engine.engine import Engine
from heartstrings.engine.system import ResultsOnly
from heartstrings.model.character import Character, People
from heartstrings.model.clock import DAY
from heartstrings.model.tables import Deadline, StateTable
from heartstrings.rules.conditions.words import word
from heartstrings.rules.phrases import Template
from heartstrings.rules.topics import PRESENCE
from heartstrings.systems.life.births import have_child
from heartstrings.systems.life.events import ChildExpected

_NOT_EXPECTING = Template("No child is on the way", "expecting")


class Pregnancy(NamedTuple):
    """The one who carries a child, and its other parent if it has one."""

    who: Character
    partner: People
    due: Deadline


PREGNANCIES = StateTable(
    "pregnancies", Pregnancy, key=("who",), on_death="keep", on_forget="keep", on_succeed="keep"
)


class PregnancySystem(ResultsOnly):
    """Runs pregnancies. The birth survives the partner's death, but not the carrier's."""

    def __init__(self, engine: Engine) -> None:
        super().__init__(engine)
        self._rows = self.open(PREGNANCIES)
        self._rows.on_due = self._give_birth

    def begin_for(self, who: Character, partner: People) -> None:
        """Someone expects a child, with its other parent if it has one."""
        engine = self.engine
        due = engine.clock.now + engine.rules.tables.life.pregnancy_days * DAY
        self._rows.put(Pregnancy(who, partner, due))
        is_noticed = not all(each.crowd for each in (who, *partner))
        engine.emit(ChildExpected(who.id, partner[0].id if partner else ""), is_noticed)

    def _give_birth(self, row: Pregnancy) -> None:
        if row.who.present and len(self.engine.characters) < population.MAX_CHARACTERS:
            have_child(self.engine, (*row.partner, row.who), adopted=False)


def carrier_of(target: Character, actor: Character) -> Character:
    """Who carries the child: the woman, the younger of two women, or else the target."""
    women = (each for each in (target, actor) if each.mention.gender == "woman")
    return min(women, key=lambda each: each.age or 0, default=target)


@word(reads=(PREGNANCIES.topic, PRESENCE), unmet=_NOT_EXPECTING)
def expecting(engine: Engine, who: Character) -> bool:
    """Whether they are to be the parent of a child who is on the way."""
    rows = engine.rows(PREGNANCIES)
    return any(row.who.present and (row.who is who or who in row.partner) for row in rows)
