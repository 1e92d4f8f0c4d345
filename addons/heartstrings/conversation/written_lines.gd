extends RefCounted
## What a conversation's character says without a model: a crisis line, a refusal or a game's line.

const Care := preload("care.gd")
const HsAutoload := preload("../heartstrings.gd")
const Wording := preload("../controls/parts/wording.gd")

var _world: HsAutoload
var _node: HeartstringsConversation
var _lines_used := 0
var _crisis_lines_used := 0


func _init(world: HsAutoload, node: HeartstringsConversation) -> void:
	_world = world
	_node = node


## Whether the core has kept a message from the model. [param outcome] may be null.
static func is_withheld(outcome: HeartstringsOutcome) -> bool:
	var says_so := func(event: HeartstringsEvent) -> bool: return event.type == "message_withheld"
	return outcome != null and outcome.events.any(says_so)


## Whether the user may be in danger.
func is_in_crisis() -> bool:
	if not (_world.has_character(_node.character_id) and _world.has_character(_node.user)):
		return false
	var companion := _world.companion(_node.character_id, _node.user)
	return companion != null and companion.crisis


## The way to real help while a crisis lasts, and otherwise "".
func help(is_suspected := false) -> String:
	return _own_or(_node.crisis_help, Care.HELP) if is_suspected or is_in_crisis() else ""


## What an answer starts with. It is no part of the transcript.
func opening() -> String:
	var text := help() if _node.says_help else ""
	return text + "\n\n" if text else ""


## The next line, or "" if there is none. [param outcome] is the message's, or null.
func next(outcome: HeartstringsOutcome) -> String:
	# A stock line is no answer to someone who may be in danger.
	if is_in_crisis():
		if outcome and outcome.result == "crisis":
			_crisis_lines_used = 0
		var line := _line_at(_node.crisis_lines, _crisis_lines_used)
		line = line if line else _built_in(Care.LINES[_crisis_lines_used % Care.LINES.size()])
		_crisis_lines_used += 1
		return _with_child_help(line) if is_withheld(outcome) else line
	if is_withheld(outcome):
		return _with_child_help(_own_or(_node.refusal_line, Care.REFUSAL))
	if _node.written_line.is_valid() and outcome:
		return str(_node.written_line.call(outcome)).strip_edges()
	_lines_used += 1
	return _line_at(_node.written_lines, _lines_used - 1)


func _with_child_help(line: String) -> String:
	return line + " " + _own_or(_node.child_help, Care.CHILD_HELP)


func _own_or(own: String, built_in: String) -> String:
	return _node.tr(own) if own.strip_edges() else _built_in(built_in)


func _built_in(sentence: String) -> String:
	var name: Variant = Wording.person(_world, _node.character_id)
	return Wording.say(sentence, {"name": name, "toward": Wording.person(_world, _node.user)})


func _line_at(lines: PackedStringArray, turn: int) -> String:
	return _node.tr(lines[turn % lines.size()]).strip_edges() if lines else ""
