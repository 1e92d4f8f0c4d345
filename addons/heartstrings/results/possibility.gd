# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsPossibility
extends "res://addons/heartstrings/results/result.gd"
## One way in which an activity or a gift could turn out.

## "success" or "backfire" for an activity, and the taste for a gift.
var result: String
## From 0 to 1.
var chance: float
## How far each value would move.
var changes: Dictionary[String, int]
## The state afterwards.
var state: String
## The emotion afterwards.
var emotion: String
## What else would come of it, in words for the player.
var consequences: Array[String]


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	result = Phrases.text(fields["result"])
	chance = fields["chance"]
	changes = Dictionary(fields["changes"], TYPE_STRING, &"", null, TYPE_INT, &"", null)
	state = Phrases.text(fields["state"])
	emotion = Phrases.text(fields["emotion"])
	consequences = Array(fields["consequences"].map(Phrases.text), TYPE_STRING, &"", null)
