@tool
extends "field.gd"
## One of a few values.

var _choices := []

@onready var _input: OptionButton = %Input


func _ready() -> void:
	_input.item_selected.connect(func(index: int) -> void: _enter(_choices[index]))


func _refresh() -> void:
	_choices = _data.choices.duplicate()
	if _data.value not in _choices:
		_choices.append(_data.value)
	_input.clear()
	for choice: Variant in _choices:
		_input.add_item("(not set)" if choice == null else str(choice) if str(choice) else "(none)")
	_input.select(_choices.find(_data.value))
