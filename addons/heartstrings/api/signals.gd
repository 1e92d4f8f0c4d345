extends Node
## The signals of the [code]Heartstrings[/code] autoload, and the queue that keeps them in order.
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
## Any of the signals below has fired. Connecting here alone brings only the players' events.
signal event_fired(event: HeartstringsEvent)

## What [param who] feels toward [param toward] has moved in one dimension.
signal value_changed(who: String, toward: String, dimension: String, old_value: int, new_value: int)
## A relationship has entered another state.
signal state_changed(who: String, toward: String, old_state: String, new_state: String)
## [param who] shows [param toward] another emotion.
signal emotion_changed(who: String, toward: String, old_emotion: String, new_emotion: String)
## Two characters have met for the first time.
signal met(who: String, toward: String)
## A relationship has entered a state for the first time: the place for a reward.
signal state_unlocked(who: String, toward: String, state: String)
## [param result] is "success" or "backfire".
signal activity_performed(activity: String, target: String, actor: String, result: String)
## [param taste] is how much [param target] likes the item, such as "loved".
signal gift_given(item: String, target: String, actor: String, taste: String)
## The requirements of an activity with [param who] have come to hold.
signal activity_available(who: String, toward: String, activity: String)
## [param who] has a new memory to keep.
signal memory_formed(who: String, toward: String, memory: String)
## [param who] has noticed that [param toward] keeps doing things with this tag.
signal habit_noticed(who: String, toward: String, tag: String)
## The clock has passed midnight.
signal day_started(day: int)
## A story flag has another value.
signal flag_changed(flag: String)

## A character has joined the world.
signal character_added(who: String)
## A character has left the world.
signal character_removed(who: String)
## A character is somewhere else. Nowhere is "".
signal character_moved(who: String, old_location: String, new_location: String)
## Another era has begun. No era is "".
signal era_changed(old_era: String, new_era: String)
## A bond now runs from [param source] to [param target].
signal bond_formed(source: String, kind: String, target: String)
## A bond has ended. [param reason] is an id, such as "faded" or "removed".
signal bond_ended(source: String, kind: String, target: String, reason: String)
## [param who] saw what [param actor] did to [param target].
signal activity_witnessed(who: String, activity: String, target: String, actor: String)
## [param who] heard from [param teller] what [param actor] did to [param target].
signal rumour_heard(who: String, teller: String, activity: String, target: String, actor: String)
## [param who] is jealous of what passed between [param toward] and [param rival].
signal jealousy_felt(who: String, toward: String, rival: String)

## A companion has grown closer to a user, or drawn back.
signal tier_changed(who: String, user: String, old_tier: int, new_tier: int)
## Something has gone wrong between a companion and a user.
signal rupture_started(who: String, user: String, rupture_type: String, severity: float)
## A rupture is over.
signal rupture_repaired(who: String, user: String, rupture_type: String)
## A companion and a user have reached a milestone.
signal milestone_reached(who: String, user: String, milestone: String)
## A message had words of self-harm or crisis. This is a hint for the game, not a safety system.
signal crisis_detected(who: String, user: String)
## A pattern has been seen often enough, for long enough, to be surfaced.
signal pattern_noticed(who: String, user: String, pattern_type: String, subject: String)
## A conversation is over.
signal session_ended(who: String, user: String)
## A companion's memory of a user was erased.
signal user_forgotten(who: String, user: String)

const Clock := preload("../clock.gd")
const Followers := preload("followers.gd")

# The events that can happen without a player, and so are sent only on request.
const _TOWN_EVENTS: Array[StringName] = [
	&"value_changed",
	&"state_changed",
	&"emotion_changed",
	&"met",
	&"state_unlocked",
	&"activity_performed",
	&"gift_given",
	&"memory_formed",
	&"habit_noticed",
	&"character_added",
	&"character_removed",
	&"character_moved",
	&"bond_formed",
	&"bond_ended",
	&"activity_witnessed",
	&"rumour_heard",
	&"jealousy_felt",
]

## The addon's nodes that follow a character.
var followers := Followers.new()

# Each is [signal, ...arguments]; the next to fire is last.
var _due: Array = []
var _due_later: Array = []
var _is_emitting := false
var _world_number := 0


func _listened_to() -> Array[StringName]:
	var types: Array[StringName] = []
	for type in _TOWN_EVENTS:
		if has_connections(type):
			types.append(type)
	followers.add_wanted(types)
	return types


func _queue(events: Array) -> void:
	_due_later.append_array(events)


func _queue_world_replaced() -> void:
	_world_number += 1
	_due.clear()
	_due_later = [[&"world_replaced"]]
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
	_is_emitting = false


func _emit(event: Array) -> void:
	var type: StringName = event[0]
	if type == &"flag_changed" and event[1] == Clock.FLAG:
		return
	# A handler that replaces the world ends this event too.
	var world_number := _world_number
	followers.tell(event)
	if world_number == _world_number:
		callv(&"emit_signal", event)
	if world_number == _world_number and type != &"world_replaced":
		if has_connections(&"event_fired"):
			event_fired.emit(HeartstringsEvent.new(event))
