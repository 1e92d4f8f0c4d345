extends "talking.gd"
## The shapes in which servers answer and fail, and what models put into a reply.

const Causes := preload("res://addons/heartstrings/conversation/causes.gd")
const ChatCompletion := preload("res://addons/heartstrings/conversation/server/chat_completion.gd")


func test_every_shape_of_a_whole_answer_is_read() -> void:
	for how: String in [
		"delta_and_message", "parts", "whole_parts", "noisy", "overloaded", "reasoned"
	]:
		await _say(how, "Tengo un gato, " + how)
		same([_all("failed"), _all("warned"), _all("replied")], [[], [], [ANSWER]], how)
		same(Heartstrings.facts("mira").size(), 1, "facts from " + how)
		Heartstrings.forget("mira")
	_talk.request_options = {"stream": false}
	await _say("unstreamed", "Hello")
	same([_all("token"), _all("replied")], [[ANSWER], [ANSWER]])


func test_a_refused_schema_is_reported_once_and_remembered() -> void:
	for how: String in ["fussy", "grammar"]:
		await _say(how, "Tengo un gato")
		check("response_format" in "".join(_all("warned")), how)
		await _say(how, "Tengo un perro")
		same([_all("warned"), _all("replied")], [[], [ANSWER]], how)
		same(Heartstrings.facts("mira").size(), 2, how)
		Heartstrings.forget("mira")


func test_each_failure_has_its_own_cause_and_counts_the_message_once() -> void:
	_talk.api_key = "test-key"
	_talk.model = "huge"
	var causes := {
		"array": Causes.KEY,
		"array_event": Causes.OTHER,
		"in_choice": Causes.OTHER,
		"filtered": Causes.FILTERED,
		"thought_too_long": Causes.EMPTY,
		"no_credit": Causes.CREDIT,
		"too_long": Causes.CONTEXT,
		"not_found": Causes.NOT_A_MODEL,
		"moved": Causes.NOT_A_MODEL,
		"junk": Causes.NOT_A_MODEL,
		"limited": Causes.BUSY,
		"picky": Causes.MODEL,
		DEAD_SERVER: Causes.UNREACHABLE,
		"ftp://127.0.0.1": Causes.ADDRESS,
	}
	if OS.has_feature("web"):
		causes.cors = Causes.CORS
	for how: String in causes:
		await _say(how, "What a lovely day")
		same(_talk.failure_text(), String(causes[how]), how)
		same([_all("failed").size(), _all("replied")], [1, ["Written."]], how)
		if how in ["array_event", "in_choice"]:
			check("It broke" in _all("failed")[0], "the server's own words")
	same(Heartstrings.companion("mira").messages, causes.size())
	await _say("fine", "Hello")
	same(_talk.failure_text(), "")


func test_what_runs_out_of_tokens_is_used_as_far_as_it_goes_and_reported() -> void:
	await _say("length", "Tengo un gato")
	same([Heartstrings.facts("mira").size(), _all("replied")], [1, ["Hello!"]])
	same(_all("warned").map(func(each: String) -> bool: return "max_tokens" in each), [true, true])
	await _say("length", "i took the whole bottle")
	check(Heartstrings.companion("mira").crisis, "half a reading settles no suspicion")


func test_a_reading_that_fails_is_reported() -> void:
	await _say("chatty", "Tengo un gato")
	same(_all("warned"), ["The model could not read the message: its answer holds no intent."])


func test_ollama_is_told_not_to_think_unless_it_refuses_that() -> void:
	var ollama := "http://127.0.0.1:11434/v1"
	same(ChatCompletion.extras_for(ollama, {}, {"reasoning_effort": "low"}), {})
	same(ChatCompletion.extras_for(SERVER, {}, {}), {})
	var extras := ChatCompletion.extras_for(ollama, {"type": "object"}, {})
	for again in 2:
		var request := ChatCompletion.new(SERVER + "/old_ollama", "")
		request.start("tiny", [{"role": "user", "content": "Hello"}], {}, extras)
		while not request.is_done:
			request.poll(0.0)
			await frames()
		check(request.text.ends_with(ANSWER), request.error)


# The server notes that it was hung up on.
func test_cancel_stops_the_server() -> void:
	_talk.model_reads = false
	_talk.max_reply_chars = 20000
	_talk.address = SERVER + "/abandoned/v1"
	_talk.say("Sing")
	await _talk.token
	_talk.cancel()
	await get_tree().create_timer(1.0).timeout
	same(_all("replied"), [])


func test_a_reply_is_cleaned_as_it_streams() -> void:
	Heartstrings.update_character("player", {"name": "Robin Hale"})
	_talk.model_reads = false
	_talk.others = ["ana"]
	var cases := {
		"[happy] Hello.\nRobin: Hi!\nMira: Bye.": "Hello.",
		"Hello.\n**Ana:** Hi!": "Hello.",
		'Hello.\nThe user says: "Hi"': "Hello.",
		"Mira: [happy] Hello.": "Hello.",
		"[happy] Mira: Hello.\nMira: Come in.": "Hello.\nCome in.",
		"Robin: Hi!\nMira: Hello.": "Hello.",
		"[happy] Hello. [sad] Goodbye.": "Hello. Goodbye.",
		"[Face: happy] Hello.": "Hello.",
		"<thinking>Hm.</thinking>Hello.": "Hello.",
		"Hello.<THOUGHT>Hm.</thought> Come in.": "Hello. Come in.",
		"<|im_start|>assistant\nHello.<|im_end|>\n<|im_start|>user\nHi": "Hello.",
		"Hello.</s>": "Hello.",
		"[She hands you the key] Take it.": "[She hands you the key] Take it.",
		"[happy] [鍵を渡す] どうぞ": "[鍵を渡す] どうぞ",
		"Robin, listen: 1 < 2 <3 [sic]\n\nMiracles happen [": "",
	}
	for text: String in cases:
		_signals.clear()
		_model(func(_system: String, _last: String) -> String: return text)
		_talk.say("Hello")
		await _talk.replied
		var expected: String = cases[text] if cases[text] else text
		same([_all("replied"), "".join(_all("token"))], [[expected], expected], text)
		same(_texts()[-1], expected, "the transcript")
