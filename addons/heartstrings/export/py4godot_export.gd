@tool
extends RefCounted
## Puts what py4godot reads from the disk beside an exported game.

const Py4godotFolder := preload("../bridge/py4godot_folder.gd")

# Up to 4.6-alpha17 py4godot has this plugin, which copies its folder, but not our script.
const _PLUGIN := "res://addons/py4godot/plugin.cfg"
const _SCRIPT := "addons/heartstrings/bridge/heartstrings_core.py"
# How the folders of its Pythons are named, as in "cpython-3.14.4-linux64".
const _SYSTEMS: Dictionary[String, String] = {
	"Linux": "-linux", "Windows": "-windows", "macOS": "-darwin"
}


## Copies it into [param folder], for the system of that name. Returns any problems.
static func copy_to(folder: String, system: String) -> Array[String]:
	var files: Array[String] = [_SCRIPT]
	var plugins: PackedStringArray = ProjectSettings.get_setting("editor_plugins/enabled")
	if _PLUGIN not in plugins or not FileAccess.file_exists(_PLUGIN):
		files.append_array(_files_under(Py4godotFolder.FOLDER, _SYSTEMS[system]))
	for file in files:
		var copy := folder.path_join(file)
		DirAccess.make_dir_recursive_absolute(copy.get_base_dir())
		var error := DirAccess.copy_absolute("res://" + file, copy)
		if error:
			return ["%s cannot be written: %s." % [copy, error_string(error)]]
	return []


static func _files_under(folder: String, system: String) -> Array[String]:
	var files: Array[String] = []
	for file in DirAccess.get_files_at("res://" + folder):
		files.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at("res://" + folder):
		if system in inner or not inner.begins_with("cpython-"):
			files.append_array(_files_under(folder.path_join(inner), system))
	return files
