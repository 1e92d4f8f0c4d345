@tool
extends DialogicIndexer
## Tells Dialogic about this extension: the world in its saves, and [code][name=id][/code] in text.

# After variables and Dialogic's own modifiers (30, 40), which would read markup in a name, and
# before effects (50), which count letters.
const _NAME_ORDER := 45


func _get_subsystems() -> Array[Dictionary]:
	return [
		{"name": "HeartstringsSaves", "script": this_folder.path_join("saves.gd")},
		{"name": "HeartstringsNames", "script": this_folder.path_join("names.gd")},
	]


func _get_text_modifiers() -> Array[Dictionary]:
	var modes := DialogicGameHandler.TextSubsystem.ParserModes
	var names := {"subsystem": "HeartstringsNames", "order": _NAME_ORDER}
	return [
		names.merged({"method": "fill_line", "mode": modes.TEXT_ONLY}),
		names.merged({"method": "fill_choice", "mode": modes.CHOICES_ONLY}),
	]
