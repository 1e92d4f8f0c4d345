class_name LanguageServer
extends HTTPRequest
## Gets the companion's answer from an OpenAI-compatible server, such as llama.cpp's.
##
## Nothing is sent anywhere until the player has entered an address in the menu.

## The server's answer, or the written line if there is no server or it failed.
signal answered(line: String)
## The server gave no usable answer. [signal answered] follows.
signal failed

const PERSONA := """You are Wren, the wry, gentle keeper of Wickhaven's lighthouse and radio.
Answer Robin in one or two short sentences, in Robin's language, and stay in character."""
## The environment variable with the key for a server that needs one.
const KEY_VARIABLE := "HEARTSTRINGS_DEMO_API_KEY"
const REMEMBERED_MESSAGES := 8

var _talk: Array[Dictionary] = []
var _written := ""


func _ready() -> void:
	request_completed.connect(_on_completed)


## Asks for an answer to [param message]. [param context] is from Heartstrings.prompt_context.
func ask(context: String, message: String, written: String) -> void:
	cancel_request()
	_written = written
	var address := Preferences.read("server_address").strip_edges().trim_suffix("/")
	if not address:
		answered.emit(written)
		return
	_talk.append({"role": "user", "content": message})
	var system := {"role": "system", "content": PERSONA + "\n" + context}
	var messages := [system] + _talk.slice(-REMEMBERED_MESSAGES - 1)
	var body := {"model": Preferences.read("server_model"), "messages": messages, "max_tokens": 80}
	var headers := ["Content-Type: application/json"]
	if OS.has_environment(KEY_VARIABLE):
		headers.append("Authorization: Bearer " + OS.get_environment(KEY_VARIABLE))
	var url := address + "/chat/completions"
	if not url.begins_with("http://") and not url.begins_with("https://"):
		_fall_back("the address must start with http:// or https://")
	elif request(url, headers, HTTPClient.METHOD_POST, JSON.stringify(body)) != OK:
		_fall_back("the address is not valid")


## Forgets the talk so far, and any answer that has not come yet.
func hang_up() -> void:
	cancel_request()
	_talk.clear()


func _on_completed(result: int, status: int, _headers: Array, body: PackedByteArray) -> void:
	if result != RESULT_SUCCESS or status != HTTPClient.RESPONSE_OK:
		_fall_back("result %d, HTTP status %d" % [result, status])
		return
	var json := JSON.new()
	json.parse(body.get_string_from_utf8())
	match json.data:
		{"choices": [{"message": {"content": var line, ..}, ..}, ..], ..} when _is_text(line):
			_finish(line.strip_edges())
		_:
			_fall_back("the answer had no text")


func _is_text(line: Variant) -> bool:
	return line is String and not line.strip_edges().is_empty()


func _fall_back(why: String) -> void:
	push_warning("The language server failed (%s), so Wren uses a written line." % why)
	failed.emit()
	_finish(_written)


func _finish(line: String) -> void:
	_talk.append({"role": "assistant", "content": line})
	answered.emit(line)
