# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsHappening
extends "res://addons/heartstrings/results/result.gd"
## Something that happened. It may name characters who have since been removed.

## Its number. Later happenings have higher ones.
var id: int
## "activity", "bond_formed", "bond_ended", "state", "memory" or "milestone".
var kind: String
## The activity, the kind of bond, and so on.
var subject: String
## An activity's result, or why a bond ended: one of its [code]endings[/code], or the reason.
var detail: String
## The characters' ids, by "actor", "target" and any other role. A lie has "liar", except for
## someone who believes it.
var roles: Dictionary[String, String]
## When, in minutes since day 0 began.
var time: int
## Where, or "".
var location: String
## A sentence that describes it.
var text: String
## Whether others could witness it.
var public: bool
## How the character knows of it: "took_part", "saw" or "told".
var source: String
## Who told them, or "" if no one person did.
var teller: String


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	id = fields["id"]
	kind = Phrases.text(fields["kind"])
	subject = Phrases.text(fields["subject"])
	detail = Phrases.text(fields["detail"])
	roles = Dictionary(
		Phrases.map(fields["roles"], Phrases.text), TYPE_STRING, &"", null, TYPE_STRING, &"", null
	)
	time = fields["time"]
	location = Phrases.text(fields["location"])
	text = Phrases.text(fields["text"])
	public = fields["public"]
	source = Phrases.text(fields["source"])
	teller = Phrases.text(fields["teller"])
