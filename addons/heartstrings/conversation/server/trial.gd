extends RefCounted
## Finds a server's models, and then, if asked to, whether one of them answers.

const Causes := preload("../causes.gd")
const HsChatCompletion := preload("chat_completion.gd")
const HsModelList := preload("model_list.gd")

const _GREETING := [{"role": "user", "content": "Say hello in one word."}]
const _LIST_TIMEOUT := 10.0

## The server's models, once it has listed them.
var models := PackedStringArray()
## The model that is tried. If none was named and the server has only one, it is that one.
var model := ""
## Whether the trial has finished or failed.
var is_done := false
## Why it failed, which is one of [constant Causes]; or empty.
var cause := &""
## The cause in words for a developer, with whatever the server said.
var error := ""

var _list: HsModelList
var _chat: HsChatCompletion
var _extras: Dictionary
var _is_chatting := false


## Asks for the list of models. With [param tries_model], a greeting to the model follows.
func _init(address: String, key: String, chosen: String, tries_model: bool) -> void:
	model = chosen
	_list = HsModelList.new(address, key)
	_list.timeout = _LIST_TIMEOUT
	_list.start()
	if tries_model:
		_chat = HsChatCompletion.new(address, key)
		_extras = HsChatCompletion.extras_for(address, {}, {})


## Takes in what has arrived.
func poll(delta: float) -> void:
	var request := _chat if _is_chatting else _list
	request.poll(delta)
	if _is_chatting and (_chat.text or _chat.thinking):
		close()  # The first word is proof enough, and the rest may cost money.
	elif _is_chatting and _chat.is_done:
		_end(_chat.cause if _chat.cause else Causes.EMPTY, _chat.error)
	elif _list.is_done and not _is_chatting:
		_take_list()


## Cancels both requests.
func close() -> void:
	is_done = true
	_list.close()
	if _chat:
		_chat.close()


func _take_list() -> void:
	models = _list.models
	model = models[0] if not model and models.size() == 1 else model
	# Not every server has a list, nor may every key read it.
	if _chat and _list.cause in [&"", Causes.NOT_A_MODEL, Causes.KEY, Causes.OTHER]:
		_is_chatting = true
		_chat.start(model, _GREETING, {}, _extras)
	else:
		_end(_list.cause, _list.error)


func _end(why: StringName, message: String) -> void:
	cause = why
	error = message
	close()
