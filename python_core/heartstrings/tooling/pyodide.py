"""Fetches Pyodide, the CPython that runs in a browser."""

import hashlib
import shutil
import tarfile
import tempfile
from pathlib import Path, PurePosixPath

from heartstrings.errors import HeartstringsError
from heartstrings.tooling.cache import cached
from heartstrings.tooling.releases import fetch
from heartstrings.tooling.shell import run, say

# Pinned: the wheels must match its ABI, and the addon's core.js uses an experimental option.
VERSION = "314.0.8"
PYTHON = "3.14"
RELEASES = "https://github.com/pyodide/pyodide/releases/download"
STANDARD_LIBRARY = "python_stdlib.zip"
CHECKSUMS = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    STANDARD_LIBRARY: "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
"""The SHA-256 of each file that is used, which holds for either source."""

NOTICE = f"""\
Pyodide {VERSION} is by the Pyodide contributors and Mozilla, under the Mozilla Public License 2.0.
Its source code is at https://github.com/pyodide/pyodide/tree/{VERSION}

It holds parts of these, each under the MIT licence:
Emscripten, Copyright (c) 2010-2014 Emscripten authors
  https://github.com/emscripten-core/emscripten/blob/main/LICENSE
musl, Copyright (c) 2005-2020 Rich Felker, et al.
  https://git.musl-libc.org/cgit/musl/tree/COPYRIGHT
MiniLZ4, Copyright (c) 2012 Pierre Curto
  https://github.com/pierrec/node-lz4
error-stack-parser and stackframe, Copyright (c) 2017 Eric Wendelin and other contributors
  https://github.com/stacktracejs

It holds hiwire, under the Mozilla Public License 2.0.
Its source code is at https://github.com/hoodmane/hiwire

It holds SQLite, which is in the public domain, and liblzma from XZ Utils, whose terms ask for no
notice.
"""
LICENCES = ("MPL-2.0", "MIT")
"""The licences that `NOTICE` names, by SPDX id."""


def pyodide_folder() -> Path:
    """A cached folder with the files in `CHECKSUMS`."""
    return cached(f"pyodide-{VERSION}", _fill)


def _fill(folder: Path) -> None:
    say(f"Downloading Pyodide {VERSION} (once)...")
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        files = _read(_download(Path(scratch)))
    for name, checksum in CHECKSUMS.items():
        if hashlib.sha256(files.get(name, b"")).hexdigest() != checksum:
            raise HeartstringsError(
                f"Pyodide's {name} does not match its checksum, so it was thrown away. Try again."
            )
        (folder / name).write_bytes(files[name])


def _download(folder: Path) -> Path:
    if npm := shutil.which("npm"):
        try:
            run(npm, "pack", f"pyodide@{VERSION}", "--pack-destination", folder, timeout=600)
            return folder / f"pyodide-{VERSION}.tgz"
        except HeartstringsError as error:
            say(f"npm could not get it, so it comes from Pyodide's own release. {error}")
    archive = folder / f"pyodide-core-{VERSION}.tar.bz2"
    fetch(f"{RELEASES}/{VERSION}/{archive.name}", archive, "set up npm, which can also get it")
    return archive


def _read(archive: Path) -> dict[str, bytes]:
    try:
        with tarfile.open(archive) as source:
            return {
                name: file.read()
                for member in source
                if (name := PurePosixPath(member.name).name) in CHECKSUMS
                and (file := source.extractfile(member))
            }
    except (tarfile.TarError, OSError, EOFError) as error:
        raise HeartstringsError(f"{archive.name} arrived damaged. Try again.") from error
