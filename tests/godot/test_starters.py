"""Each starter is installed, checked, and played by pressing the buttons of its scene."""

import pytest
from typer.testing import CliRunner

from heartstrings.cli.main import app
from heartstrings.errors import HeartstringsError
from heartstrings.tooling.game import Game
from heartstrings.tooling.install import install
from heartstrings.tooling.starter import SOURCES, Starter, add_starter
from tests.ship.support import blank_game, files_under

PLAYER = """extends "res://suite.gd"

func start() -> Node:
	get_window().size = Vector2i(1152, 648)
	add_child(load(ProjectSettings.get_setting("application/run/main_scene")).instantiate())
	await frames(20)
	check(get_child(-1).size.x <= 1152 and get_child(-1).size.y <= 648, "it fits the window")
	return get_child(-1)

func press(...texts: Array) -> void:
	for text: String in texts:
		var found := find_children("*", "Button", true, false).filter(
			func(b: Button) -> bool: return b.is_visible_in_tree() and b.text.begins_with(text)
		)
		same(found.size(), 1, "buttons that say " + text)
		found[0].pressed.emit()
		await frames(20)

func test_its_loop() -> void:
	var scene := await start()
"""
LOOPS = {
    Starter.FARM: """
	await press("Otto", "Pumpkin", "Trout", "Talk", "Talk", "Hazel")
	same(Heartstrings.value("otto", "friendship"), 20, "one gift and one talk a day")
	await press("Talk", "Pumpkin", "Sleep", "Sleep")
	check(scene.get_node("%Date").text.begins_with("Spring 3"))
	var before := Heartstrings.value("hazel", "friendship")
	await press("Pumpkin")
	await get_tree().create_timer(2.5).timeout
	await frames(20)
	await press("Ask for a slice")
	same(Heartstrings.value("hazel", "friendship"), before + 8 * 80 + 50)
""",
    Starter.PARTY: """
	await press("Make camp", "Rob a shrine", "Rob a shrine")
	same([Heartstrings.value("sela", "approval"), Heartstrings.value("vex", "approval")], [-30, 20])
	await press("Make camp", "Say nothing", "Make camp", "Listen", "Spare a bandit")
	check(Heartstrings.character("sela").away)
	same(Heartstrings.value("vex", "approval"), 25)
""",
    Starter.NOVEL: """
	await press("Share yours", "Hand it back")
	same(scene.get_node("%StoryletBox").storylet.id, "good_ending")
	await press("Continue", "The end", "Race her", "Read it")
	same(scene.get_node("%StoryletBox").storylet.id, "lonely_ending")
	await press("Continue", "The end", "Race her", "Hand it back")
	same(scene.get_node("%StoryletBox").storylet.id, "good_ending")
""",
    Starter.COMPANION: """
	scene.find_child("Message", true, false).text = "Thank you so much, you are wonderful"
	await press("Send")
	var friendship := Heartstrings.value("juno", "friendship")
	check(friendship > 0)
	scene.free()
	Heartstrings.new_game()
	await start()
	same(Heartstrings.value("juno", "friendship"), friendship)
	same(Heartstrings.transcript("juno").size(), 3, "her greeting, the message and her answer")
	await press("Delete")
	Heartstrings.load_game("user://companion.save")
	same(Heartstrings.transcript("juno").size(), 1)
""",
}


def command(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize("starter", Starter)
def test_its_rules_pass_a_strict_check(starter):
    done = command("check", "--strict", SOURCES / starter / "heartstrings.toml")
    assert done.exit_code == 0, done.output


@pytest.mark.parametrize("starter", [each for each in Starter if each is not Starter.VILLAGE])
def test_its_scene_plays_that_kind_of_game(project, starter):
    game = Game(project.path)
    add_starter(game, starter)
    game.settings.save()
    project.run_script(PLAYER + LOOPS[starter], timeout=60)


def test_install_names_the_starters_and_swaps_one_that_is_unedited(tmp_path):
    game = blank_game(tmp_path / "game")
    assert "farm, party, novel, companion" in command("install", game).output
    for starter in (Starter.FARM, Starter.NOVEL):
        assert command("install", game, "--starter", starter).exit_code == 0
        rules = SOURCES / starter / "heartstrings.toml"
        assert (game / "heartstrings.toml").read_bytes() == rules.read_bytes()
        main = Game(game).settings.string("application", "run/main_scene")
        assert main == f"res://starter/{starter}.tscn"
    assert command("install", game, "--starter", "village").exit_code == 0
    assert not Game(game).settings.string("application", "run/main_scene")
    assert not list((game / "starter").iterdir())


def test_a_games_own_main_scene_stays(tmp_path):
    game = blank_game(tmp_path / "game", '[application]\nrun/main_scene="res://own.tscn"\n')
    install(Game(game), starter=Starter.PARTY)
    assert Game(game).settings.string("application", "run/main_scene") == "res://own.tscn"


@pytest.mark.parametrize("own", ["heartstrings.toml", "starter/farm.gd"])
def test_a_starter_that_would_replace_a_games_own_file_changes_nothing(tmp_path, own):
    game = blank_game(tmp_path / "game")
    (game / own).parent.mkdir(exist_ok=True)
    (game / own).write_text("# Mine\n")
    with pytest.raises(HeartstringsError, match=own):
        install(Game(game), starter=Starter.FARM)
    assert files_under(game) == {"project.godot", own}
