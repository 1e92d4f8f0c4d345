"""Puts the core, and the wheels that it needs, into another Python's folder of packages."""

import shutil
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path

from heartstrings.tooling import bundle
from heartstrings.tooling.files import copy
from heartstrings.tooling.shell import run
from heartstrings.tooling.targets import Target

GAME_WHEELS = ("pydantic", "msgpack")
EDITOR_WHEELS = ("tomlkit",)


def install_wheels(names: Iterable[str], target: Target, python: str, folder: Path) -> None:
    """Installs the versions that this Python has, so that a game ships what it was made with."""
    run(
        *(sys.executable, "-m", "pip", "install", "--target", folder, "--upgrade", "--no-compile"),
        *("--only-binary=:all:", "--implementation=cp", f"--python-version={python}"),
        *(f"--platform={tag}" for tag in target.wheels),
        *(f"{name}=={version(name)}" for name in names),
    )


def install_core(folder: Path) -> None:
    """Copies the core into the folder, in place of any that is there."""
    shutil.rmtree(folder / "heartstrings", ignore_errors=True)
    for file in bundle.core_files():
        copy(bundle.CORE / file, folder / "heartstrings" / file)
