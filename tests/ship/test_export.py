"""Godot's own export, with the plugin: what it packs, and what it refuses."""

import shutil
from zipfile import ZipFile

import pytest

from heartstrings.cli.doctor import examine
from heartstrings.tooling.game import Game
from heartstrings.version import __version__
from tests.ship.exporting import (
    WINDOWS,
    export,
    stand_in_py4godot,
    stand_in_runtime,
    use_windows_template,
)
from tests.ship.support import change, files_under, godot

JOURNAL = "res://addons/heartstrings/bridge/journal.gd"


@pytest.fixture
def game(exportable):
    use_windows_template(exportable)
    return exportable


def test_a_pack_has_the_rules_in_use_and_no_editor_code(game):
    export(game, "macOS", "data.zip", how="--export-pack")
    assert files_under(game.parent / "out") == {"data.zip"}
    names = ZipFile(game.parent / "out/data.zip").namelist()
    assert {n for n in names if n.endswith(".toml")} == {"heartstrings.toml", "story/cast.toml"}
    addon = {name.split("/")[2].split(".")[0] for name in names if name.startswith("addons/")}
    assert {"heartstrings", "bridge", "nodes"} <= addon
    assert not addon & {"editor", "export", "plugin", "runtimes"}


def test_a_pack_with_broken_rules_fails(game):
    (game / "heartstrings.toml").write_text("half an edit")
    assert "cannot be packed" in export(game, "Linux", "data.pck", False, "--export-pack")


def test_rules_that_only_one_platform_uses_are_checked(game):
    stand_in_runtime(game, "windows-x86_64")
    change(game / "project.godot", "heartstrings", "rules/path.windows", '"res://gone.toml"')
    assert "gone.toml" in export(game, "Windows", "game.exe", succeeds=False)


def test_the_runtime_is_the_exports_and_replaces_an_earlier_one(game):
    stand_in_runtime(game, "windows-x86_64")
    stand_in_runtime(game, "linux-x86_64")
    exported = game.parent / "out/heartstrings_runtime"
    for earlier in ("windows-x86_64/stale/old.py", "linux-arm64/another_export"):
        (exported / earlier).parent.mkdir(parents=True)
        (exported / earlier).touch()
    export(game, "Windows", "game.exe")
    assert files_under(exported) == {"windows-x86_64/python.exe", "linux-arm64/another_export"}


def test_a_game_exported_as_a_zip_has_its_runtime_inside(game):
    stand_in_runtime(game, "windows-x86_64")
    export(game, "Windows", "game.zip")
    names = ZipFile(game.parent / "out/game.zip").namelist()
    assert "heartstrings_runtime/windows-x86_64/python.exe" in names


@pytest.mark.parametrize("fault", ["is missing", "is version 0.0.1", "has lost some of its files"])
def test_a_bad_runtime_fails_the_export_and_names_the_cure(game, fault):
    if "version" in fault:
        stand_in_runtime(game, "windows-x86_64", version="0.0.1")
    elif "lost" in fault:
        stand_in_runtime(game, "windows-x86_64").unlink()
    output = export(game, "Windows", "game.exe", succeeds=False)
    assert f"runtime for windows-x86_64 {fault}" in output
    assert "`heartstrings runtime windows-x86_64`" in output
    assert f"heartstrings-runtime-{__version__}-windows-x86_64.zip" in output


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("[activities.picnic]\neffects = { frendship = 1 }", 'Did you mean "friendship"?'),
        ('extends = "../outside.toml"', "outside.toml"),
    ],
)
def test_rules_that_players_could_not_load_fail_the_export(game, rules, said):
    stand_in_runtime(game, "windows-x86_64")
    (game.parent / "outside.toml").touch()
    (game / "heartstrings.toml").write_text(rules)
    assert said in export(game, "Windows", "game.exe", succeeds=False)


def test_a_preset_of_selected_scenes_must_let_the_addon_in(game):
    stand_in_runtime(game, "windows-x86_64")
    preset = (game / "export_presets.cfg", WINDOWS)
    change(*preset, "export_filter", '"scenes"')
    change(*preset, "export_files", 'PackedStringArray("res://main.tscn")')
    assert "add addons/heartstrings/*.gd" in export(game, "Windows", "game.exe", succeeds=False)
    change(*preset, "include_filter", '"*.txt, addons/heartstrings/*.gd"')
    export(game, "Windows", "game.exe")
    assert b"addons/heartstrings/bridge/protocol.gdc" in (game.parent / "out/game.pck").read_bytes()


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"exclude_filter": '"*.md, addons/*"'}, "narrow addons/* in the filters to exclude"),
        (
            {"export_filter": '"exclude"', "export_files": f'PackedStringArray("{JOURNAL}")'},
            f"leaves out {JOURNAL}",
        ),
        (
            {"export_filter": '"resources"', "include_filter": '"*/bridge/*.gd"'},
            "add addons/heartstrings/*.gd",
        ),
    ],
)
def test_a_preset_that_leaves_out_a_part_of_the_addon_fails_the_export(game, options, said):
    stand_in_runtime(game, "windows-x86_64")
    for key, value in ({"export_files": "PackedStringArray()"} | options).items():
        change(game / "export_presets.cfg", WINDOWS, key, value)
    assert said in export(game, "Windows", "game.exe", succeeds=False)


def test_a_preset_may_leave_out_what_only_the_editor_and_its_debugger_use(game):
    stand_in_runtime(game, "windows-x86_64")
    change(game / "export_presets.cfg", WINDOWS, "exclude_filter", '"*/debug/*, */editor/*"')
    export(game, "Windows", "game.exe")
    assert b"debug/probe.gdc" not in (game.parent / "out/game.pck").read_bytes()


def test_with_py4godot_its_python_and_our_script_go_beside_the_game_and_no_runtime(game):
    change(game / "project.godot", "heartstrings", "core/transport", '"py4godot"')
    assert "no py4godot in" in export(game, "Windows", "game.exe", succeeds=False)
    stand_in = stand_in_py4godot(game, "4.5.0", "windows64", "linux64")
    export(game, "Windows", "game.exe")
    ours = {"game.exe", "game.pck", "addons/heartstrings/bridge/heartstrings_core.py"}
    its = {"python.gdextension", "cpython-3.14.4-windows64/python/program"}
    assert files_under(game.parent / "out") == ours | {f"addons/py4godot/{name}" for name in its}

    # An older py4godot has a plugin that copies its own files.
    shutil.rmtree(game.parent / "out/addons")
    (stand_in / "plugin.cfg").write_text('[plugin]\nscript="plugin.gd"\n')
    (stand_in / "plugin.gd").write_text("@tool\nextends EditorPlugin\n")
    both = ", ".join(f'"res://addons/{name}/plugin.cfg"' for name in ("heartstrings", "py4godot"))
    change(game / "project.godot", "editor_plugins", "enabled", f"PackedStringArray({both})")
    export(game, "Windows", "game.exe")
    assert files_under(game.parent / "out") == ours


def test_a_py4godot_for_a_later_godot_fails_the_export_and_doctor_says_why(game):
    change(game / "project.godot", "heartstrings", "core/transport", '"py4godot"')
    stand_in_py4godot(game, "4.10.0", "windows64")
    said = godot(game, "--export-release", "Windows", game.parent / "out/game.exe", succeeds=False)
    assert "needs Godot 4.10.0 or later" in said
    (finding,) = (each for each in examine(Game(game)) if each.subject == "py4godot")
    assert finding.is_fault and "needs Godot 4.10.0 or later" in finding.text
