# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsTies
extends "res://addons/heartstrings/results/result.gd"
## All the bonds of one kind in a graph of the town.

## The kind's id.
var kind: String
## Its name for players.
var label: String
## Whether it runs both ways.
var mutual: bool
## Two ids for each bond: its source, then its target.
var ends: Array[String]


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	kind = Phrases.text(fields["kind"])
	label = Phrases.text(fields["label"])
	mutual = fields["mutual"]
	ends = Array(fields["ends"].map(Phrases.text), TYPE_STRING, &"", null)
