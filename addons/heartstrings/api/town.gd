# Generated from the Python core by `python dev.py generate`. Do not edit.
extends "time.gd"
## Calls of the [code]Heartstrings[/code] autoload. Bonds, eras, news and the crowd.

var _has_bond_results := _cache.add_table(&"has_bond", [&"details", &"bond"])
var _bonds_results := _cache.add_table(&"bonds", [&"details", &"bond"])
var _bond_counts_results := _cache.add_table(&"bond_counts", [&"details", &"bond"])
var _can_form_results := _cache.add_table(&"can_form", [&"write"])
var _factions_results := _cache.add_table(&"factions", [&"details"])
var _members_results := _cache.add_table(&"members", [&"details"])
var _walkers_results := _cache.add_table(&"walkers", [&"write"])
var _era_results := _cache.add_table(&"era", [&"era"])
var _news_results := _cache.add_table(&"news", [&"write"])
var _happenings_results := _cache.add_table(&"happenings", [&"write"])


## Sets a bond, which never fades. It replaces conflicting ones that formed by themselves. A new
## [code]member_of[/code] or [code]resident_of[/code] takes the place of the old one.
func add_bond(source: String, kind: String, target: String) -> HeartstringsOutcome:
	return _write(&"add_bond", [source, kind, target], _NONE)


## Ends a bond. The outcome is not ok if there was none.
func remove_bond(source: String, kind: String, target: String) -> HeartstringsOutcome:
	return _write(&"remove_bond", [source, kind, target], _NONE)


## Whether that bond runs from source to target. A mutual one runs both ways.
func has_bond(source: String, kind: String, target: String) -> bool:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _has_bond_results.get(source, _NONE).get(kind, _NONE).get(target)
	if known == null:
		known = _read(&"has_bond", [source, kind, target], _NONE, false, [source, kind, target])
	return known


## All bonds, or those with [param who] at either end, or of one [param kind]. A mutual one is
## listed once.
func bonds(who: String = "", kind: String = "") -> Array[HeartstringsBond]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _bonds_results.get(who, _NONE).get(kind)
	if known == null:
		known = _read(&"bonds", [_or_null(who), _or_null(kind)], _NONE, [], [who, kind])
	return Array(known.map(HeartstringsBond.new), TYPE_OBJECT, &"RefCounted", HeartstringsBond)


## How many bonds there are of each kind.
func bond_counts() -> Dictionary[String, int]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _bond_counts_results.get(0)
	if known == null:
		known = _read(&"bond_counts", [], _NONE, {}, [0])
	return Dictionary(known, TYPE_STRING, &"", null, TYPE_INT, &"", null)


## Whether someone is under their cap, off cooldown and open to that kind today.
func can_form(who: String, kind: String) -> bool:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _can_form_results.get(who, _NONE).get(kind)
	if known == null:
		known = _read(&"can_form", [who, kind], _NONE, false, [who, kind])
	return known


## The factions that the rules describe, then any others that have a member.
func factions() -> Array[String]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _factions_results.get(0)
	if known == null:
		known = _read(&"factions", [], _NONE, [], [0])
	return (
		known.duplicate()
		if known.is_typed()
		else Array(known.map(Phrases.text), TYPE_STRING, &"", null)
	)


## Who is in a faction, players included.
func members(faction: String) -> Array[String]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _members_results.get(faction)
	if known == null:
		known = _read(&"members", [faction], _NONE, [], [faction])
	return (
		known.duplicate()
		if known.is_typed()
		else Array(known.map(Phrases.text), TYPE_STRING, &"", null)
	)


## Sets someone's faction, which is also their [code]member_of[/code] bond. "" is no faction.
func set_faction(who: String, faction: String) -> HeartstringsOutcome:
	return _write(&"set_faction", [who, _or_null(faction)], _NONE)


## Sets whether an NPC forms bonds, acts by themselves and witnesses things.
func set_simulated(who: String, on: bool = true) -> HeartstringsOutcome:
	return _write(&"set_simulated", [who, on], _NONE)


## Says whose bodies the game walks. [code]HeartstringsWalker[/code] calls this for you. Their
## schedules and trips fire [code]walk_started[/code], and their location changes on
## [code]arrive[/code]. It replaces the list before, and one who is left out is at once where they
## were going.
func set_walkers(ids: Array) -> HeartstringsOutcome:
	return _write(&"set_walkers", [ids], _NONE)


## Those whom [code]set_walkers[/code] has named.
func walkers() -> Array[String]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _walkers_results.get(0)
	if known == null:
		known = _read(&"walkers", [], _NONE, [], [0])
	return (
		known.duplicate()
		if known.is_typed()
		else Array(known.map(Phrases.text), TYPE_STRING, &"", null)
	)


## Puts these walkers where they were going. One who is on no walk stays as they are.
func arrive(ids: Array) -> HeartstringsOutcome:
	return _write(&"arrive", [ids], _NONE)


## Begins an era. "" ends the current one.
func set_era(id: String) -> HeartstringsOutcome:
	return _write(&"set_era", [_or_null(id)], _NONE)


## The era, or "".
func era() -> String:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _era_results.get(0)
	if known == null:
		known = _read(&"era", [], _NONE, "", [0])
	return known if known is String else Phrases.text(known)


## What happened from the time [param since] on, most notable first. [code]heard_by[/code] limits it
## to what that character knows. The [param options] are: [code]heard_by[/code].
func news(
	since: float = 0, limit: float = 20, options: Dictionary = {}
) -> Array[HeartstringsNewsItem]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _news_results.get(since, _NONE).get(limit, _NONE).get(options)
	if known == null:
		known = _read(&"news", [since, limit], options, [], [since, limit, options])
	return Array(
		known.map(HeartstringsNewsItem.new), TYPE_OBJECT, &"RefCounted", HeartstringsNewsItem
	)


## What happened from the time [code]since[/code] on, newest first: all, or what [param who] knows
## of it. The [param options] are: [code]since[/code], [code]limit[/code].
func happenings(who: String = "", options: Dictionary = {}) -> Array[HeartstringsHappening]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread and not options:
		known = _happenings_results.get(who, _NONE).get(options)
	if known == null:
		known = _read(&"happenings", [_or_null(who)], options, [], [who, options])
	return Array(
		known.map(HeartstringsHappening.new), TYPE_OBJECT, &"RefCounted", HeartstringsHappening
	)


## Generates [param n] NPCs, in these locations and factions or else in the world's own. Not all
## join a faction: [code]crowd.faction_share[/code] of the households do. Before play begins,
## [code]years[/code] gives the town that much history, while everyone else stays as they are. The
## [param options] are: [code]locations[/code], [code]factions[/code], [code]years[/code].
func populate(n: float, options: Dictionary = {}) -> HeartstringsOutcome:
	_subscribe()
	return _write(&"populate", [n], options)
