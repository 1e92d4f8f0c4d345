@tool
extends "field.gd"
## A list of ids or numbers, each a button that takes it out.

const Chip := preload("chip.tscn")

var _chips: Array[Button] = []


func _ready() -> void:
	%Add.pressed.connect(
		func() -> void: picker.ask_for_choice(self, _data.choices, _data.is_open, _add)
	)


func _refresh() -> void:
	while _chips.size() > _data.value.size():
		_chips.pop_back().queue_free()
	while _chips.size() < _data.value.size():
		var chip: Button = Look.make(Chip)
		chip.pressed.connect(edited.emit.bind("remove", [_chips.size()], null))
		add_child(chip)
		_chips.append(chip)
	for index in _chips.size():
		_chips[index].text = _data.value[index].left(40)
	move_child(%Add, -1)


func _add(id: String) -> void:
	edited.emit("add", [_chips.size()], id)
