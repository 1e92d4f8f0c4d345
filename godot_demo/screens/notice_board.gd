extends Control
## The week's news, and how far word of the player's own doings has spread.

const NOTE := preload("note.tscn")
const MOST_RUMOURS := 6
const MOST_NEWS := 12
const DAY_MINUTES := 24 * 60
const EVERYTHING := 1000


## Pins up the latest.
func open() -> void:
	%Date.text = tr("Day %d of %d") % [Heartstrings.day() + 1, Story.DAYS]
	var since := maxi(Heartstrings.day() - 2, 0) * DAY_MINUTES
	var knowers := _knowers_by_story(since)
	var rumours: Array[String] = []
	var news: Array[String] = []
	for item in Heartstrings.news(since, EVERYTHING):
		if "player" in item.characters:
			var known := tr("Known to %s") % Wording.some_of(knowers[[item.time, item.text]])
			rumours.append(item.text + "\n" + known)
		elif item.text not in news:
			news.append(item.text)
	_pin(%Rumours, rumours.slice(0, MOST_RUMOURS), &"Rumour", tr("Nothing yet. Give them time."))
	_pin(%News, news.slice(0, MOST_NEWS), &"Note", tr("All is quiet. Look again in the morning."))
	%Close.grab_focus()


func _knowers_by_story(since: int) -> Dictionary:
	var knowers := {}
	for id in Heartstrings.characters():
		for item in Heartstrings.news(since, EVERYTHING, {"heard_by": id}):
			var ids: Array[String] = knowers.get_or_add([item.time, item.text], [] as Array[String])
			if id != "player":
				ids.append(id)
	return knowers


func _pin(board: Control, texts: Array[String], paper: StringName, if_empty: String) -> void:
	for note in board.get_children():
		note.free()
	for text: String in texts if texts else [if_empty]:
		var note: Control = NOTE.instantiate()
		note.theme_type_variation = paper
		note.get_node("Text").text = text
		board.add_child(note)
