extends Node
## Shows a dialogue in a balloon, and can save it and take it up again with no line applied twice.
##
## A bookmark holds the line as it was shown, not a place to run from, so resuming runs nothing.

const Words := preload("words.gd")

const _LINE_FIELDS: Array[String] = ["id", "next_id", "character", "text", "tags"]
const _RESPONSE_FIELDS: Array[String] = ["id", "next_id", "text", "tags", "is_allowed"]

## Dialogue Manager's example balloon, or your own copy of it.
@export_file("*.tscn")
var balloon_scene := "res://addons/dialogue_manager/example_balloon/example_balloon.tscn"

## The balloon on show, or null.
var balloon: CanvasLayer

# A line that is still in the balloon, though the `do` lines after it have begun.
var _passed: DialogueLine


func _ready() -> void:
	DialogueManager.mutated.connect(_on_mutated)


## Starts [param dialogue] at a cue, unless a conversation is going on.
func start(dialogue: DialogueResource, cue: String) -> void:
	if not balloon:
		_open()
		balloon.start(dialogue, cue, [Words.new()])


## Waits until the player is to act, or the conversation is over. Await it before a save or a load.
func come_to_rest() -> void:
	while balloon and not _awaits_player():
		await get_tree().process_frame


## Where the conversation is, in plain values; empty if there is none.
func bookmark() -> Dictionary:
	if not balloon:
		return {}
	var responses: Array[Dictionary] = []
	for response: DialogueResponse in balloon.dialogue_line.responses:
		responses.append(_read(response, _RESPONSE_FIELDS))
	return {
		"dialogue": balloon.dialogue_resource.resource_path,
		"line": _read(balloon.dialogue_line, _LINE_FIELDS),
		"responses": responses,
	}


## Ends any conversation, and shows the one in a [method bookmark].
func resume(place: Dictionary) -> void:
	if balloon:
		balloon.free()
	if place.is_empty():
		return
	var line: DialogueLine = _fill(DialogueLine.new(), place.line, _LINE_FIELDS)
	for fields: Dictionary in place.responses:
		line.responses.append(_fill(DialogueResponse.new(), fields, _RESPONSE_FIELDS))
	_open()
	balloon.dialogue_resource = load(place.dialogue)
	balloon.temporary_game_states = [balloon, Words.new()]
	balloon.dialogue_line = line


func _open() -> void:
	balloon = load(balloon_scene).instantiate()
	balloon.tree_exited.connect(func() -> void: balloon = null)
	add_child(balloon)


func _awaits_player() -> bool:
	if not balloon.dialogue_line or balloon.dialogue_line == _passed:
		return false
	if balloon.is_queued_for_deletion():
		return false
	return balloon.is_waiting_for_input or balloon.responses_menu.visible


func _on_mutated(mutation: Dictionary) -> void:
	if balloon and not mutation.is_inline:
		_passed = balloon.dialogue_line


func _read(source: Object, names: Array[String]) -> Dictionary:
	var fields := {}
	for field in names:
		fields[field] = source.get(field)
	return fields


func _fill(target: Object, fields: Dictionary, names: Array[String]) -> Object:
	for field in names:
		target.set(field, fields[field])
	return target
