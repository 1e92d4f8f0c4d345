# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsHint
extends "res://addons/heartstrings/results/result.gd"
## What a menu says of the entry that the player points at.

## Why it is locked, or else what it would do, in words for the player.
var lines: Array[String]
## How far each value would move if it went well; empty if that is unknown.
var changes: Dictionary[String, int]


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	lines = Array(fields["lines"].map(Phrases.text), TYPE_STRING, &"", null)
	changes = Dictionary(fields["changes"], TYPE_STRING, &"", null, TYPE_INT, &"", null)
