extends "exchange.gd"
## An exchange through Godot's own client. It follows no redirect.

const _UNDER_WAY: Array[HTTPClient.Status] = [
	HTTPClient.STATUS_RESOLVING,
	HTTPClient.STATUS_CONNECTING,
	HTTPClient.STATUS_REQUESTING,
	HTTPClient.STATUS_BODY,
]

var _client := HTTPClient.new()
# Sends the request. It is valid until it has been called.
var _send := Callable()


func start(address: HsAddress, path: String, headers: Dictionary, body: String) -> void:
	var lines := PackedStringArray()
	for name: String in headers:
		lines.append("%s: %s" % [name, headers[name]])
	var method := HTTPClient.METHOD_POST if body else HTTPClient.METHOD_GET
	_send = _client.request.bind(method, address.path + path, lines, body)
	var host := address.scheme + address.host.lstrip("[").rstrip("]")
	is_over = _client.connect_to_host(host, address.port) != OK


func read() -> PackedByteArray:
	# Over TLS, a poll that finds the connection closed drops what has come and is still unread.
	if _client.get_status() == HTTPClient.STATUS_BODY:
		return _client.read_response_body_chunk()
	_client.poll()
	if not status and _client.has_response():
		_read_headers()
	var state := _client.get_status()
	if state == HTTPClient.STATUS_CONNECTED and _send.is_valid():
		is_over = _send.call() != OK
		_send = Callable()
	elif state not in _UNDER_WAY:
		is_over = true
		if state == HTTPClient.STATUS_CANT_RESOLVE:
			cause = Causes.NO_HOST
		elif state == HTTPClient.STATUS_TLS_HANDSHAKE_ERROR:
			cause = Causes.NOT_SECURE
	return PackedByteArray()


func is_connecting() -> bool:
	return _send.is_valid()


func close() -> void:
	super()
	_client.close()


func _read_headers() -> void:
	status = _client.get_response_code()
	for header in _client.get_response_headers():
		if header.to_lower().begins_with("retry-after:"):
			retry_after = header.get_slice(":", 1).strip_edges()
