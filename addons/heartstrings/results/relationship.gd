# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsRelationship
extends "res://addons/heartstrings/results/result.gd"
## What one character feels toward another.

## Who feels it.
var who: String
## Toward whom.
var toward: String
## Each dimension's value.
var values: Dictionary[String, int]
## The band of each dimension that has bands.
var bands: Dictionary[String, String]
## The state's id.
var state: String
## The emotion that shows.
var emotion: String
## How the last interactions went, from -1 to 1.
var mood: float
## Every state that it has been in, in order.
var unlocked_states: Array[String]
## When they met, in minutes since day 0 began, or -1 if they have not.
var first_met: int = -1
## When they last interacted, or -1 if they have not.
var last_interaction: int = -1
## How many interactions there have been.
var interactions: int
## What is remembered for good, oldest first.
var memories: Array[String]
## The tags that count as the other's habits now.
var habits: Array[String]
## How many times each timed feeling is stacked.
var feelings: Dictionary[String, int]


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	who = Phrases.text(fields["who"])
	toward = Phrases.text(fields["toward"])
	values = Dictionary(fields["values"], TYPE_STRING, &"", null, TYPE_INT, &"", null)
	bands = Dictionary(
		Phrases.map(fields["bands"], Phrases.text), TYPE_STRING, &"", null, TYPE_STRING, &"", null
	)
	state = Phrases.text(fields["state"])
	emotion = Phrases.text(fields["emotion"])
	mood = fields["mood"]
	unlocked_states = Array(fields["unlocked_states"].map(Phrases.text), TYPE_STRING, &"", null)
	if fields["first_met"] != null:
		first_met = fields["first_met"]
	if fields["last_interaction"] != null:
		last_interaction = fields["last_interaction"]
	interactions = fields["interactions"]
	memories = Array(fields["memories"].map(Phrases.text), TYPE_STRING, &"", null)
	habits = Array(fields["habits"].map(Phrases.text), TYPE_STRING, &"", null)
	feelings = Dictionary(fields["feelings"], TYPE_STRING, &"", null, TYPE_INT, &"", null)
