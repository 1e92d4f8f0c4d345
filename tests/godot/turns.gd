extends "talking.gd"
## Taking a message back, speaking first, company, checked replies, and replies that act.

const CRISIS := "i want to kill myself"


func test_a_deleted_message_leaves_nothing_and_an_edited_one_counts_once() -> void:
	var before := Heartstrings.value("mira", "friendship")
	await _say("fine", "Tengo un gato")
	check(_talk.edit_last("Tengo un perro").ok)
	await _idle()
	same(_texts(), ["Tengo un perro", ANSWER])
	same(Heartstrings.facts("mira").map(func(fact: Object) -> String: return fact.key), ["dog"])
	same(Heartstrings.companion("mira").messages, 1)
	check(_talk.delete_last().ok)
	same([_texts(), Heartstrings.facts("mira").size()], [[], 0])
	same(Heartstrings.value("mira", "friendship"), before)
	same(_talk.delete_last().reason, "There is no message to take back")


func test_a_message_can_be_taken_back_while_it_is_read_or_answered() -> void:
	_talk.address = SERVER + "/slow"
	_talk.say("One")
	_talk.say("Two")
	check(_talk.edit_last("Three").ok)
	await _idle()
	same(_texts(), ["One", "Three", ANSWER])
	_talk.say("Four")
	await _talk.answering
	await frames(2)
	check(_talk.delete_last().ok and not _talk.is_busy())
	same(_texts(), ["One", "Three", ANSWER])


func test_a_refused_edit_changes_nothing_unless_it_calls_for_help() -> void:
	_talk.say("Hello")
	Heartstrings.adjust("mira", "trust", 1)
	check("Too much" in _talk.edit_last("Goodbye").reason)
	same(_texts(), ["Hello", "Written."])
	for text: String in [CRISIS, "i took the whole bottle"]:
		Heartstrings.clear_crisis("mira")
		Heartstrings.adjust("mira", "trust", 1)
		check(_talk.edit_last(text).ok and "988" in _all("replied")[-1], text)


func test_care_outlasts_the_message_that_called_for_it() -> void:
	_talk.say(CRISIS)
	check(_talk.edit_last("never mind the weather").ok)
	check("988" in _all("replied")[-1] and "Written." not in _all("replied")[-1])
	check(_talk.delete_last().ok)
	check("988" in _talk.help_text())


func test_she_speaks_first_and_keeps_what_she_said_before() -> void:
	_model(
		func(_system: String, last: String) -> String: return "Hi." if "Hello" in last else "Hey!"
	)
	_talk.say("Hello")
	check(not _talk.speak_first(), "not while she is answering")
	await _idle()
	check(_talk.speak_first())
	await _idle()
	_talk.regenerate()
	await _idle()
	same(_texts(), ["Hello", "Hi.", "Hey!"])
	same(Heartstrings.companion("mira").messages, 1)
	Heartstrings.set_away("mira")
	check(not _talk.speak_first(), "nor while she is away")


func test_speaking_first_without_a_model_is_a_written_line_or_care() -> void:
	_talk.speak_first()
	same(_all("replied"), ["Written."])
	Heartstrings.chat("mira", CRISIS)
	for address: String in ["", SERVER + "/error"]:
		_talk.address = address
		_talk.speak_first()
		await _idle()
		check("988" in _all("replied")[-1] and "Written." not in _all("replied")[-1], address)


func test_others_with_cause_answer_in_turn() -> void:
	var said := _company()
	_talk.say("Fine weather")
	await _idle()
	same(said, [["mira", "I am Mira.", false]])
	said.clear()
	_talk.say("What do Tom and Ana think?")
	await _idle()
	same(
		said,
		[["mira", "I am Mira.", true], ["tom", "I am Tom.", true], ["ana", "I am Ana.", false]]
	)
	_talk.regenerate()
	await _idle()
	same(said[-1], ["ana", "I am Ana.", false])
	for who: String in ["mira", "tom"]:
		var lines := Heartstrings.transcript(who).slice(2)
		var speakers := lines.map(func(line: Object) -> String: return line.speaker)
		same(speakers, ["player", "mira", "tom", "ana"], who)
	check(_talk.delete_last().ok)
	same([_texts().size(), Heartstrings.transcript("tom").size()], [2, 2])


func test_others_are_silent_in_a_crisis_or_once_the_user_speaks_or_they_are_gone() -> void:
	var said := _company()
	_talk.say("Tom, " + CRISIS)
	await _idle()
	check(said.size() == 1 and "988" in said[0][1], str(said))
	for who: String in ["mira", "tom", "ana"]:
		Heartstrings.clear_crisis(who)
	var interruptions: Array[Callable] = [
		_talk.say.bind("Fine weather"), Heartstrings.remove_character.bind("tom")
	]
	for interrupt in interruptions:
		_talk.say("What does Tom think?")
		await _talk.replied
		interrupt.call()
		await _idle()
	check(said.all(func(each: Array) -> bool: return each[0] == "mira"), str(said))
	_talk.others = ["nobody_here"]
	_talk.say("Hello")
	check("nobody_here" in _all("warned")[-1])
	await _idle()


func test_a_bystanders_failure_costs_only_their_line() -> void:
	_talk.others = ["tom"]
	_model(func(system: String, _last: String) -> String: return "" if '"Tom"' in system else "Hi.")
	_talk.say("What does Tom think?")
	await _idle()
	same([_all("replied"), _all("failed")], [["Hi."], []])
	check('"tom"' in _all("warned")[0])


func test_nothing_is_shown_or_done_until_check_reply_has_passed_it() -> void:
	_model(func(_system: String, _last: String) -> String: return "[pour_tea] Darn it.")
	var verdicts := {"": "refused", 7: "no String"}
	for verdict: Variant in verdicts:
		_signals.clear()
		_talk.check_reply = func(_text: String) -> Variant: return verdict
		_talk.say("Hello")
		await _idle()
		same([_all("token"), _all("acted"), _all("replied")], [[], [], ["Written."]])
		check(verdicts[verdict] in _all("failed")[0])
	_signals.clear()
	_talk.check_reply = func(text: String) -> String:
		await frames(3)
		return text.replace("Darn", "Bless")
	_talk.say("Hello")
	await _idle()
	same(
		[_all("token"), _all("replied"), _texts()[-1]], [["Bless it."], ["Bless it."], "Bless it."]
	)


func test_a_check_cannot_hold_up_or_take_away_care() -> void:
	_model(func(_system: String, _last: String) -> String: return "Hi.")
	_talk.timeout = 1.0
	_talk.check_reply = func(_text: String) -> void: await renamed
	_talk.say(CRISIS)
	check("988" in _all("token")[0])
	await _idle()
	check("988" in _all("replied")[0] and "I'm glad you told me" in _all("replied")[0])
	renamed.emit()


func test_a_reply_acts_under_the_rules_and_once_however_often_it_is_retried() -> void:
	_model(func(_system: String, _last: String) -> String: return "[happy] [pour_tea] Here.")
	_talk.say("I am thirsty")
	await _idle()
	_talk.regenerate()
	await _idle()
	_talk.say("Another?")
	await _idle()
	same([_all("acted"), _all("replied")], [["pour_tea"], ["Here.", "Here.", "Here."]])


func test_the_talk_ends_if_she_is_removed_while_she_answers() -> void:
	_talk.address = SERVER + "/slow"
	_talk.say("Hello")
	Heartstrings.remove_character("mira")
	await _idle()
	check("gone" in _all("failed")[0])


# An Array that gains the speaker, the words, and whether the node is still busy, for each reply.
func _company() -> Array:
	var said := []
	_talk.others = ["tom", "ana"]
	_model(
		func(system: String, _last: String) -> String: return "I am %s." % system.get_slice('"', 1)
	)
	_talk.replied.connect(
		func(text: String) -> void: said.append([_talk.speaker(), text, _talk.is_busy()])
	)
	return said
