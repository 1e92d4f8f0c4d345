class_name Story
## The shape of the week, and how it can end. All that changes in a game is in Heartstrings' world.

const PLACES: Array[String] = ["bakery", "square", "harbour", "lighthouse"]
const DAYS := 7
const MORNING_HOUR := 8
const EVENING_HOUR := 18
const DAY_MINUTES := 24 * 60
const ACTIVITY_MINUTES := 60
const MESSAGE_MINUTES := 10
## The storylets in endings.toml, in the order in which they are tried.
const ENDINGS: Array[String] = [
	"ending_scandal", "ending_love", "ending_unasked", "ending_friends", "ending_alone"
]


## The day that a time is in, from 0.
static func day_of(time: int) -> int:
	return floori(float(time) / DAY_MINUTES)


## The hour of a time, with its fraction.
static func hour_of(time: int) -> float:
	return time % DAY_MINUTES / 60.0


## Lets time pass while the game keeps drawing. Heartstrings says that frames are busy meanwhile.
static func pass_minutes(minutes: int) -> void:
	Heartstrings.advance_over_frames(float(minutes) / DAY_MINUTES)


## Passes the night, in which the village gossips and gets on with its own life.
static func sleep(now: int) -> void:
	pass_minutes((day_of(now) + 1) * DAY_MINUTES + MORNING_HOUR * 60 - now)


## The characters with whom an ending could be played now.
static func guests_at(ending_id: String) -> Array[String]:
	return Heartstrings.matching("ready('%s')" % ending_id)


## The ending that the player has earned.
static func ending() -> String:
	return ENDINGS[ENDINGS.find_custom(func(id: String) -> bool: return guests_at(id).size() > 0)]
