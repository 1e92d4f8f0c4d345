extends RefCounted
## Reads the JSON of servers that are all OpenAI-compatible, each in its own way.

const Causes := preload("../causes.gd")

## The statuses of a server that may answer if it is asked again.
const BUSY: Array[int] = [429, 502, 503, 529]


## The JSON value in [param text], or null. Gemini puts its one object in an array.
static func parse(text: String) -> Variant:
	var json := JSON.new()
	if json.parse(text) != OK:
		return null
	var is_wrapped: bool = json.data is Array and json.data.size() == 1
	return json.data[0] if is_wrapped and _has(json.data[0], "error") else json.data


## The first of an event's choices, or an empty Dictionary.
static func choice_in(event: Dictionary) -> Dictionary:
	var choices: Variant = event.get("choices")
	var first: Variant = choices[0] if choices is Array and choices else null
	return first if first is Dictionary and not first.get("index") else {}


## The words in a message's [param content], which is a String or a list of parts.
static func words_in(content: Variant) -> String:
	if content is not Array:
		return content if content is String else ""
	var words := ""
	for part: Variant in content:
		if part is String:
			words += part
		elif _has(part, "text") and str(part.get("type", "text")) in ["text", "output_text"]:
			words += str(part.text)
	return words


## What the server says in the body of an error, or "".
static func complaint_in(body: Variant) -> String:
	if body is Array:
		return complaint_in(body[0]) if body else ""
	for key: String in ["error", "message", "detail", "msg"]:
		if _has(body, key):
			return complaint_in(body[key])
	return body if body is String else ""


## Which of [constant Causes] an error is. Servers disagree on the status, so their words count too.
static func cause_of(status: int, complaint: String) -> StringName:
	var says := func(words: String) -> bool: return complaint.matchn("*%s*" % words)
	if status == 401 or ["api?key", "authoriz", "authenticat"].any(says):
		return Causes.KEY
	if status == 402 or ["insufficient?quota", "credit", "billing"].any(says):
		return Causes.CREDIT
	if status in BUSY:
		return Causes.BUSY
	if ["context?size", "context?length", "context?window", "prompt is too long"].any(says):
		return Causes.CONTEXT
	var lacks := [
		"not found", "not exist", "required", "invalid", "not a valid", "unknown", "no model"
	]
	if says.call("model") and (status == 404 or lacks.any(says) and not says.call("format")):
		return Causes.MODEL
	if status == 403:
		return Causes.KEY
	return (
		Causes.NOT_A_MODEL
		if status in [404, 405, 501] or status in range(300, 400)
		else Causes.OTHER
	)


static func _has(table: Variant, key: String) -> bool:
	return table is Dictionary and table.get(key)
