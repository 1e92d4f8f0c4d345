extends RefCounted
## Takes a model's thinking, and its chat template's markers, out of what it has written.

# What opens thinking, and what closes it.
const _THINKING: Dictionary[String, String] = {
	"<think>": "</think>",
	"<thinking>": "</thinking>",
	"<thought>": "</thought>",
	"<|channel|>analysis": "final<|message|>",
}
# Chat templates' markers, besides any between <| and |>.
const _MARKERS: PackedStringArray = ["<s>", "</s>", "<start_of_turn>", "<end_of_turn>", "<eos>"]
const _ROLES: PackedStringArray = ["assistant", "model"]
const _LONGEST := 40


## [param text] without any thinking, finished or not.
static func without_thinking(text: String) -> String:
	for opening in _THINKING:
		var closing := _THINKING[opening]
		var end := text.findn(closing)
		while end >= 0:
			# Some templates open the thinking themselves, so that only its end is in the answer.
			var start := maxi(text.left(end).findn(opening), 0)
			text = text.left(start) + text.substr(end + closing.length())
			end = text.findn(closing, start)
		if text.containsn(opening):
			text = text.left(text.findn(opening))
	return text


## [param text] without the markers that open the model's turn.
static func without_opening(text: String) -> String:
	text = text.strip_edges(true, false)
	while _length_at(text, 0):
		text = text.substr(_length_at(text, 0))
		for role in _ROLES:
			if (
				role.begins_with(text)
				or text.begins_with(role + "\n")
				or text.begins_with(role + "<")
			):
				text = text.substr(role.length())
		text = text.strip_edges(true, false)
	return text


## Where a marker ends the model's turn, or -1.
static func end_of_turn(text: String) -> int:
	var at := text.find("<")
	while at >= 0 and not _length_at(text, at):
		at = text.find("<", at + 1)
	return at


## [param text] without an ending that may yet become a marker.
static func without_partial_marker(text: String) -> String:
	var at := text.rfind("<")
	var ending := text.substr(maxi(at, 0))
	var is_open := at >= 0 and ending.length() < _LONGEST and not (">" in ending or " " in ending)
	return text.left(at) if is_open else text


static func _length_at(text: String, at: int) -> int:
	var tag := text.substr(at, _LONGEST)
	tag = tag.left(tag.find(">") + 1)
	var is_marker := tag in _MARKERS or tag.match("<|*|>") or tag.match("<｜*｜>")
	return tag.length() if is_marker else 0
