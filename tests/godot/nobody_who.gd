extends "talking.gd"
## The adapter for NobodyWho, against a stand-in.


## Behaves as NobodyWhoChat does in NobodyWho 10.0.0 (nobodywho/godot/src/lib.rs and
## nobodywho/core/src/chat.rs): one worker does its jobs in order, and ignores any before it starts.
class StandIn:
	extends Node

	signal worker_started
	signal worker_failed(error: String)
	signal response_updated(token: String)
	signal response_finished(response: String)
	signal history_set

	var system_prompt := ""
	var has_model_node := true
	var load_error := ""
	var answer_error := ""
	## What the model saw for each answer: its messages, its schema, and how much it then wrote.
	var seen: Array[Dictionary] = []

	var _is_running := false
	var _jobs: Array[Callable] = []
	var _is_at_work := false
	var _should_stop := false
	var _messages := []
	var _schema := ""

	func _process(_delta: float) -> void:
		if _jobs and not _is_at_work:
			_is_at_work = true
			await _jobs.pop_front().call()
			_is_at_work = false

	func start_worker() -> void:
		if not has_model_node:
			worker_failed.emit("Model node was not set")
			return
		_jobs.append(_load.bind(system_prompt))

	func reset_context() -> void:
		var prompt := system_prompt
		_queue(func() -> void: _messages = [{"role": "system", "content": prompt}])

	func set_sampler_preset_default() -> void:
		_queue(func() -> void: _schema = "")

	func set_sampler_preset_constrain_with_json_schema(schema: String) -> void:
		_queue(func() -> void: _schema = schema)

	func set_chat_history(messages: Array) -> Variant:
		if messages.is_typed() or messages and messages[-1].role == "user":
			push_error("FAILED: a history that NobodyWho refuses, or warns of")
		_queue(func() -> void: _messages = _messages.slice(0, 1) + messages)
		_queue(history_set.emit)
		return history_set

	func ask(message: String) -> void:
		_queue(_answer.bind(message))

	func stop_generation() -> void:
		_should_stop = true

	func _queue(job: Callable) -> void:
		if _is_running:
			_jobs.append(job)
		else:
			push_error("FAILED: no worker is running")

	func _load(prompt: String) -> void:
		for frame in 10:
			await get_tree().process_frame
		if load_error:
			worker_failed.emit(load_error)
			return
		_messages = [{"role": "system", "content": prompt}]
		_is_running = true
		worker_started.emit()

	func _answer(message: String) -> void:
		_should_stop = false
		_messages.append({"role": "user", "content": message})
		var job := {"messages": _messages.duplicate(), "schema": _schema, "text": ""}
		seen.append(job)
		if answer_error:
			worker_failed.emit(answer_error)
			return
		for letter in (
			'{"gratitude": true}' if _schema else "[happy] Answer number %d." % seen.size()
		):
			if not _should_stop:
				job.text += letter
				response_updated.emit(letter)
				await get_tree().process_frame
		_messages.append({"role": "assistant", "content": job.text})
		response_finished.emit(job.text)


func test_she_reads_and_answers_with_each_requests_own_prompt() -> void:
	var chat := StandIn.new()
	_adapt(chat)
	for text: String in ["Gracias", "Otra vez"]:
		_talk.say(text)
		await _idle()
	same([_all("heard")[0].result, _all("failed"), _all("warned")], ["grateful", [], []])
	same(_all("replied"), ["Answer number 2.", "Answer number 4."])
	check(_all("token").size() > 2, "it streams")
	check("sentiment" in chat.seen[2].schema and chat.seen[2].messages.size() == 2)
	check(chat.seen[2].messages[0].content.begins_with("You read"))
	var roles: Array = chat.seen[3].messages.map(func(each: Dictionary) -> String: return each.role)
	same([roles, chat.seen[3].schema], [["system", "user", "assistant", "user"], ""])
	check('You are "Mira"' in chat.seen[3].messages[0].content)


func test_a_dropped_answer_is_stopped_and_is_not_taken_for_the_next() -> void:
	var chat := StandIn.new()
	_adapt(chat)
	_talk.model_reads = false
	_talk.say("One")
	await _talk.token
	_talk.say("Two")
	_talk.say("Three")
	await _idle()
	same([_all("replied"), chat.seen.size()], [["Answer number 2."], 2])
	check("number" not in chat.seen[0].text, chat.seen[0].text)


func test_a_worker_that_fails_says_why_at_once_and_is_tried_again() -> void:
	var chat := StandIn.new()
	chat.has_model_node = false
	var adapter := _adapt(chat)
	_talk.model_reads = false
	await _fails_with("Model node was not set")
	chat.has_model_node = true
	chat.load_error = "Model file not found"
	await _fails_with(chat.load_error)
	chat.load_error = ""
	chat.answer_error = "The context is full"
	await _fails_with(chat.answer_error)
	chat.answer_error = ""
	_talk.regenerate()
	await _idle()
	same(_texts()[-1], "Answer number 2.")
	adapter.chat = self
	await _fails_with("Set Chat to a NobodyWhoChat")


func test_a_change_of_chat_mid_answer_does_not_repeat_the_answer_before() -> void:
	var chat := StandIn.new()
	var adapter := _adapt(chat)
	_talk.model_reads = false
	_talk.say("One")
	await _idle()
	_talk.say("Two")
	await _talk.token
	var other := StandIn.new()
	add_child(other)
	adapter.chat = other
	await chat.response_finished
	await _idle()
	same(_all("replied"), ["Answer number 1.", "Written."])
	check("Chat was changed" in "".join(_all("failed")), str(_all("failed")))


func _adapt(chat: StandIn) -> HeartstringsNobodyWho:
	add_child(chat)
	var adapter := HeartstringsNobodyWho.new()
	adapter.chat = chat
	adapter.conversation = _talk
	add_child(adapter)
	return adapter


func _fails_with(error: String) -> void:
	_signals.clear()
	_talk.say("Hello")
	await _idle()
	check(error in "".join(_all("failed")), "%s in %s" % [error, _all("failed")])
	same(_all("replied"), ["Written."])
