@tool
extends VBoxContainer
## The latest events, newest first, with a filter.

const Look := preload("../look.gd")
const Signals := preload("../../api/signals.gd")

const _KEPT := 5000
const _SHOWN := 300

# Each is the time, the type, the sentence, and the arguments.
var _lines: Array[Array] = []
var _argument_names := {}

@onready var _tree: Tree = %Lines


func _ready() -> void:
	%Filter.text_changed.connect(_refill.unbind(1))
	theme_changed.connect(_refill, CONNECT_DEFERRED)
	%Clear.pressed.connect(clear)
	_tree.set_column_expand(0, false)
	_tree.set_column_clip_content(1, true)
	var signals: GDScript = Signals
	for info in signals.get_script_signal_list():
		_argument_names[info.name] = info.args.map(func(a: Dictionary) -> String: return a.name)
	clear()


## Forgets every event.
func clear() -> void:
	_lines.clear()
	_refill()


## Adds events, each a time in words, an event and a sentence. [param skipped] more were too many.
func add_events(events: Array, skipped := 0) -> void:
	var lines: Array[Array] = []
	var kept := events.slice(-_KEPT)
	if skipped:
		lines.append(["", "…", "%d more, too many to show" % skipped, []])
	for index in kept.size():
		var arguments: Array = kept[index][1].slice(1)
		var type := str(kept[index][1][0])
		lines.append([kept[index][0], type, kept[index][2], arguments])
	_lines = (_lines + lines).slice(-_KEPT)
	_show(lines)


func _refill() -> void:
	_tree.clear()
	_tree.create_item()
	_show(_lines)


func _show(lines: Array) -> void:
	var root := _tree.get_root()
	var words: PackedStringArray = %Filter.text.split(" ", false)
	for line: Array in lines.filter(_matches.bind(words)).slice(-_SHOWN):
		var item := root.create_child(0)
		item.set_text(0, line[0])
		item.set_text(1, line[2])
		item.set_autowrap_mode(1, TextServer.AUTOWRAP_WORD_SMART)
		item.set_text_overrun_behavior(0, TextServer.OVERRUN_NO_TRIMMING)
		item.set_custom_color(0, Look.color("muted"))
		item.set_tooltip_text(1, "%s\n\n%s" % [line[2], _spelled_out(line[1], line[3])])
	for item: TreeItem in root.get_children().slice(_SHOWN):
		item.free()


# Every word must be in the line, except that a word after a minus sign must not.
func _matches(line: Array, words: PackedStringArray) -> bool:
	var text: String = "%s %s %s" % line.slice(1)
	for word in words:
		if word != "-" and text.containsn(word.trim_prefix("-")) == word.begins_with("-"):
			return false
	return true


func _spelled_out(type: String, arguments: Array) -> String:
	var parts: PackedStringArray = ["Signal: " + type]
	for index: int in mini(_argument_names.get(type, []).size(), arguments.size()):
		parts.append("%s: %s" % [_argument_names[type][index], arguments[index]])
	return "\n".join(parts)
