class_name Saves
## The save files. The whole game is in Heartstrings' world, so saving is a single call.

## The name of the save that is written as the game goes on.
const AUTO := "autosave"


## Whether there is a save of this name.
static func has(save: String) -> bool:
	return FileAccess.file_exists(_path(save))


## Saves the game, and returns whether that worked.
static func write(save: String) -> bool:
	var who := Heartstrings.name_of("player")
	var day := Heartstrings.day() + 1
	var is_saved := await Heartstrings.save_over_frames(_path(save))
	if is_saved:
		Preferences.write(save + "_name", who)
		Preferences.write(save + "_day", str(day))
	return is_saved


## Loads a game.
static func read(save: String) -> void:
	Heartstrings.load_game(_path(save))


## Whose game it is, and how far it has come; or "" for a save that an earlier release wrote.
static func summary(save: String) -> String:
	var day := Preferences.read(save + "_day")
	if not day:
		return ""
	var when: String = TranslationServer.translate("Day %d") % int(day)
	return "%s · %s" % [when, Preferences.read(save + "_name")]


## When a save was written, in local time.
static func date(save: String) -> String:
	var offset: int = Time.get_time_zone_from_system().bias * 60
	var written := FileAccess.get_modified_time(_path(save)) + offset
	return Time.get_datetime_string_from_unix_time(written, true).left(-3)


static func _path(save: String) -> String:
	return Preferences.folder.path_join(save + ".save")
