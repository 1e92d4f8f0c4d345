"""The whole way that a user goes, outside the checkout."""

import shutil
import sys
from zipfile import ZipFile

from heartstrings.tooling import bundle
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
    assert not [name for name in names if "/runtimes/" in name or "/.godot/" in name]


def test_the_demo_plays_from_the_wheel(heartstrings, tmp_path):
    output = call(heartstrings, "demo", "--autoplay", cwd=tmp_path)
    assert "emotion_changed" in output
    assert "demo passed" in output.splitlines()


def test_the_demo_plays_from_a_git_url(pip_install, tmp_path):
    command = pip_install(f"git+{ROOT.as_uri()}")
    assert "demo passed" in call(command, "demo", "--autoplay", cwd=tmp_path).splitlines()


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
    assert not folders & {"tomlkit", "analysis", "editor", "cli", "tooling"}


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
