"""Commands for designers."""

import typer

app = typer.Typer()
