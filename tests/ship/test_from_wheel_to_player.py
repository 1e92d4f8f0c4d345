"""The whole way that a user goes, outside the checkout."""

import re
import shutil
import sys
import tomllib
from zipfile import ZipFile

from heartstrings.tooling import bundle
from heartstrings.tooling.interpreter import program
from heartstrings.tooling.launch import check_output
from heartstrings.tooling.targets import host
from tests.ship.support import (
    ROOT,
    add_main_scene,
    add_presets,
    call,
    change,
    files_under,
    godot,
    private_home,
)

PLAY = """extends Node


func _ready() -> void:
	var core := get_node("/root/Heartstrings")
	core.emotion_changed.connect(func(who, _toward, _old, new): print(who, " looks ", new))
	core.add_character("zoë")
	core.perform("friendly_chat", "zoë")
	core.save_game("user://partie é.sav")
	core.adjust("zoë", "friendship", 30)
	print("before loading: ", core.value("zoë", "friendship"))
	core.load_game("user://partie é.sav")
	print("after loading: ", core.value("zoë", "friendship"))
	print("chat: ", core.chat("zoë", "Thank you, that was lovely!").ok)
	if "--own-dialog" in OS.get_cmdline_user_args():
		core.unavailable.connect(func(message): print("own dialog: ", message))
	get_tree().quit()
"""
TICK_ENABLE = """@tool
extends EditorPlugin


func _ready() -> void:
	await EditorInterface.get_resource_filesystem().resources_reimported
	await get_tree().create_timer(1.0).timeout
	EditorInterface.set_plugin_enabled("heartstrings", true)
	ProjectSettings.save()
	await get_tree().create_timer(1.0).timeout
	get_tree().quit()
"""
EXPORTED = {"linux": "game.bin", "windows": "game.exe", "macos": "game.app"}[host().system]
PROGRAM = "game.app/Contents/MacOS/Blank" if sys.platform == "darwin" else EXPORTED


def assert_played(output, gain):
    check_output(output, "playing")
    expected = [
        "zoë looks happy",
        f"before loading: {gain + 30}",
        f"after loading: {gain}",
        "chat: true",
    ]
    assert [line for line in output.splitlines() if line in expected][:4] == expected, output


def test_the_wheel_holds_the_addon_and_nothing_of_this_machine(wheel):
    names = set(ZipFile(wheel).namelist())
    addon = {
        f"heartstrings_project/addons/heartstrings/{f.as_posix()}" for f in bundle.addon_files()
    }
    assert addon | {f"heartstrings/{file.as_posix()}" for file in bundle.core_files()} <= names
    examples = "farm/village.tscn", "farm_sim.toml", "farm_sim/items.toml"
    assert {f"heartstrings_project/examples/{name}" for name in examples} <= names
    assert not [name for name in names if "/runtimes/" in name or "/.godot/" in name]


def test_the_demo_plays_from_the_wheel(heartstrings, tmp_path):
    output = call(heartstrings, "demo", "--autoplay", cwd=tmp_path)
    assert "emotion_changed" in output
    assert "demo passed" in output.splitlines()


def test_it_installs_from_a_git_url_and_works_with_the_oldest_dependencies(pip_install, game):
    # pip's own clone of a shallow one starts git again without end.
    is_shallow = call("git", "rev-parse", "--is-shallow-repository", cwd=ROOT).strip() == "true"
    assert not is_shallow, "This clone is shallow. Run `git fetch --unshallow`."
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    oldest = [each.replace(">=", "==").split(",")[0] for each in project["dependencies"]]
    command = pip_install(f"git+{ROOT.as_uri()}", *oldest)
    assert "doctor" in call(command, "--help")
    assert "--game" in call(command, "runtime", "--help")
    for arguments in (["install", "."], ["check", "heartstrings.toml"], ["runtime"]):
        call(command, *arguments, cwd=game)
    assert "demo passed" in call(command, "demo", "--autoplay", cwd=game).splitlines()


def test_an_exported_game_plays_for_someone_with_no_python(heartstrings, game, tmp_path):
    call(heartstrings, "install", game)
    (game / "heartstrings.toml").write_text('extends = "story/chat.toml"')
    (game / "story").mkdir()
    (game / "story/chat.toml").write_text("[activities.friendly_chat]\neffects.friendship = 7")
    add_main_scene(game, PLAY)
    preset = add_presets(game)
    # Players get release builds, and this game has no Controls to upset Debian's.
    presets = game / "export_presets.cfg"
    presets.write_bytes(presets.read_bytes().replace(b"template-debug", b"template-release"))
    mac = ("macos-arm64", "macos-x86_64")
    call(heartstrings, "runtime", *(mac if sys.platform == "darwin" else [str(host())]), cwd=game)
    (tmp_path / "out").mkdir()
    godot(game, "--import")
    check_output(godot(game, "--export-release", preset, tmp_path / "out" / EXPORTED), "exporting")

    moved = (tmp_path / "out").rename(tmp_path / "Mes jeux préférés")
    shutil.rmtree(game)
    player = private_home(tmp_path / "home") | {"PATH": "", "PYTHONHOME": "/nowhere"}
    assert_played(call(moved / PROGRAM, "--headless", cwd=tmp_path / "home", env=player), gain=7)
    folders = {part for name in files_under(moved) for part in name.split("/")[:-1]}
    assert "licenses" in folders
    assert not folders & {"tomlkit", "chardet", "analysis", "editor", "cli", "tooling"}

    self_test = (moved / PROGRAM, "--headless", "--", "--heartstrings-self-test")
    output = call(*self_test, env=player)
    steps = re.findall(r"^ok +(\w+):", output, re.MULTILINE)
    assert steps == ["start", "play", "chat", "save", "load", "recover"], output
    assert "self-test passed" in output.splitlines()
    assert not [name for name in files_under(tmp_path / "home") if "self-test" in name]

    # As an antivirus program might. This game's own quit() would give status 0.
    for runtime in moved.rglob("heartstrings_runtime/*"):
        program(runtime, host()).unlink()
    assert "FAILED start: The core cannot start" in call(*self_test, env=player, succeeds=False)
    assert "Reinstall the game" in call(moved / PROGRAM, "--headless", env=player, succeeds=False)
    output = call(moved / PROGRAM, "--headless", "--", "--own-dialog", env=player)
    assert "own dialog: The core cannot start" in output


def test_the_addon_zip_needs_no_python(heartstrings, game, tmp_path):
    call(heartstrings, "package", cwd=tmp_path)
    (addon,) = (tmp_path / "dist").glob(f"heartstrings-addon-*-{host()}.zip")
    (runtime,) = (tmp_path / "dist").glob(f"heartstrings-runtime-*-{host()}.zip")
    names = ZipFile(runtime).namelist()
    assert all(name.startswith("addons/heartstrings/runtimes/") for name in names)
    assert {"addons/heartstrings/runtimes/.gdignore", *names} <= set(ZipFile(addon).namelist())

    # Like Godot's own asset installer, this drops the programs' execute bits.
    ZipFile(addon).extractall(game)
    (hand := game / "addons/hand").mkdir()
    (hand / "plugin.cfg").write_text('[plugin]\nscript="plugin.gd"\n')
    (hand / "plugin.gd").write_text(TICK_ENABLE)
    plugins = 'PackedStringArray("res://addons/hand/plugin.cfg")'
    change(game / "project.godot", "editor_plugins", "enabled", plugins)
    add_main_scene(game, PLAY)
    user = private_home(tmp_path / "home") | {"PATH": ""}
    check_output(godot(game, "--editor", env=user), "enabling the plugin")
    assert_played(godot(game, env=user), gain=10)
