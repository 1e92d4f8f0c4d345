class_name FrameShare
extends RefCounted
## Adds up the time for which the addon's code runs, waiting for the core included.
##
## demo.py has each function of a copy of the demo and the addon begin with [method enter].

static var usec := 0

static var _is_in_addon := false
static var _since := 0


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		FrameShare.switch()


## If this function's side is not the one that is running, the clock goes over to it until the
## returned object is freed, as it is when the function ends.
static func enter(is_addon: bool) -> FrameShare:
	if is_addon == _is_in_addon:
		return null
	switch()
	return FrameShare.new()


## Hands the clock to the other side.
static func switch() -> void:
	var now := Time.get_ticks_usec()
	usec += now - _since if _is_in_addon else 0
	_since = now
	_is_in_addon = not _is_in_addon
