extends "res://demo_suite.gd"
## A careless player, with real clicks.


func test_the_menu_opens_during_a_scene_and_a_save_there_comes_back_to_it() -> void:
	Heartstrings.set_value("mira", "friendship", 30)
	Heartstrings.start_storylet("flour_fight", "mira")
	await settle()
	await click("Sleep", "OpenMenu", "Slot1/Save", "Slot1/Load", "Yes")
	same([find("StoryletBox").storylet.id, Heartstrings.day()], ["flour_fight", 0])
	await click_at(find("StoryletBox").button_for("sweep").get_global_rect().get_center(), 2)
	await click("friendly_chat")
	same([Heartstrings.value("mira", "trust"), Heartstrings.hour()], [6, 9])


func test_nothing_is_lost_without_a_question() -> void:
	await click("flirt", "OpenMenu", "Slot1/Save", "Continue", "friendly_chat", "OpenMenu")
	var saved := FileAccess.get_file_as_bytes(Preferences.folder.path_join("slot1.save"))
	for button: String in ["NewGame", "Slot1/Save", "Slot1/Load"]:
		await click_at(find(button).get_global_rect().get_center(), 2)
		await click("No")
	find("PlayerName").text_submitted.emit("")
	await click("No")
	same(Heartstrings.hour(), 10)
	same(FileAccess.get_file_as_bytes(Preferences.folder.path_join("slot1.save")), saved)
	same(text_of("Slot1/Name"), "Day 1 · Robin")


func test_a_game_that_could_be_continued_is_not_lost_without_a_question() -> void:
	await click("OpenMenu", "Slot1/Save", "Continue", "friendly_chat")
	await find("Autosave").timeout
	await settle()
	await reopen()
	for button: String in ["Slot1/Load", "Upload"]:
		await press(button)
		await click("No")
	await click("Continue")
	same(Heartstrings.hour(), 9)


func test_a_reload_goes_on_where_the_player_was() -> void:
	await click("People/juniper", "friendly_chat")
	await find("Autosave").timeout
	await settle()
	await reopen()
	same(text_of("Continue"), "Continue: Day 1 · Robin")
	await click("Continue")
	same([text_of("Speaker"), text_of("Time")], ["Juniper", "Day 1 of 7 · 09:00"])


func test_a_double_click_spends_one_hour() -> void:
	await click_at(find("friendly_chat").get_global_rect().get_center(), 2)
	same(Heartstrings.value("mira", "friendship"), 6)


func test_a_second_click_on_ideas_closes_them() -> void:
	for size: Vector2i in [Vector2i(1280, 720), Vector2i(390, 720), Vector2i(720, 390)]:
		get_window().size = size
		await settle()
		await click("lighthouse", "Ideas")
		var list: Control = find("Ideas/List")
		check(list.visible and get_viewport().get_visible_rect().encloses(list.get_global_rect()))
		await click("Ideas")
		same([list.visible, Heartstrings.companion("wren").messages], [false, 0])


func test_a_phone_reaches_the_board_through_the_menu_and_can_be_turned() -> void:
	get_window().size = Vector2i(390, 720)
	await settle()
	await click("harbour", "lend_a_hand", "OpenMenu", "ToBoard", "NoticeBoard/Close")
	get_window().size = Vector2i(720, 390)
	await settle()
	await click("friendly_chat", "Sleep", "NoticeBoard/Close")
	same(Heartstrings.value("tom", "respect"), 8)
	same(text_of("Time"), "Day 2 of 7 · 08:00")


func test_a_good_save_takes_an_old_error_away() -> void:
	write(Preferences.folder.path_join("slot1.save"), "x")
	await click("OpenMenu", "Slot1/Load", "Yes")
	expect_mistake("slot1.save")
	await click("Slot2/Save")
	check(not find("Problem").visible)


func test_the_last_evening_points_to_the_festival() -> void:
	Heartstrings.hold_approaches()
	Heartstrings.advance_hours(6 * 24 + 10)
	await settle()
	check("Time for the festival" in hover("flirt"))


func test_toasts_leave_the_people_in_view() -> void:
	await click("say_something_rude")
	check(not find("Toasts").get_global_rect().intersects(find("People").get_global_rect()))
	check(find("Toasts").size.y > 0)


func test_a_field_says_when_it_cannot_show_a_letter() -> void:
	await click("OpenMenu")
	# No system has a font for the first.
	for typed: Array in [["Jo\U0E0FFF\U10FFFD", true], ["Íñigo", false]]:
		find("PlayerName").text_changed.emit(typed[0])
		same(find("Menu/MissingLetters").visible, typed[1])


func test_reasons_in_spanish_use_the_name_that_was_given() -> void:
	TranslationServer.set_locale("es")
	Heartstrings.update_character("player", {"name": "Marisol"})
	await click("say_something_rude", "People/juniper")
	check("Marisol insultó" in hover("Meters/friendship"), hover("Meters/friendship"))
