extends RefCounted
## Keeps saves in a browser, where only the files that Godot writes under user:// outlast the page.
## The export's storage.js does the page's part.

## The browser has refused a save that nobody was awaiting.
signal refused(message: String)

const Protocol := preload("protocol.gd")

const _OFFER := " Offer the player download_save() instead."
# This runs in the scope of Godot's file system, whose names a minified template hides.
const _ATTACH := """
HeartstringsStorage.attach(typeof IDBFS !== 'object' || typeof GodotFS !== 'object' ? null
	: (isReading, done) => IDBFS.syncfs(FS.lookupPath('/userfs').node.mount, isReading, done))"""

var _page: JavaScriptObject = JavaScriptBridge.get_interface("window").HeartstringsStorage
var _folder := OS.get_user_data_dir().path_join("")
var _refusal := ""
var _stores_under_way := 0


class HsAnswer:
	signal given(arguments: Array)

	func give(arguments: Array) -> void:
		given.emit(arguments)


func _init() -> void:
	if _permanent_problem():
		return
	JavaScriptBridge.eval(_ATTACH)
	var left: Dictionary = JSON.parse_string(_page.leftIn(_folder))
	for file: String in left:
		_write(file, Marshalls.base64_to_raw(left[file]))
	if left:
		_store_unawaited()


## Why the browser would not keep a save, or "" if it would.
func problem() -> String:
	if not _refusal:
		return _permanent_problem()
	# If there is room by now, the refused save is stored, and the next one can follow.
	if not _stores_under_way:
		_store_unawaited()
	return _refusal


## Saves the world to [param file], and returns what went wrong, or "". [param ask] calls the core;
## if that fails it has said why, and this gives null.
func save(file: String, ask: Callable) -> Variant:
	var trouble: Variant = problem()
	trouble = trouble if trouble else _write_save(file, ask)
	if trouble == "":
		_store_unawaited()
	return trouble


## Like [method save], but returns only once the browser has stored the save, or refused it.
func save_and_wait(file: String, ask: Callable) -> Variant:
	var trouble: Variant = _permanent_problem()
	trouble = trouble if trouble else _write_save(file, ask)
	if trouble == "":
		_refusal = await _store()
		return _refusal
	return trouble


func _permanent_problem() -> String:
	if not _page:
		return "the game was exported without the core."
	if not OS.is_userfs_persistent():
		return "this browser lets the game store nothing." + _OFFER
	if _page.isTemporary:
		return "this browser forgets the saves of a game inside another site's page." + _OFFER
	return ""


func _write_save(file: String, ask: Callable) -> Variant:
	file = file.simplify_path()
	if not file.begins_with(_folder):
		return "a browser keeps only the files under user://."
	var backup := file + ".bak"
	var previous: Variant = null
	if FileAccess.file_exists(file):
		previous = FileAccess.get_file_as_bytes(file)
	var reply: Array = ask.call("save_over", [previous, FileAccess.file_exists(backup)])
	if reply[0] != Protocol.Status.OK:
		return null
	# These are only in memory so far, and are then stored in one transaction.
	var error := _write(file, reply[1][0])
	if error:
		return "%s." % error_string(error)
	if reply[1][1] != null:
		_write(backup, reply[1][1])
	return ""


func _write(path: String, data: PackedByteArray) -> Error:
	var folder := path.get_base_dir()
	if FileAccess.file_exists(folder) or DirAccess.make_dir_recursive_absolute(folder):
		return ERR_FILE_BAD_PATH
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	if not file.store_buffer(data):
		return ERR_FILE_CANT_WRITE
	_page.note(path, Marshalls.raw_to_base64(data))
	return OK


# Gives the browser's refusal, or "".
func _store() -> String:
	var answer := HsAnswer.new()
	var callback := JavaScriptBridge.create_callback(answer.give)
	_stores_under_way += 1
	_page.store(callback)
	var error: String = (await answer.given)[0]
	_stores_under_way -= 1
	return "the browser refused to store the last save (%s).%s" % [error, _OFFER] if error else ""


func _store_unawaited() -> void:
	var refusal := await _store()
	var is_news := refusal and not _refusal
	_refusal = refusal
	if is_news:
		refused.emit("save_game: " + refusal)
