@tool
@icon("../icons/sight.svg")
class_name HeartstringsSight
extends "res://addons/heartstrings/world/parts/body_node.gd"
## Makes the character of the body above it a witness only of what they can really see.
##
## It looks at the moment of each activity, gift and scene, whichever script or control began it,
## and costs nothing in between. To see either of those who take part is to see the deed.

const HsBodyNode := preload("parts/body_node.gd")

## How far they see. 0 is 320 pixels, or 10 metres.
@export_range(0, 1000, 0.01, "or_greater") var distance := 0.0
## How wide they see, around the way that they face.
@export_range(0, 360, 1, "degrees") var field_of_view := 220.0
## The physics layers that they cannot see through. Other characters are never in the way.
@export_flags_2d_physics var wall_mask := 1
## In 3D, how far above a body's origin they look from, and look at.
@export var eye_height := 1.5
## Turn this off while they sleep, and they witness nothing.
@export var enabled := true


## Whether they can see that character's body now.
func can_see(id: String) -> bool:
	var other := _bodies.body_of(id) if _bodies else null
	return other != null and _sees(other)


func _setup_warnings() -> PackedStringArray:
	var warnings := super()
	if not wall_mask:
		warnings.append("Wall Mask is empty, so they see through walls.")
	if not field_of_view:
		warnings.append("Field of View is 0, so they see nothing.")
	return warnings


func _add_gizmos(lines: PackedVector3Array, _names: Dictionary[String, Vector3]) -> void:
	lines.append_array(_space.arc(_position(), _range(), _facing(), deg_to_rad(field_of_view)))


func _range() -> float:
	return _length(distance, 10)


func _facing() -> Vector3:
	var walker: HeartstringsWalker = _bodies.walkers.get(_bodies.id_of(self)) if _bodies else null
	return walker.facing if walker else _space.facing_of(_space.node)


func _sees(other: HsBodyNode) -> bool:
	if not (enabled and _is_shown()) or other._space.up != _space.up:
		return false
	var way := other._position() - _position()
	if way.length() > _range():
		return false
	if rad_to_deg(_facing().angle_to(_space.level(way))) > field_of_view / 2 + 0.01:
		return false
	var eyes := _position() + _space.up * eye_height
	return _bodies.is_clear(_space, eyes, eyes + way, wall_mask)
