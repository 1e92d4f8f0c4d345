@tool
@icon("../icons/conversation.svg")
class_name HeartstringsNobodyWho
extends Node
## Lets a [HeartstringsConversation] use a model that runs inside the game, through NobodyWho.
##
## It needs a NobodyWhoChat of its own, whose prompt, history and sampler it sets for each request.
## Several conversations can share it: set each one's [code]generate[/code] to [method generate].

const _METHODS: Array[StringName] = [&"ask", &"start_worker", &"set_chat_history"]

## The conversation that is to use the model.
@export var conversation: HeartstringsConversation:
	set(node):
		if is_instance_valid(conversation) and conversation.generate == generate:
			conversation.generate = Callable()
		conversation = node
		if node and not Engine.is_editor_hint():
			node.generate = generate
## A NobodyWhoChat, with its Model Node set. Its model starts to load when this node is ready.
@export var chat: Node:
	set(node):
		_listen(false)
		# Ends a request that is under way. The next one clears this.
		_error = "Chat was changed during the request."
		chat = node
		_is_loading = false
		_is_started = false
		_is_answering = false
		_listen(true)
		update_configuration_warnings()

## A NobodyWhoSamplerConfig for replies, in place of the default one.
var sampler: Object

var _is_loading := false
var _is_started := false
var _error := ""
# The on_token of each request, oldest first. A worker does one at a time, and its signals do not
# say which they belong to.
var _queue: Array[Callable] = []
var _is_answering := false
var _answer := ""


func _ready() -> void:
	if not Engine.is_editor_hint() and not _problem():
		_load_model()


func _get_configuration_warnings() -> PackedStringArray:
	return [_problem()] if _problem() else []


## Answers as [member HeartstringsConversation.generate] has to.
func generate(messages: Array, schema: Dictionary, on_token: Callable) -> Variant:
	if _problem():
		return {"error": _problem()}
	_queue.append(on_token)
	while _queue[0] != on_token and on_token.call(""):
		await _next_frame()
	var answer: Variant = ""
	if on_token.call(""):
		answer = await _take_turn(messages, schema, on_token)
	_queue.erase(on_token)
	return answer


func _problem() -> String:
	var is_a_chat := is_instance_valid(chat) and _METHODS.all(chat.has_method)
	return "" if is_a_chat else "Set Chat to a NobodyWhoChat, from NobodyWho 10 or later."


func _load_model() -> void:
	if not (_is_started or _is_loading):
		_is_loading = true
		chat.start_worker()


func _take_turn(messages: Array, schema: Dictionary, on_token: Callable) -> Variant:
	_error = ""
	# Until the worker has started, NobodyWho drops a history and a sampler.
	_load_model()
	while _is_loading and on_token.call(""):
		await _next_frame()
	if _is_started and not _problem():
		await _prepare(messages, schema)
	if _is_started and not _problem() and on_token.call(""):
		_is_answering = true
		chat.ask(messages[-1].content)
	while _is_answering and not _problem():
		# Each frame, as the worker forgets a stop that came before it began.
		if not on_token.call(""):
			chat.stop_generation()
		await _next_frame()
	var error := _problem() if _problem() else _error
	if error:
		return {"error": "NobodyWho: " + error}
	return _answer


func _prepare(messages: Array, schema: Dictionary) -> void:
	# Only a reset gives a running worker another system prompt.
	chat.system_prompt = messages[0].content
	chat.reset_context()
	if schema:
		chat.set_sampler_preset_constrain_with_json_schema(JSON.stringify(schema, "", false))
	elif sampler:
		chat.set_sampler_config(sampler)
	else:
		chat.set_sampler_preset_default()
	var history := []
	history.assign(messages.slice(1, -1))
	await chat.set_chat_history(history)


func _next_frame() -> Signal:
	return (Engine.get_main_loop() as SceneTree).process_frame


func _listen(is_on: bool) -> void:
	if Engine.is_editor_hint() or _problem():
		return
	var handlers := {
		&"worker_started": _on_started,
		&"worker_failed": _on_failed,
		&"response_updated": _on_token,
		&"response_finished": _on_finished,
	}
	for type: StringName in handlers:
		(chat.connect if is_on else chat.disconnect).call(type, handlers[type])


func _on_started() -> void:
	_is_loading = false
	_is_started = true


# No response_finished follows, whether it was the loading that failed or an answer.
func _on_failed(error: String) -> void:
	_is_loading = false
	_is_answering = false
	_error = error if error else "the worker failed."


func _on_token(text: String) -> void:
	if _is_answering:
		_queue[0].call(text)


func _on_finished(text: String) -> void:
	_is_answering = false
	_answer = text
