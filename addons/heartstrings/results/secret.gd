# Generated from the Python core by `python dev.py generate`. Do not edit.
class_name HeartstringsSecret
extends "res://addons/heartstrings/results/result.gd"
## A secret, and how one character learned it.

## Its id in the rules.
var id: String
## The name that players see.
var label: String
## Its owner, if it has one.
var about: String
## The secret, in words.
var text: String
## Who told them, who told that one, and so on. Empty if nobody did.
var trail: Array[String]
## For its owner, those whom they have found to have told it.
var betrayers: Array[String]


func _init(fields: Dictionary = {}) -> void:
	if not fields:
		return
	id = Phrases.text(fields["id"])
	label = Phrases.text(fields["label"])
	about = Phrases.text(fields["about"])
	text = Phrases.text(fields["text"])
	trail = Array(fields["trail"].map(Phrases.text), TYPE_STRING, &"", null)
	betrayers = Array(fields["betrayers"].map(Phrases.text), TYPE_STRING, &"", null)
