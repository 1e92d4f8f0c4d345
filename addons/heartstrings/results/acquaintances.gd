# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsAcquaintances
extends "res://addons/heartstrings/results/result.gd"
## A social page.

## The living whom the viewer has met, in the order in which they were added.
var people: Array[HeartstringsAcquaintance]
## The label and the range of each of their values.
var dimensions: Array[HeartstringsDimension]


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	people = Array(
		fields["people"].map(HeartstringsAcquaintance.new),
		TYPE_OBJECT,
		&"RefCounted",
		HeartstringsAcquaintance
	)
	dimensions = Array(
		fields["dimensions"].map(HeartstringsDimension.new),
		TYPE_OBJECT,
		&"RefCounted",
		HeartstringsDimension
	)
