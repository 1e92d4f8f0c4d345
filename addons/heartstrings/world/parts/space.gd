@tool
@abstract
extends RefCounted
## One node's view of its 2D or 3D world. Points are Vector3s, with a z of 0 in 2D.
##
## Only the two subclasses name Godot's 2D and 3D classes, and each is loaded on first use. So a 2D
## game runs in an export template that has no 3D.

const HsSpace := preload("space.gd")

const _SCRIPT := "res://addons/heartstrings/world/parts/space_%s.gd"
const _MOST_HITS := 16
const _GIZMO_COLOR := Color("ff7093")

## The node.
var node: Node
## About a person's width: 32 pixels, or a metre.
var unit := 1.0
## Which way is up, or zero in 2D.
var up := Vector3.ZERO
## Whether the node is a character body, which walls and other bodies stop.
var collides := false


## The space of a Node2D or a Node3D, or null for any other node.
static func of(target: Node) -> HsSpace:
	for kind: String in ["2D", "3D"]:
		if target and target.is_class("Node" + kind):
			return load(_SCRIPT % kind.to_lower()).new(target)
	return null


## Where a node is.
@abstract func position_of(other: Node) -> Vector3

## Which way a node's rotation points: -Z in 3D, and down the screen in 2D.
@abstract func facing_of(other: Node) -> Vector3

## The level direction at an angle.
@abstract func direction(angle: float) -> Vector3

## Moves the node to a point, through anything.
@abstract func put(point: Vector3) -> void

## Moves a character body for one physics frame, and gives its new position.
@abstract func slide(velocity: Vector3) -> Vector3

## Stops a character body.
@abstract func halt() -> void

## Turns the node a share of the way to a direction, in 3D.
@abstract func turn(toward: Vector3, share: float) -> void

## Whether the world has any navigation region.
@abstract func has_navigation() -> bool

## The way across the navigation mesh, which is empty if there is none.
@abstract func path(from: Vector3, to: Vector3, layers: int) -> PackedVector3Array

## The nearest point of the navigation mesh, or the same point if there is none.
@abstract func walkable(point: Vector3) -> Vector3

## Where a point is in the viewport, or Vector2.INF if no camera faces it.
@abstract func on_screen(point: Vector3) -> Vector2

## The areas around a point.
@abstract func areas_at(point: Vector3) -> Array[Dictionary]

## The box around the node's collision shapes, or an empty one at its position.
@abstract func bounds() -> AABB

## A node that draws pairs of points as lines, and names at points.
@abstract func make_gizmo(lines: PackedVector3Array, names: Dictionary[String, Vector3]) -> Node

@abstract func _ray(from: Vector3, to: Vector3, mask: int, skipped: Array[RID]) -> Dictionary


## The first thing in the way that [param is_ignored] does not accept, as a ray cast gives it.
func first_hit(from: Vector3, to: Vector3, mask: int, is_ignored: Callable) -> Dictionary:
	var skipped: Array[RID] = []
	for attempt in _MOST_HITS:
		var hit := _ray(from, to, mask, skipped)
		if not hit or not is_ignored.call(hit.collider):
			return hit
		skipped.append(hit.rid)
	return {}


## Whether a point is on screen, or so near its edge that a body there might show.
func is_in_view(point: Vector3) -> bool:
	var view := node.get_viewport().get_visible_rect()
	var pixel := on_screen(point)
	return pixel.is_finite() and view.grow(view.size.y * 0.2).has_point(pixel)


## A vector without its height.
func level(vector: Vector3) -> Vector3:
	return vector - up * vector.y


## The lines of a circle, or of a slice of one, for [method make_gizmo].
func arc(
	center: Vector3, radius: float, facing := Vector3.RIGHT, angle := TAU
) -> PackedVector3Array:
	var middle := atan2(facing.dot(direction(PI / 2)), facing.dot(direction(0)))
	var lines := PackedVector3Array()
	for index in 32:
		for end: int in [index, index + 1]:
			lines.append(center + direction(middle + angle * (end / 32.0 - 0.5)) * radius)
	if angle < TAU - 0.001:
		lines.append_array([center, lines[0], center, lines[-1]])
	return lines


func _merged(boxes: Array[AABB]) -> AABB:
	var all := boxes[0] if boxes else AABB(position_of(node), Vector3.ZERO)
	for box in boxes:
		all = all.merge(box)
	return all
