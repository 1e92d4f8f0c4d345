# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsInteraction
extends "res://addons/heartstrings/results/result.gd"
## One entry of a relationship's history.

## When, in minutes since day 0 began.
var time: int
## The activity's id, or "gift:" and the item's.
var activity: String
## "success" or "backfire", or a gift's taste.
var result: String
## How far each dimension moved.
var changes: Dictionary[String, int]
## The emotion shown.
var emotion: String
## The notes that the game gave.
var notes: String


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	time = fields["time"]
	activity = Phrases.text(fields["activity"])
	result = Phrases.text(fields["result"])
	changes = Dictionary(fields["changes"], TYPE_STRING, &"", null, TYPE_INT, &"", null)
	emotion = Phrases.text(fields["emotion"])
	notes = Phrases.text(fields["notes"])
