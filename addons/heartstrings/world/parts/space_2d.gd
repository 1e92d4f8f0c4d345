@tool
extends "space.gd"
## Godot's 2D navigation, physics and drawing.

var _node: Node2D
var _body: CharacterBody2D


func _init(target: Node2D) -> void:
	node = target
	unit = 32.0
	_node = target
	_body = target as CharacterBody2D
	collides = _body != null


func position_of(other: Node) -> Vector3:
	return _to_3d((other as Node2D).global_position)


func facing_of(other: Node) -> Vector3:
	return _to_3d(Vector2.DOWN.rotated((other as Node2D).global_rotation))


func direction(angle: float) -> Vector3:
	return Vector3(cos(angle), sin(angle), 0)


func put(point: Vector3) -> void:
	_node.global_position = Vector2(point.x, point.y)


func slide(velocity: Vector3) -> Vector3:
	_body.velocity = Vector2(velocity.x, velocity.y)
	_body.move_and_slide()
	var reached := _body.global_position
	return Vector3(reached.x, reached.y, 0)


func halt() -> void:
	if _body:
		_body.velocity = Vector2.ZERO


# A sprite shows its direction by its animation.
func turn(_toward: Vector3, _share: float) -> void:
	pass


func has_navigation() -> bool:
	return not NavigationServer2D.map_get_regions(_map()).is_empty()


func path(from: Vector3, to: Vector3, layers: int) -> PackedVector3Array:
	var points := PackedVector3Array()
	if NavigationServer2D.map_get_iteration_id(_map()):
		var ends: Array[Vector2] = [_to_2d(from), _to_2d(to)]
		for point in NavigationServer2D.map_get_path(_map(), ends[0], ends[1], true, layers):
			points.append(_to_3d(point))
	return points


func walkable(point: Vector3) -> Vector3:
	if not NavigationServer2D.map_get_iteration_id(_map()):
		return point
	if not NavigationServer2D.map_get_closest_point_owner(_map(), _to_2d(point)).is_valid():
		return point
	return _to_3d(NavigationServer2D.map_get_closest_point(_map(), _to_2d(point)))


func on_screen(point: Vector3) -> Vector2:
	return _node.get_canvas_transform() * Vector2(point.x, point.y)


func areas_at(point: Vector3) -> Array[Dictionary]:
	var query := PhysicsPointQueryParameters2D.new()
	query.position = _to_2d(point)
	query.collide_with_areas = true
	query.collide_with_bodies = false
	return _node.get_world_2d().direct_space_state.intersect_point(query)


func bounds() -> AABB:
	var boxes: Array[AABB] = []
	for child in _node.get_children():
		if child is CollisionShape2D and child.shape:
			var rect: Rect2 = child.global_transform * child.shape.get_rect()
			boxes.append(AABB(_to_3d(rect.position), _to_3d(rect.size)))
		elif child is CollisionPolygon2D:
			for point: Vector2 in child.global_transform * child.polygon:
				boxes.append(AABB(_to_3d(point), Vector3.ZERO))
	return _merged(boxes)


func make_gizmo(lines: PackedVector3Array, names: Dictionary[String, Vector3]) -> Node:
	var canvas := Node2D.new()
	canvas.z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	canvas.draw.connect(_draw.bind(canvas, lines, names))
	return canvas


func _draw(canvas: Node2D, lines: PackedVector3Array, names: Dictionary[String, Vector3]) -> void:
	if lines:
		canvas.draw_multiline(Array(lines).map(_to_2d), _GIZMO_COLOR)
	for text in names:
		var corner := _to_2d(names[text]) + Vector2(12, 4)
		var font := ThemeDB.fallback_font
		canvas.draw_string_outline(
			font, corner, text, HORIZONTAL_ALIGNMENT_LEFT, -1, 12, 4, Color.BLACK
		)
		canvas.draw_string(font, corner, text, HORIZONTAL_ALIGNMENT_LEFT, -1, 12)


func _ray(from: Vector3, to: Vector3, mask: int, skipped: Array[RID]) -> Dictionary:
	var query := PhysicsRayQueryParameters2D.create(_to_2d(from), _to_2d(to), mask, skipped)
	return _node.get_world_2d().direct_space_state.intersect_ray(query)


func _map() -> RID:
	return _node.get_world_2d().navigation_map


func _to_2d(point: Vector3) -> Vector2:
	return Vector2(point.x, point.y)


func _to_3d(point: Vector2) -> Vector3:
	return Vector3(point.x, point.y, 0)
