# Generated from the Python core by `python dev.py generate`. Do not edit.
extends "companions.gd"
## Calls of the [code]Heartstrings[/code] autoload. Prompts for a language model, and its answers.
## [code]HeartstringsConversation[/code] uses these.

var _prompt_context_results := _cache.add_table(&"prompt_context", [&"write"])
var _prompt_data_results := _cache.add_table(&"prompt_data", [&"write"])
var _prompt_messages_results := _cache.add_table(&"prompt_messages", [&"write"])
var _next_speakers_results := _cache.add_table(&"next_speakers", [&"write"])
var _transcript_results := _cache.add_table(&"transcript", [&"pair"])
var _model_may_read_results := _cache.add_table(&"model_may_read", [&"write"])
var _intent_schema_results := _cache.add_table(&"intent_schema", [&"write"])
var _intent_prompt_results := _cache.add_table(&"intent_prompt", [&"write"])
var _parse_intent_results := _cache.add_table(&"parse_intent", [&"write"])


## Context for an LLM, most important first. The [param options] are: [code]max_chars[/code],
## [code]query[/code], [code]language[/code].
## [br][param who]: The companion.
## [br][param user]: Whom they are talking with.
## [br][code]max_chars[/code]: Its greatest length. Default: [code]companion.prompt_chars[/code].
## [br][code]query[/code]: What is being talked about, which picks the facts and the lore.
## [br][code]language[/code]: The one that the game is being played in, such as "Japanese".
func prompt_context(who: String, user: String = PLAYER, options: Dictionary = {}) -> String:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _prompt_context_results.get(who, _NONE).get(user, _NONE).get(options)
	if known == null:
		known = _read(&"prompt_context", [who, user], options, "", [who, user, options])
	return known if known is String else Phrases.text(known)


## All that [code]prompt_context[/code] says, as data. In GDScript it is English, ready for JSON.
## The [param options] are: [code]query[/code].
func prompt_data(who: String, user: String = PLAYER, options: Dictionary = {}) -> Dictionary:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _prompt_data_results.get(who, _NONE).get(user, _NONE).get(options)
	if known == null:
		known = _read(&"prompt_data", [who, user], options, {}, [who, user, options])
	return Phrases.in_english(known)


## The [code]messages[/code] that ask an LLM server to answer the transcript's last message. The
## [param options] are: [code]max_chars[/code], [code]instructions[/code], [code]language[/code],
## [code]listeners[/code], [code]speaks_first[/code].
## [br][param who]: The companion.
## [br][param user]: Whom they are talking with.
## [br][code]max_chars[/code]: The context's greatest length, not counting persona and transcript.
## Default: [code]companion.prompt_chars[/code].
## [br][code]instructions[/code]: The game's own additions to the system message.
## [br][code]language[/code]: The one that the game is being played in, such as "Japanese".
## [br][code]listeners[/code]: The other NPCs who are in the talk.
## [br][code]speaks_first[/code]: Whether to ask for a new line, though the user has not answered
## the last.
func prompt_messages(
	who: String, user: String = PLAYER, options: Dictionary = {}
) -> Array[Dictionary]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _prompt_messages_results.get(who, _NONE).get(user, _NONE).get(options)
	if known == null:
		known = _read(&"prompt_messages", [who, user], options, [], [who, user, options])
	return Array(known.map(Phrases.in_english), TYPE_DICTIONARY, &"", null)


## Adds the companion's line to the transcript. The words move no value. The [param options] are:
## [code]user[/code], [code]emotion[/code], [code]again[/code], [code]listeners[/code],
## [code]activity[/code].
## [br][param who]: The companion.
## [br][param text]: What they said.
## [br][code]user[/code]: To whom.
## [br][code]emotion[/code]: The emotion to show. It is ignored if the relationship does not allow
## it.
## [br][code]again[/code]: Whether it takes the place of their last line.
## [br][code]listeners[/code]: Other NPCs who hear it.
## [br][code]activity[/code]: One with [code]in_reply[/code] that they do. It is ignored if they may
## not do it now.
func add_reply(who: String, text: String, options: Dictionary = {}) -> HeartstringsOutcome:
	return _write(&"add_reply", [who, text], options)


## Up to two listeners who have cause to speak, now that [param who] has answered the user.
func next_speakers(who: String, listeners: Array, user: String = PLAYER) -> Array[String]:
	var known: Variant = _read(
		&"next_speakers", [who, listeners, user], _NONE, [], [who, listeners, user]
	)
	return (
		known.duplicate()
		if known.is_typed()
		else Array(known.map(Phrases.text), TYPE_STRING, &"", null)
	)


## The latest lines from [code]add_reply[/code], and from [code]chat[/code] with
## [code]transcribe[/code], oldest first.
func transcript(who: String, user: String = PLAYER) -> Array[HeartstringsTranscriptLine]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _transcript_results.get(who, _NONE).get(user)
	if known == null:
		known = _read(&"transcript", [who, user], _NONE, [], [who, user])
	return Array(
		known.map(HeartstringsTranscriptLine.new),
		TYPE_OBJECT,
		&"RefCounted",
		HeartstringsTranscriptLine
	)


## false for a plain crisis, which must count at once, and for sexual words with a child.
func model_may_read(who: String, text: String, user: String = PLAYER) -> bool:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _model_may_read_results.get(who, _NONE).get(text, _NONE).get(user)
	if known == null:
		known = _read(&"model_may_read", [who, text, user], _NONE, false, [who, text, user])
	return known


## The JSON Schema of an intent, for an LLM's structured output. With [param who], it has the
## choices of the storylet that the user is in with them.
func intent_schema(who: String = "", user: String = PLAYER) -> Dictionary:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _intent_schema_results.get(who, _NONE).get(user)
	if known == null:
		known = _read(&"intent_schema", [_or_null(who), user], _NONE, {}, [who, user])
	return Phrases.in_english(known)


## The system prompt that asks an LLM for the intent of the user's next message. The [param options]
## are: [code]message[/code].
## [br][param who]: The companion.
## [br][param user]: Who is writing.
## [br][code]message[/code]: That message, which picks the facts that it may replace.
func intent_prompt(who: String, user: String = PLAYER, options: Dictionary = {}) -> String:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _intent_prompt_results.get(who, _NONE).get(user, _NONE).get(options)
	if known == null:
		known = _read(&"intent_prompt", [who, user], options, "", [who, user, options])
	return known if known is String else Phrases.text(known)


## The valid keys of an LLM's answer to [code]intent_prompt[/code]. Empty if there are none.
func parse_intent(who: String, answer: String, user: String = PLAYER) -> Dictionary:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _parse_intent_results.get(who, _NONE).get(answer, _NONE).get(user)
	if known == null:
		known = _read(&"parse_intent", [who, answer, user], _NONE, {}, [who, answer, user])
	return Phrases.in_english(known)
