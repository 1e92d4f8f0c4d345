extends RefCounted
## All that it takes to rebuild the world: a checkpoint, and the writes made since.
##
## A snapshot of a large town takes longer than a frame. But the core is deterministic, so when the
## journal grows long, a second, short-lived core replays it and makes the next checkpoint. A
## browser has no second core, so there the game's own takes the snapshot, and less often.

const HsPipeTransport := preload("pipe_transport.gd")
const HsTransport := preload("transport.gd")
const Protocol := preload("protocol.gd")

# A game may write faster than the second core replays. At this many times the limits, the game's
# own core takes the snapshot instead, so that the journal stays bounded.
const _FULL_AT := 8.0

## A new checkpoint is begun at this many writes...
var max_writes := 5000
## ...or at this many bytes of them...
var max_bytes := 4 << 20
## ...or when they would take this long to replay.
var max_usec := 30_000_000 if OS.has_feature("web") else 2_000_000

# The arguments of the "start" request: the rules' path, their files, and a seed or a snapshot.
var _checkpoint: Array = []
var _writes: Array[PackedByteArray] = []
var _bytes := 0
var _usec := 0
var _compaction: HsCompaction


## Turns a checkpoint and some writes into a snapshot, on a thread of its own.
class HsCompaction:
	extends RefCounted

	var writes: int
	var bytes: int
	var usec: int
	var is_wanted := true
	var thread := Thread.new()

	func run(requests: Callable) -> Variant:
		var core := HsPipeTransport.new("heartstrings.bridge", ["--background"])
		core.start()
		for request: PackedByteArray in requests.call() + [Protocol.request("snapshot")]:
			core.send(request)
		var replies: Array[Array] = []
		while is_wanted and replies.size() < 3:
			var reply := core.poll()
			if reply.is_empty():
				OS.delay_usec(250)
			elif reply[0] == Protocol.Status.OK:
				replies.append(reply)
			else:
				break
		core.stop()
		return replies[2][1] if replies.size() == 3 else null


## Whether there is a world to rebuild.
func has_checkpoint() -> bool:
	return not _checkpoint.is_empty()


## The number of writes since the checkpoint.
func size() -> int:
	return _writes.size()


## Begins again from the arguments of a "start" request.
func restart(checkpoint: Array) -> void:
	cancel()
	_checkpoint = checkpoint
	_writes = []
	_bytes = 0
	_usec = 0


## Begins again from a snapshot of the world as it is now.
func restart_from(snapshot: PackedByteArray) -> void:
	restart([_checkpoint[0], _checkpoint[1], snapshot])


## Adds a write that the core has applied. Returns false if the journal is full and a second core
## could not shorten it; it then needs [method restart_from].
func record(request: PackedByteArray, usec: int) -> bool:
	_writes.append(request)
	_bytes += request.size()
	_usec += usec
	if _writes.size() < max_writes and _bytes < max_bytes and _usec < max_usec:
		return true
	if OS.has_feature("web"):
		return false
	if not _compaction:
		_begin_compaction()
	elif not _compaction.thread.is_alive():
		return _finish_compaction()
	return _fullness() < _FULL_AT


## Rebuilds the world in a core that has just started, and returns the last reply.
func replay_into(core: HsTransport) -> Array:
	var reply: Array = []
	for request in _requests(_checkpoint, _writes):
		reply = core.ask(request)
		if reply[0] != Protocol.Status.OK:
			break
	return reply


## Ends the second core, if there is one.
func cancel() -> void:
	if _compaction:
		_compaction.is_wanted = false
		_compaction.thread.wait_to_finish()
		_compaction = null


static func _requests(checkpoint: Array, writes: Array[PackedByteArray]) -> Array[PackedByteArray]:
	return [Protocol.request("start", checkpoint), Protocol.request("replay", [writes])]


func _fullness() -> float:
	return max(
		_writes.size() / float(max_writes), _bytes / float(max_bytes), _usec / float(max_usec)
	)


func _begin_compaction() -> void:
	_compaction = HsCompaction.new()
	_compaction.writes = _writes.size()
	_compaction.bytes = _bytes
	_compaction.usec = _usec
	_compaction.thread.start(_compaction.run.bind(_requests.bind(_checkpoint, _writes.duplicate())))


func _finish_compaction() -> bool:
	var finished := _compaction
	var snapshot: Variant = finished.thread.wait_to_finish()
	_compaction = null
	if snapshot == null:
		return false
	_checkpoint = [_checkpoint[0], _checkpoint[1], snapshot]
	_writes = _writes.slice(finished.writes)
	_bytes -= finished.bytes
	_usec -= finished.usec
	return true
