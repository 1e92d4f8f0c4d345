@tool
extends "field.gd"
## A number, to type or to drag. A drag is one edit.

const _DRAG_STEP := 0.001
const _WIDEST_SLIDER := 1.0

var _is_dragged := false

@onready var _input: EditorSpinSlider = %Input


func _ready() -> void:
	_input.value_changed.connect(_on_value_changed)
	_input.grabbed.connect(func() -> void: _is_dragged = true)
	_input.ungrabbed.connect(_end_drag)
	_input.value_focus_entered.connect(_start_typing)
	_input.value_focus_exited.connect(func() -> void: is_dirty = false)


func _refresh() -> void:
	_input.set_block_signals(true)
	_input.min_value = _data.limits[0]
	_input.max_value = _data.limits[1]
	_input.step = _data.limits[2]
	_input.editing_integer = _data.limits[2] == 1
	if not _input.editing_integer and _input.max_value - _input.min_value > _WIDEST_SLIDER:
		_input.hide_slider = true
	# A value that the file has out of range is shown as it is.
	_input.allow_lesser = _data.value < _input.min_value
	_input.allow_greater = _data.value > _input.max_value
	_input.value = _data.value
	_input.set_block_signals(false)


func _on_value_changed(value: float) -> void:
	if _is_dragged:
		is_dirty = true
	else:
		_enter(value)


func _end_drag() -> void:
	_is_dragged = false
	is_dirty = false
	if not is_equal_approx(_input.value, _data.value):
		_enter(snappedf(_input.value, _DRAG_STEP))


# A click grabs the slider too, and turns to typing without ever letting go.
func _start_typing() -> void:
	_is_dragged = false
	is_dirty = true
