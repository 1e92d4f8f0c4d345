# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsNewsItem
extends "res://addons/heartstrings/results/result.gd"
## A happening, ready for a notice board.

## When, in minutes since day 0 began.
var time: int
## "activity", "bond_formed", "bond_ended" or "state".
var kind: String
## The activity, the kind of bond or the state.
var subject: String
## One sentence, for the player.
var text: String
## How notable it is.
var weight: int
## The one who did it, and the one it was done to.
var characters: Array[String]


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	time = fields["time"]
	kind = Phrases.text(fields["kind"])
	subject = Phrases.text(fields["subject"])
	text = Phrases.text(fields["text"])
	weight = fields["weight"]
	characters = Array(fields["characters"].map(Phrases.text), TYPE_STRING, &"", null)
