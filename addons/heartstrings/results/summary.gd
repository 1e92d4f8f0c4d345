# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsSummary
extends "res://addons/heartstrings/results/result.gd"
## What past talks were about.

## When the last of them was, in minutes since day 0 began.
var time: int
## A few sentences.
var text: String


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	time = fields["time"]
	text = Phrases.text(fields["text"])
