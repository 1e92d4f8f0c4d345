"""The commands that set a game up and get it to players."""

import typer

app = typer.Typer()
