# Generated from the Python core by `python dev.py generate`. Do not edit.
extends "conversation.gd"
## Calls of the [code]Heartstrings[/code] autoload. The facts that [code]who[/code] knows of a user.

var _facts_results := _cache.add_table(&"facts", [&"write"])
var _recall_results := _cache.add_table(&"recall", [&"write"])
var _summaries_results := _cache.add_table(&"summaries", [&"write"])


## Gives someone a fact about the user, or one that they have told the user of themselves. The
## [param options] are: [code]user[/code], [code]key[/code], [code]due[/code], [code]pinned[/code],
## [code]about[/code], [code]keywords[/code].
## [br][param who]: The one who learns it.
## [br][param text]: The fact, as a sentence.
## [br][code]user[/code]: The user in whose talks it comes up.
## [br][code]key[/code]: What it is about. It replaces the fact with this key.
## [br][code]due[/code]: The time after which it is worth asking about.
## [br][code]pinned[/code]: Whether it is in every prompt, and neither a message nor the limit
## removes it.
## [br][code]about[/code]: "user", or "self".
## [br][code]keywords[/code]: Other words that should find it.
func learn_fact(who: String, text: String, options: Dictionary = {}) -> HeartstringsOutcome:
	return _write(&"learn_fact", [who, text], options)


## All the facts that someone knows of the user, oldest first.
func facts(who: String, user: String = PLAYER) -> Array[HeartstringsFact]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _facts_results.get(who, _NONE).get(user)
	if known == null:
		known = _read(&"facts", [who, user], _NONE, [], [who, user])
	return Array(known.map(HeartstringsFact.new), TYPE_OBJECT, &"RefCounted", HeartstringsFact)


## The facts, and things seen or heard in town, that best match the query. With an empty query it
## gives the pinned facts, those that are due, and then the newest. The [param options] are:
## [code]user[/code], [code]limit[/code].
func recall(who: String, query: String, options: Dictionary = {}) -> Array[HeartstringsFact]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _recall_results.get(who, _NONE).get(query, _NONE).get(options)
	if known == null:
		known = _read(&"recall", [who, query], options, [], [who, query, options])
	return Array(known.map(HeartstringsFact.new), TYPE_OBJECT, &"RefCounted", HeartstringsFact)


## Erases one fact, with the lines and the sentences of summaries that tell it.
func forget_fact(who: String, id: float, user: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"forget_fact", [who, id, user], _NONE)


## Says what the talk since the last summary was about. An LLM's intents do this too.
func add_summary(who: String, text: String, user: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"add_summary", [who, text, user], _NONE)


## What past talks were about, oldest first.
func summaries(who: String, user: String = PLAYER) -> Array[HeartstringsSummary]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _summaries_results.get(who, _NONE).get(user)
	if known == null:
		known = _read(&"summaries", [who, user], _NONE, [], [who, user])
	return Array(
		known.map(HeartstringsSummary.new), TYPE_OBJECT, &"RefCounted", HeartstringsSummary
	)
