"""Plays and exports the demos, from a copy, so that the installed package is never written to."""

import os
import shutil
import sys
import tempfile
import webbrowser
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path

from heartstrings.errors import HeartstringsError
from heartstrings.tooling import bundle, launch, web_server
from heartstrings.tooling.config_file import ConfigFile, quoted
from heartstrings.tooling.files import copy
from heartstrings.tooling.game import preset_targets
from heartstrings.tooling.godot import find_godot, find_template
from heartstrings.tooling.install import copy_addon, link_core
from heartstrings.tooling.runtimes import build_runtime
from heartstrings.tooling.shell import run, say
from heartstrings.tooling.targets import WEB, Target

WEB_TEMPLATE = "HEARTSTRINGS_WEB_TEMPLATE"
"""Names a Web export template, with threads off, to use in place of Godot's official one."""

_AUTOPLAY_SECONDS = 600
_EXAMPLES = bundle.PROJECT / "examples"


class Demo(StrEnum):
    """The demos, by the names that the command takes."""

    STORY = "story"
    FARM = "farm"


def has_display() -> bool:
    """Whether Godot could open a window."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def play_demo(demo: Demo, *, autoplay: bool) -> None:
    """Opens the demo in a window, or has its scripted player go through it without one."""
    if autoplay and demo is Demo.FARM:
        raise HeartstringsError(
            "The farm has no scripted player, so it needs a display. Or play it with --web."
        )
    godot = find_godot()
    with _demo_project(godot, demo) as project:
        if autoplay:
            autoplay_project(godot, project)
        else:
            launch.play(godot, "--path", project)


def serve_demo(demo: Demo, port: int) -> None:
    """Exports the demo for the Web, and serves it on loopback until interrupted."""
    with tempfile.TemporaryDirectory() as folder, web_server.listen(Path(folder), port) as server:
        export_demo(demo, WEB, Path(folder))
        url = f"http://127.0.0.1:{server.server_port}/"
        print(f"The demo is at {url} until you press Ctrl+C.", flush=True)
        if has_display():
            webbrowser.open(url)
        server.serve_forever()


def autoplay_project(godot: Path, project: Path) -> None:
    """Runs the scripted player, which must reach its last line without an error."""
    command = (godot, "--headless", "--path", project, "--", "--autoplay")
    output = launch.play(*command, timeout=_AUTOPLAY_SECONDS)
    launch.check_output(output, "playing the demo")
    if "demo passed" not in output.splitlines():
        raise HeartstringsError("The demo stopped before its scripted player had finished.")


def export_demo(demo: Demo, target: Target, folder: Path) -> Path:
    """Exports the demo with its runtime into a folder, and returns the game's file."""
    godot = find_godot()
    with _demo_project(godot, demo) as project:
        presets = ConfigFile(project / "export_presets.cfg")
        section = prepare_preset(presets, godot, target)
        for needed in preset_targets(presets, section):
            build_runtime(project, needed)
        ending = {"windows": "exe", "macos": "zip"}.get(target.system, target.architecture)
        name = "heartstrings-farm" if demo is Demo.FARM else "heartstrings-demo"
        game = folder.resolve() / ("index.html" if target == WEB else f"{name}.{ending}")
        game.parent.mkdir(parents=True, exist_ok=True)
        say("Exporting...")
        export = ("--export-release", presets.string(section, "name"), game)
        launch.check_output(run(godot, "--headless", "--path", project, *export), "exporting")
    return game


def prepare_preset(presets: ConfigFile, godot: Path, target: Target) -> str:
    """Aims the system's preset at the target's processor and template; returns its section."""
    section = next(
        section
        for section in presets.sections()
        if any(other.system == target.system for other in preset_targets(presets, section))
    )
    options = f"{section}.options"
    presets.set(options, "custom_template/release", quoted(_template(godot, target).as_posix()))
    if target.system in ("linux", "windows"):  # Godot's only Mac template is for both processors.
        presets.set(options, "binary_format/architecture", quoted(target.architecture))
    presets.save()
    return section


def _template(godot: Path, target: Target) -> Path:
    named = os.environ.get(WEB_TEMPLATE)
    if target != WEB or not named:
        return find_template(godot, target)
    template = Path(named).expanduser().resolve()
    if not zipfile.is_zipfile(template):
        raise HeartstringsError(
            f"{WEB_TEMPLATE} is set to {named}, which is not a zip file. Point it at a Web export "
            "template, such as web_nothreads_release.zip, or unset it to have that one fetched."
        )
    return template


def copy_farm(project: Path) -> None:
    """Copies the farm into a folder, with the example's rules inside it, as an export needs."""
    kept_out = shutil.ignore_patterns(".godot", "addons")  # From opening it in the editor.
    for source, folder in ("farm", project), ("farm_sim", project / "farm_sim"):
        shutil.copytree(
            _EXAMPLES / source,
            folder,
            ignore=kept_out,
            copy_function=shutil.copyfile,
            dirs_exist_ok=True,
        )
    copy(_EXAMPLES / "farm_sim.toml", project / "farm_sim.toml")
    _replace_in(project / "heartstrings.toml", {'"../farm_sim.toml"': '"farm_sim.toml"'})
    copy(bundle.PROJECT / "export_presets.cfg", project / "export_presets.cfg")
    names = {"Heartstrings Demo": "Heartstrings Farm", "heartstrings.demo": "heartstrings.farm"}
    _replace_in(project / "export_presets.cfg", names)


def _copy_story(project: Path) -> None:
    for name in ("project.godot", "export_presets.cfg"):
        copy(bundle.PROJECT / name, project / name)
    folder = "godot_demo"
    shutil.copytree(bundle.PROJECT / folder, project / folder, copy_function=shutil.copyfile)


def _replace_in(file: Path, replacements: dict[str, str]) -> None:
    text = file.read_text("utf-8")
    for old, new in replacements.items():
        text = text.replace(old, new)
    file.write_text(text, "utf-8")


@contextmanager
def _demo_project(godot: Path, demo: Demo) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="heartstrings-", ignore_cleanup_errors=True) as scratch:
        project = Path(scratch)
        say("Preparing the demo...")
        (copy_farm if demo is Demo.FARM else _copy_story)(project)
        copy_addon(project)
        link_core(project)
        launch.import_project(godot, project)
        yield project
