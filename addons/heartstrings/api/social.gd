# Generated from the Python core by `python dev.py generate`. Do not edit.
extends "screens.gd"
## Calls of the [code]Heartstrings[/code] autoload. Promises, secrets, lies and reputation.

var _promises_results := _cache.add_table(&"promises", [&"write"])
var _knows_results := _cache.add_table(&"knows", [&"write"])
var _secrets_results := _cache.add_table(&"secrets", [&"write"])
var _reputation_results := _cache.add_table(&"reputation", [&"write"])


## Makes a promise, which breaks by itself unless it is kept in time.
func promise(id: String, to: String, actor: String = PLAYER) -> HeartstringsOutcome:
	return _write(&"promise", [id, to, actor], _NONE)


## Marks an open promise as kept. The [param options] are: [code]sight[/code], [code]args[/code].
func keep_promise(
	id: String, to: String, actor: String = PLAYER, options: Dictionary = {}
) -> HeartstringsOutcome:
	return _write(&"keep_promise", [id, to, actor], options)


## The open promises, the soonest due first: all, or those made to or by someone.
func promises(who: String = "") -> Array[HeartstringsPromise]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _promises_results.get(who)
	if known == null:
		known = _read(&"promises", [_or_null(who)], _NONE, [], [who])
	return Array(
		known.map(HeartstringsPromise.new), TYPE_OBJECT, &"RefCounted", HeartstringsPromise
	)


## Whether someone knows a secret.
func knows(who: String, secret: String) -> bool:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _knows_results.get(who, _NONE).get(secret)
	if known == null:
		known = _read(&"knows", [who, secret], _NONE, false, [who, secret])
	return known


## The secrets that someone knows, each with the chain of people who passed it on.
func secrets(who: String = PLAYER) -> Array[HeartstringsSecret]:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _secrets_results.get(who)
	if known == null:
		known = _read(&"secrets", [who], _NONE, [], [who])
	return Array(known.map(HeartstringsSecret.new), TYPE_OBJECT, &"RefCounted", HeartstringsSecret)


## Tells a secret. If the listener is its owner, they learn who passed it to the actor. The
## [param options] are: [code]args[/code].
func tell(
	secret: String, listener: String, actor: String = PLAYER, options: Dictionary = {}
) -> HeartstringsOutcome:
	return _write(&"tell", [secret, listener, actor], options)


## Tells the listener that the accused did an activity to the target, which may be "". The outcome's
## [code]result[/code] is "believed", "exposed", or "true" if they really did. The [param options]
## are: [code]args[/code].
func lie(
	activity: String,
	target: String,
	accused: String,
	listener: String,
	actor: String = PLAYER,
	options: Dictionary = {}
) -> HeartstringsOutcome:
	return _write(&"lie", [activity, _or_null(target), accused, listener, actor], options)


## What a faction's members, or those who live in a location, think of someone.
func reputation(group: String, toward: String = PLAYER) -> int:
	var known: Variant
	if OS.get_thread_caller_id() == _main_thread:
		known = _reputation_results.get(group, _NONE).get(toward)
	if known == null:
		known = _read(&"reputation", [group, toward], _NONE, 0, [group, toward])
	return known


## Moves a value for every member of a faction, or everyone who lives in a location. The outcome's
## [code]changes[/code] sum theirs. The [param options] are: [code]reason[/code].
func adjust_faction(
	faction: String,
	dimension: String,
	delta: float,
	toward: String = PLAYER,
	options: Dictionary = {}
) -> HeartstringsOutcome:
	return _write(&"adjust_faction", [faction, dimension, delta, toward], options)
