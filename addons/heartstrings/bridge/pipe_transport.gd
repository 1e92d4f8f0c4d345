extends "transport.gd"
## A core in a child process, on the other end of a pipe.
##
## When the child cannot start, dies or falls silent, the requests that wait are dropped and the
## next reply says why. So does every later one, until [method start] is called again.

const CoreLocator := preload("core_locator.gd")
const Protocol := preload("protocol.gd")
const Settings := preload("../settings.gd")

# A first start may have to compile Python's files, or wait for a virus scanner.
const _START_TIMEOUT_FACTOR := 4
const _KEPT_STDERR_BYTES := 2000
const _KILLED_CURE := "An antivirus program, or a lack of memory, may be ending it."

## The child's process id, or 0 while there is none.
var pid := 0
## How long the child may stay silent while it owes a reply.
var timeout_seconds: float = Settings.read(Settings.TIMEOUT_SECONDS)

# Spinning answers soonest while the core has a processor to itself, and sleeping when it doesn't.
# Windows cannot sleep for less than a millisecond, so there it always pays to spin.
var _spin_usec := 2000 if OS.get_name() == "Windows" else 400
var _waits_to_yield := 0 if OS.get_name() == "Windows" else 32
var _waits_without_spin := 0
var _arguments: PackedStringArray
var _python := ""
var _untried: Array[String] = []
# Why the first choice of Python could not start, which matters more than why the others can't.
var _start_problem := ""
var _was_killed := false
var _pipe: FileAccess
var _stderr: FileAccess
var _stderr_tail: PackedByteArray
var _is_greeted := false
var _failure: Array = [Protocol.Status.UNAVAILABLE, "The core has not been started.", 0]
var _last_activity_usec := 0
# The first is the one that is being sent or answered.
var _frames: Array[PackedByteArray] = []
var _sent := 0
var _received: PackedByteArray


## [param module] is run with Godot's process id, and then [param extra_arguments].
func _init(module := "heartstrings.bridge", extra_arguments: PackedStringArray = []) -> void:
	# -I shuts out the PYTHON* variables, the user's own packages and the working directory.
	_arguments = ["-I", "-X", "utf8", "-m", module, str(OS.get_process_id())]
	_arguments.append_array(extra_arguments)


func _notification(what: int) -> void:
	# A RefCounted that is being deleted cannot call its own methods.
	if what == NOTIFICATION_PREDELETE and pid and OS.is_process_running(pid):
		OS.kill(pid)


func start() -> void:
	stop()
	_is_greeted = false
	_was_killed = false
	_start_problem = ""
	if Engine.get_version_info().hex < 0x040502 and OS.get_name() != "Windows":
		# Before that, writing to a child that has died kills the game with SIGPIPE.
		_failure = [Protocol.Status.UNAVAILABLE, "It needs Godot 4.5.2 or later.", 0]
		return
	_untried = CoreLocator.find_pythons()
	_start_next([Protocol.frame(Protocol.request("hello"))])


func may_start_next_time() -> bool:
	return _was_killed


func stop() -> void:
	if is_running():
		OS.kill(pid)
	pid = 0
	_pipe = null
	_stderr = null
	_frames = []
	_received.clear()


func is_running() -> bool:
	return pid != 0 and OS.is_process_running(pid)


func send(request: PackedByteArray) -> bool:
	if not pid:
		return false
	_frames.append(Protocol.frame(request))
	if _frames.size() > 1:
		return true
	_sent = 0
	return _send_piece()


func poll() -> Array:
	var reply := _take_reply()
	return reply if reply else _check_health()


func wait() -> Array:
	_waits_without_spin -= 1
	var spin := 0 if _waits_without_spin >= 0 else _spin_usec
	var has_slept := false
	while pid:
		var reply := _take_reply()
		if reply:
			# A quick call that came late was waiting for the very processor that was spinning.
			if has_slept and reply[2] * 2 < spin:
				_waits_without_spin = _waits_to_yield
			return reply
		var silence := Time.get_ticks_usec() - _last_activity_usec
		if silence > spin:
			reply = _check_health() if silence > _spin_usec else []
			if reply:
				return reply
			OS.delay_usec(clampi(silence >> 4, 20, 1000))
			has_slept = true
	return _failure


# Starts the next Python, and hands it `frames`: the greeting, and whatever waited behind that.
func _start_next(frames: Array[PackedByteArray]) -> void:
	_frames = frames
	_stderr_tail.clear()
	_python = _untried.pop_front() if _untried else ""
	if not FileAccess.file_exists(_python):
		_fail("there is no such file." if _python else "it is not installed.")
		return
	CoreLocator.make_runnable(_python)
	var child := OS.execute_with_pipe(_python, _arguments, false)
	if child.is_empty():
		_fail("this system would not run it.")
		return
	pid = child.pid
	_pipe = child.stdio
	_stderr = child.stderr
	_sent = 0
	_send_piece()


# This fails only if the child has gone, which the wait for its reply finds too.
func _send_piece() -> bool:
	_sent += Protocol.PIECE_BYTES
	_last_activity_usec = Time.get_ticks_usec()
	return _pipe.store_buffer(_frames[0].slice(_sent - Protocol.PIECE_BYTES, _sent))


func _take_reply() -> Array:
	while pid:
		var chunk := _pipe.get_buffer(65536 if _received else 4096)
		if chunk.is_empty():
			break
		_last_activity_usec = Time.get_ticks_usec()
		_received.append_array(chunk)
		var reply := _parse()
		if reply:
			return reply
	return []


func _parse() -> Array:
	while _received.size() >= 4:
		var size := _received.decode_u32(0)
		if size > Protocol.MAX_FRAME_BYTES or (size != Protocol.HEARTBEAT and _frames.is_empty()):
			return _fail("it does not answer as a Heartstrings core.")
		if size == Protocol.MORE:
			_send_piece()
		elif size != Protocol.HEARTBEAT:
			return _finish_frame(size) if _received.size() >= 4 + size else []
		_received = _received.slice(4)
	return []


func _finish_frame(size: int) -> Array:
	var reply: Variant = _received.decode_var(4)
	if reply is not Array or reply.size() < 3:
		return _fail("it does not answer as a Heartstrings core.")
	_received = _received.slice(4 + size)
	if not _is_greeted:
		var problem := Protocol.handshake_problem(reply)
		if problem:
			return _fail(problem)
		_is_greeted = true
		reply = []
	_frames.pop_front()
	if _frames:
		_sent = 0
		_send_piece()
	return reply


func _check_health() -> Array:
	if not pid:
		return _failure
	# Asked first, so that the last output of a child that has just ended is read below.
	var is_alive := OS.is_process_running(pid)
	# A child whose stderr is full would wait for ever.
	_stderr_tail = (_stderr_tail + _stderr.get_buffer(65536)).slice(-_KEPT_STDERR_BYTES)
	if not is_alive:
		return _fail("it stopped.", _stderr_tail.is_empty())
	var limit := timeout_seconds * (1 if _is_greeted else _START_TIMEOUT_FACTOR)
	if _frames and Time.get_ticks_usec() - _last_activity_usec > limit * 1e6:
		return _fail("it was silent for %s seconds." % limit)
	return []


# Returns the reply that says so, or nothing if another Python has taken over.
func _fail(cause: String, seems_killed := false) -> Array:
	var frames := _frames
	stop()
	var stderr_text := _stderr_tail.get_string_from_utf8().strip_edges()
	if stderr_text:
		cause += ' It said: "%s".' % stderr_text.rsplit("\n", true, 1)[-1]
	if _is_greeted:
		_failure = [Protocol.Status.LOST, "The core was lost: " + cause, 0]
		return _failure
	if not _start_problem:
		var cure := CoreLocator.quarantine_cure(_python)
		_was_killed = seems_killed and not cure
		cure = _KILLED_CURE if _was_killed else cure if cure else CoreLocator.cure()
		var where := " with " + _python if _python else ""
		_start_problem = "The core cannot start%s: %s %s" % [where, cause, cure]
	_failure = [Protocol.Status.UNAVAILABLE, _start_problem, 0]
	if _untried:
		_start_next(frames)
	return [] if pid else _failure
