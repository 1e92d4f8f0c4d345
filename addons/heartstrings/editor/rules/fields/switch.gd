@tool
extends "field.gd"
## True or false.


func _ready() -> void:
	%Input.toggled.connect(_enter)


func _refresh() -> void:
	%Input.set_pressed_no_signal(_data.value == true)
