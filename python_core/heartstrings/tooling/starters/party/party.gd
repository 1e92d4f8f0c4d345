extends Control
## On the road: act, see who approves, and make camp to hear what they have to say.
## The rules are in res://heartstrings.toml. The scene's signals call the _on_ functions.

const COMPANIONS: Array[String] = ["sela", "vex"]


func _ready() -> void:
	for id in COMPANIONS:
		Heartstrings.meet(id)


# In your game, call this from a quest or a dialogue. Each button passes an activity's id.
func _on_deed_pressed(deed: String) -> void:
	Heartstrings.perform(deed)
	Heartstrings.advance_days(1)  # A deed that is repeated in one day pleases only once.


func _on_camp_pressed() -> void:
	for id in COMPANIONS:
		if %StoryletBox.play(id, "player", {"tag": "camp"}):
			return
	%Toasts.toast("A quiet night.")


# The road waits while a scene is open.
func _on_scene_opened(_storylet: HeartstringsStorylet) -> void:
	%Road.hide()


func _on_scene_closed() -> void:
	%Road.show()
