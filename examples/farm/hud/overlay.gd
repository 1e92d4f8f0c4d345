extends ColorRect
## A panel that pauses the village while it is open.

var _focus_before: Control


func _unhandled_input(event: InputEvent) -> void:
	if visible and event.is_action_pressed(&"ui_cancel"):
		close()
		accept_event()


## Shows it, with the focus on its way out.
func open() -> void:
	_focus_before = get_viewport().gui_get_focus_owner()
	get_tree().paused = true
	show()
	$Panel/Rows/Close.grab_focus()


## Hides it, and gives the focus back.
func close() -> void:
	get_tree().paused = false
	hide()
	if is_instance_valid(_focus_before) and _focus_before.is_visible_in_tree():
		_focus_before.grab_focus()
