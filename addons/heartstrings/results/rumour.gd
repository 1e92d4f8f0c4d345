# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsRumour
extends "res://addons/heartstrings/results/result.gd"
## A piece of news, and how far it has spread.

## One sentence, for the player.
var text: String
## The others who know of it.
var known_by: Array[String]


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	text = Phrases.text(fields["text"])
	known_by = Array(fields["known_by"].map(Phrases.text), TYPE_STRING, &"", null)
