# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsFact
extends "res://addons/heartstrings/results/result.gd"
## Something that a companion knows: a fact about a user, or something that happened.

## For [code]forget_fact[/code]. That of a happening is below 0.
var id: int
## A sentence that describes it.
var text: String
## When it was learned, or happened, in minutes since day 0 began.
var time: int
## What it is about, or "". A newer fact with this key replaces it.
var key: String
## The time after which it is worth asking about, or -1.
var due: int = -1
## Whether it is in every prompt, and is never dropped or replaced by a message.
var pinned: bool
## "message" or "game" for a fact; "took_part", "saw" or "told" for a happening.
var source: String
## "user", or "self" for what the companion has said of themselves.
var about: String
## Other words that find it.
var keywords: Array[String]
## Whether it matters for health or safety, and so is in every prompt.
var vital: bool


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	id = fields["id"]
	text = Phrases.text(fields["text"])
	time = fields["time"]
	key = Phrases.text(fields["key"])
	if fields["due"] != null:
		due = fields["due"]
	pinned = fields["pinned"]
	source = Phrases.text(fields["source"])
	about = Phrases.text(fields["about"])
	keywords = Array(fields["keywords"].map(Phrases.text), TYPE_STRING, &"", null)
	vital = fields["vital"]
