extends Control
## A chat that goes on where it left off. Choose a server on the right for an LLM's answers.
## The character is in res://heartstrings.toml. The scene's signals call the _on_ functions.

const SAVE := "user://companion.save"

var _may_save := true


func _ready() -> void:
	# Days pass as they do for the player, also while the game is closed.
	Heartstrings.clock.mode = Heartstrings.Clock.Mode.REAL
	if FileAccess.file_exists(SAVE):
		# A save that does not load may yet be mended, so nothing is written over it.
		_may_save = Heartstrings.load_game(SAVE)
	else:
		%Conversation.greet()


func _on_replied(_text: String) -> void:
	_save()


# A message that the player deletes leaves the save too.
func _on_taken_back() -> void:
	_save()


func _save() -> void:
	if _may_save:
		Heartstrings.save_game(SAVE)
