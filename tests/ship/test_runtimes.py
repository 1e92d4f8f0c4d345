import shutil
import sys
from pathlib import Path

import pytest

from heartstrings.bridge.client import Client
from heartstrings.tooling.files import folder_size
from heartstrings.tooling.interpreter import program
from heartstrings.tooling.targets import TARGETS, host
from heartstrings.version import __version__
from tests.ship.support import IMPORT_ALL, call, files_under


def test_it_runs_from_anywhere_whatever_python_the_player_has(runtime, tmp_path, monkeypatch):
    python = program(shutil.copytree(runtime, tmp_path / "Mes jeux/été"), host())
    (tmp_path / "msgpack.py").write_text("raise SystemExit(3)")
    monkeypatch.chdir(tmp_path)
    for name in ("PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE", "PATH"):
        monkeypatch.setenv(name, str(tmp_path))
    with Client(python) as core:
        assert core.call("hello")["version"] == __version__
    paths = call(python, "-X", "utf8", "-c", "import sys; print(*sys.path, sep='\\n')").splitlines()
    assert all(Path(path).is_relative_to(tmp_path / "Mes jeux") for path in paths)


def test_every_module_of_the_core_imports_and_writes_nothing(runtime):
    before = files_under(runtime)
    assert call(program(runtime, host()), "-c", IMPORT_ALL) == ""
    assert files_under(runtime) == before


@pytest.mark.skipif(sys.platform != "linux", reason="Reads /proc.")
def test_it_borrows_only_the_c_library_from_the_system(runtime):
    extensions = [file.name.split(".")[0] for file in runtime.glob("lib/*/lib-dynload/*.so")]
    code = f"{IMPORT_ALL}, {', '.join(extensions)}; print(open('/proc/self/maps').read())"
    maps = call(program(runtime, host()), "-c", code).splitlines()
    loaded = {Path(line[line.index("/") :]) for line in maps if ".so" in line}
    borrowed = {path.name for path in loaded if not path.is_relative_to(runtime)}
    always_there = ("ld-", "libc.", "libm.", "libdl", "libpthread", "librt", "libutil", "libgcc_s")
    assert {name for name in borrowed if not name.startswith(always_there)} == set()


def test_it_is_small_and_carries_its_licences(runtime):
    assert folder_size(runtime) <= 60e6
    owners = {file.name.split("-")[0] for file in (runtime / "licenses").iterdir()}
    packages = {path.stem for path in (runtime / "packages").iterdir()} - {"__pycache__"}
    assert owners >= packages | {"python", "libffi", "libmpdec", "libzlib"}
    assert "CC BY" in (runtime / "licenses/heartstrings-reader-CREDITS.txt").read_text("utf-8")


def test_it_carries_the_notices_of_code_inside_python_and_pydantic_core(runtime):
    def notices(name):
        return (runtime / "licenses" / name).read_text("utf-8")

    for words in (
        "Makoto Matsumoto",
        "Vinay Sajip",
        "Redistributions in binary form",
        "UNICODE LICENSE",
    ):
        assert words in notices("python-incorporated.txt")
    assert "NOT FOUND" not in notices("pydantic_core-crate-licences.txt")
    for crate in ("pyo3", "jiter", "speedate", "serde_json", "regex"):
        assert f"\n{crate} " in notices("pydantic_core-crates.txt")
        assert f"package_name: {crate}\n" in notices("pydantic_core-crate-licences.txt")


@pytest.mark.parametrize(
    ("name", "program_start", "extension"),
    [
        ("windows-x86_64", b"MZ", "cp313-win_amd64.pyd"),
        ("linux-x86_64", b"\x7fELF", "cpython-313-x86_64-linux-gnu.so"),
        ("macos-arm64", b"\xcf\xfa\xed\xfe\x0c", "cpython-313-darwin.so"),
    ],
)
def test_other_platforms_runtimes_build_here(built_runtime, name, program_start, extension):
    built = built_runtime(name)
    assert program(built, TARGETS[name]).read_bytes().startswith(program_start)
    assert (built / f"packages/pydantic_core/_pydantic_core.{extension}").is_file()
    assert folder_size(built) <= 60e6


def test_windows_carries_microsofts_terms_for_shipping_and_none_that_forbid_it(built_runtime):
    licences = (built_runtime("windows-x86_64") / "licenses").iterdir()
    texts = "".join(file.read_text("utf-8", "replace") for file in licences)
    assert "Microsoft Distributable Code" in texts
    assert "share, publish, rent or lease" not in texts
