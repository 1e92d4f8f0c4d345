extends "town.gd"
## The [code]Heartstrings[/code] autoload's calls for chat, in which [code]who[/code] is the
## companion.


## Takes in a user's message. The outcome's result is its category, or "duplicate". The [param
## options] are user; intent, which takes the built-in reader's place; reply, the companion's last
## line; and message_id, with which a repeat changes nothing.
func chat(who: String, text: String, options: Dictionary = {}) -> HeartstringsOutcome:
	return _write("chat", [who, text], options)


## Ends the conversation now, rather than after a silence.
func end_session(who: String, user: String = PLAYER) -> HeartstringsOutcome:
	return _write("end_session", [who, user])


## Starts a rupture that the game has found, unless a graver one is open.
func report_rupture(
	who: String, type: String, severity: float = 0.5, user: String = PLAYER
) -> HeartstringsOutcome:
	return _write("report_rupture", [who, type, severity, user])


## Repairs the open rupture.
func repair(who: String, user: String = PLAYER) -> HeartstringsOutcome:
	return _write("repair", [who, user])


## Erases all that a companion knows of a user and feels toward them, for good.
func forget(who: String, user: String = PLAYER) -> HeartstringsOutcome:
	return _write("forget", [who, user])


## A pattern to mention now, or null. This is a write: it uses up the session's allowance, and
## starts the pattern's cooldown.
func surface_pattern(who: String, user: String = PLAYER) -> HeartstringsPattern:
	var pattern: Variant = _apply("surface_pattern", [who, user])[1]
	return HeartstringsPattern.new(pattern) if pattern is Dictionary else null


## Where a companion stands with a user.
func companion(who: String, user: String = PLAYER) -> HeartstringsCompanion:
	return HeartstringsCompanion.new(_read("companion", [who, user], {}))


## The latest messages, oldest first, without their words.
func chat_history(who: String, user: String = PLAYER) -> Array[HeartstringsChatRecord]:
	var all: Array[HeartstringsChatRecord] = []
	return _read_into(all, "chat_history", [who, user])


## Context for a language model, most important first. The option max_chars sets its budget.
func prompt_context(who: String, user: String = PLAYER, options: Dictionary = {}) -> String:
	return _read_text("prompt_context", [who, user, options])


## The same as plain data, whole, in English, and ready for [JSON].
func prompt_data(who: String, user: String = PLAYER) -> Dictionary:
	return Phrases.in_english(_read("prompt_data", [who, user], {}))


## The JSON Schema of an intent, for a language model's structured output.
func intent_schema() -> Dictionary:
	return _read("intent_schema", [], {}).duplicate(true)


## The intent that [method chat] would find in a message. A game may edit it, and pass it on.
func read_message(text: String, who: String = "") -> Dictionary:
	return _read("read_message", [text, who], {}).duplicate(true)
