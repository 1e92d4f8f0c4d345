extends DialogicSubsystem
## Keeps the Heartstrings world in every Dialogic save, autosaves included.
##
## A load runs the saved event again. So a save also says whether that event is a call to
## Heartstrings that the world already holds, as when a handler of the call's signals saves.

# Dialogic moves on to an event first, and runs it later in the frame.
enum Call { NONE, DUE, APPLIED }

var _call := Call.NONE
var _skips_event := false


func _post_install() -> void:
	dialogic.event_handled.connect(_on_event_reached)
	dialogic.state_changed.connect(_on_state_changed)
	dialogic.timeline_started.connect(_on_timeline_started)


## Restores the world. [method _load_state] would be the wrong place: it can come after the timeline
## has resumed, and it comes again at each change of style.
func unpack_state(info: Dictionary) -> void:
	if _call == Call.DUE:
		# Nothing can stop the old timeline's call now, so let it land on the old world.
		Heartstrings.restore.call_deferred(info.world)
	else:
		Heartstrings.restore(info.world)
	_call = Call.NONE
	_skips_event = info.is_applied


func _pack_extra_state() -> Dictionary:
	var is_applied := _call == Call.APPLIED and dialogic.current_event_idx >= 0
	return {"world": Heartstrings.snapshot(), "is_applied": is_applied}


func _on_event_reached(event: DialogicEvent) -> void:
	var is_ours: bool = event is DialogicCallEvent and event.autoload_name == "Heartstrings"
	_call = Call.DUE if is_ours else Call.NONE


func _on_state_changed(state: DialogicGameHandler.States) -> void:
	if _call == Call.DUE and state == DialogicGameHandler.States.WAITING:
		_call = Call.APPLIED


func _on_timeline_started() -> void:
	if _skips_event:
		_skips_event = false
		dialogic.current_event_idx += 1
