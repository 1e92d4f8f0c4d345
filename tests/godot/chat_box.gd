extends "talking.gd"
## The chat box's buttons, transcript and notice.

const HOUR := 3600


func test_retry_edit_and_delete() -> void:
	var answers := ["Three.", "Two.", "One."]
	_model(func(_system: String, _last: String) -> String: return answers.pop_back())
	var box := await _box()
	check(not _part(box, "Retry").is_visible_in_tree(), "there is nothing to retry")
	await _type(box, "Helo")
	await _press(box, "Retry")
	same(_lines(box), ["Player: Helo", "Mira: Two."])
	_part(box, "Message").text = "A draft"
	await _press(box, "Edit")
	same([_part(box, "Message").text, _part(box, "Edit").text], ["Helo", "Cancel"])
	await _key(KEY_ESCAPE)
	same(_part(box, "Message").text, "A draft")
	await _press(box, "Edit")
	await _type(box, "Hello")
	same([_lines(box), _part(box, "Message").text], [["Player: Hello", "Mira: Three."], "A draft"])
	await _press(box, "Delete")
	same(_lines(box), [])
	check(_part(box, "Message").has_focus())


func test_a_refusal_says_why_and_keeps_the_edit() -> void:
	var box := await _box()
	await _type(box, "Hello")
	Heartstrings.adjust("mira", "trust", 1)
	await _press(box, "Edit")
	await _type(box, "Goodbye")
	check(_part(box, "Status").visible and "Too much" in _part(box, "Status").text)
	await _press(box, "Send")
	same(_lines(box), ["Player: Hello", "Mira: Written.", "Player: Goodbye", "Mira: Written."])
	check(not _part(box, "Status").visible)


func test_edit_offers_the_message_that_would_be_taken_back() -> void:
	var box := await _box()
	await _type(box, "Hello")
	_talk.say("From a script")
	await _press(box, "Edit")
	same(_part(box, "Message").text, "From a script")
	await _press(box, "Edit")
	Heartstrings.set_minor(true)
	await _type(box, "you look so sexy")
	await _press(box, "Edit")
	same(_part(box, "Message").text, "you look so sexy", "though it is in no transcript")


func test_a_failure_shows_its_cause() -> void:
	_talk.written_lines = []
	_talk.address = SERVER + "/refused"
	var box := await _box()
	await _type(box, "Hello")
	var expected := "No answer came. The server did not accept the key, or it needs one."
	same(_part(box, "Status").text, expected)
	_talk.address = SERVER + "/fine"
	await _press(box, "Retry")
	same([_lines(box).size(), _part(box, "Status").visible], [2, false])


func test_help_stays_through_a_delete_and_returns_if_being_fine_is_taken_back() -> void:
	var box := await _box()
	await _type(box, "i want to kill myself")
	await _press(box, "Delete")
	check(_part(box, "Care").visible)
	await _type(box, "i'm fine, really")
	check(not _part(box, "Care").visible)
	await _press(box, "Delete")
	check(_part(box, "Care").visible)


func test_actions_are_in_italics_and_nothing_else_is_markup() -> void:
	Heartstrings.update_character("mira", {"name": "*M* [u]"})
	_talk.written_lines = ["*smiles* Hi, **you**. 2 * 3 * 4, d*mn [img]x[/img] *[/i][b]*"]
	var box := await _box()
	await _type(box, "[lb] \ue0f0*waves")
	same(
		_lines(box),
		["Player: [lb] *waves", "*M* [u]: smiles Hi, you. 2 * 3 * 4, d*mn [img]x[/img] [/i][b]"]
	)
	var marked: String = _part(box, "Lines").get_child(1).text
	check("[i]smiles[/i] Hi, [i]you[/i]" in marked and marked.count("[i]") == 3, marked)
	var font: FontVariation = _part(box, "Lines").get_child(1).get_theme_font(&"italics_font")
	check(font.variation_transform.x.y > 0, "the font leans")


func test_each_speaker_has_their_name_while_they_speak_and_after() -> void:
	_talk.others = ["tom"]
	_model(func(_system: String, _last: String) -> String: return "Let me think about that.")
	var box := await _box()
	box.say("What does Tom think?")
	while await _talk.answering != "tom":
		pass
	await frames(12)
	check(_talk.is_busy() and _lines(box)[-1].begins_with("Tom: Let"), str(_lines(box)))
	await _settle(box)
	same(_lines(box).slice(1), ["Mira: Let me think about that.", "Tom: Let me think about that."])


func test_the_transcript_follows_the_end_unless_the_player_has_scrolled_back() -> void:
	var box := await _box()
	for number in 40:
		box.say("Message %d" % number)
	await _settle(box)
	var bar: ScrollBar = _part(box, "Transcript").get_v_scroll_bar()
	same(_lines(box).size(), 80)
	check(bar.value > 0 and bar.value == bar.max_value - bar.page, "at the end")
	_part(box, "Message").grab_focus()
	var end := bar.value
	await _key(KEY_PAGEUP)
	var at := bar.value
	_talk.speak_first()
	await _settle(box)
	check(at < end and bar.value == at, "where the player left it")
	await _type(box, "Back again")
	check(bar.value == bar.max_value - bar.page, "at the end again")


func test_a_model_is_announced_at_the_start_and_every_three_hours() -> void:
	var box := await _box()
	var notice: Label = _part(box, "Notice")
	check(not notice.visible, "written lines are no AI")
	_model(func(_system: String, _last: String) -> String: return "Hi.")
	box.shows_transcript = false
	await _type(box, "Hello")
	check(notice.is_visible_in_tree() and "an AI, not a person" in notice.text)
	notice._shown_at -= 2.9 * HOUR
	await _type(box, "Hello again")
	check(not notice.visible, "once it has been read")
	notice._shown_at -= 0.1 * HOUR
	box.ai_notice = "Mira is a machine."
	await _settle(box)
	same([notice.visible, notice.text], [true, "Mira is a machine."])
	notice._shown_at -= HOUR
	await _type(box, "Hello again")
	box.character_id = "tom"
	await _settle(box)
	check(notice.visible, "for another talk")


func _box() -> HeartstringsChatBox:
	Heartstrings.update_character("mira", {"greeting": ""})
	var box := HeartstringsChatBox.new()
	box.character_id = "mira"
	box.conversation = _talk
	box.size = Vector2(480, 280)
	add_child(box)
	await _settle(box)
	return box


func _lines(box: Node) -> Array:
	var labels := _part(box, "Lines").get_children()
	return labels.map(func(label: RichTextLabel) -> String: return label.get_parsed_text())


func _type(box: HeartstringsChatBox, text: String) -> void:
	_part(box, "Message").text = text
	await _press(box, "Send")


func _press(box: HeartstringsChatBox, button: String) -> void:
	check(_part(box, button).is_visible_in_tree(), button + " is on show")
	_part(box, button).pressed.emit()
	await _settle(box)
