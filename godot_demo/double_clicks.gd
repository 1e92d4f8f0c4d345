extends Node
## Makes a double click or tap count once. Its second half would spend another hour, or press
## whatever the first has brought up in the same place.

const _MSEC := 350
const _PIXELS := 24.0

var _last_msec := -_MSEC
var _last_position := Vector2.ZERO


func _input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if not (click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT):
		return
	var is_second := (
		Time.get_ticks_msec() - _last_msec < _MSEC
		and click.position.distance_to(_last_position) < _PIXELS
	)
	if not is_second:
		_last_msec = Time.get_ticks_msec()
		_last_position = click.position
	elif get_viewport().gui_get_focus_owner() is not LineEdit:  # There it selects a word.
		get_viewport().set_input_as_handled()
