"""Finds the calls, events and results that the core declares, with their docs."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import is_dataclass
from typing import Any, get_args, get_type_hints

from heartstrings import Event, World
from heartstrings.world.declarations import declaration_of

Call = Callable[..., Any]


def groups() -> list[type]:
    """The classes that hold the calls, with `World` last."""
    return [*World.__bases__, World]


def calls_in(group: type) -> list[Call]:
    """A group's public methods."""
    members = (getattr(World, name) for name in vars(group) if name[0] != "_")
    return [member for member in members if inspect.isroutine(member)]


def wrapped_calls_in(group: type) -> list[Call]:
    """A group's calls that get a generated wrapper."""
    return [call for call in calls_in(group) if declaration_of(call).has_wrapper]


def parameters_of(call: Call) -> tuple[list[inspect.Parameter], list[inspect.Parameter]]:
    """A call's positional parameters, and those that GDScript takes as `options`."""
    parameters = list(inspect.signature(call, eval_str=True).parameters.values())[1:]
    positional = [each for each in parameters if each.kind is each.POSITIONAL_OR_KEYWORD]
    return positional, parameters[len(positional) :]


def events() -> list[type[Event]]:
    """Every kind of event, in an order that imports do not change."""
    own = (kind for kind in Event.types.values() if kind.__module__.startswith("heartstrings."))
    return sorted(own, key=lambda kind: kind.__module__)


def results(leave_out: Callable[[type], bool] = lambda _: False) -> list[type]:
    """Every dataclass that a call can give, however deep inside another."""

    def inside(hint: Any) -> Iterator[type]:
        if not (isinstance(hint, type) and is_dataclass(hint)):
            for inner in get_args(hint):
                yield from inside(inner)
        elif hint not in seen and not leave_out(hint):
            seen.add(hint)
            yield hint
            for inner in get_type_hints(hint).values():
                yield from inside(inner)

    seen: set[type] = set()
    returned = (get_type_hints(call)["return"] for group in groups() for call in calls_in(group))
    found = [kind for hint in returned for kind in inside(hint)]
    return sorted(found, key=lambda kind: kind.__name__)


def docs_of(documented: object) -> tuple[str, dict[str, str]]:
    """A docstring's prose, on one line, and the entries of its `Args:` or `Attributes:`."""
    text = inspect.cleandoc(documented.__doc__ or "")
    prose, *sections = re.split(r"\n\n([A-Z]\w+):\n", text)
    listed = dict(zip(sections[::2], sections[1::2], strict=True))
    _, *entries = re.split(r"(?m)^ {4}(\w+): ", listed.get("Args") or listed.get("Attributes", ""))
    meanings = (" ".join(entry.split()) for entry in entries[1::2])
    return " ".join(prose.split()), dict(zip(entries[::2], meanings, strict=True))


def subjects_of(event: type[Event]) -> list[str]:
    """The fields that name whom an event is about. Those characters' nodes pass it on."""
    for names in (["who"], ["source", "target"], ["target"], ["to"]):
        if set(names) <= set(event.__match_args__):
            return names
    return []


def partner_of(event: type[Event]) -> str:
    """The field that a character's node compares with its `toward`, or "" if there is none."""
    fields = event.__match_args__
    names = ("toward", "user") if "who" in fields else ("toward", "user", "actor")
    return next((name for name in names if name in fields), "")
