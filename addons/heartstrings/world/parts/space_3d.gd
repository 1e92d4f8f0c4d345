@tool
extends "space.gd"
## Godot's 3D navigation, physics and drawing.

# Feet are on the floor of an area, where they would be neither in it nor out of it.
const _ANKLE := Vector3(0, 0.2, 0)

var _node: Node3D
var _body: CharacterBody3D


func _init(target: Node3D) -> void:
	node = target
	up = Vector3.UP
	_node = target
	_body = target as CharacterBody3D
	collides = _body != null


func position_of(other: Node) -> Vector3:
	return (other as Node3D).global_position


func facing_of(other: Node) -> Vector3:
	return level(-(other as Node3D).global_basis.z).normalized()


func direction(angle: float) -> Vector3:
	return Vector3(cos(angle), 0, sin(angle))


func put(point: Vector3) -> void:
	_node.global_position = point


func slide(velocity: Vector3) -> Vector3:
	if not _body.is_on_floor() and _body.motion_mode == CharacterBody3D.MOTION_MODE_GROUNDED:
		velocity.y = (
			_body.velocity.y + _body.get_gravity().y * _body.get_physics_process_delta_time()
		)
	_body.velocity = velocity
	_body.move_and_slide()
	return _body.global_position


func halt() -> void:
	if _body:
		_body.velocity = Vector3.ZERO


func turn(toward: Vector3, share: float) -> void:
	var angle := atan2(-toward.x, -toward.z)
	_node.global_rotation.y = lerp_angle(_node.global_rotation.y, angle, share)


func has_navigation() -> bool:
	return not NavigationServer3D.map_get_regions(_map()).is_empty()


func path(from: Vector3, to: Vector3, layers: int) -> PackedVector3Array:
	if not NavigationServer3D.map_get_iteration_id(_map()):
		return []
	return NavigationServer3D.map_get_path(_map(), from, to, true, layers)


func walkable(point: Vector3) -> Vector3:
	if not NavigationServer3D.map_get_iteration_id(_map()):
		return point
	if not NavigationServer3D.map_get_closest_point_owner(_map(), point).is_valid():
		return point
	return NavigationServer3D.map_get_closest_point(_map(), point)


func on_screen(point: Vector3) -> Vector2:
	var camera := _node.get_viewport().get_camera_3d()
	if not camera or camera.is_position_behind(point):
		return Vector2.INF
	return camera.unproject_position(point)


func areas_at(point: Vector3) -> Array[Dictionary]:
	var query := PhysicsPointQueryParameters3D.new()
	query.position = point + _ANKLE
	query.collide_with_areas = true
	query.collide_with_bodies = false
	return _node.get_world_3d().direct_space_state.intersect_point(query)


func bounds() -> AABB:
	var boxes: Array[AABB] = []
	for child in _node.get_children():
		if child is CollisionShape3D and child.shape:
			boxes.append(child.global_transform * child.shape.get_debug_mesh().get_aabb())
		elif child is CollisionPolygon3D:
			for point: Vector2 in child.polygon:
				var edge := AABB(
					Vector3(point.x, point.y, -child.depth / 2), Vector3.BACK * child.depth
				)
				boxes.append(child.global_transform * edge)
	return _merged(boxes)


func make_gizmo(lines: PackedVector3Array, names: Dictionary[String, Vector3]) -> Node:
	var drawing := MeshInstance3D.new()
	if lines:
		var material := StandardMaterial3D.new()
		material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
		material.albedo_color = _GIZMO_COLOR
		material.no_depth_test = true
		var mesh := ImmediateMesh.new()
		mesh.surface_begin(Mesh.PRIMITIVE_LINES, material)
		for point in lines:
			mesh.surface_add_vertex(point)
		mesh.surface_end()
		drawing.mesh = mesh
	for text in names:
		var label := Label3D.new()
		label.text = text
		label.pixel_size = 0.012
		label.billboard = BaseMaterial3D.BILLBOARD_ENABLED
		label.no_depth_test = true
		label.position = names[text] + up / 2
		drawing.add_child(label)
	return drawing


func _ray(from: Vector3, to: Vector3, mask: int, skipped: Array[RID]) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(from, to, mask, skipped)
	return _node.get_world_3d().direct_space_state.intersect_ray(query)


func _map() -> RID:
	return _node.get_world_3d().navigation_map
