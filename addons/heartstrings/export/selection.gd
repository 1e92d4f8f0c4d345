@tool
extends RefCounted
## Which of the addon's files a game needs, and whether an export preset lets them in.

const _ADDON := "res://addons/heartstrings/"
const _EDITOR_ONLY: Array[String] = ["plugin.", "editor/", "export/"]
# A game runs without the debugger's probe, and its runtime goes beside the pack.
const _NOT_NEEDED: Array[String] = ["debug", "runtimes"]


## Whether the file at [param path] is a part of the addon that only the editor uses.
static func is_editor_only(path: String) -> bool:
	return _EDITOR_ONLY.any(func(start: String) -> bool: return path.begins_with(_ADDON + start))


## How [param preset] leaves out a script that the game needs, with the cure; or "" if it doesn't.
static func problem(preset: EditorExportPreset) -> String:
	for script in _needed_scripts(_ADDON):
		var cure := _cure(preset, script)
		if cure:
			var message := "This preset leaves out %s, which the game needs. In its Resources tab, %s."
			return message % [script, cure]
	return ""


static func _cure(preset: EditorExportPreset, script: String) -> String:
	var excluder := _first_match(preset.get_exclude_filter(), script)
	if excluder:
		return "narrow %s in the filters to exclude" % excluder
	var is_chosen := true
	match preset.get_export_filter():
		preset.EXPORT_SELECTED_SCENES, preset.EXPORT_SELECTED_RESOURCES:
			is_chosen = preset.has_export_file(script)
		preset.EXCLUDE_SELECTED_RESOURCES:
			is_chosen = not preset.has_export_file(script)
	if is_chosen or _first_match(preset.get_include_filter(), script):
		return ""
	return "add addons/heartstrings/*.gd to the filters to export"


static func _first_match(filters: String, path: String) -> String:
	for entry in filters.split(",", false):
		var filter := entry.strip_edges()
		if path.matchn(filter) or path.trim_prefix("res://").matchn(filter):
			return filter
	return ""


static func _needed_scripts(folder: String) -> Array[String]:
	var scripts: Array[String] = []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd") and not is_editor_only(folder.path_join(file)):
			scripts.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		if inner not in _NOT_NEEDED:
			scripts.append_array(_needed_scripts(folder.path_join(inner)))
	return scripts
