extends RefCounted
## Asks a language model what one message means, and turns its answer into an intent.

const HsAutoload := preload("../heartstrings.gd")
const HsCompletion := preload("completion.gd")
const Model := preload("model.gd")

## The request. Its owner polls it.
var completion: HsCompletion
## What was wrong with the reading, or "". [method intent] sets it.
var problem := ""

var _world: HsAutoload
var _who: String
var _user: String
var _text: String


func _init(world: HsAutoload, node: HeartstringsConversation, text: String) -> void:
	_world = world
	_who = node.character_id
	_user = node.user
	_text = text


## Sends the request.
func start(node: HeartstringsConversation) -> void:
	# The same as the core's quoting, as far as a chat template's markers go.
	var quoted := JSON.stringify(_text).replace("<", "\\u003c").replace("[", "\\u005b")
	var messages := [
		{"role": "system", "content": _world.intent_prompt(_who, _user, {"message": _text})},
		{"role": "user", "content": quoted},
	]
	completion = Model.ask(node, messages, _world.intent_schema(_who, _user))


## The intent in as much of the answer as came. If it is empty, the built-in reader has to decide.
func intent() -> Dictionary:
	var answer := completion.text
	# LM Studio files a reasoning model's structured output under its thinking.
	if not answer.strip_edges() and completion.thinking.strip_edges().begins_with("{"):
		answer = completion.thinking
	var found := _world.parse_intent(_who, answer, _user) if "{" in answer else {}
	if completion.error:
		problem = completion.error
	elif completion.ran_out:
		problem = "it ran out of tokens. Raise max_tokens, or the server's context."
	elif not found:
		problem = "its answer holds no intent."
	elif "}" not in answer:
		problem = "its answer was cut short."
	# A model that has not finished has not said that the user is well.
	if found and problem:
		var suspected := _world.read_message(_text, _who)
		for key: String in ["crisis", "distress"]:
			if suspected.get(key):
				found[key] = true
	return found
