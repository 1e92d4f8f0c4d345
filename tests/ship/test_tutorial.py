"""Follows docs/first-ten-minutes.md with the built wheel: its blocks, and its tables of nodes."""

import json
import re
import shlex

from heartstrings.tooling.launch import check_output
from tests.ship.support import ROOT, call, godot, private_home

PAGE = (ROOT / "docs/first-ten-minutes.md").read_text("utf-8")
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", PAGE, re.M | re.S)
NODE_ROW = re.compile(r"^\| \*\*(\w+)\*\* \| (\w+) \|(.*)\|$", re.M)
SETTING = re.compile(r"\*\*([\w ]+)\*\* to `(\w+)`")

# Builds the page's scene, presses buttons by their text, and prints what a player would see.
READER = """extends SceneTree

var nodes := {"HBoxContainer": HBoxContainer.new()}


func _initialize() -> void:
	await process_frame
	for row: Array in JSON.parse_string(FileAccess.get_file_as_string("res://nodes.json")):
		nodes[row[0]] = create(row[0])
		for property: String in row[2]:
			assert(property in nodes[row[0]], property)
			nodes[row[0]].set(property, row[2][property])
		nodes[row[1]].add_child(nodes[row[0]])
	nodes.VBoxContainer.set_script(load("res://bakery.gd"))
	nodes.HBoxContainer.set_anchors_preset(Control.PRESET_FULL_RECT)
	root.add_child(nodes.HBoxContainer)
	await settle()
	for text in OS.get_cmdline_user_args():
		for button: Button in shown(root, "Button"):
			if button.text == text:
				button.pressed.emit()
		if "chat" in text:
			await create_timer(nodes.HeartstringsStoryletBox.reply_seconds).timeout
		await settle()
		var face: String = nodes.HeartstringsPortrait.texture.resource_path.get_file()
		var meter := texts(nodes.HeartstringsMeter, "Label")
		print("> ", JSON.stringify([face, meter, texts(nodes.HeartstringsStoryletBox, "Button")]))
	quit()


func create(type: String) -> Node:
	for entry in ProjectSettings.get_global_class_list():
		if entry["class"] == type:
			return load(entry.path).new()
	return ClassDB.instantiate(type)


# The controls spread their work over a few frames.
func settle() -> void:
	for frame in 20:
		await process_frame


func shown(under: Node, type: String) -> Array:
	var found := under.find_children("*", type, true, false)
	return found.filter(func(node: Control) -> bool: return node.is_visible_in_tree())


func texts(under: Node, type: String) -> Array:
	return shown(under, type).map(func(node: Control) -> String: return node.text)
"""


def properties(cell):
    return {
        name.lower().replace(" ", "_"): int(value) if value.isdigit() else value
        for name, value in SETTING.findall(cell)
    }


def follow_the_page(game, heartstrings):
    for kind, text in BLOCKS:
        match kind:
            case "sh":
                command, *arguments = shlex.split(text)
                assert command == "heartstrings"
                call(heartstrings, *arguments, cwd=game)
            case "toml":
                with (game / "heartstrings.toml").open("a") as rules:
                    rules.write(text)
            case "gdscript":
                (game / "bakery.gd").write_text(text)
    nodes = [(kind, parent, properties(cell)) for kind, parent, cell in NODE_ROW.findall(PAGE)]
    (game / "nodes.json").write_text(json.dumps(nodes))


def test_the_tutorial_has_five_lines_of_gdscript():
    script = "".join(text for kind, text in BLOCKS if kind == "gdscript")
    assert len([line for line in script.splitlines() if line]) == 5


def test_the_tutorial_does_what_it_says(heartstrings, game, tmp_path):
    follow_the_page(game, heartstrings)
    (tmp_path / "reader.gd").write_text(READER)
    home = private_home(tmp_path / "home")
    check_output(godot(game, "--import", env=home), "importing")

    def press(*buttons):
        """The face, the meter's number and the heart event's choices, after each press."""
        assert all(f"**{button}**" in PAGE or f"`{button}`" in PAGE for button in buttons)
        output = godot(game, "--script", tmp_path / "reader.gd", "--", *buttons, env=home)
        check_output(output, "following the tutorial")
        screens = [json.loads(line) for line in re.findall(r"^> (.*)", output, re.M)]
        return [(face, int(meter[-1]), choices) for face, meter, choices in screens]

    chat, rude, join = "Have a friendly chat", "Say something rude", "Throw some first"
    refusal = "Needs romance 20 (now 0)"
    assert refusal in PAGE
    first, second, mid_scene, joined, _, next_day, saved, upset, loaded = press(
        chat, chat, rude, join, "Sleep", chat, "Save", rude, "Load"
    )
    assert first == ("happy.svg", 10, [])
    assert second == ("happy.svg", 15, [join, f"Wipe it off — {refusal}"])
    assert mid_scene == second
    assert joined == ("happy.svg", 27, [])
    assert next_day == saved == loaded == ("happy.svg", 37, [])
    assert upset[0] in ("sad.svg", "angry.svg")
    assert press("Load") == [saved]
