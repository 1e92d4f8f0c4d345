class_name Preferences
## The player's settings, which belong to no save.

## Where the settings and the save slots are kept.
static var folder := "user://"


## The setting, or "" if the player has not chosen one.
static func read(key: String) -> String:
	return str(_load().get_value("demo", key, ""))


## Keeps a setting for the next time too.
static func write(key: String, value: String) -> void:
	var file := _load()
	file.set_value("demo", key, value)
	file.save(folder.path_join("settings.cfg"))


static func _load() -> ConfigFile:
	var file := ConfigFile.new()
	file.load(folder.path_join("settings.cfg"))
	return file
