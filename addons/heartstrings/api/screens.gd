# Generated from the Python core by `python dev.py generate`. Do not edit.
extends "lives.gd"
## Calls of the [code]Heartstrings[/code] autoload. A whole screen in one call. Those with a
## [code]viewer[/code] give only what that character knows.

var _readings_results := _cache.add_table(&"readings", [&"pair"])
var _activity_menu_results := _cache.add_table(&"activity_menu", [&"conditions"])
var _gift_menu_results := _cache.add_table(&"gift_menu", [&"conditions"])
var _activity_hint_results := _cache.add_table(&"activity_hint", [&"write"])
var _gift_hint_results := _cache.add_table(&"gift_hint", [&"write"])
var _known_tastes_results := _cache.add_table(&"known_tastes", [&"pair", &"details"])
var _names_results := _cache.add_table(&"names", [&"details"])
var _name_of_results := _cache.add_table(&"name_of", [&"details"])
var _acquaintances_results := _cache.add_table(
	&"acquaintances", [&"records", &"details", &"bond", &"promises", &"conditions", &"day"]
)
var _town_graph_results := _cache.add_table(
	&"town_graph", [&"records", &"details", &"bond", &"news", &"day"]
)
var _family_tree_results := _cache.add_table(&"family_tree", [&"records", &"details", &"bond"])
var _surroundings_results := _cache.add_table(&"surroundings", [&"write"])
var _rumours_results := _cache.add_table(&"rumours", [&"write"])


## Every value, with its label and range.
func readings(who: String, toward: String = PLAYER) -> Array[HeartstringsReading]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _readings_results.get(who, _NONE).get(toward)
	if known == null:
		known = _read(&"readings", [who, toward], _NONE, [], [who, toward])
	return Array(
		known.map(HeartstringsReading.new), TYPE_OBJECT, &"RefCounted", HeartstringsReading
	)


## Every activity that is done to someone, with its label and whether it may be done now. With a
## child or with kin, those for couples are left out. With no target, it lists the activities that
## have none. The [param options] are: [code]args[/code].
func activity_menu(
	target: String = "", actor: String = PLAYER, options: Dictionary = {}
) -> Array[HeartstringsMenuEntry]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _activity_menu_results.get(target, _NONE).get(actor, _NONE).get(options)
	if known == null:
		known = _read(
			&"activity_menu", [_or_null(target), actor], options, [], [target, actor, options]
		)
	return Array(
		known.map(HeartstringsMenuEntry.new), TYPE_OBJECT, &"RefCounted", HeartstringsMenuEntry
	)


## Every item, with its label and whether it may be given now. The [param options] are:
## [code]args[/code].
func gift_menu(
	target: String, actor: String = PLAYER, options: Dictionary = {}
) -> Array[HeartstringsMenuEntry]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _gift_menu_results.get(target, _NONE).get(actor, _NONE).get(options)
	if known == null:
		known = _read(&"gift_menu", [target, actor], options, [], [target, actor, options])
	return Array(
		known.map(HeartstringsMenuEntry.new), TYPE_OBJECT, &"RefCounted", HeartstringsMenuEntry
	)


## Why an activity is locked, or else what it would do. The [param options] are: [code]args[/code].
func activity_hint(
	activity: String, target: String = "", actor: String = PLAYER, options: Dictionary = {}
) -> HeartstringsHint:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = (
			_activity_hint_results
			. get(activity, _NONE)
			. get(target, _NONE)
			. get(actor, _NONE)
			. get(options)
		)
	if known == null:
		known = _read(
			&"activity_hint",
			[activity, _or_null(target), actor],
			options,
			{},
			[activity, target, actor, options]
		)
	return HeartstringsHint.new(known)


## Why a gift is locked, or else what it would do, once it has been given before. The
## [param options] are: [code]tags[/code], [code]args[/code].
func gift_hint(
	item: String, target: String, actor: String = PLAYER, options: Dictionary = {}
) -> HeartstringsHint:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _gift_hint_results.get(item, _NONE).get(target, _NONE).get(actor, _NONE).get(
			options
		)
	if known == null:
		known = _read(
			&"gift_hint", [item, target, actor], options, {}, [item, target, actor, options]
		)
	return HeartstringsHint.new(known)


## Someone's taste for each item that the actor has given them.
func known_tastes(who: String, actor: String = PLAYER) -> Dictionary[String, String]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _known_tastes_results.get(who, _NONE).get(actor)
	if known == null:
		known = _read(&"known_tastes", [who, actor], _NONE, {}, [who, actor])
	return Dictionary(
		Phrases.map(known, Phrases.text), TYPE_STRING, &"", null, TYPE_STRING, &"", null
	)


## The name of everyone who is alive, by id.
func names() -> Dictionary[String, String]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _names_results.get(0)
	if known == null:
		known = _read(&"names", [], _NONE, {}, [0])
	return Dictionary(
		Phrases.map(known, Phrases.text), TYPE_STRING, &"", null, TYPE_STRING, &"", null
	)


## The name of someone, living or dead.
func name_of(id: String) -> String:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _name_of_results.get(id)
	if known == null:
		known = _read(&"name_of", [id], _NONE, "", [id])
	return known if known is String else Phrases.text(known)


## The living whom the viewer has met.
func acquaintances(viewer: String = PLAYER) -> HeartstringsAcquaintances:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _acquaintances_results.get(viewer)
	if known == null:
		known = _read(&"acquaintances", [viewer], _NONE, {}, [viewer])
	return HeartstringsAcquaintances.new(known)


## Everyone and their bonds. With a viewer, only people they have met and bonds they know. A bond is
## known if it is the viewer's own, if its kind has [code]notability[/code] or [code]kin[/code], or
## if it is romantic and the viewer has seen or heard of the two courting.
func town_graph(viewer: String = "") -> HeartstringsTown:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _town_graph_results.get(viewer)
	if known == null:
		known = _read(&"town_graph", [_or_null(viewer)], _NONE, {}, [viewer])
	return HeartstringsTown.new(known)


## Someone, then their relatives. In a stranger's family, living strangers have no name.
func family_tree(who: String, viewer: String = "") -> Array[HeartstringsFamilyMember]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _family_tree_results.get(viewer, _NONE).get(who)
	if known == null:
		known = _read(&"family_tree", [who, _or_null(viewer)], _NONE, [], [viewer, who])
	return Array(
		known.map(HeartstringsFamilyMember.new),
		TYPE_OBJECT,
		&"RefCounted",
		HeartstringsFamilyMember
	)


## The time, where the viewer is, and who else is there.
func surroundings(viewer: String = PLAYER) -> HeartstringsSurroundings:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _surroundings_results.get(viewer)
	if known == null:
		known = _read(&"surroundings", [viewer], _NONE, {}, [viewer])
	return HeartstringsSurroundings.new(known)


## The news about someone, most notable first, each item with everyone who knows it.
func rumours(
	about: String = PLAYER, since: float = 0, limit: float = 20
) -> Array[HeartstringsRumour]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _rumours_results.get(about, _NONE).get(since, _NONE).get(limit)
	if known == null:
		known = _read(&"rumours", [about, since, limit], _NONE, [], [about, since, limit])
	return Array(known.map(HeartstringsRumour.new), TYPE_OBJECT, &"RefCounted", HeartstringsRumour)
