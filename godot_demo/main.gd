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
	for screen: Control in [%NoticeBoard, %Web, %Ending, _menu]:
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
	_village.focus_behavior_recursive = Control.FOCUS_BEHAVIOR_DISABLED
	screen.show()
	screen.open()


func _return_to_village() -> void:
	if not _menu.in_game:
		_open(_menu)
		return
	_village.focus_behavior_recursive = Control.FOCUS_BEHAVIOR_INHERITED
	if is_instance_valid(_focus_before) and _focus_before.is_visible_in_tree():
		_focus_before.grab_focus()
	else:
		_village.take_focus()


func _end_game() -> void:
	_menu.in_game = false
	_open(%Ending)
