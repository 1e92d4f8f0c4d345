extends "res://player.gd"
## What is particular to the Dialogue Manager example.


func test_a_damaged_save_leaves_the_game_as_it_is() -> void:
	await choose("Chat")
	var file := FileAccess.open(bakery.SAVE_PATH, FileAccess.WRITE)
	file.store_var({"world": "not a save".to_utf8_buffer(), "place": {}})
	file.close()
	press("Load")
	expect_mistake("save")
	same([line(), friendship()], [CHAT_REPLY, 10])


func test_an_odd_bracket_in_a_name_does_not_hide_an_action_after_it() -> void:
	await open(1, "Bo [")
	await _say('{{name_of("mira")}} [do Heartstrings.perform("friendly_chat", "mira")]nods.')
	same([line(), friendship()], ["Bo [ nods.", 10])


func test_options_can_be_passed_as_a_dictionary() -> void:
	await _say('do Heartstrings.perform("flirt", "mira", "player", {"notes": "rain"})\nDone.')
	same(Heartstrings.history("mira").back().notes, "rain")


func _say(text: String) -> void:
	bakery.conversation.resume({})
	var dialogue: DialogueResource = DialogueManager.create_resource_from_text("~ start\n" + text)
	bakery.conversation.start(dialogue, "start")
	await settle()
