# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsChoice
extends "res://addons/heartstrings/results/result.gd"
## One answer in a storylet.

## What [code]choose[/code] takes.
var id: String
## What the player reads.
var label: String
## Whether it may be picked now.
var ok: bool
## Why not, for the player.
var reason: String
## The chance that it succeeds, from 0 to 1.
var chance: float


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	id = Phrases.text(fields["id"])
	label = Phrases.text(fields["label"])
	ok = fields["ok"]
	reason = Phrases.text(fields["reason"])
	chance = fields["chance"]
