@tool
@icon("../icons/place.svg")
class_name HeartstringsPlace
extends "res://addons/heartstrings/world/parts/scene_node.gd"
## Makes the Area2D or Area3D above it a location. The area's markers are its spots.
##
## A marker named [code]Oven[/code] or [code]oven[/code] is the spot "oven". Where areas overlap, a
## player is in the one with the highest priority, and then in the smallest.

# Points on a spiral that are this angle apart stay evenly spaced, however many there are.
const _GOLDEN_ANGLE := 2.39996

## The location's id. If this and [member leads_to] are empty, it is the area's name in snake case.
@export var location := "":
	set(id):
		location = id
		_property_changed()
## The locations in other scenes that NPCs go to, and come from, through this area. "*" is all.
@export var leads_to := PackedStringArray():
	set(ids):
		leads_to = ids
		_property_changed()

# For each spot, and for "", the walker in each position around it, or null.
var _standing: Dictionary[String, Array] = {}
var _known_location := ""


func _validate_property(property: Dictionary) -> void:
	if property.name == "location":
		EditorHints.suggest(property, EditorHints.locations)


## The area's markers, by the id of their spot.
func spots() -> Dictionary[String, Node]:
	var found: Dictionary[String, Node] = {}
	var kind := "Marker3D" if _space and _space.up else "Marker2D"
	for marker in _space.node.find_children("*", kind, true, false) if _space else []:
		found[String(marker.name).to_snake_case()] = marker
	return found


func _setup_warnings() -> PackedStringArray:
	if not _is_under_area():
		return ["Put this node under an Area2D or an Area3D."]
	var warnings := PackedStringArray()
	if not _space.bounds().has_surface():
		warnings.append("Give the area a collision shape, or no player can be in it.")
	if not _space.node.collision_layer:
		warnings.append("Put the area on a collision layer, or no player can be in it.")
	if _location() and EditorHints.locations and _location() not in EditorHints.locations:
		warnings.append('The rules name no location "%s".' % _location())
	return warnings


func _add_gizmos(lines: PackedVector3Array, names: Dictionary[String, Vector3]) -> void:
	var markers := spots()
	for spot in markers:
		var point := _space.position_of(markers[spot])
		lines.append_array(_space.arc(point, _space.unit / 3))
		lines.append_array([point, point + _space.facing_of(markers[spot]) * _space.unit * 0.7])
		names[spot] = point


func _property_changed() -> void:
	super()
	_known_location = ""
	if _bodies:
		_bodies._places_changed()


func _is_under_area() -> bool:
	return _space and (_space.node.is_class("Area2D") or _space.node.is_class("Area3D"))


func _location() -> String:
	if location or leads_to:
		return location
	if not _known_location or Engine.is_editor_hint():
		_known_location = String(_space.node.name).to_snake_case()
	return _known_location


func _outranks(other: HeartstringsPlace) -> bool:
	if _space.node.priority != other._space.node.priority:
		return _space.node.priority > other._space.node.priority
	return _space.bounds().size.length() < other._space.bounds().size.length()


func _middle() -> Vector3:
	var box := _space.bounds()
	return box.get_center() - _space.up * box.size.y / 2


func _marker(spot: String) -> Node:
	return spots().get(spot.to_snake_case()) if spot else null


func _facing_at(spot: String) -> Vector3:
	var marker := _marker(spot)
	return _space.facing_of(marker) if marker else Vector3.ZERO


# Where a walker is to stand. The first gets the spot itself, and the rest stand beside it.
func _take_spot(walker: Node, spot: String) -> Vector3:
	var marker := _marker(spot)
	if spot and not marker:
		_bodies.warn('The place "%s" has no marker for the spot "%s".' % [_location(), spot])
	var standing: Array = _standing.get_or_add(spot if marker else "", [])
	if null not in standing:
		standing.append(null)
	var index := standing.find(null)
	standing[index] = walker
	var center := _space.position_of(marker) if marker else _middle()
	if marker and index == 0:
		return center
	var point := center + _space.direction(index * _GOLDEN_ANGLE) * sqrt(index) * _space.unit
	if marker and index <= 2:
		# Side by side, since an upright sprite hides whoever stands behind it.
		var across := _space.facing_of(marker).cross(_space.up if _space.up else Vector3.FORWARD)
		point = center + across * _space.unit * (1 if index == 1 else -1)
	var box := _space.bounds()
	if box.has_surface() and not marker:
		point = point.clamp(box.position, box.end)
	return _space.walkable(point)


func _leave_spot(walker: Node) -> void:
	for standing: Array in _standing.values():
		if walker in standing:
			standing[standing.find(walker)] = null
