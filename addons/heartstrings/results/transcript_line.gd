# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsTranscriptLine
extends "res://addons/heartstrings/results/result.gd"
## Something that was said in a chat.

## When, in minutes since day 0 began.
var time: int
## The id of the one who said it.
var speaker: String
## The words.
var text: String


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	time = fields["time"]
	speaker = Phrases.text(fields["speaker"])
	text = Phrases.text(fields["text"])
