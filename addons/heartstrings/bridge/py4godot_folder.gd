extends RefCounted
## The game's copy of py4godot.

## Where it is, in the project and beside an exported game.
const FOLDER := "addons/py4godot"

const _EXTENSION := "res://addons/py4godot/python.gdextension"


## Why this Godot cannot load it, or "".
static func problem() -> String:
	var extension := ConfigFile.new()
	if not FileAccess.file_exists(_EXTENSION) or extension.load(_EXTENSION) != OK:
		return "There is no py4godot in %s." % FOLDER
	var oldest := str(extension.get_value("configuration", "compatibility_minimum", "0"))
	var running := "{major}.{minor}.{patch}".format(Engine.get_version_info())
	if running.naturalnocasecmp_to(oldest) < 0:
		return "This py4godot needs Godot %s or later, and this is %s." % [oldest, running]
	return ""
