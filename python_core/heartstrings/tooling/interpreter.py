"""Makes a small CPython that runs from any folder, out of conda-forge's packages."""

import re
import struct
import sys
import tempfile
import zlib
from fnmatch import fnmatch
from pathlib import Path

from heartstrings.tooling import notices
from heartstrings.tooling.archives import UNIX_PROGRAM, zip_folder
from heartstrings.tooling.cache import cached
from heartstrings.tooling.files import copy
from heartstrings.tooling.shell import run, say
from heartstrings.tooling.targets import Target, host

PYTHON = "3.13"
PACKAGES = "packages"
"""The folder of a runtime that the core and its wheels are imported from."""

# What no game needs, or what needs a library that is left out.
_UNUSED_MODULES = """
    __hello__ __phello__ __pycache__ _pydecimal _pyrepl antigravity bz2 config-* curses dbm doctest
    ensurepip ftplib http idlelib imaplib lib-dynload lzma mailbox pdb poplib pydoc pydoc_data
    site-packages smtplib sqlite3 ssl tarfile test this tkinter turtle turtledemo unittest venv
    webbrowser wsgiref xml xmlrpc _sysconfigdata_*conda*
"""
_UNUSED_EXTENSIONS = """
    _bz2 _curses* _dbm _gdbm _elementtree _hashlib _interp* _lzma _sqlite3 _ssl _tkinter _uuid
    *test* pyexpat readline winsound xx*
"""
_WINDOWS_FILES = {
    "python": ("python.exe", "python3*.dll"),
    "vc14_runtime": ("vcruntime140.dll", "vcruntime140_1.dll"),
    "libffi": ("Library/bin/*.dll",),
    "libmpdec": ("Library/bin/*.dll",),
    "libzlib": ("Library/bin/*.dll",),
}
_UNIX_LIBRARIES = ("libffi", "libmpdec", "libzlib")


def program(runtime: Path, target: Target) -> Path:
    """The Python program in a runtime's folder."""
    return runtime / ("python.exe" if target.system == "windows" else UNIX_PROGRAM)


def interpreter(target: Target, version: str = PYTHON) -> Path:
    """A cached folder with the target's CPython, its standard library and their licences."""
    recipe = zlib.crc32(Path(__file__).read_bytes() + Path(notices.__file__).read_bytes())
    name = f"python-{version}-{target}-{recipe:08x}"
    return cached(name, lambda folder: _build(target, version, folder))


def compile_sources(folder: Path, *options: str, version: str = PYTHON) -> None:
    """Compiles the folder's Python for any runtime; bytecode is the same on every platform."""
    _compile(program(interpreter(host(), version), host()), folder, *options)


def unpack_packages(target: Target, version: str, names: list[str], folder: Path) -> None:
    """Unpacks conda-forge's CPython or its libraries, each into a folder of its name."""
    run(sys.executable, "-m", "heartstrings.tooling.conda", str(target), version, folder, *names)


def copy_licences(unpacked: Path, folder: Path) -> None:
    """Gathers the licences of the packages that `unpack_packages` left."""
    for licence in unpacked.glob("*/info/licenses/*"):
        if licence.suffix.lower() in ("", ".txt"):
            copy(licence, folder / f"{licence.parents[2].name}-{licence.stem}.txt")


def strip_elf(file: Path) -> None:
    """Cuts a 64-bit Linux binary off after the last part that is loaded.

    That drops the debugging data, four fifths of CPython's size, without the target's binutils.
    """
    data = bytearray(file.read_bytes())
    table, size, count = struct.unpack_from("<32xQ14x2H", data)  # The table of segments.
    segments = [struct.unpack_from("<8xQ16xQ", data, table + size * n) for n in range(count)]
    struct.pack_into("<Q", data, 40, 0)  # Where the table of sections was,
    struct.pack_into("<2H", data, 60, 0, 0)  # its length, and which of them held the names.
    file.write_bytes(data[: max(offset + length for offset, length in segments)])


def _build(target: Target, version: str, folder: Path) -> None:
    windows = target.system == "windows"
    wanted = list(_WINDOWS_FILES) if windows else ["python", *_UNIX_LIBRARIES]
    say(f"Downloading Python {version} for {target} (once)...")
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        source = Path(scratch)
        unpack_packages(target, version, wanted, source)
        copy_licences(source, folder / "licenses")
        if windows:
            (folder / "licenses/vc14_runtime-LICENSE.txt").unlink(missing_ok=True)
            (folder / "licenses/vc14_runtime-NOTICE.txt").write_text(notices.MICROSOFT, "utf-8")
        library = _copy_windows(source, folder) if windows else _copy_unix(source, version, folder)
        if target.system == "linux":
            for binary in (program(folder, target), *folder.rglob("*.so*")):
                strip_elf(binary)
        _zip_library(library, folder, target, version)
        _write_search_path(folder, target, version)


def _copy_windows(source: Path, folder: Path) -> Path:
    """Copies the binaries, and returns where the standard library's source is."""
    for package, patterns in _WINDOWS_FILES.items():
        for file in (file for pattern in patterns for file in (source / package).glob(pattern)):
            copy(file, folder / file.name)
    _copy_extensions(source / "python/DLLs", "*.pyd", folder / "DLLs")
    return source / "python/Lib"


def _copy_unix(source: Path, version: str, folder: Path) -> Path:
    """Copies the binaries, and returns where the standard library's source is."""
    copy(source / f"python/bin/python{version}", folder / UNIX_PROGRAM)
    (folder / UNIX_PROGRAM).chmod(0o755)
    for package in _UNIX_LIBRARIES:
        for file in (source / package / "lib").glob("lib*.*[0-9]*"):
            # Links do not survive zips, so the file takes the name that it is loaded by.
            if not file.is_symlink():
                copy(file, folder / "lib" / re.sub(r"(\.\d+)(\.\d+)+", r"\1", file.name))
    library = f"lib/python{version}"
    extensions = f"{library}/lib-dynload"
    _copy_extensions(source / "python" / extensions, "*.so", folder / extensions)
    return source / "python" / library


def _copy_extensions(source: Path, pattern: str, folder: Path) -> None:
    for file in source.glob(pattern):
        if not _is_among(file.name, _UNUSED_EXTENSIONS):
            copy(file, folder / file.name)


def _zip_library(library: Path, folder: Path, target: Target, version: str) -> None:
    """Packs the standard library as bytecode in one file, which copies and loads quickly."""
    kept = library.with_name("kept")
    for file in (path.relative_to(library) for path in library.rglob("*.py")):
        if not _is_among(file.parts[0], _UNUSED_MODULES):
            copy(library / file, kept / file)
    notices.write_for_python(kept, folder / "licenses")
    if target == host():
        # There is no finished interpreter yet, so this one compiles its own library.
        _write_search_path(folder, target, version, first=str(library))
        _compile(program(folder, target), kept, "-b")
    else:
        compile_sources(kept, "-b", version=version)
    for file in list(kept.rglob("*.py")):
        file.unlink()
    zip_folder(kept, folder / "stdlib.zip", compress=False)


def _write_search_path(folder: Path, target: Target, version: str, first: str = "") -> None:
    """Writes a ._pth file, with which Python ignores PYTHON*, the registry and site packages."""
    if target.system == "windows":
        file, entries = "python._pth", ["stdlib.zip", "DLLs", PACKAGES]
    else:
        folders = ("stdlib.zip", f"lib/python{version}/lib-dynload", PACKAGES)
        file, entries = f"{UNIX_PROGRAM}._pth", [f"../{name}" for name in folders]
    (folder / file).write_text("\n".join([first, *entries]).strip() + "\n", "utf-8", newline="\n")


def _compile(python: Path, folder: Path, *options: str) -> None:
    # Copying changes files' times, so the bytecode must not be checked against them.
    unchecked = ("--invalidation-mode", "unchecked-hash")
    # Without the columns that tracebacks underline, the bytecode is much smaller.
    compileall = (python, "-B", "-X", "no_debug_ranges", "-m", "compileall")
    run(*compileall, "-q", "-f", *unchecked, "-s", folder, *options, folder)


def _is_among(name: str, patterns: str) -> bool:
    return any(fnmatch(name.split(".")[0], pattern) for pattern in patterns.split())
