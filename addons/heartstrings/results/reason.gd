class_name HeartstringsReason
extends "res://addons/heartstrings/results/result.gd"
## One item of an explanation. As text it reads "Time apart: −4".

## What moved the value, in the player's language.
var reason: String
## By how much.
var amount: int


func _init(fields: Dictionary = {}) -> void:
	reason = Phrases.text(fields.get("reason"))
	amount = fields.get("amount", 0)


func _to_string() -> String:
	return "%s: %s%d" % [reason, "−" if amount < 0 else "+", absi(amount)]
