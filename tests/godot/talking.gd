extends "res://suite.gd"
## The base of the tests that talk to model_server.py. test_conversation.py fills in its addresses.

const SERVER := "SERVER_URL"
const DEAD_SERVER := "DEAD_URL"
const ANSWER := "Ahoy, [b]señor[/b] %s 🌸"
const RULES := """
extends = "village"
[items.berries]
[characters.mira]
name = "Mira"
greeting = "Hello, {user}!"
[characters.pip]
age = 12
[characters.tom]
name = "Tom"
[characters.ana]
name = "Ana"
[activities.pour_tea]
in_reply = true
daily_limit = 1
effects = { trust = 1 }
"""

var _talk: HeartstringsConversation
var _signals: Array


func before_each() -> void:
	use_rules(RULES)
	Heartstrings.new_game(1)
	_talk = HeartstringsConversation.new()
	_talk.character_id = "mira"
	_talk.written_lines = ["Written."]
	add_child(_talk)
	_signals = record(_talk, ["heard", "token", "replied", "failed", "warned", "acted"])


func _say(how: String, text: String) -> void:
	_signals.clear()
	_talk.address = how if ":" in how else "%s/%s/v1/" % [SERVER, how]
	_talk.say(text)
	await _idle()


func _idle() -> void:
	while _talk.is_busy():
		await frames()


func _settle(box: HeartstringsChatBox) -> void:
	while box.conversation.is_busy():
		await frames()
	await frames(12)


func _all(type: String) -> Array:
	var own := _signals.filter(func(each: Array) -> bool: return each[0] == type)
	return own.map(func(each: Array) -> Variant: return each[1])


func _texts() -> Array:
	return _talk.transcript().map(func(line: Object) -> String: return line.text)


# Has a Callable answer with whatever [param write] makes of the system and last messages.
func _model(write: Callable) -> void:
	_talk.generate = func(messages: Array, schema: Dictionary, on_token: Callable) -> String:
		await frames()
		if schema:
			return '{"sentiment": 0.5}'
		var text: String = write.call(messages[0].content, messages[-1].content)
		for letter in text:
			on_token.call(letter)
			await frames()
		return text


func _part(control: Node, part: String) -> Node:
	return control.find_child(part, true, false)


func _key(code: Key) -> void:
	for is_down: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = code
		event.pressed = is_down
		Input.parse_input_event(event)
		await frames(4)
