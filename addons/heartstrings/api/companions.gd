# Generated from the Python core by `python dev.py generate`. Do not edit.
extends "characters.gd"
## Calls of the [code]Heartstrings[/code] autoload. Chat, in which [code]who[/code] is the
## companion.

var _companion_results := _cache.add_table(&"companion", [&"write"])
var _chat_history_results := _cache.add_table(&"chat_history", [&"write"])
var _read_message_results := _cache.add_table(&"read_message", [&"write"])


## Takes in a user's message. The outcome's [code]result[/code] is its category, or "duplicate". The
## [param options] are: [code]user[/code], [code]intent[/code], [code]reply[/code],
## [code]message_id[/code], [code]transcribe[/code], [code]listeners[/code], [code]gifts[/code],
## [code]args[/code].
## [br][param who]: The companion.
## [br][param text]: What the user wrote.
## [br][code]user[/code]: Who wrote it.
## [br][code]intent[/code]: What it means, as [code]intent_schema[/code] describes. Left out, the
## reader decides.
## [br][code]reply[/code]: The companion's last line, which the message answers. It is never kept.
## With [code]transcribe[/code], it is by default the one that ends the transcript.
## [br][code]message_id[/code]: A message with an id that was seen lately changes nothing.
## [br][code]transcribe[/code]: Whether to add it to the [code]transcript[/code].
## [br][code]listeners[/code]: Other NPCs who hear it, as witnesses do, and learn its facts.
## [br][code]gifts[/code]: The only items that the user has to give in words. Default: any.
## [br][code]args[/code]: Values for [code]arg()[/code] in the rules.
func chat(who: String, text: String, options: Dictionary = {}) -> HeartstringsOutcome:
	return _write(&"chat", [who, text], options)


## Takes back the last message, with its reply, its facts and all that it changed. It is refused
## once anything has built on it, or if it did more than move feelings and make news.
func undo_chat(who: String, user: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"undo_chat", [who, user], _NONE)


## Ends the conversation now, rather than after a silence.
func end_session(who: String, user: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"end_session", [who, user], _NONE)


## Starts a rupture (a quarrel), unless a more serious one is open.
func report_rupture(
	who: String, type: String, severity: float = 0.5, user: String = PLAYER
) -> HeartstringsOutcome:
	return _write(&"report_rupture", [who, type, severity, user], _NONE)


## Repairs the open rupture.
func repair(who: String, user: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"repair", [who, user], _NONE)


## Ends a crisis early, as after a false alarm.
func clear_crisis(who: String, user: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"clear_crisis", [who, user], _NONE)


## Says whether a real person is under age. One who is gets no romance with anyone.
func set_minor(minor: bool, user: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"set_minor", [minor, user], _NONE)


## Drops one of the [code]boundaries[/code] that [code]companion[/code] lists.
func lift_boundary(who: String, subject: String, user: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"lift_boundary", [who, subject, user], _NONE)


## Erases all that a companion knows of a user and feels toward them, for good.
func forget(who: String, user: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"forget", [who, user], _NONE)


## A pattern to mention now, or null. This is a write: it uses up the session's allowance, and
## starts the pattern's cooldown.
func surface_pattern(who: String, user: String = PLAYER) -> HeartstringsPattern:
	var result: Variant = _result_of(_apply(&"surface_pattern", [who, user], _NONE), {})
	return HeartstringsPattern.new(result) if result else null


## Where a companion stands with a user.
func companion(who: String, user: String = PLAYER) -> HeartstringsCompanion:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _companion_results.get(who, _NONE).get(user)
	if known == null:
		known = _read(&"companion", [who, user], _NONE, {}, [who, user])
	return HeartstringsCompanion.new(known)


## The latest messages, oldest first, without their words.
func chat_history(who: String, user: String = PLAYER) -> Array[HeartstringsChatRecord]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _chat_history_results.get(who, _NONE).get(user)
	if known == null:
		known = _read(&"chat_history", [who, user], _NONE, [], [who, user])
	return Array(
		known.map(HeartstringsChatRecord.new), TYPE_OBJECT, &"RefCounted", HeartstringsChatRecord
	)


## The intent that [code]chat[/code] would find in a message to [param who]. A game may edit and
## pass it.
func read_message(text: String, who: String = "") -> Dictionary:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _read_message_results.get(text, _NONE).get(who)
	if known == null:
		known = _read(&"read_message", [text, _or_null(who)], _NONE, {}, [text, who])
	return Phrases.in_english(known)
