"""The Web's runtime: Pyodide, the core and its wheels, in one compressed file.

The file is a zlib stream, so it is small on a host that compresses nothing, and the browser finds
any damage as it unpacks it. It is not gzip, which some hosts detect and have the browser undo.
Inside are the length of an index as a u32, the index as JSON `[[path, size], ...]`, and the files.
"""

import json
import shutil
import tempfile
import zlib
from pathlib import Path

from heartstrings.tooling import notices, pyodide, wheels
from heartstrings.tooling.archives import unzip
from heartstrings.tooling.cache import cached
from heartstrings.tooling.files import copy, remove
from heartstrings.tooling.interpreter import (
    compile_sources,
    copy_licences,
    interpreter,
    unpack_packages,
)
from heartstrings.tooling.targets import WEB, host

# Run in Browser serves only the kinds of file that Godot itself exports.
PACK = "heartstrings.pck"
LICENCES = "heartstrings-licenses.txt"
LIBRARY = f"lib/python{pyodide.PYTHON}"

# Every player downloads what is kept. A test checks that the core imports none of these.
_UNUSED_MODULES = """
    __hello__* __phello__ _markupbase.py _py_abc.py _pydatetime.py _pyio.py _pyrepl
    _ssl.py antigravity.py argparse.py bdb.py cProfile.py cmd.py compileall.py configparser.py
    ctypes doctest.py filecmp.py fileinput.py ftplib.py getopt.py getpass.py gettext.py http
    imaplib.py mailbox.py mimetypes.py modulefinder.py multiprocessing netrc.py optparse.py pdb.py
    pickletools.py plistlib.py poplib.py profile.py pstats.py pty.py py_compile.py pyclbr.py
    pydoc.py rlcompleter.py sched.py shelve.py smtplib.py socketserver.py sqlite3 ssl.py
    symtable.py tabnanny.py tarfile.py this.py timeit.py trace.py tty.py unittest wave.py
    wsgiref xml xmlrpc zipapp.py encodings/cp* encodings/iso* encodings/mac* encodings/koi*
    asyncio/windows_* concurrent/futures/process.py concurrent/interpreters email/[!_]*
    email/_[a-z]* html logging/config.py logging/handlers.py site-packages urllib/r*
"""
# These are frozen into Python itself.
_FROZEN_MODULES = """
    _collections_abc.py _sitebuiltins.py abc.py codecs.py genericpath.py importlib/_bootstrap*
    io.py ntpath.py os.py posixpath.py runpy.py site.py stat.py zipimport.py
"""
_UNUSED_PACKAGES = ("pydantic/color.py", "pydantic/experimental", "msgpack/fallback.py")
# Pyodide's Python has these built in, beside those that a desktop runtime has.
_BUILT_IN_LIBRARIES = ["bzip2", "libexpat", "zstd"]


def fill_web_runtime(runtime: Path) -> None:
    """Writes the pack and its licences into a new folder."""
    with tempfile.TemporaryDirectory() as scratch:
        contents, licences = Path(scratch, "contents"), Path(scratch, "licenses")
        shutil.copytree(_python(), scratch, dirs_exist_ok=True)
        packages = contents / LIBRARY / "site-packages"
        wheels.install_packages(wheels.GAME_WHEELS, WEB, pyodide.PYTHON, packages, licences)
        remove(packages, wheels.EDITOR_ONLY + _UNUSED_PACKAGES)
        # The core keeps its docstrings, as pydantic puts them into the schemas for language models.
        _compile(packages, keep_docstrings=["heartstrings"])
        runtime.mkdir()
        (runtime / PACK).write_bytes(_pack(contents))
        (runtime / LICENCES).write_bytes(_join_licences(licences))


def unpack(pack: Path) -> dict[str, bytes]:
    """The files in a pack, by path."""
    data = zlib.decompress(pack.read_bytes())
    start = 4 + int.from_bytes(data[:4], "little")
    files = {}
    for path, size in json.loads(data[4:start]):
        files[path] = data[start : start + size]
        start += size
    return files


def _python() -> Path:
    """A cached folder with Pyodide and its compiled standard library, and their licences."""
    recipe = zlib.crc32(Path(__file__).read_bytes() + pyodide.NOTICE.encode())
    desktop = interpreter(host(), pyodide.PYTHON)

    def fill(folder: Path) -> None:
        source, contents = pyodide.pyodide_folder(), folder / "contents"
        for name in pyodide.CHECKSUMS.keys() - {pyodide.STANDARD_LIBRARY}:
            copy(source / name, contents / name)
        unzip(source / pyodide.STANDARD_LIBRARY, contents / LIBRARY)
        remove(contents / LIBRARY, (_UNUSED_MODULES + _FROZEN_MODULES).split())
        # Pyodide reads its own docstrings as it starts.
        _compile(contents / LIBRARY, keep_docstrings=["_pyodide", "pyodide"])
        licences = shutil.copytree(desktop / "licenses", folder / "licenses")
        texts = (f"== {id} ==\n{notices.standard_text(id)}" for id in pyodide.LICENCES)
        (licences / "pyodide-NOTICE.txt").write_text("\n".join([pyodide.NOTICE, *texts]), "utf-8")
        with tempfile.TemporaryDirectory() as scratch:
            unpack_packages(host(), pyodide.PYTHON, _BUILT_IN_LIBRARIES, Path(scratch))
            copy_licences(Path(scratch), licences)

    return cached(f"web-{desktop.name}-{recipe:08x}", fill)


def _compile(folder: Path, keep_docstrings: list[str]) -> None:
    """Replaces the sources with bytecode, which a browser starts three times sooner."""
    for package in keep_docstrings:
        compile_sources(folder / package, "-b", "-p", package, version=pyodide.PYTHON)
        remove(folder / package, ["**/*.py"])
    compile_sources(folder, "-b", "-o", "2", version=pyodide.PYTHON)
    remove(folder, ["**/*.py"])


def _pack(folder: Path) -> bytes:
    paths = (path for path in folder.rglob("*") if path.is_file())
    files = sorted((path.relative_to(folder).as_posix(), path.read_bytes()) for path in paths)
    index = json.dumps([(name, len(data)) for name, data in files]).encode()
    parts = [len(index).to_bytes(4, "little"), index, *(data for _, data in files)]
    return zlib.compress(b"".join(parts), 9)


def _join_licences(folder: Path) -> bytes:
    files = sorted(folder.iterdir())
    return b"\n".join(f"===== {f.stem} =====\n\n".encode() + f.read_bytes() for f in files)
