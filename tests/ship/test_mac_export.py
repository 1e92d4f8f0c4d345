"""Exports for macOS from any system, and reads the result as macOS would."""

import hashlib
import os
import shutil
import struct
from zipfile import ZipFile

import lief
import pytest
from typer.testing import CliRunner

from heartstrings.cli.main import app
from heartstrings.tooling import bundle, signing
from heartstrings.tooling.archives import UNIX_PROGRAM
from tests.ship.exporting import MACOS, export, set_option, stand_in_runtime, use_mac_template
from tests.ship.support import files_under, private_home, put_on_path

PLATFORMS = ("macos-arm64", "macos-x86_64")
HARDENED_RUNTIME = 0x10000
IDENTITY = "Developer ID Application: Zoë (ABC)"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs execute bits or shell scripts")


@pytest.fixture
def game(exportable):
    use_mac_template(exportable)
    return exportable


@pytest.fixture
def with_runtimes(game, built_runtime):
    """The real runtime for Apple silicon, where macOS runs nothing that is not signed."""
    shutil.copytree(built_runtime("macos-arm64"), game / bundle.RUNTIMES / "macos-arm64")
    stand_in_runtime(game, "macos-x86_64")
    return game


def binaries(folder):
    return [file for file in folder.rglob("*") if file.is_file() and lief.is_macho(str(file))]


def signature_flags(file):
    """The flags of a binary's signature, having checked that it fits the binary's pages."""
    binary = lief.parse(str(file))
    blob = bytes(binary.code_signature.content)
    slots = struct.iter_unpack(">2I", blob[12 : 12 + 8 * int.from_bytes(blob[8:12])])
    directory = blob[dict(slots)[0] :]
    flags, first, pages, end, size, kind, page_bits = struct.unpack_from(
        ">12x2I8x2I2BxB", directory
    )
    code, digest = file.read_bytes()[:end], {1: hashlib.sha1, 2: hashlib.sha256}[kind]
    hashes = [digest(code[n << page_bits : (n + 1) << page_bits]).digest() for n in range(pages)]
    assert directory[first : first + pages * size] == b"".join(hashes), file
    return flags


def test_signing_the_app_leaves_python_able_to_load_its_modules(with_runtimes, tmp_path):
    source = with_runtimes / bundle.RUNTIMES / "macos-arm64"
    use_mac_template(with_runtimes, program=(source / UNIX_PROGRAM).read_bytes())
    export(with_runtimes, "macOS", "game.zip")
    archive = ZipFile(tmp_path / "out/game.zip")
    archive.extractall(tmp_path / "player")
    contents = tmp_path / "player/Blank.app/Contents"
    runtime = contents / "Resources/heartstrings_runtime/macos-arm64"
    flags = {file: signature_flags(file) for file in binaries(runtime)}
    assert len(flags) == len(binaries(source)) > 40
    # The hardened runtime would refuse every module that the same team had not signed.
    assert signature_flags(contents / "MacOS/Blank") & HARDENED_RUNTIME
    assert not flags[runtime / UNIX_PROGRAM] & HARDENED_RUNTIME
    assert (runtime / UNIX_PROGRAM).read_bytes() == (source / UNIX_PROGRAM).read_bytes()
    assert (runtime / f"{UNIX_PROGRAM}._pth").is_file()
    name = (runtime / UNIX_PROGRAM).relative_to(tmp_path / "player").as_posix()
    assert archive.getinfo(name).external_attr >> 16 & 0o111 == 0o111


def test_it_borrows_only_libraries_that_every_mac_has(built_runtime):
    runtime = built_runtime("macos-arm64")
    own = {file.name for file in binaries(runtime)}
    for file in binaries(runtime):
        binary = lief.parse(str(file))
        for library in binary.libraries:
            is_the_systems = library.name.startswith(("/usr/lib/", "/System/Library/"))
            is_its_own_name = library.command == lief.MachO.LoadCommand.TYPE.ID_DYLIB
            assert is_the_systems or is_its_own_name or library.name.split("/")[-1] in own, file


def test_a_universal_app_has_both_runtimes(game):
    for platform in PLATFORMS:
        stand_in_runtime(game, platform)
    export(game, "macOS", "game.app")
    for platform in PLATFORMS:
        resources = game.parent / "out/game.app/Contents/Resources"
        program = resources / "heartstrings_runtime" / platform / UNIX_PROGRAM
        assert program.read_text() == platform
        assert os.name == "nt" or program.stat().st_mode & 0o111 == 0o111


@pytest.mark.parametrize("said", ["rules cannot be packed", "macos-x86_64 is missing"])
def test_bad_rules_or_a_missing_runtime_fail_the_export_and_leave_no_game(game, said):
    stand_in_runtime(game, "macos-arm64")
    if "rules" in said:
        stand_in_runtime(game, "macos-x86_64")
        (game / "heartstrings.toml").write_text("half an edit")
    assert said in export(game, "macOS", "game.zip", succeeds=False)
    assert files_under(game.parent / "out") == set()


@posix_only
def test_one_command_signs_every_binary_for_notarisation(with_runtimes, tmp_path, monkeypatch):
    log = tmp_path / "signed.txt"
    put_on_path(monkeypatch, tmp_path / "codesign", f'echo "$@" >>"{log}"')
    done = CliRunner().invoke(app, ["sign", IDENTITY, "--game", str(with_runtimes)])
    assert done.exit_code == 0, done.exception
    options = f"--force --timestamp --options runtime --sign {IDENTITY} "
    signed = log.read_text("utf-8").splitlines()
    assert all(line.startswith(options) for line in signed)
    runtimes = with_runtimes / bundle.RUNTIMES
    wanted = [file.name for file in binaries(runtimes)] + ["python3.bin"]
    assert sorted(line.split("/")[-1] for line in signed) == sorted(wanted)
    assert all(signing.is_signed(with_runtimes, platform) for platform in PLATFORMS)


@posix_only
def test_notarising_needs_a_runtime_whose_signing_has_worked(game, tmp_path, monkeypatch):
    programs = [stand_in_runtime(game, platform) for platform in PLATFORMS]
    put_on_path(monkeypatch, tmp_path / "codesign", 'echo x >"$7"; echo no such identity; exit 1')
    done = CliRunner().invoke(app, ["sign", IDENTITY, "--game", str(game)])
    assert "no such identity" in str(done.exception)
    assert [program.read_text() for program in programs] == list(PLATFORMS)
    # Godot checks these first. With no rcodesign to run, it can send nothing to Apple.
    set_option(game, MACOS, "codesign/codesign", "2")
    set_option(game, MACOS, "notarization/notarization", "1")
    secrets = ("CODESIGN_CERTIFICATE_FILE", "CODESIGN_CERTIFICATE_PASSWORD")
    secrets += ("NOTARIZATION_API_UUID", "NOTARIZATION_API_KEY_ID")
    env = private_home(tmp_path / "home") | {f"GODOT_MACOS_{name}": "none" for name in secrets}
    assert "`heartstrings sign IDENTITY`" in export(game, "macOS", "game.zip", False, env=env)


@posix_only
def test_a_quarantined_runtime_gets_its_cure(tmp_path, monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    put_on_path(monkeypatch, tmp_path / "xattr", 'case "$3" in *held*) ;; *) exit 1;; esac')
    cure = signing.quarantine_cure(tmp_path / "held game")
    assert cure.endswith(f"xattr -dr com.apple.quarantine '{tmp_path}/held game'")
    assert signing.quarantine_cure(tmp_path / "free") == ""


@posix_only
def test_a_signed_runtime_is_refused_with_an_ad_hoc_preset(game, tmp_path, monkeypatch):
    for platform in PLATFORMS:
        stand_in_runtime(game, platform)
    put_on_path(monkeypatch, tmp_path / "codesign", "exit 0")
    signing.sign_runtimes(game, IDENTITY)
    set_option(game, MACOS, "codesign/codesign", "1")
    assert "signs ad hoc" in export(game, "macOS", "game.zip", succeeds=False)
    set_option(game, MACOS, "codesign/codesign", "0")
    export(game, "macOS", "game.zip")
