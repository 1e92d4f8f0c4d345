@tool
extends "field.gd"
## A line of text, perhaps with ids to pick from.

@onready var _input: LineEdit = %Input


func _ready() -> void:
	_input.text_changed.connect(_note_typing)
	# With the focus gone, Ctrl+Z undoes the edit rather than the typing.
	_input.text_submitted.connect(_input.release_focus.unbind(1))
	_input.focus_exited.connect(_on_focus_exited)
	_input.gui_input.connect(_cancel_on_escape.bind(_input))
	%Pick.pressed.connect(
		func() -> void: picker.ask_for_choice(_input, _data.choices, true, _enter)
	)


func _refresh() -> void:
	if _input.text != _data.value:
		_input.text = _data.value
	_input.editable = _data.kind != "stray"
	%Pick.visible = _input.editable and not _data.choices.is_empty()


func _on_focus_exited() -> void:
	if is_dirty:
		_enter(_input.text)
