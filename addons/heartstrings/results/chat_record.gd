# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsChatRecord
extends "res://addons/heartstrings/results/result.gd"
## A chat message, without its words.

## When, in minutes since day 0 began.
var time: int
## What kind of message it was, such as "joke" or "hostile".
var category: String
## From -1 to 1.
var sentiment: float
## From 0 to 1.
var vulnerability: float


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	time = fields["time"]
	category = Phrases.text(fields["category"])
	sentiment = fields["sentiment"]
	vulnerability = fields["vulnerability"]
