extends "signals.gd"
## How the [code]Heartstrings[/code] autoload calls the core: cached reads, writes and mistakes.

## There is no core, or no rules to start a world from, so no call can work. Connecting to this
## replaces the dialog that an exported game would show.
signal unavailable(message: String)

const Connection := preload("../bridge/connection.gd")
const Phrases := preload("../results/phrases.gd")
const Protocol := preload("../bridge/protocol.gd")
const ReadCache := preload("read_cache.gd")
const RulesFiles := preload("../bridge/rules_files.gd")
const Settings := preload("../settings.gd")

## The character that always exists, and that calls are about unless they say otherwise.
const PLAYER := "player"

# Unlike {}, this is not built anew for each call.
const _NONE := {}
const _READS_A_FRAME := 2
const _WRONG_THREAD := "call it from the main thread, as with call_deferred."

## The message of the latest mistake.
var last_error := ""
## The line to the core. It counts calls, time and recoveries.
var connection := Connection.new()
## Rises with each write and each new world. While it stays the same, so does every read.
var revision := 0

var _has_world := false
var _start_failed := false
var _rules_path := ""
var _rules_files := {}
var _subscribed: Array[StringName] = []
var _is_subscription_due := false
var _cache := ReadCache.new()
# The call that the core is working on while frames go by, or "".
var _background_call := ""
# Filled with its reply.
var _background_reply: Array = []
var _is_reporting := false
# Why no call can work, or "" if they can.
var _outage := ""
var _frame := -1
var _reads_this_frame := 0
var _written_in_frame := -1
# What runs the places and bodies, once a scene has had any. Its script is loaded only then.
var _bodies: Node
var _main_thread := OS.get_main_thread_id()


func _init() -> void:
	_cache.add_table(&"placeholder", [&"write"])
	_cache.add_table(&"person", [&"details"])
	if not Phrases.ask.is_valid():
		Phrases.ask = _placeholder


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		if _background_call == "save":
			_finish_background()
		connection.close()


## Whether this frame has had a write or two reads that reached the core, or the core is at work.
## The ready-made controls wait for a frame that is not busy, and so can a game's own screens.
func is_frame_busy() -> bool:
	if not _is_on_main_thread():
		return false
	if _background_call or _written_in_frame == Engine.get_process_frames():
		return true
	return _has_read_in_frame() and _reads_this_frame >= _READS_A_FRAME


# The result of a call that changes nothing, or `empty` for None or after a mistake. Don't modify
# it. It is cached under `keys`.
func _read(
	method: StringName, arguments: Array, options: Dictionary, empty: Variant, keys: Array
) -> Variant:
	if _refusal(method, arguments, options):
		return empty
	var result: Variant = _cache.find(method, keys)
	if result != null:
		return result
	_count_read()
	var reply := _ask(method, arguments, options, true)
	result = _result_of(reply, empty)
	# Being typed tells a wrapper that there is nothing to translate.
	if result is Array and result.all(func(item: Variant) -> bool: return item is String):
		result = Array(result, TYPE_STRING, &"", null)
	if reply[0] == Protocol.Status.OK:
		_cache.keep(method, keys, result)
	return result


# What fills a placeholder that a translation has added, as a phrase; null if it means nothing.
func _placeholder(path: String, people: Dictionary) -> Variant:
	# A person, unlike a word about one, stays the same through most writes.
	var keys := [path, people.get(path, "")]
	var known: Variant = _cache.find(&"person", keys) if _is_on_main_thread() else null
	if known == null:
		known = _read(&"placeholder", [path, people], _NONE, null, [path, str(people)])
		if Phrases.is_a_person(known):
			_cache.keep(&"person", keys, known)
	return known


func _has_read_in_frame() -> bool:
	return _frame == Engine.get_process_frames()


func _count_read() -> void:
	if not _has_read_in_frame():
		_frame = Engine.get_process_frames()
		_reads_this_frame = 0
	_reads_this_frame += 1


func _result_of(reply: Array, empty: Variant) -> Variant:
	return reply[1] if reply[0] == Protocol.Status.OK and reply[1] != null else empty


# An optional id, which is "" in GDScript and None in Python.
func _or_null(id: String) -> Variant:
	if id:
		return id
	return null


func _write(method: String, arguments: Array, options := _NONE) -> HeartstringsOutcome:
	return _outcome_of(_apply(method, arguments, options))


# Makes a call that changes the world, fires its signals, and returns the reply.
func _apply(method: String, arguments: Array, options := _NONE) -> Array:
	var refusal := _refusal(method, arguments, options)
	if refusal or not _prepare():
		return refusal if refusal else _no_world()
	if _is_subscription_due:
		_update_subscription()
	if _bodies:
		options = _bodies.with_sight(method, arguments, options)
	var reply := _land(connection.ask(Protocol.request(method, arguments, options)))
	_emit_due()
	return reply


# Starts a write or a save without waiting. The Array is empty until the call lands, and then is its
# reply. Any other call waits for it.
func _call_in_background(method: String, arguments: Array) -> Array:
	if not _prepare():
		return _no_world()
	_update_subscription()
	connection.send(Protocol.request(method, arguments))
	_background_call = method
	_background_reply = []
	return _background_reply


# Whether the call that gave `reply` has landed. If so, its signals fire.
func _has_landed(reply: Array) -> bool:
	if reply.is_empty():
		_land_background(connection.poll())
	if reply:
		_emit_due()
	return not reply.is_empty()


func _land_background(reply: Array) -> void:
	if reply.is_empty():
		return
	var is_write := _background_call != "save"
	_background_call = ""
	_background_reply.assign(reply)
	if is_write:
		_land(reply)
	elif reply[0] != Protocol.Status.OK:
		_report_reply(reply)


func _outcome_of(reply: Array) -> HeartstringsOutcome:
	if reply[0] == Protocol.Status.OK:
		return HeartstringsOutcome.new(reply[1])
	return HeartstringsOutcome.refusal(reply[1])


# Makes a call that leaves the world as it is, and returns the reply. A game may read every frame,
# so a quiet call does not report an outage that is known already.
func _ask(method: String, arguments: Array, options := _NONE, is_quiet := false) -> Array:
	if not _is_on_main_thread():
		return [Protocol.Status.MISTAKE, _WRONG_THREAD, 0]
	if not _prepare(is_quiet):
		return _no_world()
	var reply := connection.ask(Protocol.request(method, arguments, options))
	if reply[0] == Protocol.Status.OK:
		_outage = ""
	elif not (is_quiet and _outage and reply[0] == Protocol.Status.UNAVAILABLE):
		_report_reply(reply)
	return reply


# The reply to a call that may not even be sent, which has been reported; or else nothing.
func _refusal(method: String, arguments: Array, options: Dictionary) -> Array:
	if not _is_on_main_thread():
		return [Protocol.Status.MISTAKE, _WRONG_THREAD, 0]
	var may_nest := not options.is_empty()
	for argument: Variant in arguments:
		may_nest = may_nest or argument is Array or argument is Dictionary
	var problem := Protocol.nesting_problem([arguments, options]) if may_nest else ""
	if not problem:
		return []
	_report("%s: %s" % [method, problem])
	return [Protocol.Status.MISTAKE, "%s: %s" % [method, problem], 0]


# Reports the mistake if it isn't. On another thread, replies would cross and signals be lost.
func _is_on_main_thread() -> bool:
	if OS.get_thread_caller_id() == _main_thread:
		return true
	_report(_WRONG_THREAD)
	return false


# Whether there is a world, which the first use starts.
func _prepare(is_quiet := false) -> bool:
	if _has_world:
		_finish_background()
	elif _start_failed:
		if not is_quiet:
			_report(_outage)
	elif _start_world(_random_seed()):
		_world_started()
	return _has_world


func _finish_background() -> void:
	while _background_call:
		_land_background(connection.wait())


# Comes before each call in which the town acts by itself. A signal doesn't tell of new connections.
func _subscribe() -> void:
	if OS.get_thread_caller_id() == _main_thread:
		_is_subscription_due = true


func _update_subscription() -> void:
	_is_subscription_due = false
	var listened_to := _listened_to()
	if listened_to != _subscribed:
		_subscribed = listened_to
		connection.subscribe(listened_to)


func _land(reply: Array) -> Array:
	revision += 1
	_written_in_frame = Engine.get_process_frames()
	if reply[0] == Protocol.Status.FAULT:
		_cache.clear()
	if reply[0] != Protocol.Status.OK:
		_report_reply(reply)
		return reply
	_outage = ""
	connection.commit(reply[2])
	_cache.forget(reply[3], reply[4])
	_queue(reply[5] if reply.size() > 5 else reply[1].get("events", []))
	return reply


# Replaces the world with one from a seed or a snapshot, under the project's current rules.
# `blame` puts the core's complaint, if there is one, in context.
func _start_world(origin: Variant, blame := "{cause}") -> bool:
	_finish_background()
	var reply := _gather_rules()
	var are_rules_good: bool = reply[0] == Protocol.Status.OK
	if are_rules_good:
		reply = _send_start(origin)
	if reply[0] != Protocol.Status.OK:
		# A bad save or seed says nothing against starting a new world on first use.
		var is_origin_bad: bool = are_rules_good and reply[0] == Protocol.Status.MISTAKE
		_start_failed = not is_origin_bad
		if _start_failed and not _has_world:
			_note_outage(reply[1])
		_report_reply(reply, blame if is_origin_bad else "{cause}")
		return false
	_has_world = true
	revision += 1
	_outage = ""
	_subscribed = []
	_cache.clear()
	return true


func _send_start(origin: Variant) -> Array:
	return connection.start_world(_rules_path, _rules_files, origin)


func _gather_rules() -> Array:
	var path: String = ResourceUID.ensure_path(Settings.read(Settings.RULES_PATH))
	path = path if path else "classic"
	if path != _rules_path or not RulesFiles.are_current(_rules_files):
		var rules := RulesFiles.gather(path, connection.ask)
		if rules.error:
			return [rules.status, rules.error, 0]
		_rules_path = path
		_rules_files = rules.files
	return [Protocol.Status.OK]


# Runs when the first use has started a world.
func _world_started() -> void:
	pass


# Leaves alone the global random numbers, which a game may have seeded.
func _random_seed() -> int:
	return RandomNumberGenerator.new().randi()


func _no_world() -> Array:
	return [Protocol.Status.UNAVAILABLE, _outage, 0]


func _report_reply(reply: Array, blame := "{cause}") -> void:
	var message: String = reply[1]
	if reply[0] == Protocol.Status.UNAVAILABLE:
		_note_outage(message)
	elif reply[0] == Protocol.Status.FAULT:
		message = "The call ran into a bug in the core. Please report it.\n" + message
	_report(blame.format({"cause": message}))


func _note_outage(message: String) -> void:
	if not _outage:
		# Deferred, so that a game whose first call comes early has had time to connect.
		_announce_outage.call_deferred()
	_outage = message


func _announce_outage() -> void:
	if _outage:
		unavailable.emit(_outage)


func _report(message: String) -> void:
	push_error("Heartstrings: " + message)
	if OS.get_thread_caller_id() == _main_thread:
		_emit_failed(message)
	else:
		_emit_failed.call_deferred(message)


func _emit_failed(message: String) -> void:
	last_error = message
	# A handler that makes a mistake of its own would be called without end.
	if not _is_reporting:
		_is_reporting = true
		failed.emit(message)
		_is_reporting = false
