extends "../completion.gd"
## A request to an OpenAI-compatible server, which is tried again while the server is busy.

const BrowserExchange := preload("browser_exchange.gd")
const HsAddress := preload("address.gd")
const HsExchange := preload("exchange.gd")
const Shapes := preload("shapes.gd")
const SocketExchange := preload("socket_exchange.gd")

const _RETRIES := 2
const _LONGEST_WAIT := 10.0
const _CHUNKS_A_FRAME := 64
const _MAX_BYTES := 4_000_000
const _NEWLINE := 10

var _address: HsAddress
var _key := ""
var _path := ""
# The JSON to POST. If it is empty, the request is a GET.
var _body := {}
var _exchange: HsExchange
var _retries := 0
var _wait := 0.0
# Only whole lines are decoded, as a chunk may end in the middle of a character.
var _unread := PackedByteArray()
# The lines that were no event: an error, or the answer of a server that does not stream.
var _plain_body := ""


func _init(address: String, key: String) -> void:
	_address = HsAddress.new(address)
	_key = key.strip_edges()


func close() -> void:
	super()
	if _exchange:
		_exchange.close()


func _send() -> void:
	if _address.problem:
		_fail(Causes.ADDRESS, _address.problem)
		return
	if not HsAddress.is_printable(_key):
		_fail(Causes.KEY, "the key holds a space, a line break or a letter outside ASCII.")
		return
	var headers := {"Content-Type": "application/json"} if _body else {}
	if _key:
		headers.Authorization = "Bearer " + _key
	_unread.clear()
	_plain_body = ""
	_exchange = BrowserExchange.new() if OS.has_feature("web") else SocketExchange.new()
	# Unsorted, as a model writes an object's keys in the order of its schema.
	_exchange.start(_address, _path, headers, JSON.stringify(_body, "", false) if _body else "")


func _receive(seconds: float) -> void:
	if _wait > 0.0:
		_wait -= seconds
		_silence = 0.0
		if _wait <= 0.0:
			_send()
		return
	for _count in _CHUNKS_A_FRAME:
		var chunk := PackedByteArray() if _exchange.is_over else _exchange.read()
		was_reached = was_reached or _exchange.status != 0
		if chunk:
			_take(chunk)
		elif _exchange.is_over:
			_end()
		if is_done or chunk.is_empty():
			return


func _time_out() -> void:
	if _exchange.is_connecting():
		# A server that speaks plain HTTP may never answer a TLS handshake.
		var may_be_plain := _address.scheme == "https://" and _address.is_local()
		_give_up(Causes.NOT_SECURE if may_be_plain else Causes.UNREACHABLE)
	super()


func _give_up(why: StringName) -> void:
	_fail(why, "could not reach the server. " + why)


func _take(chunk: PackedByteArray) -> void:
	_silence = 0.0
	_unread.append_array(chunk)
	var end := _unread.rfind(_NEWLINE) + 1
	if end:
		for line in _unread.slice(0, end).get_string_from_utf8().split("\n", false):
			_read_line(line)
		_unread = _unread.slice(end)
	if _unread.size() + _plain_body.length() > _MAX_BYTES:
		_fail(Causes.OTHER, "the answer was too long.")


func _read_line(line: String) -> void:
	_plain_body += line


# Called when a response with status 200 ends before the request has been closed.
func _read_whole() -> void:
	pass


# Drops a key that may have caused the refusal. Returns whether to send the request again.
func _drop_optional_key(_status: int, _complaint: String) -> bool:
	return false


func _end() -> void:
	_exchange.close()
	# A last line with no line break is whole only if it ends in ASCII.
	if _unread and _unread[-1] < 128:
		_read_line(_unread.get_string_from_utf8())
	if not _exchange.status:
		_give_up(_exchange.cause)
	elif _exchange.status == HTTPClient.RESPONSE_OK:
		_read_whole()
	else:
		_handle_refusal(_exchange.status, Shapes.complaint_in(Shapes.parse(_plain_body)))


func _handle_refusal(status: int, complaint: String) -> void:
	var why := Shapes.cause_of(status, complaint)
	var after := _exchange.retry_after
	var wait := float(after) if after.is_valid_float() else 1.0 + _retries
	if why == Causes.BUSY and _retries < _RETRIES and wait <= _LONGEST_WAIT:
		_retries += 1
		_wait = maxf(wait, 0.01)
	elif why in [Causes.OTHER, Causes.MODEL] and _drop_optional_key(status, complaint):
		_send()
	else:
		was_reached = why == Causes.OTHER or why == Causes.CONTEXT
		_fail(why, "the server answered %d. %s" % [status, _in_words(why, complaint)])


# A server may quote the key that it refuses, or a part of it.
func _in_words(why: StringName, complaint: String) -> String:
	if why == Causes.KEY or not complaint:
		return why
	var quote := (complaint.replace(_key, "…") if _key else complaint).left(300)
	return quote if why == Causes.OTHER else "%s It said: %s" % [why, quote]
