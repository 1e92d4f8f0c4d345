import hashlib
import os
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from zipfile import ZipFile, ZipInfo

import pytest

from heartstrings.errors import HeartstringsError
from heartstrings.tooling import cache, debian, releases
from heartstrings.tooling.godot import RELEASE, find_godot, find_template, godot_version
from heartstrings.tooling.targets import TARGETS, host
from tests.serving import in_background

pytestmark = pytest.mark.skipif(os.name == "nt", reason="The stand-in Godots are shell scripts.")

ENDINGS = {
    "linux-x86_64": "linux.x86_64",
    "linux-arm64": "linux.arm64",
    "macos-arm64": "macos.universal",
    "macos-x86_64": "macos.universal",
}


def script(version):
    return f"#!/bin/sh\necho {version}.official.0123abc\n"


def fake_godot(path, version):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(script(version))
    path.chmod(0o755)
    return path


@pytest.fixture(autouse=True)
def published(tmp_path, monkeypatch):
    """A machine with no Godot, and the folder of a release that a loopback server publishes."""
    folder = tmp_path / "site" / RELEASE
    folder.mkdir(parents=True)
    ending = ENDINGS[str(host())]
    program = (
        "Godot.app/Contents/MacOS/Godot" if "macos" in ending else f"Godot_v{RELEASE}_{ending}"
    )
    with ZipFile(folder / f"Godot_v{RELEASE}_{ending}.zip", "w") as archive:
        member = ZipInfo(program)
        member.external_attr = 0o755 << 16
        archive.writestr(member, script("4.6.3.stable"))
    with ZipFile(folder / f"Godot_v{RELEASE}_export_templates.tpz", "w") as archive:
        archive.writestr("templates/windows_release_x86_64.exe", "windows")
        archive.writestr("templates/android_release.apk", "android")
    sums = [f"{hashlib.sha512(f.read_bytes()).hexdigest()}  {f.name}" for f in folder.iterdir()]
    (folder / "SHA512-SUMS.txt").write_text("\n".join(sums))

    handler = partial(SimpleHTTPRequestHandler, directory=folder.parent)
    with in_background(ThreadingHTTPServer(("127.0.0.1", 0), handler)) as address:
        monkeypatch.setattr(releases, "RELEASES", address)
        monkeypatch.setattr(debian, "is_debian", lambda: False)
        monkeypatch.delenv("GODOT", raising=False)
        for name in ("PATH", "HEARTSTRINGS_CACHE", "HOME", "XDG_DATA_HOME"):
            monkeypatch.setenv(name, str(tmp_path / name))
        yield folder


def test_the_variable_comes_before_path(tmp_path, monkeypatch):
    on_path = fake_godot(tmp_path / "PATH/godot", "4.6.stable")
    assert find_godot() == on_path
    monkeypatch.setenv("GODOT", str(named := fake_godot(tmp_path / "my godot", "4.5.2.stable")))
    assert find_godot() == named


def test_the_variable_may_name_a_mac_app(tmp_path, monkeypatch):
    program = fake_godot(tmp_path / "Godot.app/Contents/MacOS/Godot", "4.10.rc1")
    monkeypatch.setenv("GODOT", str(tmp_path / "Godot.app"))
    assert find_godot() == program


@pytest.mark.parametrize(
    ("version", "cause"),
    [
        ("4.5.1.stable", "is Godot 4.5.1, and Heartstrings needs 4.5.2"),
        ("3.6.stable", "is Godot 3.6"),
        ("hello", "does not answer --version"),
        (None, "Cannot start"),
    ],
)
def test_a_named_godot_that_will_not_do_is_an_error(tmp_path, monkeypatch, version, cause):
    if version:
        fake_godot(tmp_path / "godot", version)
    monkeypatch.setenv("GODOT", str(tmp_path / "godot"))
    with pytest.raises(HeartstringsError, match=f"GODOT is set to .*{cause}"):
        find_godot()


def test_an_old_godot_on_path_is_passed_over(tmp_path):
    fake_godot(tmp_path / "PATH/godot", "4.2.2.stable")
    assert godot_version(find_godot()).numbers == (4, 6, 3)


def test_the_release_is_downloaded_once(published, tmp_path):
    godot = find_godot()
    assert godot.is_relative_to(tmp_path / "HEARTSTRINGS_CACHE")
    for file in published.iterdir():
        file.unlink()
    assert find_godot() == godot


def test_a_download_with_the_wrong_checksum_is_never_unpacked(published, tmp_path):
    archive = next(published.glob("*.zip"))
    whole = archive.read_bytes()
    archive.write_bytes(whole + b"!")
    with pytest.raises(HeartstringsError, match="does not match its published checksum"):
        find_godot()
    assert not list((tmp_path / "HEARTSTRINGS_CACHE").rglob("Godot*"))
    archive.write_bytes(whole)
    assert find_godot().is_file()


def test_a_failed_download_names_the_way_out(published):
    (published / "SHA512-SUMS.txt").unlink()
    with pytest.raises(HeartstringsError, match=r"Cannot download .*404.*GODOT"):
        find_godot()


def test_only_the_desktop_templates_are_kept():
    template = find_template(find_godot(), TARGETS["windows-x86_64"])
    assert template.read_text() == "windows"
    assert list(template.parent.iterdir()) == [template]


def test_templates_that_godot_has_installed_are_used(tmp_path):
    mac = host().system == "macos"
    data = tmp_path / ("HOME/Library/Application Support/Godot" if mac else "XDG_DATA_HOME/godot")
    template = data / "export_templates/4.6.stable/macos.zip"
    template.parent.mkdir(parents=True)
    template.touch()
    godot = fake_godot(tmp_path / "godot", "4.6.stable")
    assert find_template(godot, TARGETS["macos-arm64"]) == template


def test_debians_mirror_is_told_from_other_sources():
    sources = (
        "https://tools.example/linux/debian/ stable\n"
        "http://mirror.example/debian-security/ main\n"
        "http://mirror.example/debian/ main\n"
    )
    assert debian.mirror_among(sources) == "http://mirror.example/debian/"
    with pytest.raises(HeartstringsError, match="no Debian mirror"):
        debian.mirror_among("")


def test_the_cache_is_named_by_where_it_really_is(tmp_path, monkeypatch):
    (tmp_path / "real").mkdir()
    (tmp_path / "redirected").symlink_to(tmp_path / "real")
    monkeypatch.delenv("HEARTSTRINGS_CACHE")
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "redirected/ours")
    assert cache.cache_folder() == tmp_path / "real/ours"
    assert cache.cache_folder().is_dir()
