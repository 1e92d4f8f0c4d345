extends "api/world.gd"
## The [code]Heartstrings[/code] autoload: one world of characters, and what they feel.
##
## It starts a world on first use, from the rules in the project setting
## [code]heartstrings/rules/path[/code]. Every call returns at once. A mistake pushes an error,
## emits [signal failed] and gives a harmless value, and the game goes on.
## [codeblock]
## Heartstrings.add_character("mira")
## Heartstrings.perform("friendly_chat", "mira")
## print(Heartstrings.value("mira", "friendship"))
## [/codeblock]
## The calls about characters, relationships, the town and companions are in the scripts that this
## one inherits.

const FilePicker := preload("bridge/file_picker.gd")
const HsModSet := preload("mods/mod_set.gd")
const WebStorage := preload("bridge/web_storage.gd")

# The core's own limits.
const _MAX_DAYS := 36_500
const _MAX_SAVE_BYTES := 1_000_000_000
const _MINUTES_A_DAY := 1440
# One step of advance_over_frames takes a third of a frame, within these bounds, or else one day.
const _STEP_USEC := Vector2i(5000, 40_000)
# An export may leave it out.
const _PROBE := "res://addons/heartstrings/debug/probe.gd"
const _SELF_TEST := "res://addons/heartstrings/self_test.gd"
const _OUTAGE_DIALOG := "res://addons/heartstrings/outage_dialog.gd"

## Moves the clock by itself, in scaled or in real time.
var clock := Clock.new()
## The number of calls that reached the core in the last frame.
var frame_calls := 0
## The microseconds that the last frame spent waiting for the core.
var frame_usec := 0

var _mods := HsModSet.new()
var _calls_before := 0
var _usec_before := 0
var _web_storage := WebStorage.new() if OS.has_feature("web") else null


func _init() -> void:
	super()
	process_mode = Node.PROCESS_MODE_ALWAYS
	if _web_storage:
		_web_storage.refused.connect(_report)
	# Not a preload, so that a game that nobody is debugging never reads it.
	if EngineDebugger.is_active() and ResourceLoader.exists(_PROBE):
		add_child(load(_PROBE).new())


func _ready() -> void:
	if "--heartstrings-self-test" in OS.get_cmdline_user_args():
		# Deferred, so that its exit status comes after any that the game's own _ready sets.
		_run_self_test.call_deferred()
	elif not OS.has_feature("editor"):
		unavailable.connect(_tell_player)


func _process(delta: float) -> void:
	frame_calls = connection.calls - _calls_before
	frame_usec = connection.usec - _usec_before
	_calls_before = connection.calls
	_usec_before = connection.usec
	if _has_world:
		var is_stopped: bool = get_tree().paused or (_bodies and _bodies.is_clock_stopped())
		clock.tick(self, 0.0 if is_stopped else delta)


## Whether a world has been started. Asking does not start one.
func has_world() -> bool:
	return _has_world


## Replaces the world with a new one. The same integer [param seed] gives the same game; without
## one, it is picked at random. Returns whether it worked.
func new_game(seed: Variant = null) -> bool:
	if seed != null and seed is not int and seed is not float:
		_report("new_game: the seed must be an integer, not a %s." % type_string(typeof(seed)))
		return false
	return _replace_world(_random_seed() if seed == null else seed)


## Saves the world to a file such as [code]user://slot1.save[/code], keeping the one before as
## [code].bak[/code]. Returns whether it worked; if not, the old file is as it was. A browser says
## only later that its storage is full: [signal failed] fires then, and it keeps the old file too.
func save_game(path: String) -> bool:
	var file := _save_file(path)
	if not file:
		return false
	if not _web_storage:
		return _ask("save", [file])[0] == Protocol.Status.OK
	return _is_saved(path, _web_storage.save(file, _ask))


## Like [method save_game], but the game keeps drawing while the core writes. Await it. It saves the
## world as it is now, and is finished even if the game quits meanwhile. In a browser it gives true
## only once the save is stored, and false if the storage is full.
func save_over_frames(path: String) -> bool:
	var file := _save_file(path)
	if not file:
		return false
	if _web_storage:
		return _is_saved(path, await _web_storage.save_and_wait(file, _ask))
	var reply := _call_in_background("save", [file])
	while not _has_landed(reply):
		await get_tree().process_frame
	return reply[0] == Protocol.Status.OK


## Whether a save would be kept. It is false only in a browser that denies the game storage, would
## forget it, or has run out of it; offer [method download_save] there.
func can_save() -> bool:
	return _is_on_main_thread() and (not _web_storage or not _web_storage.problem())


## Gives the player the world as a file: a download in a browser, and a Save As dialog on a desktop.
## Await it for whether it worked.
func download_save(file_name := "game.save") -> bool:
	if not _is_on_main_thread():
		return false
	file_name = file_name.validate_filename() if file_name.strip_edges() else "game.save"
	if not _web_storage:
		var picker := FilePicker.new()
		var path := await picker.path(self, file_name)
		return not path.is_empty() and save_game(path)
	var data := snapshot()
	if data:
		JavaScriptBridge.download_buffer(data, file_name)
	return not data.is_empty()


## Lets the player choose a save file, and loads it as [method load_game] does. Call it in answer to
## a click or a key, and await it. If they cancel, it gives false and reports nothing.
func upload_save() -> bool:
	if not _is_on_main_thread():
		return false
	var picker := FilePicker.new()
	if not _web_storage:
		var path := await picker.path(self)
		return not path.is_empty() and load_game(path)
	var file := await picker.upload(_MAX_SAVE_BYTES)
	if file[2]:
		_report("%s: %s" % [file[0], file[2]])
	return file[1] != null and _replace_world(file[1], file[0] + ": {cause}")


## Replaces the world with the one saved at [param path], under the project's current rules.
## Returns whether it worked; if not, the running world is as it was.
func load_game(path: String) -> bool:
	if not _is_on_main_thread():
		return false
	var file := FileAccess.open(path, FileAccess.READ)
	if not file:
		_report("%s: %s." % [path, error_string(FileAccess.get_open_error())])
		return false
	if file.get_length() > _MAX_SAVE_BYTES:
		_report("%s: the file is too large to be a save." % path)
		return false
	var data := file.get_buffer(file.get_length())
	# On Windows an open file cannot be replaced, and a handler of world_replaced may save.
	file.close()
	var has_backup := FileAccess.file_exists(path + ".bak")
	var hint := " The save before it is in %s.bak." % path if has_backup else ""
	return _replace_world(data, path + ": {cause}" + hint)


## The whole world as bytes, to keep in the game's own save or to roll back to. Empty on failure.
func snapshot() -> PackedByteArray:
	var reply := _ask("snapshot", [])
	return reply[1] if reply[0] == Protocol.Status.OK else PackedByteArray()


## Replaces the world with the one in a [method snapshot]. Returns whether it worked.
func restore(data: PackedByteArray) -> bool:
	# The journal keeps these bytes, and the caller may go on to change its own.
	return _replace_world(data.duplicate())


## Reads the rules again, and carries the running world over to them. Returns whether it worked;
## if not, the old rules stay.
func reload_rules() -> bool:
	if not _has_world:
		return new_game()
	var data := snapshot()
	return not data.is_empty() and _replace_world(data)


## Replaces the world with the one at the end of a route: a JSON file from a playtest or from the
## debugger. With [param steps], it stops after that many. The steps fire no signals.
## [codeblock]
## var played := Heartstrings.play_route("res://routes/wedding.json")
## assert(played.ok, played.problem)
## [/codeblock]
func play_route(path: String, steps := -1) -> HeartstringsPlayedRoute:
	if not new_game(0):
		return HeartstringsPlayedRoute.new({"problem": "No world could start: " + last_error})
	var data := FileAccess.get_file_as_bytes(path)
	var reply := [Protocol.Status.MISTAKE, "%s." % error_string(FileAccess.get_open_error())]
	if FileAccess.get_open_error() == OK:
		_finish_background()
		reply = connection.ask(Protocol.request("play_route", [data, steps]))
	if reply[0] != Protocol.Status.OK:
		_report_reply(reply, path + ": {cause}")
	elif _replace_world(reply[1].snapshot):
		return HeartstringsPlayedRoute.new(reply[1])
	return HeartstringsPlayedRoute.new({"problem": last_error})


## Adds the rules of each mod in [param folder], such as [code]user://mods[/code], after the game's,
## by name. A running world is carried over. Returns every mod so far, in order. One that has a
## mistake is skipped and reported.
func load_mods(folder: String) -> Array[HeartstringsMod]:
	if not folder.is_absolute_path():
		_report('load_mods: "%s" is not a full path, such as user://mods.' % folder)
		return []
	var mods: HsModSet = _mods.with_folder(folder.simplify_path())
	var found: Array[HeartstringsMod] = []
	if _use_mods(mods):
		found.assign(mods.mods)
	return found


## Goes back to the game's own rules. The mods' data lies dormant. Returns whether it worked.
func unload_mods() -> bool:
	return _use_mods(HsModSet.new())


## Like [method advance_days], with the same result, but the game keeps drawing while the core
## works. Await it, and watch [signal advance_progressed]. Events come only as signals.
func advance_over_frames(days: float) -> HeartstringsOutcome:
	var has_whole_minutes := absf(days * _MINUTES_A_DAY - roundf(days * _MINUTES_A_DAY)) <= 1e-6
	var can_split := days > 0 and days <= _MAX_DAYS and has_whole_minutes
	if not can_split or OS.get_thread_caller_id() != _main_thread:
		return advance_days(days)
	var total := ceili(days)
	var world_number := _world_number
	var done := 0
	var step := 1
	while done < total:
		# A timer fires after every _process, so this frame's reads don't wait for the step.
		await get_tree().create_timer(0.0).timeout
		if world_number != _world_number:
			return HeartstringsOutcome.refusal("The world was replaced.")
		var reply := _call_in_background("advance_days", [minf(step, days - done)])
		await get_tree().process_frame
		while not _has_landed(reply):
			await get_tree().process_frame
		if reply[0] != Protocol.Status.OK:
			return _outcome_of(reply)
		done += step
		if world_number == _world_number:
			advance_progressed.emit(done, total)
		@warning_ignore("integer_division")
		step = clampi(
			step * _usec_for_a_step() / maxi(reply[2], 1), 1, mini(step * 2, total - done)
		)
	if world_number != _world_number:
		return HeartstringsOutcome.refusal("The world was replaced.")
	return HeartstringsOutcome.new({"ok": true})


# The path on disk, or "" after reporting why there can be no save.
func _save_file(path: String) -> String:
	if not _is_on_main_thread():
		return ""
	var file := ProjectSettings.globalize_path(path)
	if not file.is_absolute_path() or file.contains("://"):
		_report('Cannot save to "%s". Use a path that starts with user://.' % path)
		return ""
	return file


# A null problem is one that the core has reported.
func _is_saved(path: String, problem: Variant) -> bool:
	if problem:
		_report("%s: cannot write the save: %s" % [path, problem])
	return problem == ""


func _usec_for_a_step() -> int:
	var frame := get_process_delta_time() / maxf(Engine.time_scale, 0.001)
	return clampi(int(frame * 1e6 / 3), _STEP_USEC.x, _STEP_USEC.y)


func _use_mods(mods: HsModSet) -> bool:
	if not _is_on_main_thread():
		return false
	var before := _mods
	_mods = mods
	if _has_world:
		if reload_rules():
			return true
	else:
		var reply := _gather_rules()
		if reply[0] == Protocol.Status.OK:
			reply = _mods.gather(_rules_path, _rules_files, connection.ask)
		if reply[0] == Protocol.Status.OK:
			_report_skipped_mods()
			return true
		_report_reply(reply)
	_mods = before
	return false


func _send_start(origin: Variant) -> Array:
	if _mods.folders.is_empty():
		return super(origin)
	var reply := _mods.gather(_rules_path, _rules_files, connection.ask)
	if reply[0] != Protocol.Status.OK:
		return reply
	var source := [_rules_path] + _mods.paths()
	return connection.start_world(source, _rules_files.merged(_mods.files), origin)


func _report_skipped_mods() -> void:
	while _mods.unreported:
		var mod: HeartstringsMod = _mods.unreported.pop_front()
		_report('The mod "%s" was skipped: %s' % [mod.name, mod.problem])


func _run_self_test() -> void:
	# On a world of its own, which the game cannot then save over a player's.
	var world: Node = get_script().new()
	var has_passed: bool = load(_SELF_TEST).new(world).run()
	world.free()
	get_tree().quit(0 if has_passed else 1)


func _tell_player(message: String) -> void:
	if unavailable.get_connections().size() > 1:
		return
	if DisplayServer.get_name() == "headless":
		get_tree().quit(1)
	elif not has_node("OutageDialog"):
		# With no world, the game's set-up calls have been lost, so it must start again.
		add_child(load(_OUTAGE_DIALOG).new(message, _try_again if _has_world else Callable()))


func _try_again() -> bool:
	if connection.try_again():
		_outage = ""
	return not _outage


func _replace_world(origin: Variant, blame := "{cause}") -> bool:
	if not _is_on_main_thread() or not _start_world(origin, blame):
		return false
	if origin is PackedByteArray and OS.is_debug_build():
		for line in load_report():
			push_warning("Heartstrings: " + line)
	_queue_world_replaced()
	if origin is PackedByteArray:
		_hold_signals(_end_walks)
	_hold_signals(_world_started)
	_emit_due()
	return true


# A save holds no body's position, and may be loaded in a scene that has no bodies.
func _end_walks() -> void:
	if walkers():
		set_walkers([])


func _world_started() -> void:
	clock.reset()
	clock.tick(self, 0.0)
	_report_skipped_mods()
