# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsAcquaintance
extends "res://addons/heartstrings/results/result.gd"
## Someone whom the viewer has met.

## Their id.
var id: String
## Their name.
var name: String
## The label of their state toward the viewer; for a relative, as in "Son: Friend". It says so if
## they are away.
var state: String
## What they feel toward the viewer.
var values: Dictionary[String, int]
## The labels of their memories of the viewer, newest first.
var memories: Array[String]
## What they think of each item that the viewer has given them, in words.
var tastes: Array[String]
## The labels of the open promises that the viewer has made to them.
var promises: Array[String]
## For each value that a cap holds back, the highest that it can be for now.
var caps: Dictionary[String, int]
## Such as "Spring 12", or "" if they have none.
var birthday: String
## How many gifts the viewer has given them this week.
var gifts_this_week: int
## How many the rules allow in a week; 0 for no limit.
var weekly_gifts: int


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	id = Phrases.text(fields["id"])
	name = Phrases.text(fields["name"])
	state = Phrases.text(fields["state"])
	values = Dictionary(fields["values"], TYPE_STRING, &"", null, TYPE_INT, &"", null)
	memories = Array(fields["memories"].map(Phrases.text), TYPE_STRING, &"", null)
	tastes = Array(fields["tastes"].map(Phrases.text), TYPE_STRING, &"", null)
	promises = Array(fields["promises"].map(Phrases.text), TYPE_STRING, &"", null)
	caps = Dictionary(fields["caps"], TYPE_STRING, &"", null, TYPE_INT, &"", null)
	birthday = Phrases.text(fields["birthday"])
	gifts_this_week = fields["gifts_this_week"]
	weekly_gifts = fields["weekly_gifts"]
