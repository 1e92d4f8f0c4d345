extends RefCounted
## One path, and a body's way along it. It always gets to the end.

const HsSpace := preload("space.gd")

# A body that has got no nearer for this long goes through whatever is in its way.
const _STUCK_SECONDS := 0.75
const _STEPS_BETWEEN_LOOKS := 20

## Where the body is.
var position: Vector3
## The level direction in which it is going.
var heading := Vector3.ZERO
## Whether the last step changed [member heading].
var has_turned := false
## Whether the route jumps over whatever part of it is off screen.
var skips_unseen := true

var _space: HsSpace
var _points: PackedVector3Array
var _index := -1
var _target: Vector3
var _speed: float
var _is_sliding := false
var _gap_before := 0.0
var _waited := 0.0
var _steps := 0


func _init(space: HsSpace, points: PackedVector3Array, speed: float) -> void:
	_space = space
	_speed = speed
	position = space.position_of(space.node)
	# A navigation mesh lies a little above the floor, and a body's origin need not be at its feet.
	var height := space.up * (position.y - points[0].y)
	for point in points:
		_points.append(point + height)
	_target = _points[0]
	_aim_at(1)


## Moves the body for one physics frame. Returns whether there is further to go.
func step(delta: float) -> bool:
	if _steps % _STEPS_BETWEEN_LOOKS == 0 and skips_unseen and not _space.is_in_view(position):
		if not _skip_to_view():
			return false
	has_turned = _steps == 0
	_steps += 1
	if _is_sliding:
		return _slide(delta)
	position = position.move_toward(_target, _speed * delta)
	_space.put(position)
	return position != _target or _aim_at(_index + 1)


## Where it ends.
func end() -> Vector3:
	return _points[-1]


func _slide(delta: float) -> bool:
	var way := _target - position
	way -= _space.up * way.y
	var gap := way.length()
	if gap <= _speed * delta:
		position = _space.slide(way / delta)
		return _aim_at(_index + 1)
	position = _space.slide(way * (_speed / gap))
	_waited += delta
	if _waited < _STUCK_SECONDS:
		return true
	_is_sliding = _gap_before - gap > _speed * _waited / 4
	_gap_before = gap
	_waited = 0.0
	# A body that is stuck next to the end has arrived, since somebody is standing there.
	return _is_sliding or _index < _points.size() - 1 or gap > _space.unit * 1.2


func _aim_at(index: int) -> bool:
	if index >= _points.size():
		return false
	_index = index
	_target = _points[index]
	var way := _space.level(_target - position)
	_gap_before = way.length()
	_waited = 0.0
	_is_sliding = _space.collides
	if not way.is_zero_approx():
		heading = way.normalized()
		has_turned = true
	return true


# Puts the body just before the first point that is in view, or else at the end.
func _skip_to_view() -> bool:
	var is_on_way := true
	while is_on_way:
		var next := position.move_toward(_target, _space.unit)
		if _space.is_in_view(next):
			break
		position = next
		is_on_way = position != _target or _aim_at(_index + 1)
	_space.put(position)
	_space.node.reset_physics_interpolation()
	return is_on_way and _aim_at(_index)
