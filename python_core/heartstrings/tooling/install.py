"""Puts the addon into a game, and tells it where the core is."""

import hashlib
import sys
from itertools import count
from pathlib import Path

from heartstrings.errors import HeartstringsError
from heartstrings.files import write
from heartstrings.tooling import bundle, py4godot, runtimes
from heartstrings.tooling.config_file import quoted
from heartstrings.tooling.files import copy
from heartstrings.tooling.game import Game
from heartstrings.tooling.shell import run, say
from heartstrings.tooling.starter import Starter, add_starter, check_room
from heartstrings.tooling.targets import host
from heartstrings.version import __version__

CORE_POINTER = bundle.RUNTIMES / "python.txt"
"""Holds the path of this machine's Python, and is never committed."""

# A line for each file: its name, a tab, and a digest of what was installed.
_INVENTORY = ".installed"
_KEPT_EDITS = "heartstrings-edits"
_WHERE_IS_THE_CORE = "import pydantic, msgpack, heartstrings.tooling.bundle as b; print(b.CORE)"


def install(game: Game, *, with_py4godot: bool = False, starter: Starter | None = None) -> None:
    """Installs or upgrades the addon. The game's rules and other settings stay as they are.

    A game with no rules gets those of `starter`, or else village's.
    """
    if game.has_newer_addon:
        raise HeartstringsError(
            f"The game has Heartstrings {game.addon_version}, but this command is {__version__}. "
            f"Install version {game.addon_version} of the command, and try again. To take the "
            f"game back to {__version__}, delete its {bundle.ADDON.as_posix()} first."
        )
    # A game that already plays by the classic preset must not change rules in an upgrade.
    needs_rules = not game.rules and not game.has_autoload
    if starter:
        check_room(game, starter)
    game.enable()
    if with_py4godot or (game.uses_py4godot and py4godot.pythons(game.folder)):
        py4godot.install(game.folder)
        game.settings.set("heartstrings", "core/transport", quoted("py4godot"))
    copy_addon(game.folder)
    say(f"Installed Heartstrings {__version__} in {game.folder / bundle.ADDON}.")
    if starter or needs_rules:
        add_starter(game, starter or Starter.VILLAGE)
    game.settings.save()
    link_core(game.folder)
    for target in runtimes.built_targets(game.folder):
        if not runtimes.is_current(game.folder, target):
            runtimes.build_runtime(game.folder, target)


def copy_addon(folder: Path) -> None:
    """Copies the addon into a project, and removes the files that only an earlier one had.

    A file that has been edited there is named, and kept aside first.
    """
    source, addon = bundle.PROJECT / bundle.ADDON, folder / bundle.ADDON
    if addon.exists() and addon.samefile(source):
        return
    inventory = addon / _INVENTORY
    lines = inventory.read_text("utf-8").splitlines() if inventory.exists() else []
    earlier = dict(line.partition("\t")[::2] for line in lines)
    new = {file.as_posix(): (source / file).read_bytes() for file in bundle.addon_files()}
    present = {p.relative_to(addon).as_posix() for p in addon.rglob("*") if p.is_file()}
    # Godot rewrites an .import file for its own version and platform.
    left_alone = {name for name in present if name.endswith(".import") and name in new}
    edited = [
        name
        for name in sorted(present & {*earlier, *new} - left_alone)
        if _digest((addon / name).read_bytes())
        not in (earlier.get(name), _digest(new.get(name, b"")))
    ]
    if edited:
        _back_up_edits(folder, edited)
    for name in new.keys() - left_alone:
        _update(addon / name, new[name])
    for name in present & earlier.keys() - new.keys():
        (addon / name).unlink()
    _update(inventory, "".join(f"{name}\t{_digest(new[name])}\n" for name in new).encode())


def link_core(folder: Path) -> None:
    """Points the project at this Python, or gives it a runtime if Godot could not use this one."""
    runtimes.runtimes_folder(folder)
    try:
        # The addon starts Python like this, which hides `pip install --user` and PYTHONPATH.
        seen = run(sys.executable, "-I", "-X", "utf8", "-c", _WHERE_IS_THE_CORE)
    except HeartstringsError:
        seen = ""
    if str(bundle.CORE) in seen.splitlines():
        (folder / CORE_POINTER).write_text(sys.executable + "\n", "utf-8", newline="\n")
        return
    (folder / CORE_POINTER).unlink(missing_ok=True)
    if not runtimes.is_current(folder, host()):
        runtimes.build_runtime(folder, host())


def _update(file: Path, text: bytes) -> None:
    """Writes a text file, unless only its line ends differ, as in a git clone on Windows."""
    if not file.is_file() or file.read_bytes().splitlines() != text.splitlines():
        file.parent.mkdir(parents=True, exist_ok=True)
        write(file, text)


def _digest(text: bytes) -> str:
    return hashlib.sha256(b"\n".join(text.splitlines())).hexdigest()[:16]


def _back_up_edits(folder: Path, names: list[str]) -> None:
    kept = next(p for n in count(1) if not (p := folder / _KEPT_EDITS / str(n)).exists())
    say(f"These files of the addon may have your edits, so your copies are kept in {kept}:")
    for name in names:
        copy(folder / bundle.ADDON / name, kept / name)
        say(f"  {name}")
    (kept.parent / ".gdignore").touch()
