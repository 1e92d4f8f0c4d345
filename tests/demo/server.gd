extends "res://demo_suite.gd"
## Talks to the loopback server that test_language_server.py starts.

const GREETING := "It's so good to see you, I love it up here!"

var _server := OS.get_environment("TEST_SERVER")


func test_no_server_is_asked_by_default() -> void:
	same(text_of("Address"), "")
	await press("lighthouse")
	await tell_wren(GREETING)
	check(text_of("Speech") in lines_of("wren", "chat_positive"))


func test_the_server_answers_in_plain_text() -> void:
	await _use(_server + "/good/v1/")
	same(await _answer_to('Hello "Wren"'), "Ahoy, [b]señor[/b] %s 🌸")
	check(find("ChatBox").find_child("Notice", true, false).is_visible_in_tree(), "she is an AI")


func test_any_failure_falls_back_to_a_written_line() -> void:
	for address: String in [_server + "/error", "no address"]:
		await _use(address)
		check(await _answer_to(GREETING) in lines_of("wren", "chat_positive"), address)
		check("The server gave no answer" in text_of("Narration"), address)
	check("not a server's address" in text_of("Narration"), "the cause")


func test_a_late_answer_is_not_put_in_another_mouth() -> void:
	await _use(_server + "/slow")
	await tell_wren(GREETING)
	await press("bakery")
	await get_tree().create_timer(1.5).timeout
	check(text_of("Speech") in lines_of("mira", "greet"))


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
