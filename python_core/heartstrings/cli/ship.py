"""The commands that set a game up and get it to players."""

from pathlib import Path
from typing import Annotated

import typer

from heartstrings.cli.doctor import examine
from heartstrings.errors import HeartstringsError
from heartstrings.tooling import demo as the_demo
from heartstrings.tooling import install as installer
from heartstrings.tooling import runtimes, signing, zips
from heartstrings.tooling.game import Game
from heartstrings.tooling.godot import find_godot
from heartstrings.tooling.presets import read_presets
from heartstrings.tooling.shell import say
from heartstrings.tooling.starter import Starter
from heartstrings.tooling.targets import TARGETS, Target, host, target_named

app = typer.Typer()

_GAME_HELP = "The folder that holds the game's project.godot."
GameFolder = Annotated[Path, typer.Argument(help=_GAME_HELP)]
Platforms = Annotated[
    list[str] | None, typer.Argument(help=f"Any of: {', '.join(TARGETS)}.", show_default=False)
]


@app.command()
def demo(
    name: Annotated[
        the_demo.Demo, typer.Argument(help="Which: a story in menus, or a farm to walk about in.")
    ] = the_demo.Demo.STORY,
    autoplay: Annotated[
        bool, typer.Option("--autoplay", help="Have the scripted player play, with no window.")
    ] = False,
    export: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Export the demo instead of playing it.")
    ] = None,
    platform: Annotated[
        str | None, typer.Option(help="The platform to export for; by default, this machine's.")
    ] = None,
    web: Annotated[
        bool, typer.Option("--web", help="Export it for the Web, and serve it on this machine.")
    ] = False,
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port for --web.")] = 8061,
) -> None:
    """Play a demo. With no display, a scripted player plays the story."""
    if web and (export or platform or autoplay):
        raise HeartstringsError("--web goes alone. To keep the files, use --export --platform web.")
    if web:
        the_demo.serve_demo(name, port)
    elif export:
        game = the_demo.export_demo(name, target_named(platform) if platform else host(), export)
        print(f"Exported {game}")
    elif platform:
        raise HeartstringsError("--platform chooses what to export for, so it needs --export.")
    else:
        the_demo.play_demo(name, autoplay=autoplay or not the_demo.has_display())


@app.command()
def install(
    game_folder: GameFolder,
    py4godot: Annotated[
        bool, typer.Option("--py4godot", help="Run the core inside the game's copy of py4godot.")
    ] = False,
    starter: Annotated[
        Starter | None,
        typer.Option(help="The kind of game to start from. The default, village, has no scene."),
    ] = None,
) -> None:
    """Add Heartstrings to a game, or upgrade it. The game's rules are never overwritten."""
    installer.install(Game(game_folder), with_py4godot=py4godot, starter=starter)
    say("Open the project in Godot. If it is open already, use Project > Reload Current Project.")
    say("To run it without opening the editor, run `godot --headless --import` there first.")


@app.command()
def doctor(game_folder: Annotated[Path | None, typer.Argument(help=_GAME_HELP)] = None) -> None:
    """Check Godot, the core, the rules and the runtimes, and give the cure for each fault."""
    if game_folder is None and Path("project.godot").exists():
        game_folder = Path()
    faults = 0
    for finding in examine(Game(game_folder) if game_folder else None):
        print(finding, flush=True)
        faults += finding.is_fault
    print(f"\n{faults} to mend." if faults else "\nNothing to mend.")
    raise typer.Exit(min(faults, 1))


@app.command()
def runtime(
    platforms: Platforms = None, game: Annotated[Path, typer.Option(help=_GAME_HELP)] = Path()
) -> None:
    """Build the runtimes that a game exports with; by default, those that its presets need."""
    project = Game(game)
    needed = [target for preset in read_presets(project) for target in preset.targets]
    for target in _chosen(platforms, needed):
        runtimes.build_runtime(project.folder, target)


@app.command()
def sign(
    identity: Annotated[str, typer.Argument(help='Such as "Developer ID Application: NAME".')],
    game: Annotated[Path, typer.Option(help=_GAME_HELP)] = Path(),
) -> None:
    """Sign the game's macOS runtimes, so that Apple will notarise the game."""
    signing.sign_runtimes(Game(game).folder, identity)


@app.command()
def package(
    platforms: Platforms = None,
    out: Annotated[Path, typer.Option(help="The folder to put the zips in.")] = Path("dist"),
    store: Annotated[
        bool, typer.Option("--store", help="Build one zip for every platform, for the Asset Store.")
    ] = False,
) -> None:
    """Build the addon zip and the runtime zip, for people who have no Python."""
    if store and platforms:
        raise HeartstringsError("--store packs every platform, so name none.")
    if store:
        archives = [zips.build_store_zip(out)]
    else:
        targets = _chosen(platforms, [])
        archives = [each for target in targets for each in zips.build_zips(target, out)]
    for archive in archives:
        print(f"Wrote {archive} ({archive.stat().st_size / 1e6:.0f} MB)")


@app.command()
def godot() -> None:
    """Print the path of the Godot that is used, fetching one if this machine has none."""
    print(find_godot())


def _chosen(names: list[str] | None, default: list[Target]) -> list[Target]:
    """The targets that were named, or else the default ones, or else this machine."""
    return list(dict.fromkeys(map(target_named, names) if names else default)) or [host()]
