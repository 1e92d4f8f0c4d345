"""The effect that reveals a secret, and the word that asks who knows one."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import BeforeValidator

from heartstrings.engine.compiled.effect import Change, Effect, Stage, effect
from heartstrings.engine.deeds.action import Action
from heartstrings.engine.engine import Engine
from heartstrings.model.character import Character
from heartstrings.rules.conditions.words import OTHER, SELF, word
from heartstrings.rules.phrases import Phrase, Template
from heartstrings.rules.tables.fields import Ref
from heartstrings.rules.topics import ARGUMENT
from heartstrings.systems.secrets.system import LEARNINGS, SecretSystem

REVEALS = Template("A secret comes out", "secrets")
SecretIds = Annotated[
    list[Annotated[str, Ref("secret")]],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
]


@effect("reveals", SecretIds, [])
class Reveal(Effect[list[str]]):
    """Secrets that one of the two tells the other. If neither knows, the actor finds out."""

    stage = Stage.OTHERS
    once = targetless = True

    def apply(self, action: Action) -> None:
        secrets = action.engine.system(SecretSystem)
        who, actor = action.pair.who, action.pair.toward
        listeners = [each for role, each in action.happening.roles() if each is not actor]
        for id in self.value:
            if not secrets.knows(actor, id):
                secrets.learn(id, actor, who if secrets.knows(who, id) else None)
                continue
            for listener in listeners if action.happening.target is None else [who]:
                if not secrets.knows(listener, id):
                    secrets.learn(id, listener, actor)

    def describe(self) -> Iterable[Phrase]:
        return [REVEALS()]

    def can_change(self) -> Iterable[Change]:
        return [Change("knows", id, True, who=OTHER, toward=SELF) for id in self.value]


@word(
    takes=("secret",),
    reads=(LEARNINGS.topic.of(ARGUMENT),),
    unmet=Template("Depends on a secret", "secrets"),
)
def knows(engine: Engine, who: Character, secret: str) -> bool:
    """Whether they know that secret."""
    return engine.system(SecretSystem).knows(who, secret)
