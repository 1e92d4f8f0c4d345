class_name SaveSlot
extends HBoxContainer
## One of the menu's saves.

## Something would be lost. Call [param if_yes] if the player agrees.
signal asked(question: String, if_yes: Callable)
## The game has been saved here.
signal saved

## Which slot this is.
@export var number := 1

var _in_game := false

@onready var _save_name := "slot%d" % number


## Shows what the slot holds, and what can be done with it.
func refresh(in_game: bool) -> void:
	_in_game = in_game
	var exists := Saves.has(_save_name)
	var summary := Saves.summary(_save_name) if exists else ""
	%Name.text = summary if summary else tr("Slot %d") % number
	%Date.text = Saves.date(_save_name) if exists else tr("Empty")
	%Save.disabled = not in_game
	%Load.disabled = not exists


func _save() -> void:
	if Saves.has(_save_name):
		asked.emit(tr("Save over “%s”?") % %Name.text, _write)
	else:
		_write()


func _write() -> void:
	if await Saves.write(_save_name):
		refresh(true)
		%Date.text = tr("Saved!")
		saved.emit()


func _load() -> void:
	if _in_game or Saves.has(Saves.AUTO):  # The next autosave would replace that game.
		asked.emit(tr("Leave this game for “%s”?") % %Name.text, Saves.read.bind(_save_name))
	else:
		Saves.read(_save_name)
