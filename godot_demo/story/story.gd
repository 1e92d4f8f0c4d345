class_name Story
## The shape of the week, and how it can end. All that changes in a game is in Heartstrings' world.

const PLACES: Array[String] = ["bakery", "square", "harbour", "lighthouse"]
const DAYS := 7
const MORNING_HOUR := 8
const EVENING_HOUR := 18
const ACTIVITY_MINUTES := 60
const MESSAGE_MINUTES := 10

const _SWEETHEART := "remembers('invitation') and romance >= 50 and friendship >= 40"
const _FRIEND := "friendship >= 45"


## How many nights there are until the festival.
static func days_left() -> int:
	return maxi(DAYS - 1 - Heartstrings.day(), 0)


## Whether the day's hours are used up.
static func is_late() -> bool:
	return Heartstrings.hour() >= EVENING_HOUR


## Passes the night, in which the village gossips and gets on with its own life.
static func sleep() -> void:
	var morning := ((Heartstrings.day() + 1) * 24 + MORNING_HOUR) * 60
	Heartstrings.advance_minutes(morning - Heartstrings.time())


## The ending that the player has earned: "love", "scandal", "friends" or "alone".
static func ending() -> String:
	var sweethearts := Cast.those_for_whom(_SWEETHEART).size()
	if sweethearts > 0:
		return "love" if sweethearts == 1 else "scandal"
	return "friends" if Cast.those_for_whom(_FRIEND) else "alone"


## Who turns up for that ending.
static func guests() -> Array[String]:
	var sweethearts := Cast.those_for_whom(_SWEETHEART)
	return sweethearts if sweethearts else Cast.those_for_whom(_FRIEND)
