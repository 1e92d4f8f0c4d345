@tool
extends RefCounted
## Finds the autoload for a node, and reports an id that names nobody, once.

const HsAutoload := preload("../heartstrings.gd")

var _reported := ""


## The autoload. Without one it is null, and the user is told to enable the plugin.
static func find_world(node: Node) -> HsAutoload:
	var world: HsAutoload = node.get_node_or_null("/root/Heartstrings")
	if not world:
		push_error("%s: enable the Heartstrings plugin." % node.get_script().get_global_name())
	return world


## Whether all these characters are alive. It reports nothing.
static func are_alive(world: HsAutoload, ids: Array[String]) -> bool:
	return ids.all(func(id: String) -> bool: return world.has_character(id) and world.is_alive(id))


## Whether two ids now name one character, since one of the two has taken over as the other's heir.
static func has_become(world: HsAutoload, who: String, other: String) -> bool:
	return who != other and world.followers.current_id(who) == world.followers.current_id(other)


## Whether [param who] has an emotion to show [param toward].
static func can_show_face(world: HsAutoload, who: String, toward: String) -> bool:
	return are_alive(world, [who, toward]) and not has_become(world, who, toward)


## Whether all ids name characters, living or dead. Reports an unknown id, but not a removed one.
func exist(world: HsAutoload, ids: Array[String]) -> bool:
	for id in ids:
		if id and world.has_character(id):
			continue
		if id and id != _reported and not world.was_removed(id):
			_reported = id
			world.character(id)  # The core's complaint names the id, and suggests the nearest.
		return false
	return true


## Reports a dimension that the rules lack.
func report_dimension(world: HsAutoload, id: String) -> void:
	if id != _reported:
		_reported = id
		world.dimension(id)
