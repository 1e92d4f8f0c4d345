"""The zip for Godot's Asset Store."""

from zipfile import ZipFile

from typer.testing import CliRunner

from heartstrings.cli.main import app
from heartstrings.tooling import bundle, zips
from heartstrings.tooling.runtimes import runtimes_folder
from heartstrings.tooling.targets import TARGETS
from tests.ship.exporting import stand_in_runtime
from tests.ship.support import ROOT, call


def test_it_has_a_runtime_for_each_platform_a_licence_and_a_readme(tmp_path, monkeypatch):
    def build_stand_in(game, target):
        runtimes_folder(game)
        stand_in_runtime(game, str(target))

    monkeypatch.setattr(zips, "build_runtime", build_stand_in)
    done = CliRunner().invoke(app, ["package", "--store", "--out", str(tmp_path)])
    assert done.exit_code == 0, done.exception
    (archive,) = map(ZipFile, tmp_path.glob("*.zip"))
    addon = f"{bundle.ADDON.as_posix()}/"
    assert all(name.startswith(addon) for name in archive.namelist())
    for platform in TARGETS:
        assert f"{addon}runtimes/{platform}/runtime.json" in archive.namelist()
    assert archive.read(addon + "LICENSE") == (ROOT / "LICENSE").read_bytes()
    assert b"## Use of AI" in archive.read(addon + "README.md")


def test_each_script_and_picture_is_committed_with_the_file_that_godot_would_add():
    files = set(call("git", "ls-files", "addons", "godot_demo", cwd=ROOT).splitlines())
    added = {".gd": ".uid", ".svg": ".import"}
    wanted = {name + added[end] for name in files for end in added if name.endswith(end)}
    assert len(wanted) > 100 and wanted - files == set()
