extends Node2D
## The day's round: the clock on the wall, sleep, and each morning's weather and crops.

const _DAY := 24 * 60
const _DAWN := 6 * 60
const _WAKING_MINUTES := 20 * 60
const _RAIN_CHANCE := 0.3
const _RUBBISH: Array[String] = ["old_boot", "old_boot", "driftwood", "old_coin"]
const _SUN := preload("art/sun.svg")
const _CLOUD := preload("art/cloud.svg")

var _nights := 0
var _has_rummaged := false

@onready var _doorstep: Vector2 = %Player.position


func _process(_delta: float) -> void:
	var minute := Heartstrings.time() % _DAY
	var awake := posmod(minute - _DAWN, _DAY)
	%Date.text = Heartstrings.date().text
	%Time.text = "%d:%02d" % [floori(minute / 60.0), minute % 60 - minute % 10]
	%Sky.show_hour(float(awake) / _WAKING_MINUTES)
	if awake >= _WAKING_MINUTES:
		_sleep("It is two in the morning. You stumble home to bed.")


func _sleep(words: String) -> void:
	get_tree().paused = true
	%Card.hide()
	%Words.text = words
	%Night.show()
	var fade := create_tween().set_pause_mode(Tween.TWEEN_PAUSE_PROCESS)
	fade.tween_property(%Night, "modulate:a", 1.0, 0.6)
	fade.tween_callback(_start_day).set_delay(1.2)
	fade.tween_property(%Night, "modulate:a", 0.0, 0.6)
	fade.tween_callback(%Night.hide)


func _start_day() -> void:
	_nights += 1
	# The second day is always wet, so that a short visit sees both kinds.
	var is_wet := _nights == 1 or randf() < _RAIN_CHANCE
	Heartstrings.advance_to("6:00")
	Heartstrings.set_flag("rain", is_wet)
	%Sky.is_wet = is_wet
	%Weather.texture = _CLOUD if is_wet else _SUN
	%Player.wake_at(_doorstep)
	%Help.hide()
	_has_rummaged = false
	get_tree().call_group(&"things", &"renew")
	get_tree().paused = false


func _rummage() -> void:
	if _has_rummaged:
		%Bag.gained.emit("Nothing else in there today")
	else:
		Heartstrings.perform("rummage", "")
		%Bag.add(_RUBBISH.pick_random(), 0)
	_has_rummaged = true
