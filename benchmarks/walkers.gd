extends "res://suite.gd"
## A hundred walkers in view, with a running clock; then the same bodies, moved by a plain script.
##
## The command line gives "2d" or "3d", and the bodies' class. Each frame's sample is the time that
## the walkers' script and the autoload take in it, waiting for the core included.

const Space := preload("res://addons/heartstrings/world/parts/space.gd")

const _WALKERS := 100
const _FRAMES := 900
const _DELTA := 1.0 / 60

var _kind := OS.get_cmdline_user_args()[0]
var _body_class := OS.get_cmdline_user_args()[1] + _kind.to_upper()


func test_walkers() -> void:
	get_window().size = Vector2i(1152, 648)
	for repeat in 5:
		Heartstrings.new_game(1)
		var scene := _village()
		var bodies := _add_bodies(scene)
		for body in bodies:
			var walker := HeartstringsWalker.new()
			walker.character_id = body.name
			for node: Node in [walker, HeartstringsSight.new(), HeartstringsBarkBubble.new()]:
				body.add_child(node)
		await frames(30)
		var starts := bodies.map(func(body: Node) -> Variant: return body.global_position)
		print("addon ", JSON.stringify(await _time_addon()))
		var ends := bodies.map(func(body: Node) -> Variant: return body.global_position)
		check(range(_WALKERS).all(func(at: int) -> bool: return starts[at] != ends[at]), "all walk")
		scene.free()
		scene = _village()
		bodies = _add_bodies(scene)
		await frames(30)
		print("plain ", JSON.stringify(await _time_plain(bodies, starts)))
		scene.free()


func _village() -> Node:
	var scene: Node = load("res://village_%s.tscn" % _kind).instantiate()
	for part: String in ["Mira", "Tom", "Ana", "UI"]:
		scene.get_node(part).free()
	scene.get_node("Player/Walker").menu = null
	scene.get_node("Player/Walker").storylet_box = null
	add_child(scene)
	return scene


# They collide with the walls, and not with each other.
func _add_bodies(scene: Node) -> Array[Node]:
	var bodies: Array[Node] = []
	for index in _WALKERS:
		var body: Node = ClassDB.instantiate(_body_class)
		body.name = "npc_%d" % index
		if "collision_layer" in body:
			body.collision_layer = 2
			body.add_child(scene.get_node("Player/Shape").duplicate())
		scene.add_child(body)
		bodies.append(body)
	return bodies


func _time_addon() -> Array[int]:
	var samples: Array[int] = []
	var runner: Node = Heartstrings._bodies
	runner.set_physics_process(false)
	Heartstrings.set_process(false)
	Heartstrings.clock.mode = Heartstrings.clock.Mode.SCALED
	Heartstrings.clock.minutes_per_second = 2
	for frame in _FRAMES:
		await get_tree().physics_frame
		var start := Time.get_ticks_usec()
		runner._physics_process(_DELTA)
		Heartstrings._process(_DELTA)
		for bubble: Node in runner.speaking.duplicate():
			bubble._process(_DELTA)
		samples.append(Time.get_ticks_usec() - start)
	Heartstrings.clock.mode = Heartstrings.clock.Mode.MANUAL
	runner.set_physics_process(true)
	return samples


# Each follows a path to the other house, as a game's own script would have it do.
func _time_plain(bodies: Array[Node], starts: Array) -> Array[int]:
	var paths := []
	var space := Space.of(bodies[0])
	var speed := 2.5 * space.unit
	for index in _WALKERS:
		var ends := []
		for start: Variant in [starts[index - 1], starts[index]]:
			bodies[index].global_position = start
			ends.push_front(space.position_of(bodies[index]))
		var points := Array(space.path(ends[0], ends[1], 1))
		paths.append(points.map(_on_floor))
	var samples: Array[int] = []
	var slides := "velocity" in bodies[0]
	for frame in _FRAMES:
		await get_tree().physics_frame
		var start := Time.get_ticks_usec()
		for index in _WALKERS:
			var body := bodies[index]
			var path: Array = paths[index]
			if path.is_empty():
				continue
			var way: Variant = path[0] - body.global_position
			if way.length() < speed * _DELTA:
				path.pop_front()
			elif slides:
				body.velocity = way.normalized() * speed
				body.move_and_slide()
			else:
				body.global_position += way.normalized() * speed * _DELTA
		samples.append(Time.get_ticks_usec() - start)
	return samples


func _on_floor(point: Vector3) -> Variant:
	if _kind == "2d":
		return Vector2(point.x, point.y)
	return Vector3(point.x, 0, point.z)
