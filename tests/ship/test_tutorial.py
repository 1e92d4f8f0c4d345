"""Follows docs/first-ten-minutes.md with the built wheel, running its code blocks as they stand."""

import re
import shlex

from heartstrings.tooling.launch import check_output
from tests.ship.support import ROOT, call, godot, private_home

PAGE = (ROOT / "docs/first-ten-minutes.md").read_text("utf-8")
BLOCK = re.compile(
    r"(?:^`(?P<file>[^`\n]+)`\n\n)?^```(?P<kind>\w+)\n(?P<text>.*?)^```", re.M | re.S
)

# Takes the page's steps in the Inspector, presses its buttons, and prints what a player would see.
READER = """extends SceneTree


func _initialize() -> void:
	await process_frame
	var scene := VBoxContainer.new()
	var portrait: TextureRect = load("res://addons/heartstrings/nodes/portrait.gd").new()
	portrait.character_id = "mira"
	portrait.portraits = load("res://addons/heartstrings/nodes/portrait_set.gd").new()
	portrait.portraits.fill_from = "res://mira"
	scene.add_child(portrait)
	scene.set_script(load("res://bakery.gd"))
	root.add_child(scene)
	for text in OS.get_cmdline_user_args():
		for button in scene.get_children():
			if button is Button and button.text == text:
				button.pressed.emit()
		print("> %s | %s" % [scene.status.text, portrait.texture.resource_path.get_file()])
	quit()
"""


def follow(block, game, heartstrings):
    script = game / "bakery.gd"
    match block["kind"]:
        case "sh":
            command, *arguments = shlex.split(block["text"])
            assert command == "heartstrings"
            call(heartstrings, *arguments, cwd=game)
        case "toml":
            with (game / "heartstrings.toml").open("a") as rules:
                rules.write(block["text"])
        case "xml":
            (game / block["file"]).parent.mkdir(exist_ok=True)
            (game / block["file"]).write_text(block["text"])
        case "gdscript" if not script.exists():
            script.write_text(block["text"])
        case "gdscript":
            end_of_ready = "\n\nfunc add_button"
            script.write_text(
                script.read_text().replace(end_of_ready, block["text"] + end_of_ready)
            )


def test_the_tutorial_does_what_it_says(heartstrings, game, tmp_path):
    for block in BLOCK.finditer(PAGE):
        follow(block, game, heartstrings)
    (tmp_path / "reader.gd").write_text(READER)
    home = private_home(tmp_path / "home")
    check_output(godot(game, "--import", env=home), "importing")

    def press(*buttons):
        output = godot(game, "--script", tmp_path / "reader.gd", "--", *buttons, env=home)
        check_output(output, "following the tutorial")
        return re.findall(r"^(?:> |(?=mira is))(.*)", output, re.M)

    refusal, state = "Needs friendship 15 (now 0)", "mira is now: acquaintance"
    assert refusal in PAGE
    assert state in PAGE
    assert press("Bake", "Chat", "Chat", "Bake") == [
        f"{refusal} | neutral.svg",
        "Friendship: 10 | happy.svg",
        "Friendship: 15 | happy.svg",
        state,
        "Friendship: 27 | happy.svg",
    ]
    *_, after_rudeness, after_loading = press("Chat", "Save", "Chat", "Be rude", "Load")
    assert after_rudeness.endswith("| angry.svg")
    assert [after_loading] == press("Load") == ["Friendship: 10 | happy.svg"]
