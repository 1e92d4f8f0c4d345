extends "calls.gd"
## The [code]Heartstrings[/code] autoload's calls that read the rules, for menus and meters.


## The dimensions' ids.
func dimensions() -> Array[String]:
	return _read_ids("dimensions")


## A dimension's label and range.
func dimension(id: String) -> HeartstringsDimension:
	return HeartstringsDimension.new(_read("dimension", [id], {}))


## The states' ids, by priority.
func states() -> Array[String]:
	return _read_ids("states")


## The emotions' ids.
func emotions() -> Array[String]:
	return _read_ids("emotions")


## [param emotion], then each to show in its place if a picture is missing.
func emotion_fallbacks(emotion: String) -> Array[String]:
	return _read_ids("emotion_fallbacks", [emotion])


## The activities' ids, whether or not they may be done now.
func activities() -> Array[String]:
	return _read_ids("activities")


## The items' ids.
func items() -> Array[String]:
	return _read_ids("items")


## The name that players see, in their language, as in [code]label("state", "friend")[/code].
func label(kind: String, id: String) -> String:
	return _read_text("label", [kind, id])


## Every text that a player could be shown under these rules, in English, for translators.
func phrases() -> Array[String]:
	return _read_ids("phrases")
