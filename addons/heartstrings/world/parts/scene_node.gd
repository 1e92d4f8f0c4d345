@tool
extends Node
## The base of the place, walker, sight and bark bubble nodes. Each acts on its 2D or 3D parent.

const EditorHints := preload("../../nodes/editor_hints.gd")
const HsBodies := preload("bodies.gd")
const HsSpace := preload("space.gd")

const _FRAMES_BETWEEN_GIZMO_UPDATES := 6

var _space: HsSpace
var _bodies: HsBodies
var _gizmo: Node
var _gizmo_contents := []
var _shown_warnings := PackedStringArray()


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_join()
		NOTIFICATION_READY:
			set_process_internal(Engine.is_editor_hint())
		NOTIFICATION_EXIT_TREE:
			_leave()
		# The editor tells a node nothing when a marker beside it is moved, added or renamed.
		NOTIFICATION_INTERNAL_PROCESS:
			if Engine.get_process_frames() % _FRAMES_BETWEEN_GIZMO_UPDATES == 0:
				_update_in_editor()


func _get_configuration_warnings() -> PackedStringArray:
	return EditorHints.autoload_warnings() + _setup_warnings()


# What the node needs and does not have, as sentences.
func _setup_warnings() -> PackedStringArray:
	return []


# What to draw in the editor: pairs of points, and names at points.
func _add_gizmos(_lines: PackedVector3Array, _names: Dictionary[String, Vector3]) -> void:
	pass


# EditorHints.announce() calls this too.
func _property_changed() -> void:
	update_configuration_warnings()


func _host() -> Node:
	var host := get_parent()
	return host.get_parent() if host is HeartstringsCharacter else host


func _join() -> void:
	_space = HsSpace.of(_host())
	if Engine.is_editor_hint():
		add_to_group(EditorHints.GROUP)
		return
	_bodies = HsBodies.shared(self)
	if _bodies and not _space:
		_bodies.warn("%s must be under a 2D or a 3D node." % get_path())
		_bodies = null
	if _bodies:
		_bodies.add(self)


func _leave() -> void:
	if is_instance_valid(_bodies):
		_bodies.remove(self)
	_bodies = null


func _update_in_editor() -> void:
	var warnings := _setup_warnings()
	if warnings != _shown_warnings:
		_shown_warnings = warnings
		update_configuration_warnings()
	var lines := PackedVector3Array()
	var names: Dictionary[String, Vector3] = {}
	if _space and _space.node.is_visible_in_tree():
		_add_gizmos(lines, names)
	if [lines, names] != _gizmo_contents:
		_gizmo_contents = [lines, names]
		if _gizmo:
			_gizmo.free()
		_gizmo = _space.make_gizmo(lines, names) if _space else null
		if _gizmo:
			add_child(_gizmo, false, Node.INTERNAL_MODE_BACK)
