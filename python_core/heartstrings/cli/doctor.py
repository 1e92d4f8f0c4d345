"""Finds what is wrong with a machine's or a game's set-up, and the cure for each fault."""

import os
import posixpath
import sys
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from heartstrings.bridge.client import Client
from heartstrings.errors import HeartstringsError
from heartstrings.rules import load_rules
from heartstrings.tooling import bundle, py4godot, signing
from heartstrings.tooling.game import Game
from heartstrings.tooling.godot import Version, godot_version, installed_godot
from heartstrings.tooling.install import CORE_POINTER
from heartstrings.tooling.interpreter import program
from heartstrings.tooling.presets import Preset, read_presets
from heartstrings.tooling.targets import host
from heartstrings.version import __version__

_INSTALL = "In the game's folder, run `heartstrings install .`"
_TIMEOUT_SECONDS = 20


@dataclass(frozen=True, slots=True)
class Finding:
    """What one check found.

    Attributes:
        subject: What was checked.
        text: How it is.
        cure: What to do about it, or "" if all is well.
    """

    subject: str
    text: str
    cure: str = ""

    @property
    def is_fault(self) -> bool:
        """Whether something has to be mended."""
        return bool(self.cure)

    def __str__(self) -> str:
        lines = f"{self.subject}: {self.text}\n{self.cure}".strip().replace("\n", "\n       ")
        return f"{'FAULT' if self.is_fault else 'ok':7}{lines}"


def examine(game: Game | None) -> Iterator[Finding]:
    """Checks this machine, and the game if there is one."""
    yield _godot()
    if game is None:
        yield _core(Path(sys.executable), "Install Heartstrings with pipx, or in a virtualenv.")
        yield Finding("Game", "none here. Name a game's folder to check it too.")
        return
    yield _addon(game)
    yield _games_core(game)
    if game.uses_py4godot:
        yield _py4godot(game)
    presets = read_presets(game)
    for source in dict.fromkeys([game.rules, *(each.setting("rules/path") for each in presets)]):
        yield _rules(game, source)
    yield from _exports(presets)


def _godot() -> Finding:
    cure = "Name your Godot in the GODOT variable, or run `heartstrings godot` to fetch one."
    try:
        godot = installed_godot()
    except HeartstringsError as error:
        return Finding("Godot", "cannot be used.", str(error))
    if godot is None:
        return Finding("Godot", "none that is new enough was found on PATH.", cure)
    return Finding("Godot", f"{godot_version(godot).name} at {godot}")


def _addon(game: Game) -> Finding:
    addon = game.folder / bundle.ADDON
    if not (addon / "plugin.cfg").is_file():
        return Finding("Addon", "not installed.", _INSTALL)
    if (version := game.addon_version) != __version__:
        cure = f"Install version {version} of this command." if game.has_newer_addon else _INSTALL
        return Finding("Addon", f"version {version}, but this core is {__version__}.", cure)
    scripts = (file for file in bundle.addon_files() if file.suffix in (".gd", ".tscn"))
    if lost := [file.as_posix() for file in scripts if not (addon / file).is_file()]:
        return Finding("Addon", f"{lost[0]} is missing.", _INSTALL)
    if not game.has_plugin:
        return Finding("Addon", "the plugin is off, so exports would lack the core.", _INSTALL)
    if not game.has_autoload:
        return Finding("Addon", "the Heartstrings autoload is missing.", _INSTALL)
    return Finding("Addon", f"{version}, enabled")


def _games_core(game: Game) -> Finding:
    """Looks for the core where the addon's core_locator.gd does."""
    if chosen := os.environ.get("HEARTSTRINGS_PYTHON"):
        return _core(Path(chosen), "Unset HEARTSTRINGS_PYTHON, or install Heartstrings there.")
    pointer = game.folder / CORE_POINTER
    runtime = game.folder / bundle.RUNTIMES / str(host())
    candidates = (
        Path(pointer.read_text("utf-8-sig", "replace").strip() if pointer.is_file() else ""),
        program(runtime, host()),
        game.folder / ".venv/bin/python",
        game.folder / ".venv/Scripts/python.exe",
    )
    faults = []
    for python in filter(Path.is_file, candidates):
        quarantine = signing.quarantine_cure(runtime) if python.is_relative_to(runtime) else ""
        finding = _core(python, quarantine or _INSTALL)
        if not finding.is_fault:
            return finding
        faults.append(finding)
    return faults[0] if faults else Finding("Core", "the game has none on this machine.", _INSTALL)


def _core(python: Path, cure: str) -> Finding:
    try:
        with Client(python) as core:
            watchdog = threading.Timer(_TIMEOUT_SECONDS, core.process.kill)
            watchdog.daemon = True
            watchdog.start()
            version = core.call("hello")["version"]
            watchdog.cancel()
    except (HeartstringsError, OSError) as error:
        return Finding("Core", f"{python} does not answer: {error}", cure)
    if version != __version__:
        return Finding("Core", f"{python} has version {version}, not {__version__}.", cure)
    return Finding("Core", f"{version}, in {python}")


def _py4godot(game: Game) -> Finding:
    pythons = py4godot.pythons(game.folder)
    if not pythons:
        cure = 'Put it there, or set heartstrings/core/transport to "pipe" in Project Settings.'
        return Finding("py4godot", f"chosen, but not in {py4godot.FOLDER.as_posix()}.", cure)
    godot, oldest = _godot_in_use(), py4godot.oldest_godot(game.folder)
    if godot and oldest and godot.numbers < oldest:
        text = f"it needs Godot {'.'.join(map(str, oldest))} or later, and this is {godot.name}."
        return Finding("py4godot", text, "Use the py4godot release that is named for your Godot.")
    if stale := [str(python.target) for python in pythons if not python.is_current()]:
        text = f"the core is missing or out of date for {', '.join(stale)}."
        return Finding("py4godot", text, _INSTALL)
    return Finding("py4godot", "has the core")


def _godot_in_use() -> Version | None:
    try:
        godot = installed_godot()
        return godot_version(godot) if godot else None
    except HeartstringsError:
        return None  # The check of Godot itself says why.


def _rules(game: Game, source: str) -> Finding:
    files = []

    def read(path: str) -> bytes:
        files.append(path)
        return game.path_of(path).read_bytes()

    try:
        load_rules(source or "classic", read)
    except HeartstringsError as error:
        cure = "Mend that, or choose other rules in Project Settings > Heartstrings > Rules."
        return Finding("Rules", str(error), cure)
    for file in files:
        inside = posixpath.normpath(file.removeprefix("res://"))
        if not file.startswith("res://") or inside.startswith("../"):
            cure = "Move those rules into the project."
            return Finding("Rules", f"players would not have {file}.", cure)
    return Finding("Rules", source or "classic")


def _exports(presets: list[Preset]) -> Iterator[Finding]:
    if not presets:
        yield Finding("Export", "no presets yet. Add them in Godot, under Project > Export.")
    for preset in presets:
        subject = f'Export "{preset.name}"'
        faults = [Finding(subject, *fault) for fault in preset.faults()]
        targets = ", ".join(map(str, preset.targets)) or "a game with no core"
        yield from faults or [Finding(subject, f"ready for {targets}")]
