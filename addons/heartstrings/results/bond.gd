# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsBond
extends "res://addons/heartstrings/results/result.gd"
## A bond.

## The character whom it runs from.
var source: String
## Its id in the rules, or a built-in kind.
var kind: String
## A character, or for the built-in kinds a faction or a location.
var target: String


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	source = Phrases.text(fields["source"])
	kind = Phrases.text(fields["kind"])
	target = Phrases.text(fields["target"])
