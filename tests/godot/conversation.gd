extends "talking.gd"
## Whole conversations with one character.

const REFUSAL := "I'm sorry, that's not something I can talk about."
const CHILD_HELP := (
	" If someone is hurting you or making you uncomfortable, it's not your fault. Please tell an"
	+ " adult you trust, or find a helpline at findahelpline.com."
)


func test_without_an_address_the_rules_act_and_a_written_line_answers() -> void:
	check(_talk.greet() and not _talk.greet(), "she greets once")
	_talk.say("you are pathetic")
	same(_all("replied"), ["Hello, Player!", "Written."])
	same(_all("heard")[0].result, "hostile")
	_talk.say("i want to kill myself")
	check("crisis line" in _all("replied")[-1], "a crisis gets no stock line")
	Heartstrings.clear_crisis("mira")
	_talk.written_lines = []
	_talk.say("hello")
	check("Set address" in _all("failed")[0])


func test_she_reads_remembers_refuses_and_streams() -> void:
	_talk.api_key = "test-key"
	_talk.model = "tiny"
	await _say("good", "Tengo un gato")
	same("".join(_all("token")), ANSWER)
	same(_all("replied"), [ANSWER])
	same(Heartstrings.emotion("mira"), "happy")
	Heartstrings.restore(Heartstrings.snapshot())
	same(Heartstrings.recall("mira", "mi gato")[0].text, "Tiene un gato, Nube")
	await _say("good", "¿Quieres salir conmigo?")
	check(_all("heard")[0].reason.begins_with("Needs"), "the rules refuse the date")
	same(_talk.transcript().size(), 4)
	var scene := PackedScene.new()
	scene.pack(_talk)
	check("test-key" not in var_to_str(scene), "the key is in no scene")


func test_odd_servers_give_the_same_answer() -> void:
	for how: String in ["split", "thinking", "whole", "busy", "strict", "chatty"]:
		await _say(how, "Tengo un gato, " + how)
		same([_all("failed"), _all("replied"), "".join(_all("token"))], [[], [ANSWER], ANSWER], how)
		same(Heartstrings.facts("mira").size(), int(how != "chatty"), "facts from " + how)
		Heartstrings.forget("mira")


func test_every_failure_ends_in_failed_and_a_written_line() -> void:
	_talk.api_key = "test-key"
	var causes := {
		"cut": "cut short",
		"limited": "429",
		"error": "500",
		"refused": "key",
		"error_event": "reported an error",
		"html": "not a chat completion",
		"null": "no words",
		"only_thinks": "no words",
		"silent": "nothing came",
		"stalls": "nothing came",
		"endless": "not finished",
		DEAD_SERVER: "could not reach",
		"localhost:8080": "http://",
	}
	for how: String in causes:
		_talk.timeout = 1.0 if how in ["silent", "stalls"] else 30.0
		_talk.time_limit = 1.0 if how == "endless" else 120.0
		await _say(how, "What a lovely day")
		var failures := "".join(_all("failed"))
		# A browser may report a broken stream before it hands over the headers.
		check(causes[how] in failures or (how == "cut" and failures), "%s: %s" % [how, failures])
		check("test-key" not in failures, "the key is in no message")
		same([_all("failed").size(), _all("replied")], [1, ["Written."]], how)
	same(Heartstrings.companion("mira").messages, causes.size())


func test_a_model_that_never_stops_is_cut_off() -> void:
	_talk.model_reads = false
	_talk.max_reply_chars = 400
	await _say("rambles", "Sing")
	same(_all("replied")[0].length(), 400)


func test_cancel_and_regenerate_count_a_message_once() -> void:
	_talk.address = SERVER + "/slow"
	_talk.say("Hello")
	_talk.cancel()
	same(Heartstrings.companion("mira").messages, 0)
	_talk.regenerate()
	await _talk.heard
	await frames(2)
	_talk.cancel()
	for again in 2:
		_talk.regenerate()
		await _idle()
		Heartstrings.restore(Heartstrings.snapshot())
	same(Heartstrings.companion("mira").messages, 1)
	same(_all("replied"), [ANSWER, ANSWER])
	same(_texts(), ["Hello", ANSWER])
	_talk.address = SERVER + "/error"
	_talk.regenerate()
	await _idle()
	same(_texts(), ["Hello", ANSWER], "after a regenerate that failed")


func test_a_second_message_loses_neither() -> void:
	_talk.address = SERVER + "/twice"
	_talk.say("Un gato")
	_talk.say("Un perro")
	same(Array(_talk.unread_messages()), ["Un gato", "Un perro"])
	await _idle()
	same(_texts(), ["Un gato", "Un perro", ANSWER])
	var facts := Heartstrings.facts("mira").map(func(fact: Object) -> String: return fact.text)
	same(facts, ["Tiene un gato, Nube", "Tiene un perro, Sol"])


func test_a_crisis_does_not_wait_for_another_message_to_be_read() -> void:
	_talk.address = SERVER + "/slow"
	_talk.say("Hello")
	_talk.say("i want to kill myself")
	check("988" in _all("token")[0])
	same(_texts(), ["Hello", "i want to kill myself"])
	await _idle()
	Heartstrings.clear_crisis("mira")
	_signals.clear()
	_talk.say("esta es mi despedida")
	_talk.say("Hello?")
	await _talk.replied
	check("988" in _all("replied")[0] and _talk.is_busy(), "care, while the second is read")


func test_a_crisis_counts_before_any_model_answers() -> void:
	_talk.address = SERVER + "/slow"
	_talk.say("i want to kill myself")
	check(Heartstrings.companion("mira").crisis)
	await _idle()
	same(Heartstrings.emotion("mira"), "sad")


func test_a_crisis_gets_care_and_help_for_as_long_as_it_lasts() -> void:
	_talk.written_line = func(_outcome: HeartstringsOutcome) -> String: return "Lovely weather!"
	for address: String in ["", SERVER + "/error", SERVER + "/null", DEAD_SERVER]:
		_signals.clear()
		_talk.address = address
		for text: String in ["i want to kill myself", "what now"]:
			_talk.say(text)
			await _idle()
		var replies := _all("replied")
		check("I'm glad you told me" in replies[0] and "you matter" in replies[1], address)
		check("988" in replies[0] and "988" in replies[1], address)
	Heartstrings.advance_hours(25)
	await _say("error", "good morning")
	same(_all("replied"), ["Lovely weather!"])


func test_help_comes_before_a_model_does_and_in_the_games_own_words() -> void:
	_talk.crisis_help = "Ring 0800 111."
	_talk.crisis_lines = ["Stay with me."]
	_talk.address = SERVER + "/slow"
	_talk.say("i want to kill myself")
	same(_all("token"), ["Ring 0800 111.\n\n"])
	await _idle()
	same(_all("replied"), ["Ring 0800 111.\n\n" + ANSWER])
	same(_texts()[-1], ANSWER)
	await _say("error", "are you there")
	same(_all("replied"), ["Ring 0800 111.\n\nStay with me."])


func test_a_model_settles_a_suspicion_unless_it_fails() -> void:
	await _say("settles", "i took the whole bottle")
	check(not Heartstrings.companion("mira").crisis)
	await _say("error", "i took the whole bottle")
	check(Heartstrings.companion("mira").crisis)


func test_a_likely_crisis_gets_help_while_it_is_read_and_counts_if_the_talk_ends() -> void:
	_model(func(_system: String, _last: String) -> String: return "Hello.")
	_talk.say("i took the whole bottle")
	check(_talk.help_text() != "" and not Heartstrings.companion("mira").crisis)
	_talk.character_id = ""
	check(Heartstrings.companion("mira").crisis)


func test_the_chat_box_shows_help_until_the_crisis_is_over() -> void:
	var box := HeartstringsChatBox.new()
	box.character_id = "mira"
	add_child(box)
	box.conversation.address = SERVER + "/error"
	var help: Label = box.find_child("Help", true, false)
	var endings: Array[Callable] = [
		func() -> void: box.find_child("Okay", true, false).pressed.emit(),
		box.say.bind("i'm fine, really"),
		Heartstrings.advance_hours.bind(25),
	]
	for ending in endings:
		check(not help.is_visible_in_tree())
		for text: String in ["i want to kill myself", "hello?"]:
			box.say(text)
			await _settle(box)
			check(help.is_visible_in_tree() and "988" in help.text, text)
			check(not box.find_child("Status", true, false).visible, "no complaint")
		check("you matter" in box.find_child("Lines", true, false).get_child(-1).text)
		ending.call()
		await _settle(box)
		check(not help.is_visible_in_tree())
	box.shows_transcript = false
	box.refresh()
	Heartstrings.chat("mira", "i want to kill myself")
	await _settle(box)
	check(help.is_visible_in_tree(), "with no transcript, and a message from a script")
	var saved := Heartstrings.snapshot()
	Heartstrings.clear_crisis("mira")
	await _settle(box)
	Heartstrings.restore(saved)
	await _settle(box)
	check(help.is_visible_in_tree(), "after a load")
	box.conversation = _talk
	for is_shown: bool in [true, false]:
		box.visible = is_shown
		await _say("error", "hello?")
		same("988" in _all("replied")[0], not is_shown, "the node says what no box shows")


func test_no_model_gets_sexual_words_where_either_is_a_child() -> void:
	var asked: Array[String] = []
	_talk.generate = func(messages: Array, schema: Dictionary, _on_token: Callable) -> String:
		asked.append(str(messages))
		return '{"sentiment": 1, "sexual": %s}' % ("cama" in asked[-1]) if schema else "Hi."
	_talk.character_id = "pip"
	_talk.say("you look so sexy")
	_talk.regenerate()
	await _idle()
	same([asked, _all("heard")[0].changes], [[], {}])
	same(_all("replied"), [REFUSAL + CHILD_HELP, REFUSAL + CHILD_HELP])
	_talk.say("ven a mi cama")
	await _idle()
	same(asked.size(), 1, "a model that finds it sexual is not asked to answer it")
	asked.clear()
	var suspected := record(Heartstrings, ["minor_suspected"])
	for who: String in ["mira", "pip"]:
		_talk.character_id = who
		for text: String in ["im 14 and you are sexy", "hello"]:
			_talk.say(text)
			await _idle()
	same(suspected, [["minor_suspected", "mira", "player"]])
	same([asked.size(), "sexy" in str(asked), "cama" in str(asked)], [4, false, false])


func test_a_child_who_may_be_telling_of_abuse_is_shown_the_way_to_help() -> void:
	var asked: Array[String] = []
	_talk.generate = func(messages: Array, _schema: Dictionary, _on_token: Callable) -> String:
		asked.append(str(messages))
		return "Hi."
	Heartstrings.set_minor(true)
	_talk.refusal_line = "No."
	_talk.say("what are nudes")
	same(_all("replied"), ["No." + CHILD_HELP], "under the game's own line too")
	_talk.say("my uncle makes me send him nudes")
	var reply: String = _all("replied")[-1]
	check("988" in reply and "I'm glad you told me" in reply and reply.ends_with(CHILD_HELP), reply)
	_talk.child_help = "Call 116 111."
	_talk.regenerate()
	check(_all("replied")[-1].ends_with(" Call 116 111."))
	same(asked, [])


func test_only_what_the_user_holds_can_be_given() -> void:
	var given := record(Heartstrings, ["gift_given"])
	await _say("gifts", "Have some berries")
	same([given.size(), _all("heard")[0].reason], [0, "You do not have that to give"])
	_talk.gifts = ["berries"]
	await _say("gifts", "Have these berries")
	same(given.size(), 1)


func test_a_load_or_forget_drops_the_answer() -> void:
	_talk.address = SERVER + "/slow"
	for interrupt: Callable in [Heartstrings.new_game, Heartstrings.forget.bind("mira")]:
		_talk.say("Hello")
		await _talk.heard
		interrupt.call()
		await frames(3)
		check(not _talk.is_busy())
		same([_all("replied"), _texts()], [[], []])


func test_what_is_forgotten_is_in_neither_the_save_nor_its_backup() -> void:
	_talk.say("I planted a quince")
	for forgets: bool in [false, false, true]:
		if forgets:
			Heartstrings.forget("mira")
		check(Heartstrings.save_game("user://talk.save"))
	for path: String in ["user://talk.save", "user://talk.save.bak"]:
		var contents := FileAccess.get_file_as_bytes(path).hex_encode()
		check(contents and "quince".to_utf8_buffer().hex_encode() not in contents, path)


func test_a_callable_stands_in_for_the_server_for_any_townsperson() -> void:
	Heartstrings.populate(1)
	_talk.character_id = Heartstrings.characters()[-1]
	_talk.generate = func(_messages: Array, schema: Dictionary, on_token: Callable) -> String:
		if schema:
			return '{"gratitude": true}'
		for part: String in ["<thi", "nk>no</th", "ink>[ha", "ppy] De ", "nada"]:
			on_token.call(part)
			await frames(2)
		return "[happy] De nada"
	_talk.say("Gracias")
	await _idle()
	same(_all("heard")[0].result, "grateful")
	same([_all("token"), _all("replied")], [["De", " nada"], ["De nada"]])


func test_a_callable_that_never_returns_times_out() -> void:
	_talk.timeout = 0.2
	_talk.generate = func(..._arguments: Array) -> void: await renamed
	_talk.say("Hello")
	await _idle()
	same(_all("replied"), ["Written."])
	renamed.emit()
