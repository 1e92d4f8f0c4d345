# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsPattern
extends "res://addons/heartstrings/results/result.gd"
## Something that a companion has noticed about a user.

## "mood_time", "topic_correlation", "behavior" or "preference".
var type: String
## What it is about.
var subject: String
## The pattern in words.
var text: String
## On how many days it was seen.
var observations: int
## The first of those days.
var first_seen: int
## The last of those days.
var last_seen: int
## From 0 to 1.
var confidence: float
## Whether it may be surfaced.
var ready: bool


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	type = Phrases.text(fields["type"])
	subject = Phrases.text(fields["subject"])
	text = Phrases.text(fields["text"])
	observations = fields["observations"]
	first_seen = fields["first_seen"]
	last_seen = fields["last_seen"]
	confidence = fields["confidence"]
	ready = fields["ready"]
