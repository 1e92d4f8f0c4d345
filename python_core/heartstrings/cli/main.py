"""Gathers the commands, and turns a mistake into a message and an exit status."""

import sys

import typer

from heartstrings.cli import ship
from heartstrings.errors import HeartstringsError

app = typer.Typer(
    help="The relationship engine for Godot 4.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.add_typer(ship.app)


def main() -> None:
    """Runs the command line."""
    try:
        app()
    except HeartstringsError as error:
        print(error, file=sys.stderr)
        sys.exit(1)
