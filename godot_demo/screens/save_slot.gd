class_name SaveSlot
extends HBoxContainer
## One save file. The whole game is in Heartstrings' world, so saving is a single call.

## Which slot this is.
@export var number := 1


## Shows when the slot was last written, and what can be done with it.
func refresh(can_save: bool) -> void:
	var exists := FileAccess.file_exists(_path())
	%Name.text = tr("Slot %d") % number
	%Date.text = _date() if exists else tr("Empty")
	%Save.disabled = not can_save
	%Load.disabled = not exists


func _save() -> void:
	var is_saved := await Heartstrings.save_over_frames(_path())
	if is_saved:
		refresh(true)
		%Date.text = tr("Saved!")


func _load() -> void:
	Heartstrings.load_game(_path())


func _path() -> String:
	return Preferences.folder.path_join("slot%d.save" % number)


func _date() -> String:
	var offset: int = Time.get_time_zone_from_system().bias * 60
	var written := FileAccess.get_modified_time(_path()) + offset
	return Time.get_datetime_string_from_unix_time(written, true).left(-3)
