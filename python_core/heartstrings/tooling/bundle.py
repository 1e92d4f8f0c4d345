"""Where the files that ship with the package are: the core, the addon and the demo."""

import hashlib
from pathlib import Path

CORE = Path(__file__).resolve().parents[1]
_INSTALLED = CORE.with_name("heartstrings_project")
PROJECT = _INSTALLED if _INSTALLED.is_dir() else CORE.parents[1]
"""The Godot project, which is beside a wheel's package, and around a checkout's."""

ADDON = Path("addons/heartstrings")
"""The addon's place in any Godot project."""

RUNTIMES = ADDON / "runtimes"
"""The addon's folder for machine-specific files: runtimes, and the path of the core's Python."""


def core_files() -> list[Path]:
    """The core as a game and the editor need it, relative to `CORE`."""
    return _files(CORE, without=("cards", "cli", "tooling", "translations"))


def addon_files() -> list[Path]:
    """The addon's files, relative to its folder."""
    return _files(PROJECT / ADDON, without=(RUNTIMES.name,))


def core_fingerprint() -> str:
    """Tells one build of the core from another, even if both have the same version."""
    digest = hashlib.sha256()
    for file in core_files():
        digest.update(file.as_posix().encode() + (CORE / file).read_bytes())
    return digest.hexdigest()[:16]


def _files(folder: Path, without: tuple[str, ...]) -> list[Path]:
    found = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    kept = (f for f in found if f.parts[0] not in without and "__pycache__" not in f.parts)
    return sorted(kept, key=Path.as_posix)
