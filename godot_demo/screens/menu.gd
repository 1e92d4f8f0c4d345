class_name Menu
extends Control
## The title screen, which is also the pause menu.

## The player wants the notice board. A phone has no room for its button elsewhere.
signal board_requested
## The player wants the graph of bonds.
signal web_requested

## Whether there is a game to save or to go back to.
var in_game := false

var _focus_before: Control


func _ready() -> void:
	%PlayerName.text = Preferences.read("name")
	%MissingLetters.watch(%PlayerName)
	for slot: SaveSlot in %Slots.get_children():
		slot.asked.connect(_ask)
		slot.saved.connect(_show_problem.bind(""))
	resized.connect(_refresh, CONNECT_DEFERRED)
	%Download.visible = OS.has_feature("web")
	%Upload.visible = OS.has_feature("web")
	%Quit.visible = not OS.has_feature("web")
	Heartstrings.failed.connect(_show_problem)
	Heartstrings.world_replaced.connect(_on_world_replaced)


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_pressed("ui_cancel"):
		return
	if %Question.is_visible_in_tree():
		%Question.hide()
	elif %Settings.is_visible_in_tree():
		_show_settings(false)
	else:
		return
	get_viewport().set_input_as_handled()


## Shows the main panel, and focuses its first button.
func open() -> void:
	_show_settings(false)
	_show_problem("" if Heartstrings.has_world() else Heartstrings.last_error)
	(%Continue if %Continue.visible else %NewGame).grab_focus()


func _refresh() -> void:
	%Continue.visible = in_game or Saves.has(Saves.AUTO)
	%Continue.text = tr("Continue")
	if not in_game:
		%Continue.text += ": " + Saves.summary(Saves.AUTO)
	%Screens.visible = in_game and ScreenShape.current != ScreenShape.WIDE
	%NewGame.theme_type_variation = &"" if %Continue.visible else &"Primary"
	%Download.disabled = not in_game
	%NoStorage.visible = not Heartstrings.can_save()
	%Slots.visible = OS.is_userfs_persistent()
	for slot: SaveSlot in %Slots.get_children():
		slot.refresh(in_game)


func _ask(question: String, if_yes: Callable) -> void:
	_focus_before = get_viewport().gui_get_focus_owner()
	%Question.ask(question, if_yes)


func _on_question_toggled() -> void:
	%Panel.visible = not (%Question.visible or %Settings.visible)
	if is_instance_valid(_focus_before) and _focus_before.is_visible_in_tree():
		_focus_before.grab_focus()
		_focus_before = null


func _continue() -> void:
	if in_game:
		hide()
	else:
		Saves.read(Saves.AUTO)


func _new_game() -> void:
	if %Continue.visible:
		_ask(tr("Start a new game? The last one will be lost, unless it is in a slot."), _start)
	else:
		_start()


func _start() -> void:
	var chosen: String = %PlayerName.text.strip_edges()
	Preferences.write("name", chosen)
	if Heartstrings.new_game() and chosen:
		Heartstrings.update_character("player", {"name": chosen})


func _on_world_replaced() -> void:
	if not Epilogue.is_running():
		in_game = true
		hide()


func _show_problem(message: String) -> void:
	%Problem.text = message
	%Problem.visible = not message.is_empty()


func _show_settings(is_shown: bool) -> void:
	%Panel.visible = not is_shown
	%Settings.visible = is_shown
	_refresh()
	if is_shown:
		%Settings.open()
	else:
		%OpenSettings.grab_focus()


func _download() -> void:
	Heartstrings.download_save("lantern-week.save")


func _upload() -> void:
	if %Continue.visible:
		_ask(tr("Leave this game for the one in a file?"), Heartstrings.upload_save)
	else:
		Heartstrings.upload_save()


func _quit() -> void:
	get_tree().quit()
