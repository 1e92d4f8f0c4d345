# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsRelative
extends "res://addons/heartstrings/results/result.gd"
## A member of someone's family.

## The relative's id.
var who: String
## Their relation to the character, such as "parent" or "half_sibling".
var relation: String
## The relation, in words for the player.
var label: String
## false if they have died.
var alive: bool


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	who = Phrases.text(fields["who"])
	relation = Phrases.text(fields["relation"])
	label = Phrases.text(fields["label"])
	alive = fields["alive"]
