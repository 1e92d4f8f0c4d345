extends "request.gd"
## An answer from an OpenAI-compatible server, streamed or whole.

const _SCHEMA := "response_format"
const _EFFORT := "reasoning_effort"
const _NO_COMPLETION := "the server's answer is not a chat completion."

# For each server and model, the keys that it has refused and then answered without.
static var _refused: Dictionary[String, Array] = {}

# The keys that the request can do without, and the keys that it has dropped.
var _optional: Array = []
var _dropped: Array = []


## The keys that a server gets if it takes them. Unless [param schema] is empty, they ask for JSON.
static func extras_for(address: String, schema: Dictionary, options: Dictionary) -> Dictionary:
	var extras := {}
	if schema:
		extras[_SCHEMA] = {
			"type": "json_schema", "json_schema": {"name": "intent", "schema": schema}
		}
	# Ollama has a model think before every answer, unless it is told not to.
	if HsAddress.new(address).is_ollama() and not (_EFFORT in options or "reasoning" in options):
		extras[_EFFORT] = "none"
	return extras


## Sends the request. [param options] are more keys for its body, and [param extras] come from
## [method extras_for].
func start(model: String, messages: Array, options: Dictionary, extras := {}) -> void:
	_path = "/chat/completions"
	# No limit on tokens: servers disagree on its name, and a thinking model would spend it all.
	_body = {"model": model, "messages": messages, "stream": options.get("stream", true)}
	_body.merge(options)
	for key: String in extras:
		if key not in _refused.get(_server(), []):
			_body[key] = extras[key]
			_optional.append(key)
	_send()


func _server() -> String:
	return "%s%s %s" % [_address.origin(), _address.path, _body.model]


# The prompt asks for JSON too, so a reading can do without its schema.
func _drop_optional_key(status: int, complaint: String) -> bool:
	if status not in [400, 422, 500] or _optional.is_empty():
		return false
	var is_of_thinking := complaint.containsn("think") or complaint.containsn("reasoning")
	var key: String = _EFFORT if is_of_thinking and _EFFORT in _optional else _optional[0]
	_optional.erase(key)
	_dropped.append(key)
	return _body.erase(key)


func _read_line(line: String) -> void:
	if is_done:
		return
	if not line.begins_with("data:"):
		var field := line.get_slice(":", 0)
		_plain_body += "" if field in ["", "event", "id", "retry"] else line
		return
	var data := line.substr(5).strip_edges()
	if _exchange.status != HTTPClient.RESPONSE_OK:
		_plain_body = data
	elif data == "[DONE]":
		_finish()
	elif data:
		_read_event(Shapes.parse(data))


func _read_whole() -> void:
	if _plain_body.strip_edges() and not text:
		_read_event(Shapes.parse(_plain_body))
		_fail(Causes.NOT_A_MODEL, _NO_COMPLETION)
	else:
		_fail(Causes.CUT, "the server's answer was cut short.")


func _read_event(event: Variant) -> void:
	if event is not Dictionary:
		_fail(Causes.NOT_A_MODEL, _NO_COMPLETION)
		return
	var choice := Shapes.choice_in(event)
	# Perplexity sends the whole message so far beside each delta.
	var is_whole := choice.get("delta") is not Dictionary and choice.get("message") is Dictionary
	var part: Variant = choice.get("message" if is_whole else "delta")
	var reason := Shapes.words_in(choice.get("finish_reason"))
	if part is Dictionary:
		_add(Shapes.words_in(part.get("content")))
		var thought := Shapes.words_in(part.get("reasoning_content"))
		thinking += thought if thought else Shapes.words_in(part.get("reasoning"))
		reason = "content_filter" if part.get("refusal") else reason
	if event.get("error") or choice.get("error") or reason == "error":
		var complaint := Shapes.complaint_in(event if event.get("error") else choice)
		var why := Shapes.cause_of(0, complaint)
		_fail(why, "the server reported an error. " + _in_words(why, complaint))
	elif reason == "content_filter":
		_fail(Causes.FILTERED, "the server's content filter stopped the answer.")
	elif reason or is_whole:
		ran_out = reason == "length"
		_finish()


func _finish() -> void:
	if _dropped:
		_refused.get_or_add(_server(), []).append_array(_dropped)
		warning = "The server refused %s, so it is no longer sent." % " and ".join(_dropped)
	close()
