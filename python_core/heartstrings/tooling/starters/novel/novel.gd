extends Control
## Plays one scene after another, until the story has none left.
## The story is in res://heartstrings.toml. The scene's signals call the _on_ functions.


func _ready() -> void:
	_on_again_pressed()


func _on_again_pressed() -> void:
	Heartstrings.new_game()
	Heartstrings.meet("rin")
	_on_scene_closed()


func _on_scene_closed() -> void:
	var goes_on: bool = %StoryletBox.play("rin")
	%Again.visible = not goes_on
	if not goes_on:
		%Again.grab_focus()
