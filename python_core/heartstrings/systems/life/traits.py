"""The results by which people change."""

from collections.abc import Iterable
from typing import Annotated

from heartstrings.engine import population
from heartstrings.engine.compiled.effect import Change, Effect, Stage, effect
from heartstrings.engine.deeds.action import Action
from heartstrings.rules.phrases import Phrase, Template
from heartstrings.rules.tables.fields import Ref

Traits = list[Annotated[str, Ref("trait")]]

BECOMES = Template("Becomes: {trait}", "adds_traits")
IS_NO_LONGER = Template("Is no longer: {trait}", "removes_traits")


class TraitEffect(Effect[list[str]]):
    """A change of traits. It applies after the changes in values, which use the old traits."""

    stage = Stage.OTHERS
    targetless = per_member = True
    needs_target = False

    def apply(self, action: Action) -> None:
        engine, who = action.engine, action.pair.who
        if engine.undo is None:  # A preview only says that they would change.
            population.change_details(engine, who, {"traits": self.changed(who.traits)})

    def changed(self, traits: tuple[str, ...]) -> tuple[str, ...]:
        """The traits after the effect."""
        raise NotImplementedError


@effect("adds_traits", Traits, [])
class AddTraits(TraitEffect):
    """Traits that the target gains, or with no target the actor. They lose any that it excludes."""

    def changed(self, traits: tuple[str, ...]) -> tuple[str, ...]:
        for new in self.value:
            kept = (each for each in traits if each not in self._ruled_out_by(new))
            traits = tuple(dict.fromkeys((*kept, new)))
        return traits

    def describe(self) -> Iterable[Phrase]:
        return [BECOMES(trait=self.rules.label("trait", id)) for id in self.value]

    def can_change(self) -> Iterable[Change]:
        lost = [Change("trait", old, False) for id in self.value for old in self._ruled_out_by(id)]
        return [Change("trait", id, True) for id in self.value] + lost

    def _ruled_out_by(self, new: str) -> list[str]:
        rules = self.rules.tables.traits
        own = rules[new].excludes if new in rules else []
        return [id for id, rule in rules.items() if id in own or new in rule.excludes]


@effect("removes_traits", Traits, [])
class RemoveTraits(TraitEffect):
    """Traits that the target loses, or with no target the actor."""

    def changed(self, traits: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(each for each in traits if each not in self.value)

    def describe(self) -> Iterable[Phrase]:
        return [IS_NO_LONGER(trait=self.rules.label("trait", id)) for id in self.value]

    def can_change(self) -> Iterable[Change]:
        return [Change("trait", id, False) for id in self.value]
