extends RefCounted
## What a model has written so far, as the character's own words, their face and their activity.

const Markers := preload("markers.gd")

const _LONGEST_TAG := 40

## The words to show. As more arrives, they only grow.
var words := ""
## The first face that the model chose, or "".
var face := ""
## The first activity that it chose, or "".
var activity := ""
## Whether the character's turn has ended, and the model has gone on to something else.
var is_over := false

var _own_labels: Array[String]
var _other_labels: Array[String]
var _faces: Array[String]
var _activities: Array[String]


## The names are the speaker's and those of the others in the talk. The rest are the rules' ids.
func _init(
	own_names: Array, other_names: Array, faces: Array[String], activities: Array[String]
) -> void:
	_own_labels = _labels_for(own_names + ["Assistant"])
	_other_labels = _labels_for(other_names + ["User", "The user", "Human"])
	_faces = faces
	_activities = activities


## Reads [param text]. Unless it [param is_whole], what may yet be a tag or a name is held back.
func read(text: String, is_whole: bool) -> void:
	words = ""
	face = ""
	activity = ""
	text = Markers.without_opening(Markers.without_thinking(text))
	var end := Markers.end_of_turn(text)
	is_over = end >= 0
	text = text.left(end) if is_over else text if is_whole else Markers.without_partial_marker(text)
	var lines := text.split("\n")
	var is_own := true
	for index in lines.size():
		var is_open := index == lines.size() - 1 and not (is_whole or is_over)
		var line := _without_tags(lines[index], is_open)
		var label := _label_on(line, _own_labels)
		if label:
			is_own = true
			line = _without_tags(_after(label, line), is_open)
		elif _label_on(line, _other_labels):
			is_own = false
		elif is_open and _may_become_a_label(line):
			break
		if is_own:
			words = (words + "\n" + line).strip_edges(true, false)
		elif words:
			is_over = true
			break
	words = words.strip_edges()


# The ways in which a model says that a line is someone's.
static func _labels_for(names: Array) -> Array[String]:
	var labels: Array[String] = []
	for name: String in names:
		for form: String in ["%s:", "%s：", "**%s:**", "**%s**:", "[%s]:", "%s says:", '"%s" says:']:
			labels.append((form % name).to_lower())
	return labels


static func _label_on(line: String, labels: Array[String]) -> String:
	var start := line.strip_edges(true, false).to_lower()
	for label in labels:
		if start.begins_with(label):
			return label
	return ""


static func _after(label: String, line: String) -> String:
	return line.strip_edges(true, false).substr(label.length()).strip_edges(true, false)


func _may_become_a_label(line: String) -> bool:
	var start := line.strip_edges(true, false).to_lower()
	var begins_so := func(label: String) -> bool: return label.begins_with(start)
	return _own_labels.any(begins_so) or _other_labels.any(begins_so)


func _without_tags(line: String, is_open: bool) -> String:
	var at := line.find("[")
	while at >= 0:
		var length := line.substr(at, _LONGEST_TAG).find("]") + 1
		var before := line.left(at)
		var is_first := not words and not before.strip_edges()
		if is_open and not length and line.length() - at < _LONGEST_TAG:
			return before
		var is_label := is_first and _label_on(line, _own_labels + _other_labels)
		if length and not is_label and _take_tag(line.substr(at + 1, length - 2), is_first):
			var after := line.substr(at + length)
			line = before + (after.lstrip(" ") if not before or before.ends_with(" ") else after)
			at = line.find("[", at)
		else:
			at = line.find("[", at + 1)
	return line


# Before the first word, a small model makes up faces, such as [smiles] and [Face: happy]. Anything
# else in brackets is the character's to say, unless it is an id.
func _take_tag(tag: String, is_first: bool) -> bool:
	var ids: Array[String] = []
	for part in tag.replace(":", ",").split(","):
		var written := part.strip_edges()
		var id := written if written in _faces + _activities else written.to_snake_case()
		if (
			id not in _faces + _activities
			and not (is_first and written.is_valid_ascii_identifier())
		):
			return false
		ids.append(id)
	for id in ids:
		if id in _faces and not face:
			face = id
		elif id in _activities and not activity:
			activity = id
	return true
