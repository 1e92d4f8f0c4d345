extends "completion.gd"
## An answer streamed from an OpenAI-compatible server. It follows no redirect of its own accord.

const _PATH := "/chat/completions"
const _BUSY: Array[int] = [429, 502, 503]
const _RETRIES := 2
const _LONGEST_WAIT := 10.0
const _CHUNKS_A_FRAME := 64
const _MAX_LINE_BYTES := 1_000_000
const _NEWLINE := 10

var _client := HTTPClient.new()
var _host := ""
var _port := -1
var _path := ""
var _key := ""
var _body := {}
var _is_sent := false
var _status := 0
var _retry_after := ""
var _retries := 0
var _wait := 0.0
# Only whole lines are decoded, as a chunk may end in the middle of a character.
var _unread := PackedByteArray()
# What was no event: an error, or the answer of a server that does not stream.
var _plain := ""


## Why [param address] is no server's address, or "" if it is one.
static func problem_with(address: String) -> String:
	if not address.to_lower().begins_with("http://") and not _is_secure(address):
		return "the address must start with http:// or https://."
	if "@" in address or "?" in address:
		return "the address must hold no key and no query. Set api_key instead."
	var port := _split(address)[1]
	if _split(address)[0].length() < 4 or " " in address or (port and not _is_port(port)):
		return "the address is not valid. Give one such as http://127.0.0.1:8080/v1."
	return ""


## What to send. [param options] are more keys; unless [param schema] is empty, it asks for JSON.
static func request_body(
	model: String, messages: Array, schema: Dictionary, options: Dictionary
) -> Dictionary:
	# No limit on tokens: servers disagree on its name, and a thinking model would spend it all.
	var body := {"model": model, "messages": messages, "stream": true}
	body.merge(options)
	if schema:
		var format := {"name": "intent", "schema": schema}
		body.response_format = {"type": "json_schema", "json_schema": format}
	return body


static func _is_secure(address: String) -> bool:
	return address.to_lower().begins_with("https://")


static func _is_port(port: String) -> bool:
	return port.is_valid_int() and port.length() <= 5 and int(port) > 0 and int(port) < 65536


# The host, the port and the path.
static func _split(address: String) -> PackedStringArray:
	var rest := address.get_slice("://", 1)
	var host := rest.get_slice("/", 0)
	var path := rest.substr(host.length()).rstrip("/")
	var colon := host.rfind(":")
	if colon <= host.rfind("]"):
		return [host, "", path]
	return [host.left(colon), host.substr(colon + 1), path]


## Sends the request.
func start(address: String, key: String, body: Dictionary) -> void:
	if problem_with(address):
		_fail(problem_with(address))
		return
	if "\n" in key or "\r" in key:
		_fail("the key holds a line break.")
		return
	var parts := _split(address)
	# A browser needs the brackets of an IPv6 address, and Godot's own client refuses them.
	var host := parts[0] if OS.has_feature("web") else parts[0].lstrip("[").rstrip("]")
	_host = ("https://" if _is_secure(address) else "http://") + host
	_port = int(parts[1]) if parts[1] else -1
	_path = (parts[2].trim_suffix(_PATH) if parts[2] else "/v1") + _PATH
	_key = key
	_body = body
	_connect()


func close() -> void:
	super()
	_client.close()


func _connect() -> void:
	_is_sent = false
	_status = 0
	_unread.clear()
	_plain = ""
	if _client.connect_to_host(_host, _port) != OK:
		_fail("could not reach the server.")


func _receive(seconds: float) -> void:
	if _wait > 0.0:
		_wait -= seconds
		_silence = 0.0
		if _wait <= 0.0:
			_connect()
		return
	_client.poll()
	var state := _client.get_status()
	# A browser may hide every header, and Godot then reports no response.
	if not _status and (_client.has_response() or state == HTTPClient.STATUS_BODY):
		_read_headers()
	if state == HTTPClient.STATUS_CONNECTED and not _is_sent:
		_send()
	elif state == HTTPClient.STATUS_BODY:
		_read_body()
	elif _status:
		_end()
	elif state == HTTPClient.STATUS_TLS_HANDSHAKE_ERROR:
		_fail("could not make a secure connection to the server.")
	elif (
		state
		not in [
			HTTPClient.STATUS_RESOLVING, HTTPClient.STATUS_CONNECTING, HTTPClient.STATUS_REQUESTING
		]
	):
		var hint := " It must allow this page (CORS)." if OS.has_feature("web") else ""
		_fail("could not reach the server." + hint)


func _send() -> void:
	_is_sent = true
	var headers: PackedStringArray = ["Content-Type: application/json"]
	if _key:
		headers.append("Authorization: Bearer " + _key)
	# Unsorted, as a model writes an object's keys in the order of its schema.
	var body := JSON.stringify(_body, "", false)
	if _client.request(HTTPClient.METHOD_POST, _path, headers, body) != OK:
		_fail("could not send the request.")


func _read_headers() -> void:
	_status = _client.get_response_code()
	was_reached = true
	_retry_after = ""
	for header in _client.get_response_headers():
		if header.to_lower().begins_with("retry-after:"):
			_retry_after = header.get_slice(":", 1).strip_edges()


func _read_body() -> void:
	for _count in _CHUNKS_A_FRAME:
		if is_done or _client.get_status() != HTTPClient.STATUS_BODY:
			return
		var chunk := _client.read_response_body_chunk()
		if chunk.is_empty():
			return
		_silence = 0.0
		_unread.append_array(chunk)
		var end := _unread.rfind(_NEWLINE) + 1
		if end:
			for line in _unread.slice(0, end).get_string_from_utf8().split("\n", false):
				_read_line(line)
			_unread = _unread.slice(end)
		if _unread.size() + _plain.length() > _MAX_LINE_BYTES:
			_fail("the answer was too long.")


func _read_line(line: String) -> void:
	if line.begins_with("data:"):
		var data := line.substr(5).strip_edges()
		if data == "[DONE]":
			close()
		elif data:
			_read_event(data)
	elif not line.begins_with(":") and not line.begins_with("event:"):
		_plain += line


func _read_event(data: String) -> void:
	var event := _parse(data)
	if event.is_empty():
		_fail("the server's answer is not a chat completion.")
	elif event.get("error") != null:
		_fail("the server reported an error: " + _complaint(data))
	elif event.get("choices") is Array and event.choices and event.choices[0] is Dictionary:
		var choice: Dictionary = event.choices[0]
		var part: Variant = choice.get("delta", choice.get("message"))
		if part is Dictionary and part.get("content") is String:
			_add(part.content)
		if choice.get("finish_reason") or choice.has("message"):
			close()


func _end() -> void:
	# A last line with no line break is whole only if it ends in ASCII.
	if _unread and _unread[-1] < 128:
		_read_line(_unread.get_string_from_utf8())
	if _status != HTTPClient.RESPONSE_OK:
		_handle_refusal()
	elif _plain.strip_edges() and not text:
		_read_event(_plain)
		_fail("the server's answer is not a chat completion.")
	else:
		_fail("the server's answer was cut short.")


func _handle_refusal() -> void:
	var wait := float(_retry_after) if _retry_after.is_valid_float() else 1.0 + _retries
	_client.close()
	if _status in _BUSY and _retries < _RETRIES and wait <= _LONGEST_WAIT:
		_retries += 1
		_wait = maxf(wait, 0.01)
	elif _status in [400, 422] and _body.erase("response_format"):
		_connect()  # Not every server has structured output, and the prompt asks for JSON too.
	else:
		was_reached = _status not in _BUSY
		_fail(("the server answered %d. %s" % [_status, _complaint(_plain)]).strip_edges())


# A server may quote the key that it refuses.
func _complaint(body: String) -> String:
	var found: Variant = _parse(body).get("error", "")
	var message := str(found.get("message", "") if found is Dictionary else found)
	if _status == HTTPClient.RESPONSE_UNAUTHORIZED:
		return "It did not accept the key."
	return (message.replace(_key, "…") if _key else message).left(300)


static func _parse(data: String) -> Dictionary:
	var json := JSON.new()
	return json.data if json.parse(data) == OK and json.data is Dictionary else {}
