# Generated from the Python core by `python dev.py generate`. Do not edit.
extends "social.gd"
## Calls of the [code]Heartstrings[/code] autoload. Storylets, the characters who come to a player
## with one, and barks.

var _storylets_results := _cache.add_table(&"storylets", [&"rules"])
var _storylet_has_text_results := _cache.add_table(&"storylet_has_text", [&"rules"])
var _ready_storylets_results := _cache.add_table(&"ready_storylets", [&"write"])
var _why_not_storylet_results := _cache.add_table(&"why_not_storylet", [&"write"])
var _in_storylet_results := _cache.add_table(&"in_storylet", [&"scenes", &"details"])
var _active_storylet_results := _cache.add_table(&"active_storylet", [&"write"])
var _can_choose_results := _cache.add_table(&"can_choose", [&"write"])
var _why_not_choose_results := _cache.add_table(&"why_not_choose", [&"write"])
var _preview_choice_results := _cache.add_table(&"preview_choice", [&"write"])
var _approach_results := _cache.add_table(&"approach", [&"write"])


## The storylets' ids, less the preset's triggers.
func storylets() -> Array[String]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _storylets_results.get(0)
	if known == null:
		known = _read(&"storylets", [], _NONE, [], [0])
	return (
		known.duplicate()
		if known.is_typed()
		else Array(known.map(Phrases.text), TYPE_STRING, &"", null)
	)


## Whether the rules give a storylet a [code]text[/code]. If not, the storylet box leaves it alone.
func storylet_has_text(id: String) -> bool:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _storylet_has_text_results.get(id)
	if known == null:
		known = _read(&"storylet_has_text", [id], _NONE, false, [id])
	return known


## The storylets that are ready with someone, highest priority first. Those that have tags are
## listed only under one of them. The [param options] are: [code]tag[/code], [code]args[/code].
func ready_storylets(
	who: String, toward: String = PLAYER, options: Dictionary = {}
) -> Array[String]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _ready_storylets_results.get(who, _NONE).get(toward, _NONE).get(options)
	if known == null:
		known = _read(&"ready_storylets", [who, toward], options, [], [who, toward, options])
	return (
		known.duplicate()
		if known.is_typed()
		else Array(known.map(Phrases.text), TYPE_STRING, &"", null)
	)


## Why a storylet cannot be started now, in words for the player; "" if it can. The [param options]
## are: [code]args[/code].
func why_not_storylet(
	id: String, who: String, toward: String = PLAYER, options: Dictionary = {}
) -> String:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _why_not_storylet_results.get(id, _NONE).get(who, _NONE).get(toward, _NONE).get(
			options
		)
	if known == null:
		known = _read(
			&"why_not_storylet", [id, who, toward], options, "", [id, who, toward, options]
		)
	return known if known is String else Phrases.text(known)


## Opens a ready storylet, finds its cast, and applies its own result. Its text and its choices read
## the same [code]args[/code], unless they are passed others. The [param options] are:
## [code]args[/code].
func start_storylet(
	id: String, who: String, toward: String = PLAYER, options: Dictionary = {}
) -> HeartstringsOutcome:
	return _write(&"start_storylet", [id, who, toward], options)


## Whether someone has a storylet to answer.
func in_storylet(toward: String = PLAYER) -> bool:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _in_storylet_results.get(toward)
	if known == null:
		known = _read(&"in_storylet", [toward], _NONE, false, [toward])
	return known


## The storylet that someone is to answer, if any. The [param options] are: [code]args[/code].
func active_storylet(toward: String = PLAYER, options: Dictionary = {}) -> HeartstringsStorylet:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _active_storylet_results.get(toward, _NONE).get(options)
	if known == null:
		known = _read(&"active_storylet", [toward], options, {}, [toward, options])
	return HeartstringsStorylet.new(known) if known else null


## Whether a choice may be picked now. The [param options] are: [code]args[/code].
func can_choose(choice: String, toward: String = PLAYER, options: Dictionary = {}) -> bool:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _can_choose_results.get(choice, _NONE).get(toward, _NONE).get(options)
	if known == null:
		known = _read(&"can_choose", [choice, toward], options, false, [choice, toward, options])
	return known


## Why a choice may not be picked, in words for the player; "" if it may. The [param options] are:
## [code]args[/code].
func why_not_choose(choice: String, toward: String = PLAYER, options: Dictionary = {}) -> String:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _why_not_choose_results.get(choice, _NONE).get(toward, _NONE).get(options)
	if known == null:
		known = _read(&"why_not_choose", [choice, toward], options, "", [choice, toward, options])
	return known if known is String else Phrases.text(known)


## A choice's possible results, without picking it. Empty if it may not be picked. The
## [param options] are: [code]args[/code].
func preview_choice(
	choice: String, toward: String = PLAYER, options: Dictionary = {}
) -> Array[HeartstringsPossibility]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _preview_choice_results.get(choice, _NONE).get(toward, _NONE).get(options)
	if known == null:
		known = _read(&"preview_choice", [choice, toward], options, [], [choice, toward, options])
	return Array(
		known.map(HeartstringsPossibility.new), TYPE_OBJECT, &"RefCounted", HeartstringsPossibility
	)


## Picks a choice in the open storylet, which ends it. Its [code]next[/code] opens, if it can. The
## [param options] are: [code]sight[/code], [code]args[/code].
func choose(
	choice: String, toward: String = PLAYER, options: Dictionary = {}
) -> HeartstringsOutcome:
	return _write(&"choose", [choice, toward], options)


## Ends the open storylet with no choice. One that has no choices goes on to its [code]next[/code].
## The [param options] are: [code]args[/code].
func leave_storylet(toward: String = PLAYER, options: Dictionary = {}) -> HeartstringsOutcome:
	return _write(&"leave_storylet", [toward], options)


## The NPC who has approached a player and is waiting, or null.
func approach(toward: String = PLAYER) -> HeartstringsApproach:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _approach_results.get(toward)
	if known == null:
		known = _read(&"approach", [toward], _NONE, {}, [toward])
	return HeartstringsApproach.new(known) if known else null


## Sends away the one who is waiting. Their storylet stays ready for another time.
func dismiss_approach(toward: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"dismiss_approach", [toward], _NONE)


## Pauses NPCs' approaches, as for a fight or a cutscene, or resumes them.
func hold_approaches(on: bool = true, toward: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"hold_approaches", [on, toward], _NONE)


## A line for someone to say in passing, or "" if none fits. This is a write: the line counts as
## heard, so that another comes next. Barks that have tags are said only when [code]tag[/code] is
## one of them. The [param options] are: [code]tag[/code], [code]args[/code].
func bark(who: String, toward: String = PLAYER, options: Dictionary = {}) -> String:
	var result: Variant = _result_of(_apply(&"bark", [who, toward], options), "")
	return Phrases.text(result)
