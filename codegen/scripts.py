"""The addon's generated scripts: its calls, its signals and its result classes."""

import re
from collections.abc import Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any, get_type_hints

from codegen import api, gdscript
from codegen.gdscript import ADDON, doc_comment, type_of
from codegen.wrappers import members
from heartstrings import Event, World


def all_scripts() -> dict[Path, str]:
    """Each script's text."""
    parts = {
        **dict(_call_scripts()),
        **dict(_result_scripts()),
        ADDON / "api/events.gd": _event_script(),
        ADDON / "nodes/character_signals.gd": _character_script(),
    }
    return {path: gdscript.script(each) for path, each in parts.items()}


def result_classes() -> list[type]:
    """The results that are classes in GDScript too."""
    return api.results(leave_out=lambda kind: gdscript.class_name(kind) == "Dictionary")


def _call_scripts() -> Iterator[tuple[Path, list[str]]]:
    """Each extends the one before, in order of name, and the autoload extends the last."""
    parent = "calls.gd"
    for group in sorted(api.groups(), key=lambda group: (group is World, group.__module__)):
        name = group.__module__.rpartition(".")[2] + ".gd"
        about = "The last link in the chain." if group is World else api.docs_of(group)[0]
        docs = doc_comment(f"Calls of the `Heartstrings` autoload. {about}")
        functions = members(api.wrapped_calls_in(group))
        yield ADDON / "api" / name, [f'extends "{parent}"\n{docs}', *functions]
        parent = name


def _result_scripts() -> Iterator[tuple[Path, list[str]]]:
    """A class that needs more than fields is written by hand, and is left alone."""
    generated = gdscript.generated_on_disk()
    for result in result_classes():
        name = gdscript.class_name(result)
        words = re.findall(r"[A-Z][^A-Z]*", name.removeprefix("Heartstrings"))
        path = ADDON / "results" / f"{'_'.join(words).lower()}.gd"
        if path in generated or not path.exists():
            yield path, result_script(result)


def result_script(result: Any) -> list[str]:
    """The parts of a result's class."""
    name = gdscript.class_name(result)
    prose, meanings = api.docs_of(result)
    hints = get_type_hints(result)
    members, steps = "", ""
    for field in (each.name for each in fields(result)):
        if field not in meanings:
            raise TypeError(f"{result.__name__} must describe {field} under Attributes.")
        hint, source = hints[field], f'fields["{field}"]'
        kind, none = type_of(hint), gdscript.none_of(hint)
        members += doc_comment(meanings[field], none=none) + f"var {field}: {kind}"
        members += f" = {none}\n" if none.startswith("-") else "\n"
        step = f"\t{field} = {gdscript.converted(hint, source)}\n"
        may_be_null = gdscript.without_none(hint) is not hint and none not in ('""', "null")
        steps += f"\tif {source} != null:\n\t{step}" if may_be_null else step
    # With a relative path, the editor finds no base for a named class, and logs errors.
    base = "res://addons/heartstrings/results/result.gd"
    return [
        f'class_name {name}\nextends "{base}"\n{doc_comment(prose)}',
        members,
        f"func _init(fields: Dictionary = {{}}) -> void:\n\tif not fields:\n\t\treturn\n{steps}",
    ]


def _event_script() -> list[str]:
    events = api.events()
    subjects = "".join(f'\t&"{e.type}": {_indexes(e, api.subjects_of(e))},\n' for e in events)
    return [
        "extends Node\n" + doc_comment("The `Heartstrings` autoload's signal for each event."),
        "".join(_signal(event, list(event.__match_args__)) for event in events),
        "# Every type of event, and where it names the characters whom it is about.\n"
        f"const _SUBJECTS: Dictionary[StringName, Array] = {{\n{subjects}}}\n",
    ]


def _character_script() -> list[str]:
    signals, routes = "", ""
    for event in filter(api.subjects_of, api.events()):
        subjects, partner = api.subjects_of(event), api.partner_of(event)
        implied = [partner, *subjects] if len(subjects) == 1 else []
        passed = [name for name in event.__match_args__ if name not in implied]
        signals += _signal(event, passed)
        where = _indexes(event, [partner])[0] if partner in implied and partner else 0
        routes += f'\t&"{event.type}": [{where}, {_indexes(event, passed)}],\n'
    about = (
        "The signals of a `HeartstringsCharacter`: the autoload's, without the ids of the character"
        " and of `toward`."
    )
    return [
        "@tool\nextends Node\n" + doc_comment(about),
        signals,
        "# For each event, where it names `toward` (0 if nowhere), and where its arguments are.\n"
        f"const _ROUTES: Dictionary[StringName, Array] = {{\n{routes}}}\n",
    ]


def _signal(event: type[Event], names: list[str]) -> str:
    hints, (prose, meanings) = get_type_hints(event), api.docs_of(event)
    text = " ".join([prose, *(f"`{name}`: {meaning}" for name, meaning in meanings.items())])
    arguments = ", ".join(f"{name}: {type_of(hints[name])}" for name in names)
    return doc_comment(text, names, '""') + f"signal {event.type}{f'({arguments})' * any(names)}\n"


def _indexes(event: type[Event], names: list[str]) -> list[int]:
    """Where these fields are in an event from the core, which starts with its type."""
    return [event.__match_args__.index(name) + 1 for name in names]
