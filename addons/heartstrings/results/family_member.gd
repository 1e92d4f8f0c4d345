# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsFamilyMember
extends "res://addons/heartstrings/results/result.gd"
## Someone in a family tree.

## Their id.
var id: String
## Their name, or "" if the viewer does not know it.
var name: String
## Their relation to the tree's main character, or "" for that character.
var label: String
## false if they have died.
var alive: bool
## Those of their parents who are in the tree.
var parents: Array[String]
## Those in the tree whom they have married.
var spouses: Array[String]


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	id = Phrases.text(fields["id"])
	name = Phrases.text(fields["name"])
	label = Phrases.text(fields["label"])
	alive = fields["alive"]
	parents = Array(fields["parents"].map(Phrases.text), TYPE_STRING, &"", null)
	spouses = Array(fields["spouses"].map(Phrases.text), TYPE_STRING, &"", null)
