"""The results by which people leave, return and die."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated, ClassVar

from heartstrings.engine.compiled.activity import Result
from heartstrings.engine.compiled.effect import Change, Effect, Stage, effect
from heartstrings.engine.compiled.rules import CompiledRules
from heartstrings.engine.deeds.action import Action, person_named
from heartstrings.engine.engine import Engine
from heartstrings.model.character import Character
from heartstrings.rules.names import TARGET
from heartstrings.rules.phrases import Template
from heartstrings.rules.tables.fields import Ref
from heartstrings.systems.cast.describing import change_details
from heartstrings.systems.life.death import die

Person = Annotated[str, Ref("character or role", optional=True)]


class Departure(Effect[str]):
    """An effect that waits until the deed is over, so that the character still takes part."""

    stage = Stage.OTHERS
    once = targetless = True
    warning: ClassVar[Template]
    change: ClassVar[Change]

    def __init__(self, value: str, rules: CompiledRules, result: Result) -> None:
        super().__init__(value, rules, result)
        self.per_member = value == TARGET

    def apply(self, action: Action) -> None:
        engine = action.engine
        who = person_named(engine, action.pair, action.roles, self.value)
        if who and who.present and self.would_change(who):
            engine.later.append(partial(self._unless_gone, engine, who))
            action.consequences += (self.warning(name=who.mention),)

    def would_change(self, who: Character) -> bool:
        """Whether the effect would change anything for this character."""
        return True

    def happen(self, engine: Engine, who: Character) -> None:
        """Applies the effect to a character who is in the world."""
        raise NotImplementedError

    def can_change(self) -> Iterable[Change]:
        return [self.change._replace(who=self.value)]

    def _unless_gone(self, engine: Engine, who: Character) -> None:
        if who.present:
            self.happen(engine, who)


@effect("leaves", Person, "")
class Leave(Departure):
    """Who goes away: "actor", "target", a role or a character's id."""

    warning, change = Template("{name} leaves", "leaves"), Change("away", "", True)

    def would_change(self, who: Character) -> bool:
        return not who.away

    def happen(self, engine: Engine, who: Character) -> None:
        change_details(engine, who, {"away": True})


@effect("returns", Person, "")
class Return(Departure):
    """Who comes back from being away."""

    warning, change = Template("{name} returns", "returns"), Change("away", "", False)

    def would_change(self, who: Character) -> bool:
        return who.away

    def happen(self, engine: Engine, who: Character) -> None:
        change_details(engine, who, {"away": False})


@effect("dies", Person, "")
class Die(Departure):
    """Who dies."""

    warning, change = Template("{name} dies", "dies"), Change("alive", "", False)

    def happen(self, engine: Engine, who: Character) -> None:
        die(engine, who, "")
