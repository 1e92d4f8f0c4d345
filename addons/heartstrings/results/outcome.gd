class_name HeartstringsOutcome
extends RefCounted
## What a call that changes the world has done.

const Phrases := preload("phrases.gd")

## False if the game said no, or the call was a mistake. Then nothing has changed.
var ok: bool
## Why not, or else why the first of [member cuts] was made, in the player's language.
var reason: String:
	get:
		return Phrases.text(_fields.get("reason"))
## "success" or "backfire" for an activity, the taste for a gift, or else "".
var result: String:
	get:
		return _fields.get("result", "")
## How much each dimension really moved.
var changes: Dictionary[String, int]:
	get:
		return Dictionary(_fields.get("changes", {}), TYPE_STRING, &"", null, TYPE_INT, &"", null)
## The gains that a limit refused or made smaller.
var cuts: Array[HeartstringsCut]:
	get:
		var all: Array[HeartstringsCut] = []
		all.assign(_fields.get("cuts", []).map(HeartstringsCut.new))
		return all
## The events, in the order of their signals.
var events: Array[HeartstringsEvent]:
	get:
		var all: Array[HeartstringsEvent] = []
		all.assign(_fields.get("events", []).map(HeartstringsEvent.new))
		return all

# Most outcomes are dropped unread, so the members above are built only when they are read.
var _fields: Dictionary


func _init(fields: Dictionary = {}) -> void:
	_fields = fields
	ok = fields.get("ok", false)


func _to_string() -> String:
	return "HeartstringsOutcome(%s)" % (str(changes) if ok else "refused: " + reason)


## An outcome that is not [member ok].
static func refusal(why: String) -> HeartstringsOutcome:
	return HeartstringsOutcome.new({"reason": why})
