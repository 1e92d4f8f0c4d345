extends "events.gd"
## The [code]Heartstrings[/code] autoload's own signals, and the queue that keeps all in order.
##
## Signals fire after a call has applied and before it returns. A handler may call back in: that
## call applies at once, and its signals wait behind the ones already due. What the town does by
## itself, with no player involved, leaves the core only while something is connected to its signal.

## A mistake was made, such as an unknown id or a bad file. Nothing has changed.
signal failed(message: String)
## A new game, a load, a restore or a reload of the rules has replaced the world.
signal world_replaced
## [method advance_over_frames] has passed some more days.
signal advance_progressed(days_done: int, days_total: int)
## The signal of an event has fired. Connecting here alone brings only the players' events.
signal event_fired(event: HeartstringsEvent)

const Clock := preload("../clock.gd")
const Followers := preload("followers.gd")

## The addon's nodes that follow a character.
var followers := Followers.new(_SUBJECTS, Callable(self, &"heirs"))

# Each is [signal, ...arguments, time]; the next to fire is last.
var _due: Array = []
var _due_later: Array = []
var _is_emitting := false
var _world_number := 0
var _event_time := -1


## In a signal's handler, when its event happened, which in a long advance is before the call's end.
## Anywhere else, the time now.
func event_time() -> int:
	return _event_time if _event_time >= 0 else call(&"time")


func _listened_to() -> Array[StringName]:
	var types: Array[StringName] = []
	for type in _SUBJECTS:
		if has_connections(type):
			types.append(type)
	followers.add_wanted(types)
	return types


func _queue(events: Array) -> void:
	_due_later.append_array(events)


func _queue_world_replaced() -> void:
	_world_number += 1
	_due.clear()
	_due_later = [[&"world_replaced", -1]]
	_hold_signals(followers.rejoin)


# Makes writes that no handler may come between. Their signals wait for the next _emit_due.
func _hold_signals(writes: Callable) -> void:
	var was_emitting := _is_emitting
	_is_emitting = true
	writes.call()
	_is_emitting = was_emitting


func _emit_due() -> void:
	if _is_emitting:
		return
	_is_emitting = true
	while _due or _due_later:
		if _due.is_empty():
			_due = _due_later
			_due_later = []
			_due.reverse()
		_emit(_due.pop_back())
	_event_time = -1
	_is_emitting = false


func _emit(event: Array) -> void:
	var type: StringName = event[0]
	if type == &"flag_changed" and event[1] == Clock.FLAG:
		return
	# A handler that replaces the world ends this event too.
	var world_number := _world_number
	_event_time = event[-1]
	followers.tell(event)
	if world_number == _world_number and has_connections(type):
		callv(&"emit_signal", event.slice(0, -1))
	if has_connections(&"event_fired") and type != &"world_replaced":
		if world_number == _world_number:
			event_fired.emit(HeartstringsEvent.new(event))
