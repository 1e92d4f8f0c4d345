"""Exports a small game with real Godot, and with stand-ins for the templates that it lacks."""

import json
from zipfile import ZipFile

from heartstrings.cli.doctor import examine
from heartstrings.tooling import bundle
from heartstrings.tooling.archives import UNIX_PROGRAM
from heartstrings.tooling.game import Game
from heartstrings.tooling.launch import check_output
from heartstrings.version import __version__
from tests.ship.support import change, godot

LINUX, WINDOWS, MACOS = "preset.0", "preset.1", "preset.2"
_INFO_PLIST = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0"><dict>
<key>CFBundleExecutable</key><string>$binary</string>
<key>CFBundleIdentifier</key><string>$bundle_identifier</string>
</dict></plist>
"""


def export(game, preset, file, succeeds=True, how="--export-release", env=None):
    """Exports, and checks that `doctor` would have said whether it can."""
    output = godot(game, how, preset, game.parent / "out" / file, succeeds=succeeds, env=env)
    if succeeds:
        check_output(output, "exporting")
    if how != "--export-pack":
        subjects = ("Rules", f'Export "{preset}"')
        faults = [str(f) for f in examine(Game(game)) if f.is_fault and f.subject in subjects]
        assert bool(faults) != succeeds, faults
    return output


def stand_in_runtime(game, platform, version=__version__):
    """A runtime of one file, which says what platform it is for."""
    folder = game / bundle.RUNTIMES / platform
    program = "python.exe" if "windows" in platform else UNIX_PROGRAM
    (folder / program).parent.mkdir(parents=True)
    (folder / program).write_text(platform)
    core = bundle.core_fingerprint() if version == __version__ else "another"
    manifest = {"version": version, "core": core, "game_files": [program]}
    (folder / "runtime.json").write_text(json.dumps(manifest))
    return folder / program


def stand_in_py4godot(game, oldest_godot, *platforms):
    """py4godot's layout since 4.7-alpha18. It has no library, so Godot is told to pass it over."""
    folder = game / "addons/py4godot"
    for platform in platforms:
        (python := folder / f"cpython-3.14.4-{platform}/python").mkdir(parents=True)
        (python / "program").touch()
    (folder / ".gdignore").touch()
    extension = f'[configuration]\ncompatibility_minimum="{oldest_godot}"\n'
    (folder / "python.gdextension").write_text(extension)
    return folder


def set_option(game, section, key, value):
    change(game / "export_presets.cfg", f"{section}.options", key, value)


def use_windows_template(game, machine=b"\x64\x86"):
    header = b"MZ".ljust(60, b"\0") + b"\x40\0\0\0PE\0\0" + machine
    (template := game.parent / "template.exe").write_bytes(header.ljust(512, b"\0"))
    set_option(game, WINDOWS, "custom_template/release", f'"{template.as_posix()}"')
    set_option(game, WINDOWS, "application/modify_resources", "false")


def use_mac_template(game, program=None):
    """Godot signs the app only if it is given a `program` that it can sign."""
    with ZipFile(template := game.parent / "macos.zip", "w") as archive:
        contents = "macos_template.app/Contents"
        archive.writestr(f"{contents}/MacOS/godot_macos_release.universal", program or "app")
        archive.writestr(f"{contents}/Info.plist", _INFO_PLIST)
    set_option(game, MACOS, "custom_template/release", f'"{template.as_posix()}"')
    set_option(game, MACOS, "codesign/codesign", "1" if program else "0")
