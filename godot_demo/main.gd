extends Control
## Lantern Week. This script decides which screen is on top; each screen looks after itself.

const AUTOPLAY := "res://godot_demo/autoplay.gd"

var _focus_before: Control

@onready var _village: Village = %Village
@onready var _menu: Menu = %Menu


func _enter_tree() -> void:
	if "--autoplay" in OS.get_cmdline_user_args():
		add_child(load(AUTOPLAY).new())


func _ready() -> void:
	_village.board_requested.connect(_open.bind(%NoticeBoard))
	_village.web_requested.connect(_open.bind(%Web))
	_village.menu_requested.connect(_open.bind(_menu))
	_village.festival_reached.connect(_end_game)
	_village.changed.connect(%Autosave.start)
	_menu.board_requested.connect(_open_from_menu.bind(%NoticeBoard))
	_menu.web_requested.connect(_open_from_menu.bind(%Web))
	%Ending.epilogue_requested.connect(_open_epilogue)
	for screen: Control in [%NoticeBoard, %Web, %Ending, %Epilogue, _menu]:
		screen.hidden.connect(_return_to_village)
	_open(_menu)


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_action_pressed("ui_cancel") or not _menu.in_game:
		return
	for screen: Control in [%NoticeBoard, %Web, _menu]:
		if screen.visible:
			screen.hide()
			return
	_open(_menu)


func _open(screen: Control) -> void:
	_focus_before = get_viewport().gui_get_focus_owner()
	_village.set_covered(true)
	screen.show()
	screen.open()


func _open_from_menu(screen: Control) -> void:
	_menu.hide()
	_open(screen)


func _autosave() -> void:
	if _menu.in_game and Heartstrings.can_save():
		Saves.write(Saves.AUTO)


func _return_to_village() -> void:
	if %Epilogue.visible or not is_inside_tree():
		return
	if not _menu.in_game:
		_open(_menu)
		return
	_village.set_covered(false)
	if is_instance_valid(_focus_before) and _focus_before.is_visible_in_tree():
		_focus_before.grab_focus()
	else:
		_village.take_focus()


func _end_game() -> void:
	_menu.in_game = false
	_open(%Ending)


func _open_epilogue() -> void:
	_open(%Epilogue)
	%Ending.hide()
