@tool
extends EditorPlugin
## Runs each test_ method of the script that extends it, in order, and then quits the editor.

## The tab's pages.
enum Page { RULES, CAST, STORIES, MAP, SANDBOX, PLAYTEST }

const Look := preload("res://addons/heartstrings/editor/look.gd")

const PATIENCE_MSEC := 60_000

## The Heartstrings tab, once it has been opened.
var screen: Control


func _ready() -> void:
	get_window().size = Vector2i(1600, 1000)
	var files := EditorInterface.get_resource_filesystem()
	await get_tree().create_timer(0.5).timeout
	await until(func() -> bool: return not files.is_scanning(), "the first scan")
	for method: Dictionary in get_script().get_script_method_list():
		if method.name.begins_with("test_"):
			print("== ", method.name)
			await call(method.name)
	print("passed")
	get_tree().quit()


## Fails the test unless [param condition] holds.
func check(condition: bool, what: String) -> void:
	if not condition:
		push_error("FAILED: " + what)


## Fails the test unless the two are equal.
func same(actual: Variant, expected: Variant) -> void:
	check(actual == expected, "got %s, expected %s" % [var_to_str(actual), var_to_str(expected)])


## Waits until [param condition] holds. If it never does, the whole run fails.
func until(condition: Callable, what: String) -> void:
	var deadline := Time.get_ticks_msec() + PATIENCE_MSEC
	while not condition.call():
		if Time.get_ticks_msec() > deadline:
			push_error("FAILED: waited in vain for " + what)
			EditorInterface.stop_playing_scene()
			get_tree().quit(1)
		await get_tree().process_frame


## The plugin's session, or null while it is disabled.
func session() -> Node:
	for plugin in get_parent().get_children():
		if "_session" in plugin and plugin.get_script().resource_path.contains("heartstrings"):
			return plugin._session
	return null


## Waits until the editor has an answer to all that it has asked.
func settle() -> void:
	for again in 3:
		await get_tree().process_frame
		await until(_is_idle, "the core")


## Opens one of the tab's pages, and returns it.
func open_page(index: int) -> Control:
	EditorInterface.set_main_screen_editor("Heartstrings")
	screen = EditorInterface.get_editor_main_screen().get_node("HeartstringsTab/HeartstringsScreen")
	screen.get_node("%Tabs").current_tab = index
	await settle()
	return screen.page(index)


## Opens the form that has a key, and returns that key's row.
func row(path: Array) -> Control:
	var page := await open_page(Page.RULES)
	page.go_to(path)
	await settle()
	return page.get_node("%Form").row_at(path)


## Replaces the text of a field through key presses, without entering it.
func type(input: Control, text: String) -> void:
	check(input.is_visible_in_tree(), "%s can be typed in" % input.name)
	input.grab_focus()
	if input is LineEdit:
		input.edit()
	input.select_all()
	await press_keys(input, text)
	same(input.text, text)


## Presses a key for each letter in the window of [param control], whatever has the focus there.
func press_keys(control: Control, text: String) -> void:
	for letter in text:
		var key := InputEventKey.new()
		key.pressed = true
		key.unicode = letter.unicode_at(0)
		control.get_viewport().push_input(key)
	await settle()


## Presses Enter, or another key, in a field.
func enter(input: Control, keycode := KEY_ENTER) -> void:
	check(input.has_focus(), "%s has the focus" % input.name)
	var key := InputEventKey.new()
	key.pressed = true
	key.keycode = keycode
	input.get_viewport().push_input(key)
	await settle()


## Clicks a control, once or twice: in its middle, or at [param at] inside it.
func click(control: Control, at := Vector2.INF, is_double := false) -> void:
	at = control.get_global_transform() * (at if at.is_finite() else control.size / 2)
	_move_mouse(control, at, 0)
	var hit := control.get_viewport().gui_get_hovered_control()
	check(hit and (hit == control or control.is_ancestor_of(hit)), "%s is hit" % control.name)
	for step in 4 if is_double else 2:
		_use_mouse_button(control, at, step % 2 == 0, step == 2)
	await settle()


## Drags the mouse between two points inside a control.
func drag(control: Control, from: Vector2, to: Vector2) -> void:
	var place := control.get_global_transform()
	_move_mouse(control, place * from, 0)
	_use_mouse_button(control, place * from, true)
	_move_mouse(control, place * to, MOUSE_BUTTON_MASK_LEFT)
	_use_mouse_button(control, place * to, false)
	await settle()


## Chooses a file in a dialog that is open.
func choose_file(dialog: Window, path: String) -> void:
	check(dialog.visible, "a file is asked for")
	dialog.hide()
	dialog.file_selected.emit(path)
	await settle()


## Presses a button that a user could press.
func press(button: Button) -> void:
	check(button.is_visible_in_tree() and not button.disabled, "%s can be pressed" % button.name)
	button.pressed.emit()
	await settle()


## Presses a button that asks for an id, and gives it one.
func pick(button: Button, id: String) -> void:
	await press(button)
	await give_id(id)


## Enters an id in the picker that is open on the page on show.
func give_id(id: String) -> void:
	var page: Control = screen.page(screen.get_node("%Tabs").current_tab)
	var input: LineEdit = page.get_node("%Picker").get_node("%Input")
	var prompt_width: float = Look.text_width(input, input.placeholder_text)
	check(prompt_width < input.size.x, "the whole prompt shows")
	await type(input, id)
	await enter(input)


## Undoes the last action of the editor's global history, or redoes it.
func undo(redo := false) -> void:
	var history := get_undo_redo().get_history_undo_redo(EditorUndoRedoManager.GLOBAL_HISTORY)
	check(history.redo() if redo else history.undo(), "there is an action to undo or redo")
	await settle()


## A file's text.
func read(path := "res://rules.toml") -> String:
	return FileAccess.get_file_as_string(path)


## Writes a file as another editor would, and waits for the tab to notice by itself.
func write_elsewhere(text: String, path := "res://rules.toml") -> void:
	# A reply on its way could bring a new revision that is not this one.
	await settle()
	var revision: int = session().overview.revision
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	var is_seen := func() -> bool: return session().overview.revision != revision
	await until(is_seen, "the change to be seen")
	await settle()


## The texts of one column of a Tree item's children.
func texts(parent: TreeItem, column: int) -> Array:
	return parent.get_children().map(func(item: TreeItem) -> String: return item.get_text(column))


## Whether all of a control is inside another.
func is_within(control: Control, frame: Control) -> bool:
	return frame.get_global_rect().grow(1).encloses(control.get_global_rect())


func _move_mouse(control: Control, at: Vector2, buttons: int) -> void:
	var motion := InputEventMouseMotion.new()
	motion.position = at
	motion.button_mask = buttons
	control.get_viewport().push_input(motion)


func _use_mouse_button(control: Control, at: Vector2, is_down: bool, is_double := false) -> void:
	var button := InputEventMouseButton.new()
	button.button_index = MOUSE_BUTTON_LEFT
	button.pressed = is_down
	button.double_click = is_double
	button.position = at
	control.get_viewport().push_input(button)


func _is_idle() -> bool:
	return not session() or not (session().core.is_busy() or session().simulator.is_busy())
