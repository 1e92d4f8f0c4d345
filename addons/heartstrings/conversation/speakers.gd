extends RefCounted
## Has a conversation's character answer, and then each of the others who has cause to.

const HsAnswer := preload("answer.gd")
const HsAutoload := preload("../heartstrings.gd")
const HsWrittenLines := preload("written_lines.gd")
const IdCheck := preload("../nodes/id_check.gd")

# The core's limit.
const _MOST_LISTENERS := 20

## What is said without a model.
var lines: HsWrittenLines
## Who is answering, or answered last; "" if nobody has.
var speaker := ""
## The outcome of the message that is being answered, or null.
var outcome: HeartstringsOutcome
## Why the last request failed, for a player; or empty.
var cause := &""
## Rises whenever an answer is abandoned. Any signal's handler may do that, so code compares this
## before and after emitting.
var turn := 0

var _world: HsAutoload
var _node: HeartstringsConversation
var _answer: HsAnswer
var _waiting: Array[String] = []
# Whether the answer takes the place of the speaker's last line.
var _is_again := false


func _init(world: HsAutoload, node: HeartstringsConversation) -> void:
	_world = world
	_node = node
	lines = HsWrittenLines.new(world, node)


## Whether someone is answering, or is about to.
func is_busy() -> bool:
	return _answer != null or not _waiting.is_empty()


## Drops the answer that is on its way, and those that were to follow.
func stop() -> void:
	turn += 1
	_waiting.clear()
	if _answer:
		_answer.close()
		_answer = null


## The NPCs in the talk who can hear [param who].
func listeners_of(who: String) -> Array[String]:
	var found: Array[String] = []
	for id: String in [_node.character_id] + Array(_node.others):
		if id != who and id not in found and is_here(id):
			found.append(id)
	return found.slice(0, _MOST_LISTENERS)


## Whether [param id] is an NPC who can speak.
func is_here(id: String) -> bool:
	if id == _node.user or not IdCheck.are_alive(_world, [id]):
		return false
	var profile := _world.character(id)
	return not (profile.away or profile.player)


## Has the character answer the last message, or with [param is_first] say something new.
func answer(is_first := false) -> void:
	_start(_node.character_id, false, is_first)


## Asks again for the transcript's last line, which is [param who]'s.
func answer_again(who: String) -> void:
	var is_other := who != _node.character_id and _others_may_speak() and is_here(who)
	_start(who if is_other else _node.character_id, is_other or who == _node.character_id, false)


## Has the character say [param line], or by default their next written one.
func say_written(line := "") -> void:
	if _begin(_node.character_id, false):
		_deliver(line if line else lines.next(outcome))


## Tells why there is no model to answer the last message, and has a written line do so.
func give_up(why: StringName, message: String) -> void:
	if _begin(_node.character_id, false):
		_fall_back(why, message)


## Advances the request that is under way. Call it once a frame.
func poll(delta: float) -> void:
	if not _answer:
		var who: String = _waiting.pop_front() if _waiting else ""
		if who in _node.others and is_here(who) and _others_may_speak():
			_start(who, false, false)
		return
	var coming := _answer
	var turn_before := turn
	var more := coming.poll(delta)
	if more and turn_before == turn:
		_node.token.emit(more)
	if coming.is_done and coming.warning and turn_before == turn:
		_node._warn(coming.warning)
	if coming.is_done and turn_before == turn:
		_answer = null
		if coming.error:
			_fall_back(coming.cause, coming.error)
		else:
			_deliver(coming.reply.words, coming)


func _others_may_speak() -> bool:
	return _node.has_model() and not (lines.is_withheld(outcome) or lines.is_in_crisis())


# Returns whether the answer is still wanted.
func _begin(who: String, is_again: bool) -> bool:
	var turn_before := turn
	speaker = who
	cause = &""
	_is_again = is_again
	_node.answering.emit(who)
	return turn_before == turn


func _start(who: String, is_again: bool, is_first: bool) -> void:
	var turn_before := turn
	if not _begin(who, is_again):
		return
	if not _node.has_model() or lines.is_withheld(outcome):
		var line := lines.next(outcome)
		if line:
			_deliver(line)
		else:
			_node.failed.emit(
				"There is no model to answer. Set address, generate or written_lines."
			)
		return
	# Help comes first, so that a slow model cannot hold it up.
	var help := lines.opening()
	if help:
		_node.token.emit(help)
	if turn_before == turn:
		var coming := HsAnswer.new(_node)
		coming.start(_world, who, listeners_of(who), is_first)
		if turn_before == turn:
			_answer = coming
		else:
			coming.close()


func _fall_back(why: StringName, message: String) -> void:
	var turn_before := turn
	_waiting.clear()
	if speaker != _node.character_id and not _is_again:
		_node._warn('The language model failed for "%s": %s' % [speaker, message])
		return
	cause = why
	_node.failed.emit("The language model failed: " + message)
	# An answer that was to be replaced is better than a written line.
	if turn_before == turn and not _is_again:
		_deliver(lines.next(outcome))


# [param from] is the model's answer, or null for a written line. Only a model's answer has a face
# and an activity, and lets the other characters speak next.
func _deliver(line: String, from: HsAnswer = null) -> void:
	if not line:
		return
	var turn_before := turn
	var who := speaker
	var listeners := listeners_of(who)
	var options := {"user": _node.user, "again": _is_again, "listeners": listeners}
	if from:
		options.merge({"emotion": from.reply.face, "activity": from.reply.activity})
	var added := _world.add_reply(who, line, options)
	if not added.ok:
		_node.failed.emit(added.reason)
		return
	if added.result and turn_before == turn:
		_node.acted.emit(from.reply.activity, added)
	if turn_before != turn:
		return
	if from and listeners and who == _node.character_id:
		_waiting = _world.next_speakers(who, listeners, _node.user)
	_node.replied.emit(lines.opening() + line)
