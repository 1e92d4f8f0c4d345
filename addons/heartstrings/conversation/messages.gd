extends RefCounted
## Has the user's messages read and counted, each once and in order, and the last one answered.
##
## A message counts when it is passed to [code]chat[/code], where the rules act on it.

const HsAutoload := preload("../heartstrings.gd")
const HsReading := preload("reading.gd")
const HsSpeakers := preload("speakers.gd")
const IdCheck := preload("../nodes/id_check.gd")

const _MESSAGES_BEFORE_WARNING := 20

## The messages that have not counted yet, oldest first.
var unread: Array[String] = []

var _world: HsAutoload
var _node: HeartstringsConversation
var _speakers: HsSpeakers
# The model's reading of the first unread message.
var _reading: HsReading
var _is_cancelled := false
var _counted := 0
var _first_time := 0


func _init(world: HsAutoload, node: HeartstringsConversation, speakers: HsSpeakers) -> void:
	_world = world
	_node = node
	_speakers = speakers


## Whether a message is being read, or is about to be.
func is_busy() -> bool:
	return not (unread.is_empty() or _is_cancelled)


## Queues a message behind any that is being read. One that the model may not read counts at once.
func add(text: String) -> void:
	if _is_cancelled:
		unread.clear()
	unread.append(text)
	if not (_reading and _model_may_read(text)):
		resume()


## Stops all reading and answering. What is unread counts only if [method resume] follows.
func cancel() -> void:
	_is_cancelled = true
	_speakers.stop()
	if _reading:
		_reading.completion.close()
		_reading = null


## Reads what is unread, from the start.
func resume() -> void:
	cancel()
	_is_cancelled = false
	_speakers.outcome = null
	_speakers.cause = &""
	_count_unread()


## Takes back the last message, whether it has counted or not.
func take_back() -> HeartstringsOutcome:
	var undone := HeartstringsOutcome.new({"ok": true})
	if unread:
		unread.pop_back()
	else:
		undone = _world.undo_chat(_node.character_id, _node.user)
	if undone.ok and not unread:
		cancel()
		_speakers.outcome = null
	return undone


## Whether [param text] may be a call for help, which is never to be left unheard.
func is_urgent(text: String) -> bool:
	return not _model_may_read(text) or _suggests_crisis(text)


## Whether a message that the model is still reading may be a crisis.
func may_be_crisis() -> bool:
	return is_busy() and unread.any(_suggests_crisis)


## Has the built-in reader count what is being read, as the talk is ending. Nothing answers it.
func count_now() -> void:
	var waiting := unread.duplicate() if is_busy() else []
	cancel()
	if waiting and IdCheck.are_alive(_world, [_node.character_id, _node.user]):
		unread.clear()
		for text: String in waiting:
			_count(text, {})


## Advances the request that is under way. Call it once a frame.
func poll(delta: float) -> void:
	if not _reading:
		return
	var reading := _reading
	var request := reading.completion
	request.poll(delta)
	if not request.is_done:
		return
	var intent := reading.intent()
	var turn_before := _speakers.turn
	if request.warning:
		_node._warn(request.warning)
	if reading.problem and request.was_reached:
		var lead := "The model read only a part of" if intent else "The model could not read"
		_node._warn("%s the message: %s" % [lead, reading.problem])
	if turn_before == _speakers.turn:
		_reading = null
		# Asking a model that is not there again would only double the wait.
		_count_unread(intent, true, null if request.was_reached else reading)


func _suggests_crisis(text: String) -> bool:
	return _world.read_message(text, _node.character_id).get("crisis", false)


func _model_may_read(text: String) -> bool:
	var hearers := _speakers.listeners_of(_node.character_id) + [_node.character_id]
	return hearers.all(
		func(who: String) -> bool: return _world.model_may_read(who, text, _node.user)
	)


# Counts messages until one has to wait for the model. With [param is_read], the model has read the
# first one as [param intent]. After a [param failure], the model is not asked.
func _count_unread(intent := {}, is_read := false, failure: HsReading = null) -> void:
	var turn_before := _speakers.turn
	while unread:
		var may_ask := not (is_read or failure) and _node.model_reads and _node.has_model()
		if may_ask and unread.all(_model_may_read):
			_read(unread[0])
			return
		_count(unread.pop_front(), intent)
		if turn_before != _speakers.turn:
			return
		intent = {}
		is_read = false
	if _speakers.outcome and failure:
		_speakers.give_up(failure.completion.cause, failure.completion.error)
	elif _speakers.outcome:
		_speakers.answer()


func _read(text: String) -> void:
	var turn_before := _speakers.turn
	var reading := HsReading.new(_world, _node, text)
	reading.start(_node)
	if turn_before == _speakers.turn:
		_reading = reading
	else:
		reading.completion.close()


# With an empty intent, the built-in reader decides.
func _count(text: String, intent: Dictionary) -> void:
	var turn_before := _speakers.turn
	var who := _node.character_id
	var options := {
		"user": _node.user,
		"transcribe": true,
		"gifts": Array(_node.gifts),
		"listeners": _speakers.listeners_of(who),
	}
	if intent:
		options.intent = intent
	var outcome := _world.chat(who, text, options)
	if turn_before == _speakers.turn:
		_speakers.outcome = outcome if outcome.ok else null
	if not outcome.ok:
		_node.failed.emit(outcome.reason)
		return
	_warn_if_clock_never_moves()
	_node.heard.emit(outcome)
	# A crisis line or a refusal is said at once, before the next message is read.
	var needs_care := outcome.result == "crisis" or _speakers.lines.is_withheld(outcome)
	if unread and needs_care and turn_before == _speakers.turn:
		_speakers.say_written()


func _warn_if_clock_never_moves() -> void:
	_counted += 1
	if _counted == 1:
		_first_time = _world.time()
	elif (
		_counted == _MESSAGES_BEFORE_WARNING and _world.day() == 0 and _world.time() == _first_time
	):
		push_warning(
			(
				"HeartstringsConversation: the world's clock has never moved, so daily limits"
				+ " never lift and no fact falls due. Set heartstrings/time/mode to real or"
				+ " scaled, or call advance_minutes."
			)
		)
