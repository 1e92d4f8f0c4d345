"""Commands for designers."""

import json
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from heartstrings import analysis
from heartstrings.analysis import simulation
from heartstrings.analysis.checking import Check
from heartstrings.analysis.inspecting import Inspector
from heartstrings.analysis.routes import STEPS
from heartstrings.analysis.simulation.runs import DAYS, PEOPLE, SEEDS, TURNS
from heartstrings.cli.design_output import show_findings, show_route, show_routes
from heartstrings.cli.locating import locate_rules, translations_of
from heartstrings.cli.save_output import show_profile, show_summary
from heartstrings.cli.terminal import say, show_json
from heartstrings.cli.workers import Workers, playing
from heartstrings.errors import HeartstringsError
from heartstrings.rules import load_rules
from heartstrings.rules.layers import read_file
from heartstrings.translations.checking import check_translations

app = typer.Typer()

RULES_HELP = (
    "A rules file, a preset's name or a game's folder. By default, the rules of the game in the"
    " current folder"
)
Rules = Annotated[str | None, typer.Option(help=f"{RULES_HELP}, or else classic.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.command()
def check(
    rules: Annotated[str, typer.Argument(help=f"{RULES_HELP}.", show_default=False)] = ".",
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    search: Annotated[bool, typer.Option(help="Have bots look for what they cannot reach.")] = True,
    as_json: Json = False,
) -> None:
    """Find mistakes, and states and activities that cannot be reached. Errors exit with 1."""
    source, read = locate_rules(rules)
    checked = Check(source, read)
    findings = checked.mistakes[:]
    if checked.rules:
        findings += check_translations(checked.rules, translations_of(source))
    shown = len(findings)
    for finding in () if as_json else findings:  # These need not wait for the search.
        say(str(finding))
    sys.stdout.flush()
    if search and checked.rules:
        with playing(None) as (pool, progress):
            findings += checked.search(pool, progress)
    show_json(findings) if as_json else show_findings(source, findings, shown)
    if any(finding.severity == "error" for finding in findings) and (main := _extender(source)):
        print(f"If this is only a part of the rules, check {main} instead.", file=sys.stderr)
    failing = ("error", "warning") if strict else ("error",)
    raise typer.Exit(any(finding.severity in failing for finding in findings))


@app.command()
def route(
    state: Annotated[
        str | None, typer.Argument(help="A state or a storylet. Left out, every state is listed.")
    ] = None,
    rules: Rules = None,
    who: Annotated[str | None, typer.Option(help="One of the cast; else a newcomer.")] = None,
    trait: Annotated[list[str] | None, typer.Option(help="A trait to give them.")] = None,
    fewest: Annotated[str, typer.Option(help="What comes first: days or activities.")] = "days",
    only: Annotated[
        str | None, typer.Option(help="The only activities to use, with commas between.")
    ] = None,
    sure: Annotated[bool, typer.Option("--sure", help="Use nothing that can backfire.")] = False,
    steps: Annotated[int, typer.Option(help="How many moves the search may try.")] = STEPS,
    as_json: Json = False,
) -> None:
    """Show the shortest way found to a state or a storylet. It exits with 1 if there is none."""
    source, read = locate_rules(rules)
    loaded, usable = load_rules(source, read), None if only is None else _listed(only)
    routes = [
        analysis.find_route(
            loaded,
            each,
            who,
            fewest=fewest,
            only=usable,
            sure=sure,
            traits=trait or (),
            steps=steps,
        )
        for each in (loaded.states if state is None else [state])
    ]
    if as_json:
        show_json(routes if state is None else routes[0])
    else:
        show_routes(source, routes) if state is None else show_route(source, routes[0])
    raise typer.Exit(any(each.verdict != "found" for each in routes))


@app.command()
def simulate(
    rules: Annotated[str | None, typer.Argument(help=f"{RULES_HELP}, or else classic.")] = None,
    out: Annotated[Path, typer.Option(help="The folder for the report.")] = Path("simulation"),
    seeds: Annotated[int, typer.Option(help="Towns for each kind of player.")] = SEEDS,
    first_seed: Annotated[int, typer.Option(help="The first town's seed.")] = 0,
    days: Annotated[int, typer.Option(help="The length of each run.")] = DAYS,
    people: Annotated[
        int | None, typer.Option(help=f"Townspeople to make up; {PEOPLE} if there is no cast.")
    ] = None,
    players: Annotated[str, typer.Option(help="Kinds of player.")] = ",".join(simulation.PLAYERS),
    turns: Annotated[int, typer.Option(help="The player's activities each day.")] = TURNS,
    workers: Workers = None,
) -> None:
    """Play many towns with scripted players, and write an HTML report and CSV."""
    source, read = locate_rules(rules)
    loaded = load_rules(source, read)
    _prepare(out)
    with playing(workers) as (pool, progress):
        result = simulation.simulate(
            loaded,
            seeds=seeds,
            first_seed=first_seed,
            days=days,
            people=people,
            players=_listed(players),
            turns=turns,
            executor=pool,
            progress=progress,
        )
    for path in simulation.write_report(result, out, f"Simulation of {Path(source).name}"):
        print(f"Wrote {path}")


@app.command()
def inspect(
    save: Annotated[Path, typer.Argument(help="A save file.")],
    who: Annotated[str | None, typer.Option(help="A character to show in depth.")] = None,
    as_json: Json = False,
) -> None:
    """Show what a save holds. The file is only read."""
    if save.parts[:1] == ("user:",):
        raise HeartstringsError(
            "only Godot knows where user:// is. Project > Open User Data Folder shows it."
        )
    world = Inspector.load(save)
    if as_json:
        show_json(world.summary() if who is None else world.profile(who))
    else:
        show_summary(world) if who is None else show_profile(world, who)


@app.command()
def schema() -> None:
    """Print the JSON Schema of a rules file, for text editors."""
    sys.stdout.write(json.dumps(analysis.file_schema(), indent=2) + "\n")


def _extender(source: str) -> Path | None:
    """A TOML file in the same folder or the one above that mentions this file's name."""
    path = Path(source)
    for folder in (path.parent, path.parent / "..") if path.is_file() else ():
        for other in sorted(each for each in folder.glob("*.toml") if each.is_file()):
            if not other.samefile(path) and os.fsencode(path.name) in read_file(str(other)):
                return other.resolve()
    return None


def _prepare(folder: Path) -> None:
    """Makes the folder before the long run, with a .gdignore so that Godot skips its CSV."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    if is_new:
        (folder / ".gdignore").touch()


def _listed(text: str) -> list[str]:
    return [each.strip() for each in text.split(",") if each.strip()]
