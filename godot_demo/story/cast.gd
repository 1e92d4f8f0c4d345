class_name Cast
## The six people whom the player can talk to. Their natures and tastes are in rules.toml.

const COMPANION := "wren"
const ROLES: Dictionary[String, String] = {
	"mira": "The baker",
	"tom": "The fisherman",
	"idris": "The fiddler",
	"wren": "The lighthouse keeper",
	"ana": "The florist",
	"juniper": "The mayor",
}


## Whether this character has portraits and lines, unlike the other villagers.
static func includes(id: String) -> bool:
	return id in ROLES


## Whether this is the id of one of the other villagers.
static func is_bystander(id: Variant) -> bool:
	return id is String and id != "player" and id not in ROLES and id in Heartstrings.characters()


## The members of the cast whose feelings for the player meet a condition.
static func those_for_whom(condition: String) -> Array[String]:
	return ROLES.keys().filter(func(id: String) -> bool: return Heartstrings.check(condition, id))


## Any character's name.
static func name_of(id: String) -> String:
	return Heartstrings.character(id).name


## Several characters' names, as a list to show.
static func names_of(ids: Array) -> String:
	return ", ".join(ids.map(name_of))


## A small round picture, for buttons.
static func face_of(id: String) -> Texture2D:
	return load("res://godot_demo/art/faces/%s.svg" % id)


## A picture for each emotion.
static func portraits_of(id: String) -> HeartstringsPortraitSet:
	return load("res://godot_demo/portraits/%s/%s.tres" % [id, id])
