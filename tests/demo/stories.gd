extends "res://demo_suite.gd"


func test_a_heart_event_holds_the_screen_until_it_is_answered() -> void:
	find("StoryletBox").plays_when_ready = true
	Heartstrings.set_value("mira", "friendship", 20)
	find("friendly_chat").grab_focus()
	await press("friendly_chat")
	same(_open(), "flour_fight")
	same(find("Sleep").get_mouse_filter_with_override(), Control.MOUSE_FILTER_IGNORE)
	await answer("sweep")
	same(Heartstrings.value("mira", "trust"), 6)
	check(text_of("Speech") in lines_of("mira_flour_fight_sweep"))
	check(find("friendly_chat").has_focus())


func test_tom_comes_to_the_player_and_the_promise_is_kept_with_honey() -> void:
	await _next_visit("sore_throat", "promise")
	same([text_of("Speaker"), Heartstrings.location("player")], ["Tom", "bakery"])
	same(text_of("Goal"), "Honey for Tom: day 4, 10:00")
	await press("harbour", "People/tom")
	check(text_of("Speech") in lines_of("tom_greeting_promised"))
	await press("honey")
	check(text_of("Speech") in lines_of("tom_gift_loved_promise_kept"))
	same(Heartstrings.promises().size(), 0)
	check(Heartstrings.value("tom", "trust") >= 15)


func test_a_secret_that_is_kept_earns_a_tune() -> void:
	await _reach_the_question("keep")
	await _next_visit("secret_kept", "listen")
	check(not Heartstrings.knows("juniper", "tune"))


func test_a_secret_that_is_told_comes_back() -> void:
	await _reach_the_question("tell")
	check(Heartstrings.knows("juniper", "tune"))
	for night in 3:
		if _open() == "":
			await _next_morning()
	same([_open(), Heartstrings.emotion("idris")], ["secret_told", "angry"])


func test_the_name_that_was_given_is_in_the_news_as_it_was_typed() -> void:
	await press("OpenMenu")
	find("PlayerName").text = " [b]Jo {target} "
	await press("NewGame", "Yes", "say_something_rude", "Sleep")
	same(text_of("Rumours/Headline"), "[b]Jo {target} insulted Mira")


func test_the_epilogue_tells_of_everyone_and_a_new_week_can_follow() -> void:
	win_over("mira")
	Heartstrings.advance_days(6)
	await press("Sleep", "Onward")
	while not find("Lives").visible:
		await frames()
	same([text_of("Fate"), find("Everyone").get_child_count()], ["Robin is 67", 27])
	check("Year 2 · Robin married Mira" in text_of("Life"), text_of("Life"))
	check("parted" not in text_of("Life") and "Year 41" not in text_of("Life"), text_of("Life"))
	find("Everyone/mira").grab_focus()
	await settle()
	check(find("Family").button_for("juniper") != null, "her grandmother is in the tree")
	find("Everyone/juniper").grab_focus()
	check(text_of("Fate").begins_with("Juniper lived to be"))
	await press("Leave")
	await start_again()
	await press("lend_a_hand")
	same(text_of("Time"), "Day 1 of 7 · 09:00")


func _open() -> String:
	return find("StoryletBox").storylet.id if find("StoryletBox").storylet else ""


func _next_morning() -> void:
	await press("Sleep", "NoticeBoard/Close")
	Heartstrings.advance_hours(2)
	await settle()


func _next_visit(storylet: String, choice: String) -> void:
	await _next_morning()
	same(_open(), storylet)
	await answer(choice)


func _reach_the_question(choice: String) -> void:
	await _next_visit("sore_throat", "refuse")
	await _next_visit("confiding", "comfort")
	await _next_visit("mayor_asks", choice)
