class_name Cast
## The six people whom the player can talk to. Their natures and tastes are in people.toml.

const COMPANION := "wren"
const ROLES: Dictionary[String, String] = {
	"mira": "The baker",
	"tom": "The fisherman",
	"idris": "The fiddler",
	"wren": "The lighthouse keeper",
	"ana": "The florist",
	"juniper": "The mayor",
}

## Everyone's name, by id. Nobody comes or goes in the week, so it is read once for each world.
static var names: Dictionary[String, String] = {}


## Whether this character has portraits and lines, unlike the other villagers.
static func includes(id: String) -> bool:
	return id in ROLES


## Whether this is the id of one of the other villagers.
static func is_bystander(id: Variant) -> bool:
	return id is String and id != "player" and id not in ROLES and id in names


## What someone says, from the barks in lines/ that have this tag.
static func line(who: String, tag: String, what := "") -> String:
	return Heartstrings.bark(who, "player", {"tag": tag, "args": {"what": what}})


## A living character's name.
static func name_of(id: String) -> String:
	return names[id]


## Several characters' names, as a list to show.
static func names_of(ids: Array) -> String:
	return ", ".join(ids.map(name_of))


## Names the cast among these characters, and counts the others: "Ana, Tom and 3 villagers".
static func some_of(ids: Array) -> String:
	var named := ids.filter(includes).map(name_of)
	var others := ids.size() - named.size()
	if others > 0:
		named.append(_tr("a villager") if others == 1 else _tr("%d villagers") % others)
	if named.size() < 2:
		return "".join(named)
	return _tr("%s and %s") % [", ".join(named.slice(0, -1)), named.back()]


## The small picture of each of the cast, by id.
static func faces() -> Dictionary[String, Texture2D]:
	var pictures: Dictionary[String, Texture2D] = {}
	for id in ROLES:
		pictures[id] = face_of(id)
	return pictures


## A small round picture, for buttons.
static func face_of(id: String) -> Texture2D:
	return load("res://godot_demo/art/faces/%s.svg" % id)


## A picture for each emotion.
static func portraits_of(id: String) -> HeartstringsPortraitSet:
	return load("res://godot_demo/portraits/%s/%s.tres" % [id, id])


static func _tr(text: String) -> String:
	return TranslationServer.translate(text)
