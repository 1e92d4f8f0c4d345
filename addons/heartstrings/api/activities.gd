# Generated from the Python core by `python dev.py generate`. Do not edit.
extends "calls.gd"
## Calls of the [code]Heartstrings[/code] autoload. Activities and gifts, which change what the
## target feels toward the actor.

var _can_results := _cache.add_table(&"can", [&"conditions"])
var _why_not_results := _cache.add_table(&"why_not", [&"conditions"])
var _available_results := _cache.add_table(&"available", [&"conditions"])
var _preview_results := _cache.add_table(&"preview", [&"write"])
var _taste_results := _cache.add_table(&"taste", [&"details"])
var _can_give_results := _cache.add_table(&"can_give", [&"conditions"])
var _why_not_give_results := _cache.add_table(&"why_not_give", [&"conditions"])
var _preview_gift_results := _cache.add_table(&"preview_gift", [&"write"])


## Introduces the actor to someone.
func meet(who: String, actor: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"meet", [who, actor], _NONE)


## Does an activity. [code]notes[/code] go into the history, and [code]args[/code] are what
## [code]arg('id')[/code] reads. Those in the target's location see it, unless it is
## [code]private[/code] or [code]witnesses[/code] says who does. A deed such as a theft may have no
## target, and is then seen where the actor is. [code]sight[/code] says, for some ids, whether they
## can see it; the rest go by their location. The [param options] are: [code]notes[/code],
## [code]private[/code], [code]witnesses[/code], [code]sight[/code], [code]args[/code].
func perform(
	activity: String, target: String = "", actor: String = PLAYER, options: Dictionary = {}
) -> HeartstringsOutcome:
	return _write(&"perform", [activity, _or_null(target), actor], options)


## Does an activity with a group. Each member feels it toward the actor and the others. It is one
## happening, with one roll. The outcome's [code]changes[/code] sum those toward the actor. The
## [param options] are: [code]notes[/code], [code]private[/code], [code]witnesses[/code],
## [code]sight[/code], [code]args[/code].
func perform_group(
	activity: String, people: Array, actor: String = PLAYER, options: Dictionary = {}
) -> HeartstringsOutcome:
	return _write(&"perform_group", [activity, people, actor], options)


## Whether an activity may be done now. The [param options] are: [code]args[/code].
func can(
	activity: String, target: String = "", actor: String = PLAYER, options: Dictionary = {}
) -> bool:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _can_results.get(target, _NONE).get(actor, _NONE).get(activity, _NONE).get(options)
	if known == null:
		known = _read(
			&"can",
			[activity, _or_null(target), actor],
			options,
			false,
			[target, actor, activity, options]
		)
	return known


## Why an activity may not be done, in words for the player; "" if it may. The [param options] are:
## [code]args[/code].
func why_not(
	activity: String, target: String = "", actor: String = PLAYER, options: Dictionary = {}
) -> String:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _why_not_results.get(target, _NONE).get(actor, _NONE).get(activity, _NONE).get(
			options
		)
	if known == null:
		known = _read(
			&"why_not",
			[activity, _or_null(target), actor],
			options,
			"",
			[target, actor, activity, options]
		)
	return known if known is String else Phrases.text(known)


## The activities that may be done now. The [param options] are: [code]args[/code].
func available(target: String, actor: String = PLAYER, options: Dictionary = {}) -> Array[String]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _available_results.get(target, _NONE).get(actor, _NONE).get(options)
	if known == null:
		known = _read(&"available", [target, actor], options, [], [target, actor, options])
	return (
		known.duplicate()
		if known.is_typed()
		else Array(known.map(Phrases.text), TYPE_STRING, &"", null)
	)


## An activity's possible results, without doing it. Empty if it may not be done. The
## [param options] are: [code]args[/code].
func preview(
	activity: String, target: String = "", actor: String = PLAYER, options: Dictionary = {}
) -> Array[HeartstringsPossibility]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _preview_results.get(activity, _NONE).get(target, _NONE).get(actor, _NONE).get(
			options
		)
	if known == null:
		known = _read(
			&"preview",
			[activity, _or_null(target), actor],
			options,
			[],
			[activity, target, actor, options]
		)
	return Array(
		known.map(HeartstringsPossibility.new), TYPE_OBJECT, &"RefCounted", HeartstringsPossibility
	)


## Gives an item, with the options of [code]perform[/code]. The [code]result[/code] is the target's
## taste. With [code]tags[/code], the item need not be in the rules. One with its own result gives
## "success". The [param options] are: [code]notes[/code], [code]private[/code],
## [code]witnesses[/code], [code]sight[/code], [code]tags[/code], [code]args[/code].
func give(
	item: String, target: String, actor: String = PLAYER, options: Dictionary = {}
) -> HeartstringsOutcome:
	return _write(&"give", [item, target, actor], options)


## What someone thinks of an item. The [param options] are: [code]tags[/code].
func taste(item: String, who: String, options: Dictionary = {}) -> String:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _taste_results.get(item, _NONE).get(who, _NONE).get(options)
	if known == null:
		known = _read(&"taste", [item, who], options, "", [item, who, options])
	return known if known is String else Phrases.text(known)


## Whether an item may be given now. The [param options] are: [code]tags[/code], [code]args[/code].
func can_give(
	item: String, target: String, actor: String = PLAYER, options: Dictionary = {}
) -> bool:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _can_give_results.get(target, _NONE).get(actor, _NONE).get(item, _NONE).get(options)
	if known == null:
		known = _read(
			&"can_give", [item, target, actor], options, false, [target, actor, item, options]
		)
	return known


## Why an item may not be given, in words for the player; "" if it may. The [param options] are:
## [code]tags[/code], [code]args[/code].
func why_not_give(
	item: String, target: String, actor: String = PLAYER, options: Dictionary = {}
) -> String:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _why_not_give_results.get(target, _NONE).get(actor, _NONE).get(item, _NONE).get(
			options
		)
	if known == null:
		known = _read(
			&"why_not_give", [item, target, actor], options, "", [target, actor, item, options]
		)
	return known if known is String else Phrases.text(known)


## A gift's result, without giving it. Empty if it may not be given. The [param options] are:
## [code]tags[/code], [code]args[/code].
func preview_gift(
	item: String, target: String, actor: String = PLAYER, options: Dictionary = {}
) -> Array[HeartstringsPossibility]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _preview_gift_results.get(item, _NONE).get(target, _NONE).get(actor, _NONE).get(
			options
		)
	if known == null:
		known = _read(
			&"preview_gift", [item, target, actor], options, [], [item, target, actor, options]
		)
	return Array(
		known.map(HeartstringsPossibility.new), TYPE_OBJECT, &"RefCounted", HeartstringsPossibility
	)
