extends "res://demo_suite.gd"


func test_the_keyboard_opens_the_menu_and_comes_back_to_where_it_was() -> void:
	find("flirt").grab_focus()
	await _tap_key(KEY_ESCAPE)
	same(_focused(), find("Continue"))
	await _tap_key(KEY_ENTER)
	same(_focused(), find("flirt"))
	await _tap_key(KEY_SPACE)
	same(Heartstrings.value("mira", "romance"), 6)


func test_the_gamepad_presses_buttons_and_closes_screens() -> void:
	find("Sleep").grab_focus()
	await _tap_button(JOY_BUTTON_A)
	check(find("NoticeBoard").visible)
	await _tap_button(JOY_BUTTON_B)
	same(_focused(), find("Sleep"))
	await _tap_button(JOY_BUTTON_START)
	check(find("Menu").visible)


func test_a_double_click_on_sleep_passes_one_night() -> void:
	find("Sleep").pressed.emit()
	await press("Sleep")
	same(Heartstrings.day(), 1)


func test_the_gamepad_can_talk_to_wren_without_typing() -> void:
	await press("lighthouse")
	find("Ideas").grab_focus()
	await _tap_button(JOY_BUTTON_A)
	await _tap_button(JOY_BUTTON_A)
	same(Heartstrings.companion("wren").messages, 1)


func test_focus_explains_as_hovering_does() -> void:
	find("ask_on_date").grab_focus()
	same(text_of("InfoTitle"), "Locked: Ask on a date")


func test_the_pad_reaches_every_control_of_each_screen_and_none_behind_it() -> void:
	await _expect_all_reachable("Village")
	find("Tabs").current_tab = 1
	await _expect_all_reachable("Village")
	await press("lighthouse")
	find("lighthouse").grab_focus()
	await _expect_all_reachable("Village")
	for screen: Array in [["OpenBoard", "NoticeBoard"], ["OpenWeb", "Web"], ["OpenMenu", "Menu"]]:
		await press(screen[0])
		await _expect_all_reachable(screen[1])
		find(screen[1]).hide()


func test_the_pad_is_not_caught_in_the_text_box_or_the_tabs() -> void:
	await press("lighthouse")
	for control: Control in [find("Message"), find("Tabs").get_tab_bar()]:
		control.grab_focus()
		await _tap_button(JOY_BUTTON_DPAD_UP)
		check(_focused() != control, "the focus leaves %s" % control)
	find("Message").grab_focus()
	await _tap_button(JOY_BUTTON_DPAD_RIGHT)
	same(_focused(), find("Send"))


func _expect_all_reachable(screen: String) -> void:
	await settle()
	var start := _focused()
	var reached: Array[Control] = [start]
	var index := 0
	while index < reached.size():
		for side: Side in [SIDE_LEFT, SIDE_TOP, SIDE_RIGHT, SIDE_BOTTOM]:
			var next := reached[index].find_valid_focus_neighbor(side)
			if next and next not in reached:
				reached.append(next)
		index += 1
	for control in reached:
		check(find(screen).is_ancestor_of(control), "%s is behind %s" % [control, screen])
	for control: Control in find(screen).find_children("*", "Control", true, false):
		if control.is_visible_in_tree() and control.focus_mode == Control.FOCUS_ALL:
			check(control in reached, "%s cannot be reached" % control.get_path())


func _focused() -> Control:
	return get_viewport().gui_get_focus_owner()


func _tap_key(key: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	await _tap(event)


func _tap_button(button: JoyButton) -> void:
	var event := InputEventJoypadButton.new()
	event.button_index = button
	await _tap(event)


func _tap(event: InputEvent) -> void:
	for is_down: bool in [true, false]:
		event = event.duplicate()
		event.pressed = is_down
		Input.parse_input_event(event)
		await frames(4)
	await settle()
