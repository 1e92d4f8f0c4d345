"""The zips for people who have no Python. Each unpacks into a game's folder."""

import tempfile
from pathlib import Path

from heartstrings.tooling.archives import zip_folder
from heartstrings.tooling.install import copy_addon
from heartstrings.tooling.runtimes import build_runtime
from heartstrings.tooling.targets import TARGETS, WEB, Target
from heartstrings.version import __version__


def zip_name(kind: str, target: Target) -> str:
    """The name of the "addon" or "runtime" zip."""
    return f"heartstrings-{kind}-{__version__}-{target}.zip"


def build_zips(target: Target, folder: Path) -> list[Path]:
    """Writes the target's runtime alone, and the addon with that runtime inside.

    The editor cannot run the Web's runtime, so that one comes only alone.
    """
    with tempfile.TemporaryDirectory() as scratch:
        game = Path(scratch)
        build_runtime(game, target)
        runtime = zip_folder(game, folder / zip_name("runtime", target))
        if target == WEB:
            return [runtime]
        copy_addon(game)
        return [zip_folder(game, folder / zip_name("addon", target)), runtime]


def build_store_zip(folder: Path) -> Path:
    """Writes the addon with every runtime, as an asset has to work as it is downloaded."""
    with tempfile.TemporaryDirectory() as scratch:
        game = Path(scratch)
        copy_addon(game)
        for target in TARGETS.values():
            build_runtime(game, target)
        return zip_folder(game, folder / f"heartstrings-store-{__version__}.zip")
