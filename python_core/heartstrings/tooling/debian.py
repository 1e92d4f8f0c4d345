"""Unpacks Debian's Godot 4 into a folder, without root and without changing the system."""

import getpass
import platform
import tempfile
from pathlib import Path

from heartstrings.errors import HeartstringsError
from heartstrings.tooling.shell import run, say

SUITE = "forky"
"""The first Debian whose Godot is new enough."""

TEMPLATE = "godot-template-debug"
"""Debian's release template prints errors whenever a Control leaves a Container."""

_PROGRAMS = ("godot", "godot-template-release", TEMPLATE)
_OPENGL = ("libgl1", "libgl1-mesa-dri", "libglx-mesa0", "libegl1")
_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def is_debian() -> bool:
    """Whether this machine runs Debian itself; its derivatives have other mirrors."""
    try:
        return platform.freedesktop_os_release()["ID"] == "debian"
    except OSError:
        return False


def unpack_godot(folder: Path) -> None:
    """Leaves the editor and both export templates in `folder`/bin."""
    root = folder / "root"
    with tempfile.TemporaryDirectory(dir=folder) as state:
        say(f"Downloading Godot from Debian {SUITE} (once)...")
        packages = _download(Path(state))
        say(f"Unpacking {len(packages)} packages into {folder}...")
        for package in packages:
            run("dpkg-deb", "--extract", package, root)
    _relink(root, folder / "bin")


def mirror_among(sources: str) -> str:
    """Picks Debian's own archive from apt's list, which has a "URI component" pair a line."""
    for uri, _, component in (line.partition(" ") for line in sources.splitlines()):
        if component == "main" and uri.removesuffix(".list/").rstrip("/").endswith("/debian"):
            return uri
    raise HeartstringsError(
        "apt knows no Debian mirror to get Godot from. Install Godot yourself, and put it on "
        "PATH or name it in the GODOT environment variable."
    )


def _download(state: Path) -> list[Path]:
    """Downloads the packages and all that they need, with an apt state of our own."""
    fields = "$(REPO_URI) $(COMPONENT)"
    mirror = mirror_among(run("apt-get", "indextargets", "--no-release-info", "--format", fields))
    (state / "lists/partial").mkdir(parents=True)
    (state / "archives/partial").mkdir(parents=True)
    (state / "status").touch()
    (state / "sources.list").write_text(f"deb [signed-by={_KEYRING}] {mirror} {SUITE} main\n")
    options = {
        "Dir::Etc::sourcelist": state / "sources.list",
        "Dir::Etc::sourceparts": "-",
        "Dir::State::lists": state / "lists",
        "Dir::State::status": state / "status",
        "Dir::Cache": state,
        "APT::Sandbox::User": getpass.getuser(),
    }
    apt = ["apt-get", "-qq", *(f"-o{key}={value}" for key, value in options.items())]
    run(*apt, "update")
    wanted = (*_PROGRAMS, *_OPENGL, "patchelf")
    run(*apt, "install", "--download-only", "--no-install-recommends", *wanted)
    return sorted((state / "archives").glob("*.deb"))


def _relink(root: Path, programs: Path) -> None:
    """Points the programs at the unpacked C library, which is newer than the system's.

    An rpath, unlike LD_LIBRARY_PATH, does not leak into the Python process that Godot starts.
    """
    libraries = next(root.glob("usr/lib/*/libc.so.6")).parent
    loader = next(libraries.glob("ld-linux*"))
    patchelf = (loader, "--library-path", libraries, root / "usr/bin/patchelf")
    # A library with a runpath of its own would ignore the program's rpath.
    for pattern in ("libpulse.so.0", "libLLVM.so.*"):
        for library in libraries.glob(pattern):
            run(*patchelf, "--remove-rpath", library.resolve())
    programs.mkdir()
    rpath = f"{libraries}:{libraries / 'pulseaudio'}"
    for name in _PROGRAMS:
        program = (root / "usr/bin" / name).rename(programs / name)
        run(*patchelf, "--set-interpreter", loader, "--force-rpath", "--set-rpath", rpath, program)
