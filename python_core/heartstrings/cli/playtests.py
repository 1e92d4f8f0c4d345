"""The playtest command."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

import typer

from heartstrings.analysis.checking import Check
from heartstrings.analysis.playtesting import wording
from heartstrings.analysis.playtesting.results import Playtest
from heartstrings.analysis.playtesting.session import DAYS, RUNS, TRIES, Playtester
from heartstrings.cli import playtest_files
from heartstrings.cli.design import RULES_HELP, Json
from heartstrings.cli.design_output import show_findings, show_steps
from heartstrings.cli.locating import locate_rules
from heartstrings.cli.terminal import as_json, say, show_json, show_table, write_output
from heartstrings.cli.workers import Workers, playing
from heartstrings.errors import HeartstringsError

app = typer.Typer()
INTERRUPTED = 130


@app.command()
def playtest(
    rules: Annotated[str, typer.Argument(help=f"{RULES_HELP}.", show_default=False)] = ".",
    seed: Annotated[int, typer.Option(help="The same one gives the same result.")] = 0,
    runs: Annotated[int, typer.Option(help="Playthroughs with no goal.")] = RUNS,
    days: Annotated[int, typer.Option(help="The length of each of those.")] = DAYS,
    tries: Annotated[int, typer.Option(help="The most playthroughs toward one goal.")] = TRIES,
    workers: Workers = None,
    page: Annotated[Path | None, typer.Option(help="Write the report as this HTML file.")] = None,
    junit: Annotated[Path | None, typer.Option(help="Write this JUnit XML file.")] = None,
    routes: Annotated[
        Path | None, typer.Option(help="Write each expectation's route into this folder.")
    ] = None,
    is_json: Json = False,
) -> None:
    """Have bots play the whole game. It exits with 1 if an expectation fails."""
    for path, endings in (page, (".html", ".htm")), (junit, (".xml",)):
        if path and path.suffix.lower() not in endings:
            raise HeartstringsError(f'{path}: the name must end in "{endings[0]}".')
    for path in filter(None, (page, junit)):
        path.unlink(missing_ok=True)  # An earlier report must not pass for this one.
    source, read = locate_rules(rules)
    checked = Check(source, read)
    if not checked.rules:
        show_json(checked.mistakes) if is_json else show_findings(source, checked.mistakes)
        raise typer.Exit(1)
    for folder in filter(None, (page and page.parent, junit and junit.parent, routes)):
        folder.mkdir(parents=True, exist_ok=True)  # A bad path is found before the long wait.
    tester = Playtester(
        checked.rules, seed=seed, runs=runs, days=days, tries=tries, findings=checked.mistakes
    )
    with suppress(KeyboardInterrupt), playing(workers) as (pool, progress):
        for done, total in tester.run(pool):
            progress(done, total)
    found, title = tester.report(), f"Playtest of {Path(source).name}"
    show_json(found) if is_json else _show(found, checked)
    outputs = {
        page: playtest_files.page(found, title).encode(),
        junit: playtest_files.junit(found, title),
    }
    for verdict in found.expectations:
        file = routes and routes / f"{quote(verdict.id, safe='')}.json"
        if file and verdict.route:
            outputs[file] = as_json(verdict.route).encode()
        elif file and found.is_complete:
            file.unlink(missing_ok=True)
    for path, data in outputs.items():
        if path:
            write_output(path, data, is_quiet=is_json)
    has_failed = any(each.passed is False for each in found.expectations)
    raise typer.Exit(1 if has_failed else 0 if found.is_complete else INTERRUPTED)


def _show(found: Playtest, checked: Check) -> None:
    """Prints the report, with the most important part last so that it stays on screen."""
    groups = wording.by_kind(found)
    for heading, group in groups.items():
        reached = [each for each in group if each.is_reached]
        say(f"{heading}: {len(reached):,} of {len(group):,} reached")
        rows = ([each.id, each.day, wording.how_often(each, found)] for each in reached)
        show_table(["", "earliest day", "in random play"], rows)
        say()
    missed = [each for each in found.coverage if not each.is_reached]
    for each in sorted(missed, key=lambda each: not each.is_inherited):
        message = f"never reached. {wording.why_missed(each)}"
        say(str(checked.files.finding("note", "", each.path, message)))
    for verdict in sorted(found.expectations, key=lambda each: each.passed is False):
        say()
        place = checked.files.finding("note", "", ("expect", verdict.id), "").place
        say(f"{place}: {wording.status(verdict)}: expect.{verdict.id}: {verdict.message}")
        if verdict.route:
            show_steps(verdict.route, is_brief=True)
    for finding in checked.mistakes:
        if finding.path[:1] == ["expect"]:
            say(f"\n{finding}")
    failed = sum(each.passed is False for each in found.expectations)
    say()
    say(wording.effort(found))
    say(
        f"Reached {len(found.coverage) - len(missed):,} of {len(found.coverage):,}."
        f" Expectations: {sum(each.passed is True for each in found.expectations)} passed,"
        f" {failed} failed."
    )
