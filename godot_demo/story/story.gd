class_name Story
## The shape of the week, and how it can end. All that changes in a game is in Heartstrings' world.

const PLACES: Array[String] = ["bakery", "square", "harbour", "lighthouse"]
const DAYS := 7
const MORNING_HOUR := 8
const EVENING_HOUR := 18
const DAY_MINUTES := 24 * 60
const ACTIVITY_MINUTES := 60
const MESSAGE_MINUTES := 10

const _SWEETHEART := "remembers('invitation') and romance >= 50 and friendship >= 40"
const _FRIEND := "friendship >= 45"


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


## Those who have said yes to the festival, and still mean it.
static func sweethearts() -> Array[String]:
	return Cast.those_for_whom(_SWEETHEART)


## Who turns up on festival night.
static func guests() -> Array[String]:
	return sweethearts() if sweethearts() else Cast.those_for_whom(_FRIEND)


## The ending that the player has earned: "love", "scandal", "friends" or "alone".
static func ending() -> String:
	if sweethearts():
		return "love" if sweethearts().size() == 1 else "scandal"
	return "friends" if guests() else "alone"
