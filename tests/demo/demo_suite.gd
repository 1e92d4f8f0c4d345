extends "res://suite.gd"
## The base of the demo's tests: a new game on the real main scene, with saves of its own.

const MAIN := "res://godot_demo/main.tscn"

## The main scene.
var main: Control

var _folder := DirAccess.create_temp("heartstrings-test")
var _clicked_at := 0
var _clicked_point := Vector2.ZERO


func before_each() -> void:
	TranslationServer.set_locale("en")
	Preferences.folder = _folder.get_current_dir()
	get_window().size = Vector2i(1280, 720)
	main = load(MAIN).instantiate()
	add_child(main)
	# Most tests set feelings as they please, and want no heart event for it.
	find("StoryletBox").plays_when_ready = false
	find("StoryletBox").reply_seconds = 0.0
	find("StoryletBox").guard_seconds = 0.0
	Heartstrings.new_game(7)
	await settle()


## The node at the end of a chain of names, each somewhere below the one before: "Menu/Save".
## An activity's or an item's id gives its button.
func find(names: String) -> Node:
	if names in Heartstrings.activities() + Heartstrings.items():
		var menu := find("Gifts" if names in Heartstrings.items() else "Talk")
		menu.refresh()
		return menu.button_for(names)
	var node: Node = main
	for each in names.split("/"):
		node = node.find_child(each, true, false)
	return node


## Waits until the screen has caught up with the world.
func settle() -> void:
	for frame in 18:
		await frames()
		while Heartstrings.is_frame_busy():
			await frames()


## Picks a choice in the storylet that is open.
func answer(choice: String) -> void:
	find("StoryletBox").button_for(choice).pressed.emit()
	await settle()


## The text of that node.
func text_of(names: String) -> String:
	return find(names).text


## Presses each of these buttons in turn.
func press(...buttons: Array) -> void:
	for button: String in buttons:
		find(button).pressed.emit()
		await settle()


## Moves the mouse onto a control, and gives the info box's title and text.
func hover(names: String) -> String:
	var motion := InputEventMouseMotion.new()
	motion.position = find(names).get_global_rect().get_center()
	get_viewport().notification(NOTIFICATION_VP_MOUSE_ENTER)
	get_viewport().push_input(motion, true)
	return text_of("InfoTitle") + "\n" + text_of("Card/Rows/Info/Rows/Info")


## Types a message to the companion, and sends it.
func tell_wren(message: String) -> void:
	find("Message").text = message
	await press("Send")


## The lines of a bark in the demo's rules.
func lines_of(bark: String) -> Array:
	return load("res://barks.json").data[bark]


## Clicks each of these controls in turn, as a mouse would, scrolling to it first.
func click(...controls: Array) -> void:
	for names: String in controls:
		var control: Control = find(names)
		check(control.is_visible_in_tree(), names + " can be seen")
		var above := control.get_parent()
		while above:
			if above is ScrollContainer:
				above.ensure_control_visible(control)
			above = above.get_parent()
		await frames(2)
		await click_at(control.get_global_rect().get_center())


## Clicks a point, and again a few frames later for each further time.
func click_at(point: Vector2, times := 1) -> void:
	while Time.get_ticks_msec() < _clicked_at + 360 and point.distance_to(_clicked_point) < 30:
		await frames()
	_clicked_at = Time.get_ticks_msec()
	_clicked_point = point
	var motion := InputEventMouseMotion.new()
	motion.position = point
	get_viewport().notification(NOTIFICATION_VP_MOUSE_ENTER)
	for step in times * 2:
		var button := InputEventMouseButton.new()
		button.button_index = MOUSE_BUTTON_LEFT
		button.position = point
		button.pressed = step % 2 == 0
		get_viewport().push_input(motion, true)
		get_viewport().push_input(button, true)
		await frames()
	await settle()


## Starts a new game from the menu, whether or not it asks first.
func start_again() -> void:
	await press("NewGame")
	if find("Question").visible:
		await press("Yes")


## Closes the game and opens it again, as a browser's reload does.
func reopen() -> void:
	main.free()
	Heartstrings.new_game(1)
	main = load(MAIN).instantiate()
	add_child(main)
	await settle()


## Gives [param who] the feelings and the promise of a sweetheart.
func win_over(who: String) -> void:
	for dimension: String in ["friendship", "romance", "trust"]:
		Heartstrings.set_value(who, dimension, 70)
	check(Heartstrings.perform("invite", who, "player", {"private": true}).ok, "the invitation")
