extends Control
## A chat that goes on where it left off. Choose a server on the right for an LLM's answers.
## The character is in res://heartstrings.toml. The scene's signals call the _on_ functions.

const SAVE := "user://companion.save"


func _ready() -> void:
	# Days pass as they do for the player, also while the game is closed.
	Heartstrings.clock.mode = Heartstrings.Clock.Mode.REAL
	if FileAccess.file_exists(SAVE):
		Heartstrings.load_game(SAVE)
	else:
		%Conversation.greet()


func _on_replied(_text: String) -> void:
	Heartstrings.save_game(SAVE)


# A message that the player deletes leaves the save too.
func _on_taken_back() -> void:
	Heartstrings.save_game(SAVE)
