extends "res://suite.gd"
## Saves and rules files.

const SLOT := "user://saves/año 1/slot.save"
const RULES := '[characters.mira]\nname = "Míra"\n'


func before_each() -> void:
	use_rules(RULES)
	Heartstrings.new_game(7)
	Heartstrings.perform("friendly_chat", "mira")


func test_a_load_brings_back_the_saved_game_and_no_rewards() -> void:
	Heartstrings.perform("friendly_chat", "mira")
	var saved := Heartstrings.snapshot()
	check(Heartstrings.save_game(SLOT))
	Heartstrings.new_game()
	var heard := record(Heartstrings, ["event_fired", "world_replaced"])
	check(Heartstrings.load_game(SLOT))
	same(heard, [["world_replaced"]])
	same(Heartstrings.snapshot(), saved)
	same(Heartstrings.state("mira"), "acquaintance")


func test_a_save_over_frames_is_of_the_world_at_the_call() -> void:
	var saved := Heartstrings.snapshot()
	var revision := Heartstrings.revision
	check(await Heartstrings.save_over_frames(SLOT))
	same(FileAccess.get_file_as_bytes(SLOT), saved)
	same(Heartstrings.revision, revision)
	await frames()
	check(not Heartstrings.is_frame_busy())
	Heartstrings.save_over_frames("user://early.save")
	Heartstrings.perform("friendly_chat", "mira")
	same(FileAccess.get_file_as_bytes("user://early.save"), saved)
	same(Heartstrings.value("mira", "friendship"), 20)


func test_a_save_over_frames_that_fails_says_why() -> void:
	write("user://a file", "")
	check(not await Heartstrings.save_over_frames("user://a file/slot.save"))
	expect_mistake("cannot write the save")
	check(not await Heartstrings.save_over_frames("slot.save"))
	expect_mistake("user://")


func test_a_save_over_frames_outlives_the_game() -> void:
	var world: Node = Heartstrings.get_script().new()
	add_child(world)
	world.populate(500)
	var saved: PackedByteArray = world.snapshot()
	world.save_over_frames("user://last.save")
	world.free()
	check(FileAccess.get_file_as_bytes("user://last.save") == saved)


func test_the_save_before_is_kept() -> void:
	Heartstrings.save_game(SLOT)
	Heartstrings.perform("friendly_chat", "mira")
	Heartstrings.save_game(SLOT)
	Heartstrings.load_game(SLOT + ".bak")
	same(Heartstrings.value("mira", "friendship"), 10)


func test_a_bad_save_leaves_the_world_and_the_file_alone() -> void:
	var good := Heartstrings.snapshot()
	var flipped := good.duplicate()
	flipped[good.size() >> 1] ^= 1
	Heartstrings.perform("friendly_chat", "mira")
	for bad: PackedByteArray in [good.slice(0, -10), flipped, [], "hello".to_utf8_buffer()]:
		FileAccess.open("user://bad.save", FileAccess.WRITE).store_buffer(bad)
		check(not Heartstrings.load_game("user://bad.save"))
		expect_mistake("user://bad.save")
		check(not Heartstrings.restore(bad))
		expect_mistake()
		same(FileAccess.get_file_as_bytes("user://bad.save"), bad)
	check(not Heartstrings.load_game("user://none.save"))
	expect_mistake("user://none.save", "not found")
	same(Heartstrings.value("mira", "friendship"), 20)


func test_a_damaged_save_points_to_its_backup() -> void:
	Heartstrings.save_game(SLOT)
	Heartstrings.advance_days(1)
	Heartstrings.save_game(SLOT)
	write(SLOT, "")
	check(not Heartstrings.load_game(SLOT))
	expect_mistake(SLOT + ".bak")


func test_a_save_that_cannot_be_written_is_reported() -> void:
	write("user://file", "")
	check(not Heartstrings.save_game("user://file/slot.save"))
	expect_mistake("cannot write")
	check(not Heartstrings.save_game("slot.save"))
	expect_mistake("user://")


func test_a_snapshot_of_many_pieces_crosses_both_ways() -> void:
	Heartstrings.populate(2000)
	var large := Heartstrings.snapshot()
	check(large.size() > 65536, "more than a pipe holds")
	Heartstrings.new_game()
	check(Heartstrings.restore(large))
	same(Heartstrings.snapshot(), large)


func test_requests_of_every_size_around_a_piece_arrive() -> void:
	for size: int in range(4040, 4100, 4) + range(8136, 8196, 4):
		var text := "x".repeat(size)
		same(Heartstrings.connection.ask(var_to_bytes(["echo", [text]]))[1], text)


func test_rules_saved_by_notepad_give_the_same_world() -> void:
	var clean := Heartstrings.snapshot()
	use_rules(String.chr(0xFEFF) + RULES.replace("\n", "\r\n"))
	same(FileAccess.get_file_as_bytes("res://rules.toml").slice(0, 3).hex_encode(), "efbbbf")
	Heartstrings.new_game(7)
	Heartstrings.perform("friendly_chat", "mira")
	same(Heartstrings.snapshot(), clean)


func test_rules_may_extend_other_files() -> void:
	write("res://cast/bakers.toml", 'extends = "../common.toml"\n[characters.ana]\n')
	write("res://cast/millers.toml", "[characters.tom]\n")
	write("res://common.toml", 'extends = "village"\n[characters.bo]\n')
	use_rules('extends = ["cast/bakers.toml", "cast/millers.toml"]')
	check(Heartstrings.new_game())
	same(Heartstrings.characters(), ["player", "bo", "ana", "tom"])
	check("confess" in Heartstrings.activities())
	write("res://cast/millers.toml", "[characters.tim]\n")
	Heartstrings.new_game()
	check(Heartstrings.has_character("tim"), "a change to an extended file is picked up")


func test_a_missing_rules_file_is_named() -> void:
	use_rules('extends = "gone.toml"')
	check(not Heartstrings.new_game())
	expect_mistake("res://rules.toml", "res://gone.toml")
	ProjectSettings.set_setting("heartstrings/rules/path", "vilage")
	check(not Heartstrings.new_game())
	expect_mistake('Did you mean "village"?')


func test_reloading_the_rules_keeps_the_game() -> void:
	use_rules(RULES + "[activities.bake]\neffects = { friendship = 8 }\n")
	var heard := record(Heartstrings, ["world_replaced"])
	check(Heartstrings.reload_rules())
	same(heard.size(), 1)
	Heartstrings.perform("bake", "mira")
	same(Heartstrings.value("mira", "friendship"), 18)


func test_broken_rules_leave_the_running_game_on_the_old_ones() -> void:
	use_rules(RULES + "[activities.bake]\neffects = { frendship = 8 }\n")
	check(not Heartstrings.reload_rules())
	expect_mistake("res://rules.toml", "activities.bake.effects", 'Did you mean "friendship"?')
	Heartstrings.perform("friendly_chat", "mira")
	same(Heartstrings.value("mira", "friendship"), 20)
