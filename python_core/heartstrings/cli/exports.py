"""Commands that write a save or the rules out in another form."""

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
from heartstrings.saves.sqlite import export_sqlite
from heartstrings.translations.files import Translation
from heartstrings.world import World
from heartstrings.world import arguments as check

app = typer.Typer()


@app.command("export-sqlite")
def export_to_sqlite(
    save: Annotated[Path, typer.Argument(help="A save file.")],
    db: Annotated[Path, typer.Argument(help="The database to write.")],
) -> None:
    """Write a save's characters, relationships and interactions as an SQLite database."""
    export_sqlite(World.load(save)._engine, db)
    print(f"Wrote {db}")


@app.command()
def chronicle(
    source: Annotated[
        str, typer.Argument(help="A save; or, for a new town, rules, a preset or a game's folder.")
    ] = "generations",
    output: Annotated[Path, typer.Argument(help="The page to write.")] = Path("chronicle.html"),
    title: Annotated[str, typer.Option(help="The page's title.", show_default=False)] = "",
    translation: Annotated[
        list[Path] | None, typer.Option(help="A .po file to write it with. It may be repeated.")
    ] = None,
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
    language = Translation(*translation or (), world=world)
    write_output(output, chronicle_page(world, title, language).encode())
