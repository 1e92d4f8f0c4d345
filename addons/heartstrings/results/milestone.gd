# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsMilestone
extends "res://addons/heartstrings/results/result.gd"
## Something that a companion and a user have done for the first time.

## Its id, such as "shared_secret".
var type: String
## Its name, for the player.
var label: String
## When, in minutes since day 0 began.
var time: int
## The start of the user's message, or "".
var context: String


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	type = Phrases.text(fields["type"])
	label = Phrases.text(fields["label"])
	time = fields["time"]
	context = Phrases.text(fields["context"])
