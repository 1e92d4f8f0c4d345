"""What can be done next in the sandbox, and what each would do."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from heartstrings.engine.outcome import Possibility
from heartstrings.errors import HeartstringsError
from heartstrings.world import World

NO_CHANGE = "no change"


def open_scene(world: World, toward: str) -> dict[str, Any]:
    """The storylet that someone is to answer, or else the player, if there is one."""
    if (view := world.active_storylet(toward) or world.active_storylet()) is None:
        return {}
    return {
        "title": f"{view.label}, with {world.character(view.who).name}",
        "toward": view.toward,
        "text": str(view.text),
        "choices": [
            {
                "id": each.id,
                "label": str(each.label),
                "can": each.ok,
                "hint": str(each.reason)
                or foretold(world, world.preview_choice(each.id, view.toward)),
            }
            for each in view.choices
        ],
    }


def options_for(world: World, who: str, actor: str) -> Iterator[dict[str, Any]]:
    """The actions that the sandbox offers. Gifts have no preview, as there may be hundreds."""

    def option(method: str, id: str, label: str, can: bool, hint: str, target: str | None) -> Any:
        texts = {"method": method, "id": id, "label": str(label), "hint": str(hint)}
        return texts | {"can": can, "arguments": [id, target, actor]}

    tags = "", *world.rules.names.of("storylet tag")
    for id in dict.fromkeys(id for t in tags for id in world.ready_storylets(who, actor, tag=t)):
        hint = world.why_not_storylet(id, who, actor)
        yield option("start_storylet", id, world.label("storylet", id), not hint, hint, who)
    for secret in world.secrets(actor):
        label, can = f"Tell: {secret.label}", not world.knows(who, secret.id) or secret.about == who
        hint = secret.text if can else "They know that already"
        yield option("tell", secret.id, label, can, hint, who)
    rules = world.rules.activities.items()
    alone = [id for id, rule in rules if rule.target == "none" and not rule.townsfolk_only]
    for id in world.activities() + alone:
        target: Any = None if id in alone else who
        refusal = world.why_not(id, target, actor)
        hint = refusal or foretold(world, world.preview(id, target, actor))
        yield option("perform", id, world.label("activity", id), not refusal, hint, target)
    for id in world.items():
        # Items in rules that have no tastes cannot be given.
        with suppress(HeartstringsError):
            refusal = world.why_not_give(id, who, actor)
            yield option("give", id, world.label("item", id), not refusal, refusal, who)


def foretold(world: World, ways: list[Possibility]) -> str:
    """A line for each way in which a deed could turn out."""
    return "\n".join(
        f"{way.chance:.0%}: " * (way.chance < 1)
        + sentences(changes_text(world, way.changes), *map(str, way.consequences))
        for way in ways
    )


def changes_text(world: World, changes: Mapping[str, int]) -> str:
    """Such as "Trust +5, Respect −2"."""
    parts = [f"{world.label('dimension', id)} {change:+}" for id, change in changes.items()]
    return ", ".join(parts).replace(" -", " −")


def sentences(*parts: str) -> str:
    """The non-empty parts, joined as sentences; or `NO_CHANGE`."""
    return ". ".join(filter(None, parts)) or NO_CHANGE
