@tool
@icon("../icons/character.svg")
class_name HeartstringsCharacter
extends "res://addons/heartstrings/nodes/character_signals.gd"
## Stands for one character in a scene, and passes on that character's signals.
##
## If the world lacks the character, this node adds it, and again whenever the world is replaced,
## unless the game has removed it. Its signals and calls are about what the character feels toward
## [member toward].

## The world has been replaced, as by a load, or an heir has taken over. Update your UI here;
## nothing has happened in the game, so give no rewards.
signal refreshed

const EditorHints := preload("editor_hints.gd")
const HsAutoload := preload("../heartstrings.gd")
const HsView := preload("../controls/parts/view.gd")
const IdCheck := preload("id_check.gd")

# The properties that are options of add_character as they stand.
const _OPTIONS := [
	"given_name",
	"family_name",
	"location",
	"home",
	"faction",
	"traits",
	"tags",
	"simulated",
	"romanceable",
	"look",
	"persona",
	"greeting",
	"pronouns",
	"gender",
	"parents",
	"mortal"
]

## The character's id, as in the rules.
@export var character_id := "":
	set(id):
		var is_new := id != character_id
		character_id = id
		_property_changed()
		if is_new and _world and _world._bodies:
			_world._bodies.follow_new_id(self)
## Whom the feelings are toward.
@export var toward := "player":
	set(id):
		toward = id
		_property_changed()

@export_group("If Not in the Rules")
## The name that players see. Without one, it is the two below, or else the id.
@export var display_name := ""
## The character's given name. Without one, it is the first word of [member display_name].
@export var given_name := ""
## The name that their children get. Without one, it is the end of [member display_name].
@export var family_name := ""
## What texts call the character. Left empty, they follow from a [member gender] of woman or man.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "they,she,he") var pronouns := ""
## Where the character starts.
@export var location := ""
## Where the character lives.
@export var home := ""
## The character's faction.
@export var faction := ""
## The ids of the character's traits.
@export var traits := PackedStringArray()
## Tags, which draw characters who share them together.
@export var tags := PackedStringArray()
## The character's day of the year, from 0, or -1 for none.
@export_range(-1, 364, 1, "or_greater") var birthday := -1
## The character's age in years, or -1 for an adult who never ages.
@export_range(-1, 100, 1, "or_greater") var age := -1
## The character's gender: any id.
@export var gender := ""
## The genders that the character can feel romance for. Empty is anyone.
@export var attracted_to := PackedStringArray()
## The ids of the character's parents, who must be in the world already.
@export var parents := PackedStringArray()
## Whether the character can die without the game saying so.
@export var mortal := false
## Whether the character takes part in the town's own life.
@export var simulated := true
## Whether the character can feel romance, or be its object.
@export var romanceable := true
## What the character looks like, for generated portraits.
@export_multiline var look := ""
## Who the character is, for a [HeartstringsConversation]'s language model.
@export_multiline var persona := ""
## The line with which the character opens a first conversation.
@export_multiline var greeting := ""

var _world: HsAutoload


func _enter_tree() -> void:
	if Engine.is_editor_hint():
		add_to_group(EditorHints.GROUP)
	else:
		_world = IdCheck.find_world(self)
	_property_changed()


func _exit_tree() -> void:
	if _world:
		_world.followers.remove(self)


func _validate_property(property: Dictionary) -> void:
	if property.name in ["character_id", "toward"]:
		EditorHints.suggest(property, EditorHints.characters)
	elif property.name in ["location", "home"]:
		EditorHints.suggest(property, EditorHints.locations)
	elif property.name == "faction":
		EditorHints.suggest(property, EditorHints.factions)
	elif property.name == "traits" and EditorHints.traits:
		var ids := ",".join(EditorHints.traits)
		property.hint = PROPERTY_HINT_TYPE_STRING
		property.hint_string = "%d/%d:%s" % [TYPE_STRING, PROPERTY_HINT_ENUM_SUGGESTION, ids]


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := EditorHints.autoload_warnings()
	if not character_id:
		warnings.append("Set Character ID.")
	elif character_id == toward:
		warnings.append("Character ID and Toward must be two different characters.")
	elif EditorHints.characters and character_id not in EditorHints.characters and not _name():
		var meant := EditorHints.likely_meant(character_id)
		warnings.append(
			(
				'The rules have no character "%s". ' % character_id
				+ ('Did you mean "%s"? ' % meant if meant else "")
				+ "To add a new one from this node, give it a Display Name."
			)
		)
	return warnings


## Has [member toward] perform an activity with this character.
func perform(activity: String, options: Dictionary = {}) -> HeartstringsOutcome:
	return _world.perform(activity, character_id, toward, options)


## Has [member toward] give this character an item.
func give(item: String, options: Dictionary = {}) -> HeartstringsOutcome:
	return _world.give(item, character_id, toward, options)


## Sends this character a chat message from [member toward].
func chat(text: String, options: Dictionary = {}) -> HeartstringsOutcome:
	return _world.chat(character_id, text, options.merged({"user": toward}))


## Whether [method perform] would be allowed.
func can(activity: String, options: Dictionary = {}) -> bool:
	return _world.can(activity, character_id, toward, options)


## The activities that [method perform] would allow.
func available(options: Dictionary = {}) -> Array[String]:
	return _world.available(character_id, toward, options)


## The value of one of the character's attributes.
func attribute(id: String) -> Variant:
	return _world.attribute(character_id, id)


## The value of one dimension.
func value(dimension: String) -> int:
	return _world.value(character_id, dimension, toward)


## The relationship's state.
func state() -> String:
	return _world.state(character_id, toward)


## The emotion that the character shows.
func emotion() -> String:
	return _world.emotion(character_id, toward)


## The whole relationship.
func relationship() -> HeartstringsRelationship:
	return _world.relationship(character_id, toward)


func _property_changed() -> void:
	update_configuration_warnings()
	if _world and is_inside_tree():
		_world.followers.add(self, [character_id])
		_rejoin()
		for node in find_children("*", "", true, false):
			if node is HsView or node is HeartstringsPortrait or node is HeartstringsExpression:
				node._property_changed()


func _rejoin() -> void:
	if not character_id or _world.was_removed(character_id):
		return
	if _world.has_character(character_id) and not _is_only_described_by_a_mod():
		return
	var options := {"name": display_name, "birthday": null}
	for option: String in _OPTIONS:
		options[option] = get(option)
	if not pronouns:
		options.erase("pronouns")
	if birthday >= 0:
		options.birthday = birthday
	if age >= 0:
		options.age = age
	if attracted_to:
		options.attracted_to = attracted_to
	_world.add_character(character_id, options)


func _name() -> String:
	return display_name if display_name else (given_name + " " + family_name).strip_edges()


# A mod that sets a key of this node's character creates them with no name, before the node can.
func _is_only_described_by_a_mod() -> bool:
	if _name() in ["", character_id]:
		return false
	var profile := _world.character(character_id)
	return profile.optional and profile.name == character_id and profile.died < 0


func _wanted_events() -> Array[StringName]:
	var wanted: Array[StringName] = []
	for type in _ROUTES:
		# The core sends events that involve the player without a subscription.
		if has_connections(type) and not (_ROUTES[type][0] and toward == HsAutoload.PLAYER):
			wanted.append(type)
	return wanted


func _on_event(event: Array) -> void:
	if event[0] in HsAutoload.Followers.FOR_EVERY_NODE:
		refreshed.emit()
		return
	var route: Array = _ROUTES[event[0]]
	var other := _world.followers.current_id(toward)
	if has_connections(event[0]) and (not route[0] or event[route[0]] == other):
		var arguments: Array = route[1].map(func(index: int) -> Variant: return event[index])
		callv(&"emit_signal", [event[0]] + arguments)
