@tool
extends RefCounted
## What the editor has learned from the project's rules, for the nodes' drop-downs and warnings.
## All of it is empty until the rules have been read.

## The nodes that use these hints are in this group, in the editor.
const GROUP := &"_heartstrings_nodes"

## The ids of the characters that the rules name.
static var characters: PackedStringArray = []
## The ids of the locations that the rules name.
static var locations: PackedStringArray = []
## The ids of the factions that the rules name.
static var factions: PackedStringArray = []
## The ids of the dimensions that the rules define.
static var dimensions: PackedStringArray = []
## The ids of the traits that the rules define.
static var traits: PackedStringArray = []
## For each emotion, the ones whose pictures can stand for it, best first, starting with itself.
static var emotions: Dictionary = {}


## Tells the nodes in the open scenes that the hints have changed.
static func announce(tree: SceneTree) -> void:
	tree.call_group(GROUP, &"notify_property_list_changed")
	tree.call_group(GROUP, &"_property_changed")


## Makes [param property] a drop-down of [param ids] that also takes typed text.
static func suggest(property: Dictionary, ids: PackedStringArray) -> void:
	if ids:
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(ids)


## The nearest of [member characters] to [param id], if [param id] looks like a typo for it.
static func likely_meant(id: String) -> String:
	var best := ""
	var best_score := 0.5
	for known in characters:
		var score := known.to_lower().similarity(id.to_lower())
		if score > best_score:
			best = known
			best_score = score
	return best


## The nearest [HeartstringsCharacter] above [param node], or null.
static func character_above(node: Node) -> HeartstringsCharacter:
	node = node.get_parent()
	while node and node is not HeartstringsCharacter:
		node = node.get_parent()
	return node


## [param id], or if that is empty, the id of the [HeartstringsCharacter] above [param node].
static func subject_of(node: Node, id: String) -> String:
	var above := null if id else character_above(node)
	return above.character_id if above else id


## The warnings for a node that follows the character [param id], or else the one above it.
static func subject_warnings(node: Node, id: String) -> PackedStringArray:
	if not subject_of(node, id) and not _is_in_talk_menu(node):
		return ["Set Character ID, or put this node under a HeartstringsCharacter."]
	if id and id not in characters and likely_meant(id):
		return ['Did you mean "%s"?' % likely_meant(id)]
	return []


## The warning for a project without the autoload, if that is the case.
static func autoload_warnings() -> PackedStringArray:
	if ProjectSettings.has_setting("autoload/Heartstrings"):
		return []
	return ["Enable the Heartstrings plugin, in Project Settings > Plugins."]


# A player's walker sets the ids of the controls in its menu. This avoids naming HeartstringsWalker,
# so that a game with no walkers loads none of their scripts.
static func _is_in_talk_menu(node: Node) -> bool:
	for other: Node in node.get_tree().get_nodes_in_group(GROUP) if node.is_inside_tree() else []:
		var menu := other.get(&"menu") as Control
		if menu and (menu == node or menu.is_ancestor_of(node)):
			return true
	return false
