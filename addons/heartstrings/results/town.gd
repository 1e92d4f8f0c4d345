# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsTown
extends "res://addons/heartstrings/results/result.gd"
## People, and the bonds between them.

## In the order in which they were added.
var people: Array[HeartstringsResident]
## Every kind of bond, in the rules' order.
var ties: Array[HeartstringsTies]


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	people = Array(
		fields["people"].map(HeartstringsResident.new),
		TYPE_OBJECT,
		&"RefCounted",
		HeartstringsResident
	)
	ties = Array(
		fields["ties"].map(HeartstringsTies.new), TYPE_OBJECT, &"RefCounted", HeartstringsTies
	)
