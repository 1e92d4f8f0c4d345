"""Puts the core, and the wheels that it needs, into another Python's folder of packages."""

import shutil
import sys
from collections.abc import Collection, Iterable
from functools import partial
from importlib.metadata import version
from pathlib import Path

from heartstrings.tooling import bundle, notices
from heartstrings.tooling.cache import cached
from heartstrings.tooling.files import copy, remove
from heartstrings.tooling.shell import run
from heartstrings.tooling.targets import Target

GAME_WHEELS = ("pydantic", "msgpack")
EDITOR_WHEELS = ("tomlkit", "chardet")
EDITOR_ONLY = ("heartstrings/analysis", "heartstrings/editor", *EDITOR_WHEELS)
"""The folders among a runtime's packages that no game imports."""

_UNUSED = ("*.dist-info", "bin", "pydantic/v1", "pydantic/mypy.py", "**/*.pyi")
# chardet works without its compiled modules, which are most of its size.
_UNUSED_BINARIES = ("*__mypyc.*", "chardet/**/*.so", "chardet/**/*.pyd")


def install_packages(
    names: Collection[str], target: Target, python: str, folder: Path, licences: Path
) -> None:
    """Fills a runtime's folder of packages with these wheels and the core, trimmed."""
    pins = "-".join(f"{name}-{version(name)}" for name in names)
    installed = cached(
        f"wheels-{python}-{target}-{pins}", partial(install_wheels, names, target, python)
    )
    shutil.copytree(
        installed, folder, ignore=shutil.ignore_patterns(".complete"), dirs_exist_ok=True
    )
    install_core(folder)
    _gather_licences(folder, licences)
    remove(folder, _UNUSED + _UNUSED_BINARIES)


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


def _gather_licences(packages: Path, licences: Path) -> None:
    """Copies the licences as .txt files, since Godot signs a Mac game's extensionless files."""
    copy(bundle.PROJECT / bundle.ADDON / "LICENSE", licences / "heartstrings-LICENSE.txt")
    notices.write_for_crates(packages, licences)
    for credit in packages.glob("heartstrings/**/CREDITS.md"):
        copy(credit, licences / f"heartstrings-{credit.parent.name}-CREDITS.txt")
    for wheel in packages.glob("*.dist-info"):
        for file in wheel.rglob("*"):
            if file.is_file() and file.name.upper().startswith(("LICEN", "COPYING", "NOTICE")):
                copy(file, licences / f"{wheel.name.split('-')[0]}-{file.stem}.txt")
