extends Control
## The week's news, and how far word of the player's own doings has spread.

const NOTE := preload("note.tscn")
const MOST_RUMOURS := 4
const MOST_NEWS := 12
const DAY_MINUTES := 24 * 60
const EVERYTHING := 1000
## These go up while the news leaves room.
const POSTERS: Array[String] = [
	"Lantern Festival, day 7, at dusk. One lantern to every two people.",
	"Found: one boot, left foot. Ask Tom.",
	"Would whoever is teaching the gulls to swear please stop. The Mayor.",
]


## Pins up the latest.
func open() -> void:
	%Date.text = tr("Day %d of %d") % [Heartstrings.day() + 1, Story.DAYS]
	for note in %Rumours.get_children() + %News.get_children():
		note.free()
	var since := maxi(Heartstrings.day() - 2, 0) * DAY_MINUTES
	var knowers := _knowers_by_story(since)
	for item in Heartstrings.news(since, EVERYTHING):
		if "player" not in item.characters:
			_pin_news(item.text, tr("Day %d") % (floori(item.time / float(DAY_MINUTES)) + 1))
		elif item.text in knowers:
			_pin_rumour(item.text, tr("Known to %s") % Wording.some_of(knowers[item.text].keys()))
			knowers.erase(item.text)
	if %Rumours.get_child_count() == 0:
		_pin_rumour(tr("Nothing yet"), tr("Give them time."))
	for poster in POSTERS:
		_pin_news(tr(poster), "", &"Poster")
	%Close.grab_focus()


# For each story's text, the set of characters who know of it.
func _knowers_by_story(since: int) -> Dictionary[String, Dictionary]:
	var knowers: Dictionary[String, Dictionary] = {}
	for id in Heartstrings.characters():
		if id != "player":
			for item in Heartstrings.news(since, EVERYTHING, {"heard_by": id}):
				knowers.get_or_add(item.text, {})[id] = true
	return knowers


func _pin_rumour(headline: String, detail: String) -> void:
	if %Rumours.get_child_count() < MOST_RUMOURS:
		_add_note(%Rumours).write(headline, detail, &"Rumour")


func _pin_news(headline: String, detail: String, paper := &"Note") -> void:
	if %News.get_child_count() < MOST_NEWS:
		_add_note(%News).write(headline, detail, paper)


func _add_note(board: Control) -> Note:
	var note: Note = NOTE.instantiate()
	board.add_child(note)
	return note
