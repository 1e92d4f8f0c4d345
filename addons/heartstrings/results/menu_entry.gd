# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsMenuEntry
extends "res://addons/heartstrings/results/result.gd"
## An activity or a gift.

## Its id in the rules.
var id: String
## Its name for players.
var label: String
## Whether it may be done or given now.
var ok: bool


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	id = Phrases.text(fields["id"])
	label = Phrases.text(fields["label"])
	ok = fields["ok"]
