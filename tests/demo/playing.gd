extends "res://demo_suite.gd"


func test_an_activity_moves_the_meter_the_face_the_clock_and_the_log() -> void:
	await press("friendly_chat")
	same(text_of("Meters/friendship/Value"), "6")
	same(find("Portrait").texture.resource_path, "res://godot_demo/portraits/mira/happy.svg")
	same(text_of("Time"), "Day 1 of 7 · 09:00")
	check("value_changed(mira, player, friendship, 0, 6)" in text_of("SignalLog/Lines"))
	check(text_of("Speech") in lines_of("mira_friendly_chat"))


func test_a_locked_activity_says_why_and_costs_no_time() -> void:
	same(hover("deep_conversation"), "Locked: Deep conversation\nNeeds friendship 40 (now 0)")
	await press("deep_conversation")
	same(Heartstrings.hour(), 8)


func test_hovering_previews_each_result_with_its_chance() -> void:
	same(hover("flirt_boldly"), "Flirt boldly\n50%: Romance +12\n50%: Romance -10")
	Heartstrings.set_value("mira", "friendship", 15)
	var hint := "Have a friendly chat\nIf you do: Friendship +6\nLeads to: Acquaintance"
	same(hover("friendly_chat"), hint)


func test_a_meter_with_too_many_reasons_still_adds_up() -> void:
	for amount in range(1, 8):
		Heartstrings.adjust("mira", "trust", amount, "player", {"reason": "Reason %d" % amount})
	var reasons := "+7  Reason 7\n+6  Reason 6\n+5  Reason 5\n+4  Reason 4\n+6  Everything else"
	same(hover("Meters/trust"), "Trust is 28\n" + reasons)
	await settle()
	same(find("Card/Rows/Info/Rows/Info").get_visible_line_count(), 5)


func test_an_insult_comes_back_as_gossip() -> void:
	await press("say_something_rude", "Sleep")
	same(text_of("Rumours/Headline"), "Robin insulted Mira")
	check("Ana" in text_of("Rumours/Detail"), "Mira's friend Ana knows")
	await press("NoticeBoard/Close", "harbour", "People/ana")
	same(text_of("Speech"), "I heard what you said. Nettles have better manners.")
	check("Mira says that you insulted her" in hover("Meters/friendship"))


func test_an_insult_is_held_against_the_player_until_an_apology() -> void:
	Heartstrings.set_value("mira", "friendship", 60)
	await press("say_something_rude", "bakery")
	check(text_of("Speech") in lines_of("anyone_greeting_insulted"))
	await press("apologise", "bakery")
	check(text_of("Speech") in lines_of("mira_greeting"))


func test_a_lover_who_sees_flirting_is_jealous() -> void:
	await press("Sleep", "NoticeBoard/Close", "harbour", "People/ana", "flirt")
	check("Tom is jealous!" in text_of("Narration"))
	await press("People/tom")
	check("making eyes at Ana" in text_of("Speech"))


func test_the_graph_grows_with_those_whom_the_player_has_met() -> void:
	await press("OpenWeb")
	find("Web/Town").selected = "tom"
	same(text_of("Caption"), "")
	await press("Web/Close", "harbour", "OpenWeb")
	check("Lovers: Ana" in text_of("Caption") and "Rivals: Idris" in text_of("Caption"))


func test_nothing_can_be_done_after_six() -> void:
	Heartstrings.advance_hours(10)
	await settle()
	await press("friendly_chat")
	same(Heartstrings.value("mira", "friendship"), 0)
	await press("Sleep")
	same(text_of("Time"), "Day 2 of 7 · 08:00")


func test_typed_markup_stays_text() -> void:
	var message := "[b]hi[/b] [img]res://godot_demo/icon.svg[/img] %s {name} Sleep"
	await press("lighthouse")
	await tell_wren(message)
	same(text_of("Narration"), "You: “%s”" % message)
	same(find("Narration").get_total_character_count(), message.length() + "You: “”".length())
	same(main.find_children("*", "RichTextLabel", true, false), [])


func test_the_ideas_show_a_tier_milestones_and_a_rupture() -> void:
	await press("lighthouse")
	var ideas := find("Ideas/Lines").get_children()
	for idea: Button in ideas.slice(0, -1):
		idea.pressed.emit()
		await settle()
	same(text_of("Tier"), "Tier 2 of 6: Acquaintance")
	same(find("shared_secret").theme_type_variation, &"Reached")
	same(find("inside_joke_created").theme_type_variation, &"Unreached")
	check(find("Rupture").visible and "Hostility" in text_of("Rupture"))
	ideas[-1].pressed.emit()
	await settle()
	check(not find("Rupture").visible, "the apology mends it")
	check(text_of("Speech") in lines_of("wren_rupture_repaired"))


func test_words_of_crisis_get_care_even_with_an_apology() -> void:
	await press("lighthouse")
	Heartstrings.report_rupture("wren", "hostility")
	await tell_wren("I'm sorry. I want to kill myself.")
	check(find("Conversation").crisis_lines[0] in text_of("Speech"))


func test_each_slot_brings_back_its_own_game() -> void:
	await press("flirt", "OpenMenu", "Slot1/Save", "Continue")
	await press("square", "OpenMenu", "Slot2/Save", "NewGame", "Yes", "OpenMenu")
	check(find("Slot3/Load").disabled, "an empty slot cannot be loaded")
	await press("Slot2/Load", "Yes")
	same(text_of("Speaker"), "Idris")
	await press("OpenMenu", "Slot1/Load", "Yes")
	same([text_of("Speaker"), text_of("Meters/romance/Value")], ["Mira", "6"])


func test_a_save_from_the_first_release_plays_on() -> void:
	DirAccess.copy_absolute("res://0.1.0-demo.save", Preferences.folder.path_join("slot1.save"))
	await press("OpenMenu", "Slot1/Load", "Yes")
	same([text_of("Speaker"), text_of("Time")], ["Mira", "Day 4 of 7 · 17:00"])
	same(text_of("Meters/friendship/Value"), "39")
	await press("Sleep", "NoticeBoard/Close", "bakery", "People/mira")
	var before := Heartstrings.value("mira", "friendship")
	await press("friendly_chat")
	check(int(text_of("Meters/friendship/Value")) > before, "a chat still counts")
	same(text_of("Time"), "Day 5 of 7 · 09:00")


func test_a_save_from_the_second_release_plays_on() -> void:
	DirAccess.copy_absolute("res://0.2.0-demo.save", Preferences.folder.path_join("slot1.save"))
	await press("OpenMenu", "Slot1/Load", "Yes")
	# It was saved while Idris was waiting to speak.
	same([text_of("Speaker"), find("StoryletBox").storylet.id], ["Idris", "confiding"])
	await answer("comfort")
	await press("People/mira")
	same([text_of("Speaker"), text_of("Time")], ["Mira", "Day 4 of 7 · 08:00"])
	var before := Heartstrings.value("mira", "friendship")
	same([before, text_of("Meters/friendship/Value")], [53, "53"])
	await press("Sleep", "NoticeBoard/Close")
	same(find("StoryletBox").storylet.id, "mayor_asks")
	await answer("keep")
	await press("bakery", "People/mira", "friendly_chat")
	check(int(text_of("Meters/friendship/Value")) > before, "a chat still counts")
	same(text_of("Time"), "Day 5 of 7 · 09:00")


func test_a_damaged_slot_says_so_and_keeps_the_game() -> void:
	await press("flirt", "OpenMenu")
	FileAccess.open(Preferences.folder.path_join("slot1.save"), FileAccess.WRITE).store_string("x")
	await press("Slot1/Load", "Yes")
	expect_mistake("slot1.save")
	check(find("Problem").is_visible_in_tree())
	same(Heartstrings.value("mira", "romance"), 6)


func test_each_ending_has_its_title_and_its_guests() -> void:
	await _expect_ending("A quiet night", 0)
	Heartstrings.set_value("juniper", "friendship", 60)
	await _expect_ending("In good company", 1)
	Heartstrings.add_bond("mira", "lover_of", "player")
	await _expect_ending("It goes without saying", 1)
	win_over("idris")
	await _expect_ending("One lantern, two hands", 1)
	win_over("idris")
	win_over("wren")
	await _expect_ending("Double-booked", 2)


func test_a_partner_who_was_invited_and_has_cooled_does_not_say_that_you_forgot() -> void:
	win_over("mira")
	Heartstrings.add_bond("mira", "lover_of", "player")
	Heartstrings.set_value("mira", "friendship", 20)
	Heartstrings.advance_days(6)
	await press("Sleep")
	same(text_of("Ending/Title"), "It goes without saying")
	check("comes all the same" in text_of("Ending/Story"), text_of("Ending/Story"))


func test_the_minimal_scene_follows_its_buttons() -> void:
	main.free()
	main = load("res://godot_demo/minimal/minimal.tscn").instantiate()
	add_child(main)
	await press("Flirt")
	same(find("Portrait").texture.resource_path, "res://godot_demo/portraits/mira/flirty.svg")
	same(text_of("Values"), "Friendship 0 · Romance 6")


func _expect_ending(title: String, guests: int) -> void:
	Heartstrings.advance_days(6)
	await press("Sleep")
	same([text_of("Ending/Title"), find("Guests").get_child_count()], [title, guests])
	await press("Again")
	check(find("NewGame").is_visible_in_tree() and not find("Menu").in_game)
	await start_again()
