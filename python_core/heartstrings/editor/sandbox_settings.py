"""What can be set by hand in the sandbox: places, bonds, traits and the era."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from heartstrings.world import World

Call = tuple[str, list[Any]]
"""A `World` method's name and its arguments."""

_ANYWHERE = "somewhere"


@dataclass(slots=True)
class Setting:
    """One thing to set.

    Attributes:
        group: What it is listed under.
        label: What it is called.
        options: The texts of its menu; none for a switch.
        chosen: Which of them it is now; for a switch, 0 or 1.
        calls: The move that makes it each of them.
    """

    group: str
    label: str
    options: list[str]
    chosen: int
    calls: list[Call]


def settings_for(world: World, who: str, toward: str) -> Iterator[Setting]:
    """The settings for two characters, and the era."""
    rules, names = world.rules, {id: str(world.character(id).name) for id in (who, toward)}

    def menu(kind: str, label: str, ids: list[str], now: str | None, call: Call) -> Setting:
        choices = list(dict.fromkeys([None, *ids, now]))
        texts = [str(world.label(kind, id)) if id else "(none)" for id in choices]
        calls = [(call[0], [*call[1], id]) for id in choices]
        return Setting("Where and when", label, texts, choices.index(now), calls)

    for id, name in names.items():
        places = world.locations() or [_ANYWHERE]
        yield menu("location", f"{name} is at", places, world.location(id), ("move", [id]))
    if rules.eras:
        yield menu("era", "The era", list(rules.eras), world.era(), ("set_era", []))
    for kind, bond in rules.bonds.items():
        for source, target in [(who, toward), (toward, who)][: 1 if bond.mutual else 2]:
            ends = [source, kind, target]
            joint = "and" if bond.mutual else "toward"
            label = f"{world.label('bond', kind)}: {names[source]} {joint} {names[target]}"
            calls: list[Call] = [("remove_bond", ends), ("add_bond", ends)]
            yield Setting("Bonds", label, [], int(world.has_bond(*ends)), calls)
    for id in rules.traits:
        calls = [("set_trait", [who, id, is_on]) for is_on in (False, True)]
        label = str(world.label("trait", id))
        yield Setting(f"{names[who]}'s traits", label, [], int(world.has_trait(who, id)), calls)
