extends "catalogue.gd"
## The [code]Heartstrings[/code] autoload's calls about characters, story flags and the clock.

const _HOUR := 60
const _DAY := 24 * _HOUR


## Adds a character. The [param options] are name, location, home, faction, traits, tags, player,
## romanceable, simulated, prominence, birthday and look, as in the rules.
func add_character(id: String, options: Dictionary = {}) -> HeartstringsOutcome:
	return _write("add_character", [id], options)


## Removes a character, and all that refers to them.
func remove_character(id: String) -> HeartstringsOutcome:
	return _write("remove_character", [id])


## Puts a character in a location, or with "" in none.
func move(id: String, location: String) -> HeartstringsOutcome:
	return _write("move", [id, location])


## Gives a trait, or takes it away.
func set_trait(who: String, trait_id: String, on: bool = true) -> HeartstringsOutcome:
	return _write("set_trait", [who, trait_id, on])


## Sets a story flag to true, false, a whole number or text.
func set_flag(id: String, value: Variant = true) -> HeartstringsOutcome:
	return _write("set_flag", [id, value])


## A story flag's value, or false if it was never set.
func flag(id: String) -> Variant:
	return _read("flag", [id], false)


## Every character's id, players included.
func characters() -> Array[String]:
	return _read_ids("characters")


## Whether there is such a character.
func has_character(id: String) -> bool:
	return _read("has_character", [id], false)


## Who someone is.
func character(id: String) -> HeartstringsProfile:
	return HeartstringsProfile.new(_read("character", [id], {}))


## Whether someone has a trait.
func has_trait(who: String, trait_id: String) -> bool:
	return _read("has_trait", [who, trait_id], false)


## Where someone is, or "".
func location(who: String) -> String:
	return _read_text("location", [who])


## Who is in a location, players included.
func at_location(id: String) -> Array[String]:
	return _read_ids("at_location", [id])


## The locations that the rules describe, then any others in use.
func locations() -> Array[String]:
	return _read_ids("locations")


## Lets a whole number of minutes pass.
func advance_minutes(n: float) -> HeartstringsOutcome:
	_subscribe()
	return _write("advance_minutes", [n])


## Lets hours pass.
func advance_hours(n: float) -> HeartstringsOutcome:
	_subscribe()
	return _write("advance_hours", [n])


## Lets days pass. For many days in a large town, see [code]advance_over_frames[/code].
func advance_days(n: float) -> HeartstringsOutcome:
	_subscribe()
	return _write("advance_days", [n])


## Minutes since day 0 began. The clock starts at 08:00.
func time() -> int:
	return _read("time", [], 0)


## The day, from 0.
func day() -> int:
	return floori(time() / float(_DAY))


## The hour, from 0 to 23.
func hour() -> int:
	return floori(time() % _DAY / float(_HOUR))


## The minute of the hour.
func minute() -> int:
	return time() % _HOUR


## The seed that this world began with.
func seed() -> int:
	return _read("seed", [], 0)


# Whether the rules name a character, who may since have been removed.
func _is_in_rules(id: String) -> bool:
	return _read("in_rules", [id], false)
