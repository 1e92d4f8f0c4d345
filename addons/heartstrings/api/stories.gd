# Generated from the Python core by `python dev.py generate`. Do not edit.
extends "social.gd"
## Calls of the [code]Heartstrings[/code] autoload. Storylets, the characters who come to a player
## with one, and barks.

var _storylets_results := _cache.add_table(&"storylets", [&"rules"])
var _ready_storylets_results := _cache.add_table(&"ready_storylets", [&"write"])
var _why_not_storylet_results := _cache.add_table(&"why_not_storylet", [&"write"])
var _active_storylet_results := _cache.add_table(&"active_storylet", [&"write"])
var _can_choose_results := _cache.add_table(&"can_choose", [&"write"])
var _why_not_choose_results := _cache.add_table(&"why_not_choose", [&"write"])
var _preview_choice_results := _cache.add_table(&"preview_choice", [&"write"])
var _approach_results := _cache.add_table(&"approach", [&"write"])


## The storylets' ids.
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


## The storylets that are ready with someone, highest priority first.
func ready_storylets(who: String, toward: String = PLAYER) -> Array[String]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _ready_storylets_results.get(who, _NONE).get(toward)
	if known == null:
		known = _read(&"ready_storylets", [who, toward], _NONE, [], [who, toward])
	return (
		known.duplicate()
		if known.is_typed()
		else Array(known.map(Phrases.text), TYPE_STRING, &"", null)
	)


## Why a storylet cannot be started now, in words for the player; "" if it can.
func why_not_storylet(id: String, who: String, toward: String = PLAYER) -> String:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _why_not_storylet_results.get(id, _NONE).get(who, _NONE).get(toward)
	if known == null:
		known = _read(&"why_not_storylet", [id, who, toward], _NONE, "", [id, who, toward])
	return known if known is String else Phrases.text(known)


## Opens a ready storylet, finds its cast, and applies its own result.
func start_storylet(id: String, who: String, toward: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"start_storylet", [id, who, toward], _NONE)


## The storylet that a player is in, if any.
func active_storylet(toward: String = PLAYER) -> HeartstringsStorylet:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _active_storylet_results.get(toward)
	if known == null:
		known = _read(&"active_storylet", [toward], _NONE, {}, [toward])
	return HeartstringsStorylet.new(known) if known else null


## Whether a choice may be picked now.
func can_choose(choice: String, toward: String = PLAYER) -> bool:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _can_choose_results.get(choice, _NONE).get(toward)
	if known == null:
		known = _read(&"can_choose", [choice, toward], _NONE, false, [choice, toward])
	return known


## Why a choice may not be picked, in words for the player; "" if it may.
func why_not_choose(choice: String, toward: String = PLAYER) -> String:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _why_not_choose_results.get(choice, _NONE).get(toward)
	if known == null:
		known = _read(&"why_not_choose", [choice, toward], _NONE, "", [choice, toward])
	return known if known is String else Phrases.text(known)


## A choice's possible results, without picking it. Empty if it may not be picked.
func preview_choice(choice: String, toward: String = PLAYER) -> Array[HeartstringsPossibility]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _preview_choice_results.get(choice, _NONE).get(toward)
	if known == null:
		known = _read(&"preview_choice", [choice, toward], _NONE, [], [choice, toward])
	return Array(
		known.map(HeartstringsPossibility.new), TYPE_OBJECT, &"RefCounted", HeartstringsPossibility
	)


## Picks a choice in the open storylet, which ends it. Its [code]next[/code] opens, if it can.
func choose(choice: String, toward: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"choose", [choice, toward], _NONE)


## Ends the open storylet with no choice. One that has no choices goes on to its [code]next[/code].
func leave_storylet(toward: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"leave_storylet", [toward], _NONE)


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
## heard, so that another comes next.
func bark(who: String, toward: String = PLAYER) -> String:
	var result: Variant = _result_of(_apply(&"bark", [who, toward], _NONE), "")
	return Phrases.text(result)
