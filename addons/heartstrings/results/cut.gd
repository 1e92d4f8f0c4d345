# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsCut
extends "res://addons/heartstrings/results/result.gd"
## A part of a gain that was not given.

## Where the gain was.
var dimension: String
## How much of it was lost.
var amount: int
## Why, for the player.
var reason: String


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	dimension = Phrases.text(fields["dimension"])
	amount = fields["amount"]
	reason = Phrases.text(fields["reason"])
