@tool
extends "res://addons/heartstrings/world/parts/scene_node.gd"
## The base of the nodes that go under a character's body.

## Whose body this is. If empty, it comes from a [HeartstringsCharacter] above this node, or else
## from a [HeartstringsWalker] or a [HeartstringsCharacter] beside it.
@export var character_id := "":
	set(id):
		var was_joined := _bodies != null
		_leave()
		character_id = id
		if was_joined:
			_join()
		_property_changed()


func _validate_property(property: Dictionary) -> void:
	if property.name == "character_id":
		EditorHints.suggest(property, EditorHints.characters)


func _setup_warnings() -> PackedStringArray:
	var warnings := EditorHints.subject_warnings(self, character_id if character_id else _who())
	if not _space:
		warnings.append("Put this node under the character's body: any Node2D or Node3D.")
	return warnings


func _who() -> String:
	var id := EditorHints.subject_of(self, character_id)
	for other in _host().get_children() if not id and _host() else []:
		if not id and (other is HeartstringsWalker or other is HeartstringsCharacter):
			id = other.character_id
	return id


func _position() -> Vector3:
	return _space.position_of(_space.node)


func _is_shown() -> bool:
	return _space.node.is_visible_in_tree()


# The chosen length, or for 0 a default of so many metres, each of which is 32 pixels in 2D.
func _length(chosen: float, units: float) -> float:
	return chosen if chosen > 0 else units * _space.unit
