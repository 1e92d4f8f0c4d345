extends RefCounted
## Keeps saves in a browser, where only the files that Godot writes under user:// outlast the page.

## The browser has refused a save that had been handed to it.
signal refused(message: String)

const Protocol := preload("protocol.gd")

const _OFFER := " Offer the player download_save() instead."
# Godot stores its files on its next frame, which never comes in a hidden tab, and only logs a
# failure. It also stores a tab's whole copy of them, so other tabs must take in each save, or their
# next write would delete it. This runs in the scope of Godot's file system, and does nothing in a
# template that hides those names.
const _FLUSHER := """
(() => {
	const hasNames = typeof IDBFS === 'object' && typeof GodotFS === 'object';
	const sync = (isReading, done) => hasNames && GodotFS._mount_points.forEach(
		(path) => IDBFS.syncfs(FS.lookupPath(path).node.mount, isReading, done));
	const otherTabs = new BroadcastChannel('heartstrings-saves');
	otherTabs.onmessage = () => sync(true, () => {});
	window.HeartstringsFlush = (done) => sync(false, (error) => {
		error || otherTabs.postMessage('saved');
		done(error ? error.name || 'an error' : '');
	});
})()"""

var _refusal := ""
var _flushes_under_way := 0
var _on_flushed: JavaScriptObject


func _init() -> void:
	if OS.is_userfs_persistent():
		JavaScriptBridge.eval(_FLUSHER)
		_on_flushed = JavaScriptBridge.create_callback(_note_flush)


## Why the browser would not keep a save, or "" if it would.
func problem() -> String:
	if not OS.is_userfs_persistent():
		return "this browser lets the game store nothing." + _OFFER
	if _refusal:
		# If there is room by now, the refused save is stored, and the next one can follow.
		if not _flushes_under_way:
			_flush()
		return "the browser refused to store the last save (%s).%s" % [_refusal, _OFFER]
	return ""


## Saves the world to [param file], and returns what went wrong, or "". [param ask] calls the core;
## if that fails it has said why, and this gives null.
func save(file: String, ask: Callable) -> Variant:
	if not file.simplify_path().begins_with(OS.get_user_data_dir().path_join("")):
		return "a browser keeps only the files under user://."
	var refusal := problem()
	if refusal:
		return refusal
	var backup := file + ".bak"
	var previous: Variant = null
	if FileAccess.file_exists(file):
		previous = FileAccess.get_file_as_bytes(file)
	var reply: Array = ask.call("save_over", [previous, FileAccess.file_exists(backup)])
	if reply[0] != Protocol.Status.OK:
		return null
	# Until the flush these are only in memory, and it stores both in one transaction.
	var error := _write(file, reply[1][0])
	if error:
		return "%s." % error_string(error)
	if reply[1][1] != null:
		_write(backup, reply[1][1])
	_flush()
	return ""


func _write(path: String, data: PackedByteArray) -> Error:
	var folder := path.get_base_dir()
	if FileAccess.file_exists(folder) or DirAccess.make_dir_recursive_absolute(folder):
		return ERR_FILE_BAD_PATH
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	return OK if file.store_buffer(data) else ERR_FILE_CANT_WRITE


func _flush() -> void:
	_flushes_under_way += 1
	JavaScriptBridge.get_interface("window").HeartstringsFlush(_on_flushed)


func _note_flush(arguments: Array) -> void:
	_flushes_under_way -= 1
	var is_news: bool = arguments[0] and not _refusal
	_refusal = arguments[0]
	if is_news:
		refused.emit("save_game: " + problem())
