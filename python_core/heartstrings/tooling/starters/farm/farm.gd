extends Control
## A day on the farm: pick a villager, talk, give a gift, and sleep.
## The rules are in res://heartstrings.toml. The scene's signals call the _on_ functions.


func _ready() -> void:
	# The social page lists those whom the player has met.
	Heartstrings.meet("hazel")
	Heartstrings.meet("otto")
	_on_villager_chosen("hazel")
	%Date.text = Heartstrings.date().text


# In your game, call this when the player walks up to someone.
func _on_villager_chosen(id: String) -> void:
	%Visiting.text = Heartstrings.name_of(id)
	%Activities.character_id = id
	%Gifts.character_id = id


func _on_sleep_pressed() -> void:
	Heartstrings.advance_to("6:00")
	%Date.text = Heartstrings.date().text
