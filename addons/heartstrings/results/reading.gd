# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsReading
extends "res://addons/heartstrings/results/result.gd"
## One value, with all that a meter needs to draw it.

## The dimension.
var id: String
## Its name for players.
var label: String
## The current value.
var value: int
## The lowest that it can be.
var min: int
## The highest.
var max: int


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	id = Phrases.text(fields["id"])
	label = Phrases.text(fields["label"])
	value = fields["value"]
	min = fields["min"]
	max = fields["max"]
