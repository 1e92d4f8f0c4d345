# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsResident
extends "res://addons/heartstrings/results/result.gd"
## Someone in a graph of the town.

## Their id.
var id: String
## Their name.
var name: String
## The label of where they live, or "".
var home: String


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	id = Phrases.text(fields["id"])
	name = Phrases.text(fields["name"])
	home = Phrases.text(fields["home"])
