extends RefCounted
## One answer from a language model, as it arrives. Its owner polls it once a frame.

const Causes := preload("causes.gd")

## The longest that an answer may be, thinking included.
const MAX_CHARS := 200_000

# A long frame, as while a scene loads, is not the server's silence.
const _LONGEST_FRAME := 0.25

## All that has come so far.
var text := ""
## The reasoning that the server has sent in a field of its own.
var thinking := ""
## Whether the answer has finished or failed.
var is_done := false
## Whether the server stopped it at a limit on tokens.
var ran_out := false
## What went wrong, for the developer, or "".
var error := ""
## The error in words for a player: one of [constant Causes].
var cause := &""
## What the developer should know, though it went well; or "".
var warning := ""
## Whether the model answered at all, if only with an error.
var was_reached := false
## The seconds of silence after which it fails.
var timeout := 60.0
## The seconds in all after which it fails.
var time_limit := 180.0

var _silence := 0.0
var _age := 0.0


## Takes in what has arrived. [param delta] is the frame's, as [method Node._process] gets it.
func poll(delta: float) -> void:
	var seconds := minf(delta / maxf(Engine.time_scale, 0.001), _LONGEST_FRAME)
	_silence += seconds
	_age += seconds
	if not is_done:
		_receive(seconds)
	if is_done:
		return
	if text.length() + thinking.length() > MAX_CHARS:
		_fail(Causes.OTHER, "the answer was too long.")
	elif _silence > timeout:
		was_reached = false
		_time_out()
	elif _age > time_limit:
		_fail(Causes.SLOW, "the model had not finished after %s s." % time_limit)


## Stops waiting for the rest.
func close() -> void:
	is_done = true


func _receive(_seconds: float) -> void:
	pass


func _time_out() -> void:
	_fail(Causes.SLOW, "nothing came from the model for %s s." % timeout)


func _add(more: String) -> void:
	if more and not is_done:
		text += more
		was_reached = true
		_silence = 0.0


func _fail(why: StringName, message: String) -> void:
	if not is_done:
		cause = why
		error = message
		close()
