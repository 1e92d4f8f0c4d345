"""Commands for the cast as a spreadsheet."""

from pathlib import Path
from typing import Annotated

import typer

from heartstrings.cli.locating import locate_rules, project_folder
from heartstrings.cli.terminal import write_output
from heartstrings.editor import cast_sheet
from heartstrings.editor.files import Files
from heartstrings.editor.workspace import Workspace
from heartstrings.errors import HeartstringsError
from heartstrings.rules import load_rules
from heartstrings.rules.layers import PRESETS, read_file

app = typer.Typer()

Rules = Annotated[str, typer.Argument(help="A rules file, or a game's folder.")]


@app.command("export-cast")
def export_cast(
    rules: Rules,
    sheet: Annotated[Path, typer.Argument(help="The .csv file to write.")],
    force: Annotated[bool, typer.Option("--force", help="Replace a sheet that differs.")] = False,
) -> None:
    """Write the cast as a spreadsheet."""
    if sheet.suffix.casefold() != ".csv":
        raise HeartstringsError(f'{sheet}: the name must end in ".csv". The rules come first.')
    data = cast_sheet.export_cast(load_rules(*locate_rules(rules)))
    if sheet.exists() and sheet.read_bytes() != data and not force:
        raise HeartstringsError(f"{sheet} may hold changes. Import it first, or pass --force.")
    write_output(sheet, data)


@app.command("import-cast")
def import_cast(
    sheet: Annotated[Path, typer.Argument(help="A CSV file with the heading id.")],
    rules: Rules = ".",
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would change.")] = False,
) -> None:
    """Merge a spreadsheet into the cast, by id. Comments, and all that it lacks, are kept."""
    if sheet.suffix.casefold() in (".toml", ".xlsx", ".xls", ".ods") or sheet.is_dir():
        raise HeartstringsError(f'{sheet}: the sheet comes first, and is saved as "CSV UTF-8".')
    data, source = read_file(str(sheet)), locate_rules(rules)[0]
    if source in PRESETS:
        raise HeartstringsError("A preset cannot be changed. Name a rules file.")
    source = source if "://" in source else Path(source).absolute().as_posix()
    disk = Files(project_folder(source) or Path())
    workspace = Workspace(disk, source)
    stack, old = workspace.readable(), workspace.texts()
    try:
        merged = cast_sheet.merge_sheet(data, stack, old)
    except HeartstringsError as error:
        lines = (f"{sheet}: {line}" for line in str(error).split("\n"))
        raise HeartstringsError("\n".join([*lines, "Nothing was changed."])) from None
    if not dry_run:
        disk.replace(
            {file: (old[file], new) for file, new in merged.texts.items() if new != old[file]}
        )
    if merged.passed_over:
        print(f"Passed over, as no key of a character: {', '.join(merged.passed_over)}")
    for line in merged.lines():
        print(line)
    total = merged.total()
    print(f"{total} This was a dry run, so nothing was written." if dry_run else total)
