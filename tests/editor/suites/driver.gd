@tool
extends EditorPlugin
## Runs each test_ method of the script that extends it, in order, and then quits the editor.

## The tab's pages.
enum Page { RULES, CAST, STORIES, MAP, SANDBOX }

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
	screen = EditorInterface.get_editor_main_screen().get_node("HeartstringsScreen")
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
	for letter in text:
		var key := InputEventKey.new()
		key.pressed = true
		key.unicode = letter.unicode_at(0)
		input.get_viewport().push_input(key)
	same(input.text, text)
	await settle()


## Presses Enter, or another key, in a field.
func enter(input: Control, keycode := KEY_ENTER) -> void:
	var key := InputEventKey.new()
	key.pressed = true
	key.keycode = keycode
	input.get_viewport().push_input(key)
	await settle()


## Clicks the middle of a control.
func click(control: Control) -> void:
	check(control.is_visible_in_tree(), "%s can be clicked" % control.name)
	for is_down: bool in [true, false]:
		var button := InputEventMouseButton.new()
		button.button_index = MOUSE_BUTTON_LEFT
		button.pressed = is_down
		button.position = control.get_global_rect().get_center()
		control.get_viewport().push_input(button)
	await settle()


## Presses a button that a user could press.
func press(button: Button) -> void:
	check(button.is_visible_in_tree() and not button.disabled, "%s can be pressed" % button.name)
	button.pressed.emit()
	await settle()


## Presses a button that asks for an id, and gives it one.
func pick(button: Button, id: String) -> void:
	await press(button)
	var input: LineEdit = screen.page(Page.RULES).get_node("%Picker").get_node("%Input")
	input.text = id
	input.text_submitted.emit(id)
	await settle()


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
	var revision: int = session().overview.revision
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	var is_seen := func() -> bool: return session().overview.revision != revision
	await until(is_seen, "the change to be seen")
	await settle()


## The texts of one column of a Tree item's children.
func texts(parent: TreeItem, column: int) -> Array:
	return parent.get_children().map(func(item: TreeItem) -> String: return item.get_text(column))


func _is_idle() -> bool:
	return not session() or not (session().core.is_busy() or session().simulator.is_busy())
