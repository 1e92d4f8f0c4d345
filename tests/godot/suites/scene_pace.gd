extends "res://suite.gd"
## When the storylet box opens a scene, and what waits while one is open.

const RULES := """
extends = "village"
[stories]
preset = false
[characters.mira]
[storylets.first]
when = "respect >= 20"
priority = 2
text = "First."
choices.on = { label = "Go on", next = "chained" }
choices.off = { label = "Stop", effects = { respect = 20 } }
choices.out = { label = "Hand over", next = "handed_over" }
[storylets.chained]
text = "Chained."
[storylets.handed_over]
label = "In a dialogue addon"
[storylets.second]
when = "respect >= 30"
priority = 1
text = "Second."
[storylets.addons_own]
when = "trust >= 20"
priority = 3
[storylets.addons_visit]
when = "romance >= 20"
approach = true
"""

var box := HeartstringsStoryletBox.new()


func before_each() -> void:
	get_window().size = Vector2i(1152, 648)
	use_rules(RULES)
	Heartstrings.new_game(1)
	Heartstrings.meet("mira")
	add_child(box)
	await frames(3)


func test_a_storylet_with_no_text_is_neither_started_nor_shown() -> void:
	Heartstrings.adjust("mira", "trust", 20)
	Heartstrings.adjust("mira", "romance", 20)
	Heartstrings.advance_hours(3)
	await frames(12)
	same(Heartstrings.approach().storylet, "addons_visit")
	check(not box.play("mira") and not Heartstrings.in_storylet(), "nothing was started")
	check(Heartstrings.start_storylet("addons_own", "mira").ok)
	await frames(12)
	same(box.storylet, null)


func test_the_box_passes_over_such_a_storylet_and_hands_a_chain_over_to_one() -> void:
	Heartstrings.adjust("mira", "trust", 20)
	await _open_first()
	box.button_for("out").pressed.emit()
	await frames(12)
	same([box.storylet, Heartstrings.active_storylet().id], [null, "handed_over"])


func test_a_menu_and_a_chat_box_wait_for_the_end_of_a_scene() -> void:
	var menu := HeartstringsActivityMenu.new()
	var chat := HeartstringsChatBox.new()
	for control: Control in [menu, chat]:
		control.character_id = "mira"
		add_child(control)
	await frames(6)
	var heard := record(menu, ["performed"])
	var line: LineEdit = chat.find_child("Message", true, false)
	await _open_first()
	menu.button_for("say_something_rude").pressed.emit()
	same([heard, line.editable], [[], false])
	same(menu.find_child("Note", true, false).text, "Finish the scene first.")
	box.button_for("off").pressed.emit()
	await frames(12)
	menu.button_for("say_something_rude").pressed.emit()
	same([heard.size(), line.editable], [1, true])


func test_a_menu_can_be_left_live() -> void:
	var menu := HeartstringsActivityMenu.new()
	menu.character_id = "mira"
	menu.waits_for_storylets = false
	add_child(menu)
	await _open_first()
	menu.button_for("friendly_chat").pressed.emit()
	check(Heartstrings.value("mira", "friendship") > 0)


func test_a_second_click_or_key_does_not_answer_a_scene_that_has_just_opened() -> void:
	box.guard_seconds = 0.0
	await _open_first()
	box.guard_seconds = 2.0
	await _click(box.button_for("on"))
	await _click(box.button_for(""))
	await _send(InputMap.action_get_events("ui_accept")[0].duplicate())
	same(box.storylet.id, "chained")
	await get_tree().create_timer(2.1).timeout
	await _click(box.button_for(""))
	check(Heartstrings.check("played('chained')", "mira") and not Heartstrings.in_storylet())


func test_a_scene_that_is_due_leaves_time_to_read_the_reply_to_a_choice_or_an_activity() -> void:
	await _open_first()
	var began := Time.get_ticks_msec()
	box.button_for("off").pressed.emit()
	check(await _msec_until("second", began) >= 2000, "after a choice")
	Heartstrings.new_game(1)
	await frames(3)
	Heartstrings.adjust("mira", "respect", 20)
	began = Time.get_ticks_msec()
	Heartstrings.perform("friendly_chat", "mira")
	check(await _msec_until("first", began) >= 2000, "after an activity")


func test_the_next_of_a_chain_leaves_time_to_read_a_reply_that_the_game_shows() -> void:
	var heard := record(box, ["answered", "closed"])
	await _open_first()
	var began := Time.get_ticks_msec()
	box.button_for("on").pressed.emit()
	await frames(3)
	check(not box.button_for("on").is_visible_in_tree(), "the box makes way")
	check(await _msec_until("chained", began) >= 2000)
	check(box.button_for("").has_focus())
	same(heard.size(), 1, "the chain has not closed")


func test_a_game_can_answer_or_skip_each_scene_as_it_opens() -> void:
	var heard := record(box, ["opened", "closed"])
	box.opened.connect(_hurry_through)
	Heartstrings.adjust("mira", "respect", 20)
	await frames(40)
	same(heard.map(func(each: Array) -> String: return each[0]), ["opened", "opened", "closed"])
	same([box.storylet, Heartstrings.in_storylet()], [null, false])


func _hurry_through(storylet: HeartstringsStorylet) -> void:
	if storylet.id == "first":
		Heartstrings.choose("on")
	else:
		Heartstrings.leave_storylet()


func _msec_until(id: String, began: int) -> int:
	while not (box.storylet and box.storylet.id == id):
		if Time.get_ticks_msec() - began > 10_000:
			return -1
		await frames()
	return Time.get_ticks_msec() - began


func _open_first() -> void:
	Heartstrings.adjust("mira", "respect", 20)
	await frames(20)
	same(box.storylet.id, "first")


func _click(button: Button) -> void:
	var click := InputEventMouseButton.new()
	click.button_index = MOUSE_BUTTON_LEFT
	click.position = button.get_global_rect().get_center()
	get_viewport().notification(NOTIFICATION_VP_MOUSE_ENTER)
	var motion := InputEventMouseMotion.new()
	motion.position = click.position
	get_viewport().push_input(motion, true)
	await _send(click)


func _send(event: InputEvent) -> void:
	for is_down: bool in [true, false]:
		event.pressed = is_down
		get_viewport().push_input(event, true)
	await frames(8)
