extends "res://suite.gd"
## Scaled and real time.

const HOUR := 3600
const DAY := 24 * HOUR

# A midnight in 2030, and then 10:00.
var _now := 22_000.0 * DAY + 10 * HOUR


func before_each() -> void:
	Heartstrings.clock.mode = Heartstrings.Clock.Mode.MANUAL
	Heartstrings.clock.real_seconds = func() -> float: return _now
	Heartstrings.new_game(7)


func _exit_tree() -> void:
	Heartstrings.clock.mode = Heartstrings.Clock.Mode.MANUAL


func test_manual_time_stands_still() -> void:
	Heartstrings.clock.tick(Heartstrings, 600.0)
	same(Heartstrings.time(), 480)


func test_scaled_time_writes_only_whole_minutes() -> void:
	Heartstrings.clock.mode = Heartstrings.Clock.Mode.SCALED
	Heartstrings.clock.minutes_per_second = 2.0
	var calls := Heartstrings.connection.calls
	Heartstrings.clock.tick(Heartstrings, 0.375)
	same(Heartstrings.connection.calls, calls)
	Heartstrings.clock.tick(Heartstrings, 0.375)
	same(Heartstrings.time(), 481)
	Heartstrings.clock.tick(Heartstrings, 0.25)
	same(Heartstrings.time(), 482)


func test_scaled_time_stops_while_the_tree_is_paused() -> void:
	Heartstrings.clock.mode = Heartstrings.Clock.Mode.SCALED
	Heartstrings.clock.minutes_per_second = 10_000.0
	get_tree().paused = true
	await frames(5)
	same(Heartstrings.time(), 480)
	get_tree().paused = false
	await frames(5)
	check(Heartstrings.time() > 480)


func test_real_time_keeps_the_players_time_of_day() -> void:
	var heard := record(Heartstrings, ["flag_changed"])
	await _go_real()
	same(_clock(), [0, 10, 0])
	await _wait(90)
	same(_clock(), [0, 10, 1])
	same(heard, [], "the clock's own flag is no story flag")


func test_time_away_has_passed_as_soon_as_the_game_is_loaded() -> void:
	await _go_real()
	var saved := Heartstrings.snapshot()
	_now += 2 * DAY + HOUR
	var heard := record(Heartstrings, ["world_replaced", "day_started"])
	Heartstrings.restore(saved)
	same(_clock(), [2, 11, 0])
	same(heard, [["world_replaced"], ["day_started", 1], ["day_started", 2]])


func test_a_long_time_away_passes_once_and_before_any_handler() -> void:
	await _go_real()
	var saved := Heartstrings.snapshot()
	_now += 20 * DAY
	var seen := []
	var load_again := func() -> void:
		seen.append(_clock())
		Heartstrings.restore(saved)
	Heartstrings.world_replaced.connect(load_again, CONNECT_ONE_SHOT)
	Heartstrings.restore(saved)
	same(seen + [_clock()], [[7, 10, 0], [7, 10, 0]])


func test_time_away_is_capped() -> void:
	await _go_real()
	await _wait(400 * DAY)
	same(_clock(), [7, 10, 0])
	await _wait(HOUR)
	same(_clock(), [7, 11, 0])


func test_a_clock_set_back_an_hour_waits_for_that_hour() -> void:
	await _go_real()
	await _wait(-HOUR)
	same(_clock(), [0, 10, 0])
	await _wait(HOUR + 60)
	same(_clock(), [0, 10, 1])


func test_a_clock_set_back_years_does_not_stop_the_game() -> void:
	await _go_real()
	await _wait(-1000 * DAY)
	same(_clock(), [0, 10, 0])
	await _wait(HOUR)
	same(_clock(), [0, 11, 0])


func _go_real() -> void:
	Heartstrings.clock.mode = Heartstrings.Clock.Mode.REAL
	await frames(2)


func _wait(seconds: int) -> void:
	_now += seconds
	await frames(2)


func _clock() -> Array:
	return [Heartstrings.day(), Heartstrings.hour(), Heartstrings.minute()]
