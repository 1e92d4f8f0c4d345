"""The values that the debugger and the sandbox can set by hand."""

from collections.abc import Iterator
from dataclasses import dataclass

from heartstrings.world import World


@dataclass(slots=True)
class Variable:
    """One value.

    Attributes:
        group: Whose it is, or what kind of thing.
        label: What it is called.
        value: What it is now.
        method: The call that sets it.
        arguments: That call's arguments, which the new value follows.
    """

    group: str
    label: str
    value: bool | float | str
    method: str
    arguments: list[str]


def variables_of(world: World, *people: str) -> Iterator[Variable]:
    """These people's attributes and whether they are away, and then the flags that are listed."""
    for person in map(world.character, filter(None, people)):
        for id, value in person.attributes.items():
            yield Variable(str(person.name), id, value, "set_attribute", [person.id, id])
        yield Variable(str(person.name), "away", person.away, "set_away", [person.id])
    for id in world.rules.flags:
        yield Variable("Flags", id, world.flag(id), "set_flag", [id])
