extends "res://suite.gd"
## The core is killed, and the game must not notice.

const CAST := ["mira", "tom", "ana"]
const KILLS := 200
const SLOT := "user://slot.save"

var _connection := Heartstrings.connection
var _killer: Thread


func before_each() -> void:
	ProjectSettings.set_setting("heartstrings/rules/path", "village")
	_connection.journal.max_writes = 5000
	_begin()


func test_200_kills_at_random_moments_change_nothing() -> void:
	var heard := []
	Heartstrings.event_fired.connect(_note.bind(heard))
	record(Heartstrings, ["bond_formed", "rumour_heard"])
	# Low, so that some of the kills come while a checkpoint is being made.
	_connection.journal.max_writes = 150
	var dice := RandomNumberGenerator.new()
	dice.seed = 1
	var recoveries := _connection.recoveries
	var steps := 0
	for kills in KILLS:
		_kill_after(dice.randi_range(0, 1500))
		while _connection.recoveries == recoveries + kills:
			_play(steps)
			steps += 1
		_killer.wait_to_finish()
	_expect_the_same_without_kills(steps, heard)
	same(_connection.recoveries, recoveries + KILLS)


func test_bursts_of_kills_during_start_up_and_recovery_change_nothing() -> void:
	var heard := []
	Heartstrings.event_fired.connect(_note.bind(heard))
	# A busy machine must not turn a burst into a core that is gone.
	ProjectSettings.set_setting("heartstrings/core/timeout_seconds", 60.0)
	var started := Time.get_ticks_usec()
	_connection.transport.stop()
	Heartstrings.snapshot()
	var recovery_usec := Time.get_ticks_usec() - started
	var steps := 0
	# Each replacement lives from no time at all to most of a recovery.
	for share: float in [0.0, 0.0, 0.1, 0.4, 0.7, 0.85]:
		_killer = Thread.new()
		_killer.start(_kill_in_a_row.bind(6, int(share * recovery_usec)))
		while _killer.is_alive():
			_play(steps)
			steps += 1
		_killer.wait_to_finish()
	_expect_the_same_without_kills(steps, heard)


func test_a_kill_during_a_save_leaves_the_old_game_or_the_new() -> void:
	Heartstrings.populate(300)
	Heartstrings.save_game(SLOT)
	var started := Time.get_ticks_usec()
	Heartstrings.save_game(SLOT)
	var duration := Time.get_ticks_usec() - started
	var request := var_to_bytes(["save", [ProjectSettings.globalize_path(SLOT)]])
	for tenth in range(2, 12):
		var old := FileAccess.get_file_as_bytes(SLOT)
		Heartstrings.set_flag("saves", tenth)
		var new := Heartstrings.snapshot()
		# Sent directly, since save_game would ask again and so hide a broken file.
		_connection.transport.send(request)
		OS.delay_usec(int(duration * tenth / 10.0))
		_connection.transport.stop()
		check(FileAccess.get_file_as_bytes(SLOT) in [old, new], "the old game or the new")
		check(Heartstrings.load_game(SLOT))


func test_recovery_neither_saves_nor_loads_again() -> void:
	Heartstrings.save_game(SLOT)
	Heartstrings.load_game(SLOT)
	Heartstrings.perform("friendly_chat", "mira")
	Heartstrings.save_game(SLOT)
	DirAccess.remove_absolute(SLOT)
	kill(_connection.transport.pid)
	same(Heartstrings.value("mira", "friendship"), 10)
	check(not FileAccess.file_exists(SLOT))


func test_recovery_keeps_the_rules_that_the_game_was_playing() -> void:
	use_rules("[characters.bo]\n[activities.bake]\neffects = { trust = 8 }\n")
	Heartstrings.reload_rules()
	Heartstrings.perform("bake", "bo")
	use_rules("half an edit")
	kill(_connection.transport.pid)
	same(Heartstrings.value("bo", "trust"), 8)


func test_a_kill_during_a_run_over_frames_changes_nothing() -> void:
	Heartstrings.advance_days(20)
	var expected := Heartstrings.snapshot()
	_begin()
	var days := record(Heartstrings, ["day_started"])
	Heartstrings.advance_over_frames(20)
	await get_tree().create_timer(0.0).timeout
	kill(_connection.transport.pid)
	while days.size() < 20:
		await frames()
	check(Heartstrings.snapshot() == expected)


func test_a_kill_during_a_save_over_frames_still_saves() -> void:
	var expected := Heartstrings.snapshot()
	var size := _connection.journal.size()
	Heartstrings.save_over_frames("user://killed.save")
	kill(_connection.transport.pid)
	while Heartstrings.is_frame_busy():
		await frames()
	check(FileAccess.get_file_as_bytes("user://killed.save") == expected)
	same(_connection.journal.size(), size)


func test_the_journal_holds_only_writes_and_stays_bounded() -> void:
	var journal := _connection.journal
	var size := journal.size()
	Heartstrings.characters()
	Heartstrings.save_game(SLOT)
	Heartstrings.meet("nobody")
	expect_mistake()
	same(journal.size(), size)
	journal.max_writes = 20
	for step in 1000:
		_play(step)
		check(journal.size() <= 20 * 8)
	var expected := Heartstrings.snapshot()
	kill(_connection.transport.pid)
	check(Heartstrings.snapshot() == expected)


func test_a_second_core_makes_the_checkpoint() -> void:
	var journal := _connection.journal
	journal.max_writes = 1000
	var calls := _connection.calls
	var writes := 0
	while writes < 1000 or journal.size() >= 1000:
		Heartstrings.adjust("mira", "trust", 1 if writes % 3 else -2)
		writes += 1
		if writes > 1000:
			OS.delay_msec(20)
	same(_connection.calls, calls + writes, "the game's own core was asked for no snapshot")
	var expected := Heartstrings.snapshot()
	kill(_connection.transport.pid)
	check(Heartstrings.snapshot() == expected)


func _begin() -> void:
	Heartstrings.new_game(7)
	for id: String in CAST:
		Heartstrings.add_character(id, {"location": "square"})
	Heartstrings.populate(12, {"locations": ["square"]})


func _play(step: int) -> void:
	var who: String = CAST[step % 3]
	match step % 7:
		0:
			Heartstrings.advance_hours(9)
		1:
			Heartstrings.adjust(who, "trust", step % 5 - 2)
		2:
			Heartstrings.chat(who, "Thank you, that was lovely %d" % step)
		3:
			Heartstrings.explain(who, "friendship")
		var other:
			Heartstrings.perform(
				["flirt_boldly", "friendly_chat", "say_something_rude"][other - 4], who
			)


func _kill_after(usec: int) -> void:
	var pid: int = _connection.transport.pid
	_killer = Thread.new()
	_killer.start(
		func() -> void:
			OS.delay_usec(usec)
			kill(pid)
	)


func _kill_in_a_row(cores: int, life_usec: int) -> void:
	var last := 0
	for core in cores:
		var pid := 0
		while pid in [0, last]:
			OS.delay_usec(100)
			pid = _connection.transport.pid
		OS.delay_usec(life_usec)
		kill(pid)
		last = pid


func _note(event: HeartstringsEvent, heard: Array) -> void:
	heard.append(str(event))


# Plays the same steps again in a new game.
func _expect_the_same_without_kills(steps: int, heard: Array) -> void:
	var broken := [Heartstrings.snapshot(), heard.duplicate()]
	_begin()
	heard.clear()
	for step in steps:
		_play(step)
	check(Heartstrings.snapshot() == broken[0], "the same snapshot")
	check(heard == broken[1], "the same signals")
