"""Commands that write a save or the rules out in another form."""

import json
from pathlib import Path
from typing import Annotated

import typer

from heartstrings.analysis.chronicle import chronicle_page
from heartstrings.cli.locating import locate_rules
from heartstrings.cli.terminal import write_output
from heartstrings.errors import HeartstringsError
from heartstrings.model.clock import MAX_ADVANCE_DAYS
from heartstrings.rules import load_rules
from heartstrings.rules.layers import PRESETS
from heartstrings.saves.files import read_save
from heartstrings.saves.snapshots import restore
from heartstrings.saves.sqlite import export_sqlite
from heartstrings.world import SYSTEMS, World
from heartstrings.world import arguments as check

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
    write_output(output, "\n".join([_POT_HEADER, *entries]).encode())


@app.command()
def chronicle(
    source: Annotated[
        str, typer.Argument(help="A save; or, for a new town, rules, a preset or a game's folder.")
    ] = "generations",
    output: Annotated[Path, typer.Argument(help="The page to write.")] = Path("chronicle.html"),
    title: Annotated[str, typer.Option(help="The page's title.")] = "A Chronicle of the Town",
    people: Annotated[int, typer.Option(help="How many a new town begins with.")] = 100,
    years: Annotated[int, typer.Option(help="How long a new town lives.")] = 100,
    seed: Annotated[int, typer.Option(help="A new town's seed.")] = 1,
) -> None:
    """Write a town's history, family trees and life stories as one HTML page."""
    if output.suffix.casefold() not in (".html", ".htm"):
        raise HeartstringsError(f'{output}: the name must end in ".html".')
    if source in PRESETS or source.endswith((".toml", ".godot")) or Path(source).is_dir():
        world = World(load_rules(*locate_rules(source)), seed=seed)
        year = world.rules.settings.days_per_year
        days = year * check.whole("--years", years, 0, MAX_ADVANCE_DAYS // year)
        world.populate(people)
        world.advance_days(days)
    else:
        world = World.load(source)
    write_output(output, chronicle_page(world, title).encode())
