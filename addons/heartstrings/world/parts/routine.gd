extends RefCounted
## Keeps one NPC's body where the core has them: at a stop, on the way to one, or with someone.

const HsBodies := preload("bodies.gd")
const HsBodyNode := preload("body_node.gd")
const HsRoute := preload("route.gd")
const HsSpace := preload("space.gd")

## Two characters still count as together until they are this many times their reach apart.
const LEEWAY := 1.5
## What happened longer ago than this, in game minutes, is not acted out.
const FRESH_MINUTES := 15

const _MEETING_SECONDS := 3.0
const _LINGERING_SECONDS := 2.0
const _WAITING_SECONDS := 10.0
const _CHASING_SECONDS := 45.0
# A new navigation region takes some frames to reach its map.
const _MAX_PATH_TRIES := 30

## Whether the walker has discarded this routine.
var is_over := false
## Whether it is yet to be told of a scene or an approach that began before it.
var is_new := true

var _walker: HeartstringsWalker
var _bodies: HsBodies
var _space: HsSpace
var _id: String
# The NPC's [location, spot, doing] according to the core, or the destination of their walk.
var _stop: Array = ["", "", ""]
var _is_away := false
# Whether the core is waiting to hear that the NPC has arrived.
var _is_walk_open := false
# The stop at which the body stands, or from which it has only gone to see someone.
var _reached: Array = []
var _place: HeartstringsPlace
var _goal := Vector3.INF
# Whether the next step teleports the body to its stop.
var _must_jump := true
# The stop to teleport to before setting off, if a time skip and a walk have come in one frame.
var _start: Array = []
var _needs_route := false
var _tries := 0
var _route: HsRoute
# Whom the NPC is walking over to, since when, and the animation to play on meeting them.
var _visited := ""
var _visit_began := 0.0
var _occasion := ""
var _is_approaching := false
var _revision := -1
# Each reason that keeps the NPC standing still, and whom they face because of it.
var _holds: Dictionary[StringName, String] = {}
# The player to teleport next to, because a storylet between the two is open.
var _rejoined := ""
var _is_posed := false
var _pause_ends := 0.0


func _init(walker: HeartstringsWalker, profile: HeartstringsProfile) -> void:
	_walker = walker
	_bodies = walker._bodies
	_space = walker._space
	_id = profile.id
	_stop = [profile.location, profile.spot, profile.doing]
	_is_away = profile.away
	_bodies.wake(self)


## Takes an event about this NPC. The body reacts in the next [method step].
func on_event(event: Array) -> void:
	_bodies.wake(self)
	if event[0] == &"walk_started":
		if _must_jump and not _start:
			_must_jump = _reached != _stop
			_start = _stop if _must_jump else []
		_set_off(event.slice(2, 5))
		return
	if event[0] == &"away_changed":
		_is_away = event[2]
		_reached = []
	else:
		_stop = [event[3], "", ""] if event[0] == &"character_moved" else event.slice(2, 5)
		_is_walk_open = false
	_start = []
	if _is_in_scene_with_player() and not (_is_away or _must_jump):
		# They finish the scene, and then walk there.
		_set_off(_stop)
		_is_walk_open = false
	else:
		_must_jump = true


## Teleports the NPC if the place of their stop has entered or left the tree.
func places_changed() -> void:
	if not _needs_route and _place != _bodies.place_for(_stop[0]):
		_reached = []
		_must_jump = true
		_bodies.wake(self)


## Whether the body has arrived, and the core is yet to hear of it.
func awaits_core() -> bool:
	return _is_walk_open and _reached == _stop


## Whether the NPC is on the way over to someone.
func is_visiting() -> bool:
	return _visited != ""


## Whether the NPC is walking to a player, or waiting beside one, to start a storylet.
func is_approaching() -> bool:
	return _is_approaching


## Walks over to another NPC, and plays the animation named [param occasion] if there is one.
func visit(id: String, occasion: String) -> void:
	var is_held := _holds.keys().any(
		func(reason: StringName) -> bool: return reason != &"pause" and _holds[reason] != id
	)
	if not (_visited or _is_approaching or is_held) and _walker._is_shown():
		_occasion = occasion
		_set_visited(id)


## Walks over to a player.
func approach(player: String) -> void:
	if _bodies.body_of(player) and not is_over:
		_is_approaching = true
		_occasion = ""
		_set_visited(player)


## Resumes a scene that is open with a player, as after a load.
func rejoin(player: String) -> void:
	_rejoined = player
	hold(&"scene", player)


## Stands facing [param id], until this is called with the same [param reason] and an empty id.
func hold(reason: StringName, id: String) -> void:
	if id:
		_holds[reason] = id
		_is_posed = false
	elif reason in _holds:
		var other := _bodies.walkers.get(_holds[reason]) as HeartstringsWalker
		_holds.erase(reason)
		_needs_route = true
		# The NPC stopped at the edge of reach, and the player may want to talk after the scene.
		if reason == &"scene" and other and other._player and _walker._is_near(other, LEEWAY):
			pause(_bodies.id_of(other), _LINGERING_SECONDS, "")
	if id and reason == &"scene" and _is_approaching:
		_is_approaching = false
		_visited = ""
		_holds.erase(&"pause")
	_bodies.wake(self)


## Stands facing [param id] for some seconds.
func pause(id: String, seconds: float, occasion: String) -> void:
	_occasion = occasion
	_pause_ends = _bodies.seconds + seconds
	hold(&"pause", id)


## Does one physics frame's work, and returns whether there is more. [param delta] is 0 if paused.
func step(delta: float) -> bool:
	if _must_jump:
		_jump()
	if _rejoined:
		_stand_beside(_bodies.body_of(_rejoined))
	if delta == 0.0 or is_over or not (_walker._is_hidden or _space.node.can_process()):
		return true
	if _visited:
		_check_visit()
	if _holds and not _visited:
		return _stand()
	if _needs_route and _bodies.may_find_path():
		_plan()
	if _route:
		var is_on_way := _route.step(delta)
		if _route.has_turned:
			_walker._pose(_walker.walk_animation, _route.heading)
		if not is_on_way:
			_end_route()
	return _walker._turn(delta) or _route != null or _needs_route or _visited != "" or _must_jump


## Ends the routine, and frees the NPC's spot.
func end() -> void:
	is_over = true
	_leave_spot()


func _is_in_scene_with_player() -> bool:
	var other: HeartstringsWalker = _bodies.walkers.get(_holds.get(&"scene", ""))
	return other != null and other._player != null and _walker._is_shown()


func _stand_beside(player: HsBodyNode) -> void:
	_rejoined = ""
	if player and _walker._is_shown() and not _walker._is_near(player, LEEWAY):
		_walker._jump_to(player._position() + _space.direction(0) * _space.unit)


func _set_off(stop: Array) -> void:
	_stop = stop
	_is_walk_open = true
	_reached = []
	_goal = Vector3.INF
	_needs_route = true


func _jump() -> void:
	_must_jump = false
	if _start:
		var next := _stop
		_stop = _start
		_start = []
		_jump()
		_set_off(next)
		return
	if _reached == _stop:
		return
	_route = null
	_needs_route = _visited != ""
	# A bark from before a time skip must not follow the body to its new place.
	for bubble: HeartstringsBarkBubble in _bodies.speaking.duplicate() if _place else []:
		if _bodies.id_of(bubble) == _id:
			bubble.close()
	_choose_goal()
	if _place:
		_walker._jump_to(_goal)
	_settle()
	_walker._turn(INF)


func _choose_goal() -> void:
	_leave_spot()
	_place = null if _is_away else _bodies.place_for(_stop[0])
	if _place:
		_goal = _place._take_spot(_walker, _stop[1] if _is_inside() else "")
	elif _stop[0] and not _is_away:
		_bodies.warn('The scene has no place that is "%s", or leads to it.' % _stop[0])


func _leave_spot() -> void:
	if is_instance_valid(_place):
		_place._leave_spot(_walker)
	_goal = Vector3.INF


# False if their place is only the way to another scene.
func _is_inside() -> bool:
	return is_instance_valid(_place) and _place._location() == _stop[0]


func _settle() -> void:
	var has_moved := _reached != _stop
	_reached = _stop
	_is_posed = false
	_space.halt()
	_walker._show_body(_is_inside())
	if _is_inside():
		# A stop whose doing is the walk animation would otherwise walk in place for hours.
		var doing: String = "" if _stop[2] == _walker.walk_animation else _stop[2]
		_walker._pose(doing, _place._facing_at(_stop[1]))
	if _is_walk_open:
		_bodies.note_arrival(_id)
	if has_moved:
		_walker.arrived.emit(_stop[0], _stop[1])


func _plan() -> void:
	_route = null
	if not _visited and not _goal.is_finite():
		_choose_goal()
	var is_here := not _walker._is_hidden
	if not _visited and not (_place and (is_here or _is_inside())):
		_needs_route = false
		_settle()
		return
	var to := _bodies.body_of(_visited)._position() if _visited else _goal
	if not is_here:
		_enter_scene(to)
	var from := _walker._position()
	var points := _space.path(from, to, _walker.navigation_layers)
	_tries += 1
	if points.is_empty() and _tries < _MAX_PATH_TRIES and _space.has_navigation():
		return
	_tries = 0
	_needs_route = false
	if points.is_empty():
		points = [from, from + _space.level(to - from)]
	_route = HsRoute.new(_space, points, _walker._length(_walker.speed, 2.5))
	_route.skips_unseen = not _walker.walks_off_screen


# Shows a hidden NPC at the place that leads to their old location, or else at the destination.
func _enter_scene(to: Vector3) -> void:
	var door := _bodies.place_for(_bodies.world.location(_id))
	var beside := to + _space.direction(0) * _space.unit if _visited else to
	_walker._jump_to(door._middle() if door else _space.walkable(beside))
	_walker._show_body(true)


func _end_route() -> void:
	var end := _route.end()
	_route = null
	if _visited:
		_needs_route = true
		_space.halt()
		# Gives up if the other character is out of reach, and a new path would get no closer.
		var other := _bodies.body_of(_visited)
		var way := _space.path(end, other._position(), _walker.navigation_layers)
		if way and way[-1].distance_to(end) < _space.unit and not _walker._is_near(other):
			_end_visit()
		return
	if _space.level(_goal - end).length() > _space.unit * LEEWAY:
		_walker._jump_to(_goal)
	_settle()


func _set_visited(id: String) -> void:
	_visited = id
	_visit_began = _bodies.seconds
	_needs_route = true
	_holds.erase(&"pause")
	_bodies.wake(self)


func _check_visit() -> void:
	var other := _bodies.body_of(_visited)
	var is_late := _bodies.seconds - _visit_began > _CHASING_SECONDS
	if not other or is_late or _is_away or _is_approaching and _is_called_off():
		_end_visit()
	elif _walker._is_near(other):
		var id := _visited
		_visited = ""
		pause(id, _WAITING_SECONDS if _is_approaching else _MEETING_SECONDS, _occasion)
		if _bodies.routine_of(id):
			_bodies.routine_of(id).pause(_id, _MEETING_SECONDS, _occasion)
		_walker.reached.emit(id)
	elif _route and _space.level(_route.end() - other._position()).length() > _space.unit:
		_needs_route = _needs_route or Engine.get_physics_frames() % 15 == 0


func _is_called_off() -> bool:
	var is_known := _revision == _bodies.world.revision
	_revision = _bodies.world.revision
	return not is_known and not _is_awaited_by(_visited)


func _is_awaited_by(player: String) -> bool:
	var waiting := _bodies.world.approach(player) if player in _bodies.walkers else null
	return waiting != null and waiting.who == _id


func _end_visit() -> void:
	_dismiss_approach(_visited)
	_visited = ""
	_route = null
	_needs_route = true


# Only one NPC can wait for a player, so an NPC who gives up must let the next one approach.
func _dismiss_approach(player: String) -> void:
	if _is_approaching and _is_awaited_by(player):
		_bodies.world.dismiss_approach(player)
	_is_approaching = false


func _stand() -> bool:
	if not _is_posed:
		_is_posed = true
		_route = null
		_space.halt()
		var other := _bodies.body_of(_holds.values()[-1])
		var way := other._position() - _walker._position() if other else Vector3.ZERO
		_walker._pose(_occasion if _walker._has_animation(_occasion) else "", way)
	var player: HeartstringsWalker = _bodies.walkers.get(_holds.get(&"pause", ""))
	if _is_approaching and player and player.is_busy():
		_pause_ends = _bodies.seconds + _WAITING_SECONDS
	if &"pause" in _holds and _bodies.seconds >= _pause_ends:
		_dismiss_approach(_holds[&"pause"])
		_occasion = ""
		hold(&"pause", "")
	var is_turning := _walker._turn(_walker.get_physics_process_delta_time())
	return is_turning or &"pause" in _holds or _holds.is_empty()
