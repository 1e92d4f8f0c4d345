extends "transport.gd"
## A core inside the game's own process, run by py4godot.
##
## py4godot leaks every string that crosses it and garbles byte arrays, so only lengths cross.
## The bytes lie in a temporary file that both sides hold open.

const Protocol := preload("protocol.gd")
const Py4godotFolder := preload("py4godot_folder.gd")

const _SCRIPT := "res://addons/heartstrings/bridge/heartstrings_core.py"
const _CURE := "Install py4godot, and run `heartstrings install . --py4godot` in the game's folder."

var _core: Object
var _mailbox: FileAccess
var _replies: Array[Array] = []
var _problem := "it has not been started."


func start() -> void:
	stop()
	_problem = _open()
	if not _problem:
		_problem = Protocol.handshake_problem(ask(Protocol.request("hello")))
	if _problem:
		stop()


func stop() -> void:
	if _core:
		_core.call(&"close_mailbox")
		_core.free()
		_core = null
	if _mailbox:
		_mailbox.close()
		DirAccess.remove_absolute(_mailbox.get_path_absolute())
		_mailbox = null
	_replies.clear()


func is_running() -> bool:
	return _core != null


func send(request: PackedByteArray) -> bool:
	if not _core:
		return false
	_mailbox.seek(0)
	_mailbox.store_buffer(request)
	_mailbox.flush()
	var size: int = _core.call(&"answer", request.size())
	if size > 0:
		_mailbox.seek(0)
		_replies.append(bytes_to_var(_mailbox.get_buffer(size)))
	else:
		var message := "The core could not answer: is %s full?" % OS.get_temp_dir()
		_replies.append([Protocol.Status.FAULT, message, 0])
	return true


func poll() -> Array:
	if not _core:
		var message := "The core cannot start in py4godot: %s %s" % [_problem, _CURE]
		return [Protocol.Status.UNAVAILABLE, message, 0]
	return _replies.pop_front() if _replies else []


func wait() -> Array:
	return poll()


func _open() -> String:
	_mailbox = FileAccess.create_temp(FileAccess.WRITE_READ, "heartstrings", "tmp", true)
	if not _mailbox:
		return "no file can be made in %s." % OS.get_temp_dir()
	_core = _create_core()
	if not _core:
		return ("py4godot is not loaded. " + Py4godotFolder.problem()).strip_edges()
	var problem_size: int = _core.call(&"open_mailbox", _mailbox.get_path_absolute())
	if problem_size:
		return _mailbox.get_buffer(problem_size).get_string_from_utf8()
	if OS.get_name() != "Windows":
		# Both sides have it open, so it needs no name, and not even a crash leaves it behind.
		DirAccess.remove_absolute(_mailbox.get_path_absolute())
	return ""


func _create_core() -> Object:
	# Only py4godot can load a Python script, so this cannot be a preload.
	if "py" not in ResourceLoader.get_recognized_extensions_for_type("Script"):
		return null
	var core := Node.new()
	core.set_script(load(_SCRIPT))
	return core
