"""Puts the core into the Pythons that come with py4godot."""

import re
from dataclasses import dataclass
from pathlib import Path

from heartstrings.errors import HeartstringsError
from heartstrings.tooling import bundle, wheels
from heartstrings.tooling.shell import say
from heartstrings.tooling.targets import TARGETS, Target

FOLDER = Path("addons/py4godot")
_PLATFORMS = {
    "linux64": "linux-x86_64",
    "linuxarm64": "linux-arm64",
    "windows64": "windows-x86_64",
    "darwin64": "macos-arm64",
}


@dataclass(frozen=True, slots=True)
class Python:
    """One of py4godot's Pythons.

    Attributes:
        target: The platform that it runs on.
        version: Its major and minor version.
        packages: Its site-packages folder.
    """

    target: Target
    version: str
    packages: Path

    def is_current(self) -> bool:
        """Whether its copy of the core is identical to the one that is running."""
        copies = (
            (self.packages / "heartstrings" / f, bundle.CORE / f) for f in bundle.core_files()
        )
        return all(its.is_file() and its.read_bytes() == ours.read_bytes() for its, ours in copies)


def pythons(game: Path) -> list[Python]:
    """The Pythons of the game's copy of py4godot, which has one for each platform."""
    found = []
    for folder in sorted((game / FOLDER).glob("cpython-*")):
        name = re.fullmatch(r"cpython-(\d+\.\d+)[^-]*-(\w+)", folder.name)
        if name and name[2] in _PLATFORMS:
            target = TARGETS[_PLATFORMS[name[2]]]
            library = "Lib" if target.system == "windows" else f"lib/python{name[1]}"
            found.append(Python(target, name[1], folder / "python" / library / "site-packages"))
    return found


def oldest_godot(game: Path) -> tuple[int, ...] | None:
    """The oldest Godot that can load the game's py4godot; None if it has none."""
    extension = game / FOLDER / "python.gdextension"
    if not extension.is_file():
        return None
    found = re.search(r"compatibility_minimum\s*=\s*\"?([\d.]+)", extension.read_text("utf-8"))
    return tuple(map(int, re.findall(r"\d+", found[1]))) if found else ()


def install(game: Path) -> None:
    """Installs the core and its wheels into each of py4godot's Pythons."""
    found = pythons(game)
    if not found:
        raise HeartstringsError(
            f"There is no py4godot in {game / FOLDER}. Unzip its release into the game's addons "
            "folder first, or leave out --py4godot to use the default transport."
        )
    for python in found:
        say(f"Installing the core into py4godot's Python for {python.target}...")
        wheels.install_wheels(wheels.GAME_WHEELS, python.target, python.version, python.packages)
        wheels.install_core(python.packages)
