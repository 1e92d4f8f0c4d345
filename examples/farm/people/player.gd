extends CharacterBody2D
## The farmer, who walks by the keys or to a click, and uses whatever is nearest.

const Thing := preload("../things/thing.gd")

const _SPEED := 135.0
const _REACH := 32.0
# A click is on something if it is this near a point a little above its feet.
const _CLICK_RADIUS := 26.0
const _CLICK_OFFSET := Vector2(0, -16)
const _SIDES: Array[String] = ["right", "down", "left", "up"]

var _side := "down"
var _is_busy := false
# Where a click has sent them, and what they will use or talk to there.
var _goal := Vector2.INF
var _target: Node2D
var _villager: Node2D

@onready var _walker: HeartstringsWalker = $Walker


func _physics_process(delta: float) -> void:
	_is_busy = _walker.is_busy()
	var keys := Input.get_vector(&"ui_left", &"ui_right", &"ui_up", &"ui_down")
	if keys or _is_busy:
		_stop()
	velocity = Vector2.ZERO if _is_busy else (keys if keys else _way_to_goal(delta)) * _SPEED
	var facing := _villager.position - position if _is_busy and _villager else velocity
	if facing:
		_side = _SIDES[posmod(roundi(facing.angle() / (PI / 2)), 4)]
	$Sprite.play(("walk_" if velocity else "idle_") + _side)
	move_and_slide()
	_show_prompt(null if _is_busy else _villager if _villager else _thing_in_reach())


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		%Card.hide()
		_goal = get_canvas_transform().affine_inverse() * event.position
		_target = _nearest(&"villagers", _goal - _CLICK_OFFSET, _CLICK_RADIUS)
		if not _target:
			_target = _nearest(&"things", _goal - _CLICK_OFFSET / 2, _CLICK_RADIUS)
	elif event.is_action_pressed(&"ui_accept") and not _is_busy and _thing_in_reach():
		_thing_in_reach().use()


## Starts the day at a point.
func wake_at(point: Vector2) -> void:
	position = point
	_side = "down"
	_stop()


func _stop() -> void:
	_goal = Vector2.INF
	_target = null


func _way_to_goal(delta: float) -> Vector2:
	if _target and (not _target.visible or position.distance_to(_target.position) < _REACH):
		_arrive()
	if not _goal.is_finite():
		return Vector2.ZERO
	var end := _target.position if _target else _goal
	var path := NavigationServer2D.map_get_path(get_world_2d().navigation_map, position, end, true)
	for point in path:
		if position.distance_to(point) > _SPEED * delta:
			return position.direction_to(point)
	if path:  # There is none while Godot builds the map, on another thread.
		_stop()
	return Vector2.ZERO


func _arrive() -> void:
	if _target.visible and _target is Thing:
		_target.use()
	elif _target.visible:
		_walker.talk_to(_target.name.to_lower())
	_stop()


func _thing_in_reach() -> Thing:
	return _nearest(&"things", position, _REACH)


func _nearest(group: StringName, point: Vector2, within: float) -> Node2D:
	var best: Node2D = null
	for node: Node2D in get_tree().get_nodes_in_group(group):
		if node.visible and node.position.distance_to(point) < within:
			best = node
			within = node.position.distance_to(point)
	return best


func _show_prompt(under: Node2D) -> void:
	var label: Label = %Prompt
	label.visible = under != null
	if under:
		label.text = under.prompt if under is Thing else String(under.name)
		label.reset_size()
		label.position = get_canvas_transform() * under.position + Vector2(-label.size.x / 2, 6)


func _on_nearest_changed(who: String) -> void:
	_villager = get_parent().get_node(who.capitalize()) if who else null
