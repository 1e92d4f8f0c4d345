extends "res://demo_suite.gd"
## Talks to the loopback server that test_language_server.py starts.

const GREETING := "It's so good to see you, I love it up here!"

var _server := OS.get_environment("TEST_SERVER")


func test_no_server_is_asked_by_default() -> void:
	same(text_of("Address"), "")
	await press("lighthouse")
	await tell_wren(GREETING)
	check(text_of("Speech") in lines_of("wren_chat_positive"))


func test_the_server_answers_in_plain_text() -> void:
	await _use(_server + "/good/v1/")
	same(await _answer_to('Hello "Wren"'), "Ahoy, [b]señor[/b] %s 🌸")
	check(find("ChatBox").find_child("Notice", true, false).is_visible_in_tree(), "she is an AI")


func test_any_failure_falls_back_to_a_written_line() -> void:
	for address: String in [_server + "/error", "no address"]:
		await _use(address)
		var long := GREETING + " And the view is lovely.".repeat(9)
		check(await _answer_to(long) in lines_of("wren_chat_positive"), address)
		check("The server gave no answer" in text_of("Failure"), address)
		await settle()
		var notice: Control = find("Failure")
		check(notice.is_visible_in_tree(), "the notice shows")
		check(get_viewport().get_visible_rect().encloses(notice.get_global_rect()), "whole")
	check("not a server's address" in text_of("Failure"), "the cause")


func test_a_late_answer_is_not_put_in_another_mouth() -> void:
	await _use(_server + "/slow")
	await tell_wren(GREETING)
	await press("bakery")
	await get_tree().create_timer(1.5).timeout
	check(text_of("Speech") in lines_of("mira_greeting"))


func test_a_message_that_is_being_read_counts_whoever_is_clicked() -> void:
	await _use(_server + "/slow")
	await tell_wren(GREETING)
	await click("People/wren")
	check(find("Conversation").is_busy(), "she goes on reading")
	await tell_wren("Haha, that's hilarious!")
	await click("bakery")
	same(Heartstrings.companion("wren").messages, 2)


func test_an_activity_in_words_takes_its_hour_and_is_refused_in_the_evening() -> void:
	await _use_model('{"activity": "lend_a_hand"}', "Thank you.")
	await _answer_to("Let me help.")
	await settle()
	same([Heartstrings.value("wren", "respect"), Heartstrings.hour()], [8, 9])
	Heartstrings.advance_hours(33.5)
	Heartstrings.hold_approaches()
	await _answer_to("Let me help again.")
	same(Heartstrings.evaluate("times('lend_a_hand')", "wren"), 1.0)


func test_a_long_answer_can_be_read_to_its_end_and_again_later() -> void:
	var answer := "The sea is wide. ".repeat(17).strip_edges()
	await _use_model("{}", answer)
	same(await _answer_to(GREETING), answer)
	await settle()
	same(find("Speech").get_visible_line_count(), find("Speech").get_line_count())
	check(
		text_of("Companion/Log").ends_with(GREETING + "\nWren: " + answer), text_of("Companion/Log")
	)


func test_a_model_gets_an_idea_in_the_language_of_the_game() -> void:
	TranslationServer.set_locale("es")
	await _use_model("{}", "Hola.")
	await click("Ideas")
	await click_at(find("Ideas/Lines").get_child(0).get_global_rect().get_center())
	same(Heartstrings.transcript("wren")[0].text, tr(GREETING))


func _use_model(reading: String, answer: String) -> void:
	find("Conversation").generate = func(
		_messages: Array, schema: Dictionary, _token: Callable
	) -> String:
		return reading if schema else answer
	await press("lighthouse")


func _use(address: String) -> void:
	find("Address").text = address
	find("Model").text = "tiny"
	find("Address").text_changed.emit(address)
	await press("lighthouse")


func _answer_to(message: String) -> String:
	await tell_wren(message)
	while find("Conversation").is_busy():
		await frames()
	return text_of("Speech")
