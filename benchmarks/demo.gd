extends "res://suite.gd"
## Plays the demo's main scene, and prints what each kind of frame cost.

const WEEKS := 3
const IDLE_FRAMES := 20
const ACTIVITIES: Array[String] = ["friendly_chat", "flirt", "lend_a_hand", "say_something_rude"]

var _main: Control
var _samples: Dictionary[String, Array] = {}


func test_frames() -> void:
	_main = load("res://godot_demo/main.tscn").instantiate()
	add_child(_main)
	# Both are run by hand in _measure, so that all of their work is on the stopwatch.
	Heartstrings.set_process(false)
	_find("Village").set_process(false)
	for week in WEEKS:
		Heartstrings.new_game(week)
		for day in Story.DAYS - 1:
			await _measure("walk", _find(Story.PLACES[day % 4]).pressed.emit)
			for activity in ACTIVITIES:
				await _measure("hover", _find(activity).mouse_entered.emit)
				await _measure("activity", _find(activity).pressed.emit)
				for frame in IDLE_FRAMES:
					await _measure("idle", func() -> void: pass)
			await _measure("night", _find("Sleep").pressed.emit)
			_find("NoticeBoard").hide()
	print("samples ", JSON.stringify(_samples))


# Adds [all script time, the part spent waiting for the core, calls to the core].
func _measure(kind: String, input: Callable) -> void:
	var village := _find("Village")
	await frames()
	Heartstrings._process(0.0)
	var start := Time.get_ticks_usec()
	input.call()
	village._process(1 / 60.0)
	Heartstrings._process(1 / 60.0)
	var usec := Time.get_ticks_usec() - start
	_samples.get_or_add(kind, []).append([usec, Heartstrings.frame_usec, Heartstrings.frame_calls])


func _find(node_name: String) -> Node:
	return _main.find_child(node_name, true, false)
