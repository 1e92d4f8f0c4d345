extends "request.gd"
## The models that an OpenAI-compatible server offers.

const _MOST_MODELS := 1000

## Their ids, in alphabetical order, once it is done.
var models := PackedStringArray()


## Sends the request.
func start() -> void:
	_path = "/models"
	_send()


func _read_whole() -> void:
	var body: Variant = Shapes.parse(_plain_body)
	# Ollama's is null while it has no model.
	var listed: Variant = body.get("data", "") if body is Dictionary else body if body else ""
	if listed != null and listed is not Array:
		_fail(Causes.NOT_A_MODEL, "the server's answer is not a list of models.")
		return
	for entry: Variant in listed.slice(0, _MOST_MODELS) if listed else []:
		var id: Variant = entry.get("id") if entry is Dictionary else entry
		if id is String and id and id not in models:
			models.append(id)
	models.sort()
	close()
