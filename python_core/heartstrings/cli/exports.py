"""Commands that write a save or the rules out for other programs."""

import json
from pathlib import Path
from typing import Annotated

import typer

from heartstrings.cli.locating import locate_rules
from heartstrings.errors import HeartstringsError
from heartstrings.rules import load_rules
from heartstrings.saves.files import read_save
from heartstrings.saves.snapshots import restore
from heartstrings.saves.sqlite import export_sqlite
from heartstrings.world import SYSTEMS, World

app = typer.Typer()

_POT_HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n'


@app.command("export-sqlite")
def export_to_sqlite(
    save: Annotated[Path, typer.Argument(help="A save file.")],
    db: Annotated[Path, typer.Argument(help="The database to write.")],
) -> None:
    """Write a save's characters, relationships and interactions as an SQLite database."""
    export_sqlite(restore(read_save(save), None, SYSTEMS), db)
    print(f"Wrote {db}")


@app.command()
def pot(
    rules: Annotated[str, typer.Argument(help="A rules file, a preset or a game's folder.")],
    output: Annotated[Path, typer.Argument(help="The .pot file to write.")],
) -> None:
    """Write every label and reason that players can see, as a template for translators."""
    if output.suffix != ".pot":
        raise HeartstringsError(f'{output}: the name must end in ".pot". Translations are ".po".')
    entries = (
        f'msgid {json.dumps(text, ensure_ascii=False)}\nmsgstr ""\n'
        for text in World(load_rules(*locate_rules(rules)), seed=0).phrases()
    )
    output.write_text("\n".join([_POT_HEADER, *entries]), encoding="utf-8")
    print(f"Wrote {output}")
