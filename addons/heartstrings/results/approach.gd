# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsApproach
extends "res://addons/heartstrings/results/result.gd"
## Someone who has come to a player, and waits for the game to start their storylet.

## The one who has come.
var who: String
## The player.
var toward: String
## What they have come with.
var storylet: String
## When they came.
var time: int


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	who = Phrases.text(fields["who"])
	toward = Phrases.text(fields["toward"])
	storylet = Phrases.text(fields["storylet"])
	time = fields["time"]
