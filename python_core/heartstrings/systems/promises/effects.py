"""The effect that makes a promise, and the condition words for open promises."""

from collections.abc import Iterable
from typing import Annotated

from heartstrings.engine.compiled.activity import Given, Roles
from heartstrings.engine.compiled.effect import Change, Effect, effect
from heartstrings.engine.deeds.action import Action
from heartstrings.engine.engine import Engine
from heartstrings.engine.words import IN_CALLS, NOT_THIS
from heartstrings.model.pair import Pair
from heartstrings.rules.conditions.words import word
from heartstrings.rules.phrases import Phrase, Template
from heartstrings.rules.tables.fields import Ref
from heartstrings.rules.topics import ARGUMENT
from heartstrings.systems.promises.system import PROMISES, PromiseSystem

A_PROMISE = Template("A promise: {promise}, within {days} d", "promises", count="days")
AN_OPEN_PROMISE = Template("A promise: {promise}", "promises")


@effect("promise", Annotated[str, Ref("promise", optional=True)], "")
class MakePromise(Effect[str]):
    """A promise from the actor to the target. It is refused if that promise is already open."""

    once = True

    def apply(self, action: Action) -> None:
        action.engine.system(PromiseSystem).make(self.value, action.pair.who, action.pair.toward)

    def refusal(self, engine: Engine, pair: Pair, roles: Roles) -> str:
        return engine.system(PromiseSystem).why_not(self.value, pair.who, pair.toward)

    def describe(self) -> Iterable[Phrase]:
        days = self.rules.tables.promises[self.value].days
        label = self.rules.label("promise", self.value)
        return [A_PROMISE(promise=label, days=days) if days else AN_OPEN_PROMISE(promise=label)]

    def can_change(self) -> Iterable[Change]:
        return [Change("promised", self.value, True)]


@word(takes=("promise",), reads=(PROMISES.topic.of(ARGUMENT),), fields=())
def promised(engine: Engine, pair: Pair, promise: str) -> bool:
    """Whether the other has promised them that, and it is still open."""
    return engine.rows(PROMISES).get(pair.who, pair.toward, promise) is not None


@word(scopes=IN_CALLS, unmet=NOT_THIS, reads=(PROMISES.topic,), fields=())
def keeps_promise(engine: Engine, given: Given, pair: Pair) -> bool:
    """In a gift: whether it would keep an open promise, as a delivery does."""
    if given.gift is None or not engine.tables[PROMISES]:
        return False
    return engine.system(PromiseSystem).would_keep(given.gift, pair)
