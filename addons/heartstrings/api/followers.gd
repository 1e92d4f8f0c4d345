extends RefCounted
## Hands each event to the nodes of the characters in it.
##
## Were nodes connected to the autoload's signals, each would be called for every character's
## events, and a single one would bring the whole town's events over the bridge.

## The events after which anything on show may be different.
const FOR_EVERY_NODE: Array[StringName] = [&"world_replaced", &"player_succeeded"]

var _subjects: Dictionary[StringName, Array]
var _nodes: Dictionary[Node, Array] = {}
var _by_character: Dictionary[String, Array] = {}
var _drops := 0
var _read_heirs: Callable
var _heirs: Dictionary[String, String] = {}
var _are_heirs_stale := false


## [param subjects] says where each type of event names the characters whom it is about, and
## [param read_heirs] is the autoload's [code]heirs[/code].
func _init(subjects: Dictionary[StringName, Array], read_heirs: Callable) -> void:
	_subjects = subjects
	_read_heirs = read_heirs


## The id by which events name a character. An heir has a player's in place of their own.
func current_id(id: String) -> String:
	_update_heirs()
	return _heirs.get(id, id)


## Has [param node] follow the characters [param ids] and no others. It must have the methods
## [code]_on_event(event)[/code], [code]_wanted_events()[/code] and [code]_rejoin()[/code].
func add(node: Node, ids: Array[String]) -> void:
	remove(node)
	_nodes[node] = ids
	for id in ids:
		_by_character.get_or_add(id, []).append(node)


## Stops telling [param node] anything.
func remove(node: Node) -> void:
	for id: String in _nodes.get(node, []):
		_by_character[id].erase(node)
		if _by_character[id].is_empty():
			_by_character.erase(id)
	_nodes.erase(node)


## Adds to [param types] the town's events that any node needs.
func add_wanted(types: Array[StringName]) -> void:
	for node in _nodes:
		for type: StringName in node._wanted_events():
			if type not in types:
				types.append(type)


## Lets each node put its character into a world that has just been replaced.
func rejoin() -> void:
	_drops += 1
	_are_heirs_stale = true
	for node: Node in _nodes.keys():
		node._rejoin()


## Hands [param event] to the nodes that it concerns.
func tell(event: Array) -> void:
	if event[0] == &"player_succeeded":
		_are_heirs_stale = true
	if _nodes.is_empty():
		return
	_update_heirs()
	var nodes := _nodes.keys() if event[0] in FOR_EVERY_NODE else []
	for index: int in _subjects.get(event[0], []):
		nodes.append_array(_by_character.get(event[index], []))
		for old_id in _heirs:
			if _heirs[old_id] == event[index]:
				nodes.append_array(_by_character.get(old_id, []))
	var drops := _drops
	for node: Variant in nodes:
		# An earlier node's handler may have freed this one, or replaced the world.
		if is_instance_valid(node) and _nodes.has(node) and drops == _drops:
			node._on_event(event)


func _update_heirs() -> void:
	if _are_heirs_stale:
		_are_heirs_stale = false
		_heirs = _read_heirs.call()
