"""The reference of the command line, from its own help."""

from collections.abc import Iterator
from typing import Any

from typer.main import get_command

from codegen.markdown import one_line, table
from codegen.notes import Notes
from heartstrings.cli.main import app


def _rows(name: str, command: Any, notes: Notes) -> Iterator[list[str]]:
    for each in command.params:
        if not getattr(each, "hidden", False):
            is_option = each.param_type_name == "option"
            usage = each.opts[0] if is_option else each.name.upper()
            has_default = type(each.default) in (int, float, str) and each.default != ""
            about = notes.beside(each.help or "", f"command {name} {usage}")
            names = ", ".join(f"`{name}`" for name in (usage, *each.secondary_opts))
            yield [names, f"`{each.default}`" if has_default else "", about]


def sections(notes: Notes, group: Any = None, prefix: str = "") -> Iterator[str]:
    """A section for each command."""
    group = group or get_command(app)
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from sections(notes, command, f"{prefix}{name} ")
        elif not command.hidden:
            rows = list(_rows(prefix + name, command, notes))
            section = f"## `heartstrings {prefix}{name}`\n\n{one_line(command.help)}\n"
            section += "\n" + table("Argument | Default | Meaning", rows) if rows else ""
            yield notes.below(section, f"command {prefix}{name}")
