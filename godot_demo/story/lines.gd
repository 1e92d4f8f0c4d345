class_name Lines
## Picks what a character says.
##
## Each file in lines/ maps a moment, such as "greet" or an activity's id, to conditions, and each
## condition to lines. The first condition that holds wins, and anyone.json covers the rest.

static var _times_said: Dictionary[Array, int] = {}


## A translated line for this moment, or "" if there is none.
static func pick(who: String, moment: String) -> String:
	for speaker: String in [who, "anyone"]:
		var file: JSON = load("res://godot_demo/story/lines/%s.json" % speaker)
		var choices: Dictionary = file.data.get(moment, {})
		for condition: String in choices:
			if Heartstrings.check(condition, who):
				return TranslationServer.translate(_next_of(choices[condition]))
	return ""


static func _next_of(lines: Array) -> String:
	var times: int = _times_said.get(lines, 0)
	_times_said[lines] = times + 1
	return lines[times % lines.size()]
