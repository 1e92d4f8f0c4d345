# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsDimension
extends "res://addons/heartstrings/results/result.gd"
## What a meter needs to know about a dimension.

## The dimension's id.
var id: String
## Its name, for the player.
var label: String
## The lowest value.
var min: int
## The highest value.
var max: int


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	id = Phrases.text(fields["id"])
	label = Phrases.text(fields["label"])
	min = fields["min"]
	max = fields["max"]
