extends RefCounted
## The game's connection to its core. If that dies or hangs, it rebuilds the world in a new one.
##
## A lost core takes its half-done call with it, and the journal holds only calls that were
## answered. So asking the new core again applies each call exactly once.

## The world has been replaced by one from this seed or snapshot.
signal world_started(origin: Variant)
## The core has applied this write.
signal committed(request: PackedByteArray)

const HsJournal := preload("journal.gd")
const HsPipeTransport := preload("pipe_transport.gd")
const HsTransport := preload("transport.gd")
const Protocol := preload("protocol.gd")
const Py4godotTransport := preload("py4godot_transport.gd")
const Settings := preload("../settings.gd")
const WebTransport := preload("web_transport.gd")

# Restarts go on until the timeout, and at least this many times, since a replay may outlast it.
const _MIN_RESTARTS := 3
# A call that crashes this many cores in a row is taken to be the cause, and fails.
const _MAX_RETRIES := 3
const _MSEC_BETWEEN_RESTARTS := 20
# A game that reads every frame must not try to start a broken core every frame.
const _RETRY_COOLDOWN_MSEC := 10_000

## How the core is reached.
var transport: HsTransport
## What a new core is rebuilt from; null under py4godot, where a crash takes the game with it.
var journal: HsJournal
## The number of requests so far.
var calls := 0
## The time so far that the game has spent waiting for replies.
var usec := 0
## How many times the world has been rebuilt in a new core.
var recoveries := 0

var _request: PackedByteArray
var _subscription: PackedByteArray
# The reply to a request that was never sent.
var _refusal: Array = []
# The reply that says why there is no core, once restarting has been given up.
var _outage_reply: Array = []
var _retry_at_msec := 0


func _init() -> void:
	if OS.has_feature("web"):
		transport = WebTransport.new()
		journal = HsJournal.new()
		transport.start()
	elif Settings.read(Settings.TRANSPORT) == "py4godot":
		transport = Py4godotTransport.new()
	else:
		transport = HsPipeTransport.new()
		journal = HsJournal.new()
		# Python starts while the game's first scene loads.
		transport.start()


## Ends the core.
func close() -> void:
	if journal:
		journal.cancel()
	transport.stop()


## Hands over a request, and waits for its reply.
func ask(request: PackedByteArray) -> Array:
	send(request)
	return wait()


## Hands over a request. Take its reply, with [method poll] or [method wait], before the next.
func send(request: PackedByteArray) -> void:
	var started := Time.get_ticks_usec()
	calls += 1
	_request = request
	_refusal = []
	if request.size() > Protocol.MAX_FRAME_BYTES:
		_refusal = [Protocol.Status.MISTAKE, "the arguments are larger than 1 GB.", 0]
	elif _outage_reply and Time.get_ticks_msec() < _retry_at_msec:
		_refusal = _outage_reply
	elif not transport.send(request):
		_refusal = _recover(_deadline())
		if not _refusal:
			transport.send(request)
	usec += Time.get_ticks_usec() - started


## The reply if it is ready, or else an empty Array.
func poll() -> Array:
	if _refusal:
		return _refusal
	var reply := transport.poll()
	return _retry_in_new_core(reply) if reply and reply[0] > Protocol.Status.MISTAKE else reply


## Waits for the reply.
func wait() -> Array:
	if _refusal:
		return _refusal
	var started := Time.get_ticks_usec()
	var reply := transport.wait()
	if reply[0] > Protocol.Status.MISTAKE:
		reply = _retry_in_new_core(reply)
	usec += Time.get_ticks_usec() - started
	return reply


## Notes that the request just answered changed the world, and took the core [param cost_usec].
func commit(cost_usec: int) -> void:
	committed.emit(_request)
	if journal and not journal.record(_request, cost_usec):
		var reply := ask(Protocol.request("snapshot"))
		if reply[0] == Protocol.Status.OK:
			journal.restart_from(reply[1])


## Replaces the world. [param source] is the rules' path, or an Array of that and each mod's.
## [param origin] is a seed or a snapshot.
func start_world(source: Variant, rules_files: Dictionary, origin: Variant) -> Array:
	var checkpoint := [source, rules_files, origin]
	var reply := ask(Protocol.request("start", checkpoint))
	if reply[0] == Protocol.Status.OK:
		_subscription = []
		if journal:
			journal.restart(checkpoint)
		world_started.emit(origin)
	return reply


## Chooses which of the town's own events the core sends.
func subscribe(types: Array[StringName]) -> void:
	_subscription = Protocol.request("subscribe", [types])
	ask(_subscription)


## Whether there is a core, after one more try at starting it if there was none.
func try_again() -> bool:
	return _outage_reply.is_empty() or _recover(0).is_empty()


func _retry_in_new_core(reply: Array) -> Array:
	var deadline := _deadline()
	for repeat in _MAX_RETRIES:
		if reply[0] < Protocol.Status.LOST or (repeat and Time.get_ticks_msec() > deadline):
			break
		if reply[0] == Protocol.Status.UNAVAILABLE and not transport.may_start_next_time():
			return _give_up(reply)
		if _recover(deadline):
			return _outage_reply
		reply = transport.ask(_request)
	if reply[0] > Protocol.Status.MISTAKE and journal:
		# The call fails alone: the next one finds no core, and rebuilds the world without it.
		transport.stop()
	return reply


# Builds the world in a new core. Returns [] on success, or else the reply that says why it cannot.
func _recover(deadline: int) -> Array:
	var has_world := journal and journal.has_checkpoint()
	var reply := _restart(has_world)
	var restarts := 1
	while reply[0] != Protocol.Status.OK:
		# A core that has held a world can run here, so whatever keeps it from starting may pass.
		# But a browser's core starts only between frames, so there it is no use waiting.
		var may_pass := (
			transport.may_start_next_time() or (has_world and transport is HsPipeTransport)
		)
		var has_time := restarts < _MIN_RESTARTS or Time.get_ticks_msec() < deadline
		if _outage_reply or not may_pass or not has_time:
			return _give_up(reply)
		OS.delay_msec(_MSEC_BETWEEN_RESTARTS)
		reply = _restart(has_world)
		restarts += 1
	_outage_reply = []
	recoveries += int(has_world)
	return []


func _restart(has_world: bool) -> Array:
	transport.start()
	if not has_world:
		return transport.ask(Protocol.request("hello"))
	var reply := journal.replay_into(transport)
	if reply[0] == Protocol.Status.OK and _subscription:
		return transport.ask(_subscription)
	return reply


func _deadline() -> int:
	return Time.get_ticks_msec() + int(Settings.read(Settings.TIMEOUT_SECONDS) * 1000)


func _give_up(reply: Array) -> Array:
	transport.stop()
	_outage_reply = [Protocol.Status.UNAVAILABLE, reply[1], 0]
	_retry_at_msec = Time.get_ticks_msec() + _RETRY_COOLDOWN_MSEC
	return _outage_reply
