# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsRupture
extends "res://addons/heartstrings/results/result.gd"
## A quarrel between a companion and a user.

## "trust_break", "boundary_violation", "hostility" or "withdrawal".
var type: String
## Its name, for the player.
var label: String
## From 0 to 1.
var severity: float
## When it began, in minutes since day 0 began.
var time: int
## What the companion should do about it.
var strategy: String


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	type = Phrases.text(fields["type"])
	label = Phrases.text(fields["label"])
	severity = fields["severity"]
	time = fields["time"]
	strategy = Phrases.text(fields["strategy"])
