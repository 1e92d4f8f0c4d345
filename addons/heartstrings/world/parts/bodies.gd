extends Node
## Keeps the places and bodies that are in the tree, and runs those that have something to do.
##
## The first place, walker, sight or bark bubble creates the only instance, under the autoload.
## Events only queue work: bodies move, and the core is called, in the next physics frame.

const HsAutoload := preload("../../heartstrings.gd")
const HsBodies := preload("bodies.gd")
const HsBodyNode := preload("body_node.gd")
const HsIdCheck := preload("../../nodes/id_check.gd")
const HsRoutine := preload("routine.gd")
const HsSpace := preload("space.gd")

# When a whole town sets off or arrives at once, these spread the work over some frames.
const _PATHS_A_FRAME := 4
const _ARRIVALS_A_FRAME := 4
const _BUBBLES_A_FRAME := 8
const _EVENTS: Array[StringName] = [
	&"walk_started",
	&"stop_reached",
	&"character_moved",
	&"character_died",
	&"away_changed",
	&"activity_performed",
	&"gift_given",
	&"bond_formed",
]
# For each call that others can see, which of its arguments are the actor and the target.
const _DEEDS: Dictionary[String, Vector2i] = {
	"perform": Vector2i(2, 1),
	"perform_group": Vector2i(2, 1),
	"give": Vector2i(2, 1),
	"keep_promise": Vector2i(2, 1),
	"choose": Vector2i(1, -1),
}

## The autoload.
var world: HsAutoload
## The places in the tree.
var places: Array[HeartstringsPlace] = []
## Each living character's walker, by their id as events give it.
var walkers: Dictionary[String, HeartstringsWalker] = {}
## The walkers of players.
var players: Array[HeartstringsWalker] = []
## The bubbles that are on show, the oldest first.
var speaking: Array[HeartstringsBarkBubble] = []
## Seconds of play.
var seconds := 0.0
## When a bubble last opened, in [member seconds].
var last_spoke := -INF

var _nodes: Array[HsBodyNode] = []
var _ids: Dictionary[HsBodyNode, String] = {}
var _by_id: Dictionary[String, HsBodyNode] = {}
# The Node2D or Node3D of each body, so that rays can pass through people.
var _body_roots: Dictionary[Node, bool] = {}
var _bubbles: Array[HeartstringsBarkBubble] = []
var _next_bubble := 0
var _active: Dictionary[HsRoutine, bool] = {}
var _arrived: Array[String] = []
var _meetings: Array[Array] = []
# Each is [who answers, the player, the activity or the taste].
var _replies: Array[Array] = []
var _paths_left := 0
var _is_cast_stale := false
# The ids last passed to set_walkers().
var _walkers_in_core: Array[String] = []
# The ids of walkers that have left the tree since the core was last told.
var _dropped: Array[String] = []
var _warned: Dictionary[String, bool] = {}


## The only instance, which is created on first use; or null without the autoload.
static func shared(node: Node) -> HsBodies:
	var autoload := HsIdCheck.find_world(node)
	if autoload and not autoload._bodies:
		var made := HsBodies.new()
		made.name = "Bodies"
		made.world = autoload
		autoload._bodies = made
		autoload.add_child(made)
	return autoload._bodies if autoload else null


func _physics_process(delta: float) -> void:
	# A call would have to wait for the core.
	if world._background_call:
		return
	if _is_cast_stale:
		_update_cast()
	delta = 0.0 if get_tree().paused else delta
	seconds += delta
	_paths_left = _PATHS_A_FRAME
	if _meetings:
		_start_meetings()
	while _replies:
		_reply.callv(_replies.pop_front())
	for routine: HsRoutine in _active.keys():
		if routine.is_over or not routine.step(delta):
			_active.erase(routine)
	if _arrived:
		_report_arrivals()
	for player: HeartstringsWalker in players.duplicate():
		if player._player:
			player._player.step()
	for turn in mini(_BUBBLES_A_FRAME, _bubbles.size()) if delta and players else 0:
		if _bubbles:
			_next_bubble = (_next_bubble + 1) % _bubbles.size()
			_bubbles[_next_bubble]._look_for_player()


## Registers a place, a walker, a sight or a bark bubble.
func add(node: Node) -> void:
	if node is HeartstringsPlace:
		places.append(node)
		_places_changed()
	else:
		_nodes.append(node)
		_is_cast_stale = true


## Unregisters a node that [method add] was given.
func remove(node: Node) -> void:
	if node is HeartstringsPlace:
		places.erase(node)
		_places_changed()
		return
	var id: String = _ids.get(node, "")
	_nodes.erase(node)
	_ids.erase(node)
	if _by_id.get(id) == node:
		_by_id.erase(id)
	if node is HeartstringsBarkBubble:
		_bubbles.erase(node)
		speaking.erase(node)
	elif node is HeartstringsWalker:
		players.erase(node)
		if walkers.get(id) == node:
			walkers.erase(id)
			_dropped.append(id)
	_is_cast_stale = true


## Restarts the nodes that may take their id from [param character], after that id has changed.
func follow_new_id(character: HeartstringsCharacter) -> void:
	for node: HsBodyNode in _nodes.duplicate():
		var is_related := character.is_ancestor_of(node) or node._host() == character.get_parent()
		if is_related and not node.character_id:
			node._leave()
			node._join()


## Warns, unless it has said the same before.
func warn(message: String) -> void:
	if message not in _warned:
		_warned[message] = true
		push_warning("Heartstrings: " + message)


## The place that is a location, or else the one that leads to it; or null.
func place_for(location: String) -> HeartstringsPlace:
	var door: HeartstringsPlace = null
	for place in places if location else []:
		if place._location() == location:
			return place
		if location in place.leads_to or not door and "*" in place.leads_to:
			door = place
	return door


## The id that a node stands for now, or "" if that is nobody alive.
func id_of(node: HsBodyNode) -> String:
	return _ids.get(node, "")


## One of the nodes under someone's body, or null if no body of theirs is on show.
func body_of(id: String) -> HsBodyNode:
	var node: HsBodyNode = _by_id.get(id)
	return node if node and node._is_shown() else null


## The routine of an NPC who has a walker, or null.
func routine_of(id: String) -> HsRoutine:
	return walkers[id]._routine if id in walkers else null


## Has a routine take steps until it has no more to do.
func wake(routine: HsRoutine) -> void:
	_active[routine] = true


## Whether this frame has time to find one more path.
func may_find_path() -> bool:
	_paths_left -= 1
	return _paths_left >= 0


## Tells the core, soon, that someone's walk is over.
func note_arrival(id: String) -> void:
	if id not in _arrived:
		_arrived.append(id)


## Whether a player who stops the clock is busy.
func is_clock_stopped() -> bool:
	for player in players:
		if player.stops_clock and player.is_busy():
			return true
	return false


## Whether nothing but people is between two points.
func is_clear(space: HsSpace, from: Vector3, to: Vector3, mask: int) -> bool:
	return space.first_hit(from, to, mask, is_person).is_empty()


## Whether a collider is a character's body, or a part of one.
func is_person(collider: Object) -> bool:
	var node := collider as Node
	while node and node not in _body_roots:
		node = node.get_parent()
	return node != null


## Whether [param who] has yet to walk over to [param toward]. The storylet box waits for that.
func are_apart(who: String, toward: String) -> bool:
	if _is_cast_stale:
		_update_cast()
	var walker: HeartstringsWalker = walkers.get(world.followers.current_id(who))
	var other := body_of(world.followers.current_id(toward))
	if not (walker and walker._routine and other):
		return false
	return walker._routine.is_visiting() or not walker._is_near(other, HsRoutine.LEEWAY)


## Adds [code]sight[/code] to the options of a deed, if anyone who takes part has a body here.
func with_sight(method: String, arguments: Array, options: Dictionary) -> Dictionary:
	if method not in _DEEDS or "witnesses" in options or "sight" in options or _nodes.is_empty():
		return options
	if _is_cast_stale:
		_update_cast()
	var seen: Array[HsBodyNode] = []
	for id: Variant in _people_in(method, arguments):
		var body := body_of(world.followers.current_id(id)) if id is String else null
		if body:
			seen.append(body)
	var sight := {}
	for node: HsBodyNode in _ids.keys() if seen else []:
		if node is HeartstringsSight and not sight.get(_ids[node]):
			sight[_ids[node]] = seen.any(node._sees)
	return options.merged({"sight": sight}) if sight else options


func _people_in(method: String, arguments: Array) -> Array:
	var actor: String = arguments[_DEEDS[method].x]
	if _DEEDS[method].y < 0:
		var scene := world.active_storylet(actor) if world.has_character(actor) else null
		return [actor, scene.who] if scene else [actor]
	var target: Variant = arguments[_DEEDS[method].y]
	return [actor] + (Array(target) if target is Array or target is PackedStringArray else [target])


func _places_changed() -> void:
	for walker: HeartstringsWalker in walkers.values():
		walker._places_changed()


func _update_cast() -> void:
	_is_cast_stale = false
	_end_dropped_walks()
	for each: Variant in [_ids, _by_id, _body_roots, _bubbles, walkers, players]:
		each.clear()
	var followed: Array[String] = []
	for node in _nodes:
		var id := world.followers.current_id(node._who())
		_body_roots[node._space.node] = true
		if id not in followed:
			followed.append(id)
		# An heir's own body goes, since the player's now stands for them.
		if _is_alive(node, id) and not (node is HeartstringsWalker and id != node._who()):
			_register(node, id)
		elif node is HeartstringsWalker:
			node._bind("")
	var npcs: Array[String] = []
	npcs.assign(walkers.keys().filter(routine_of))
	world.followers.add(self, followed)
	if npcs != _walkers_in_core:
		_walkers_in_core = npcs
		world.set_walkers(npcs)
	for player: HeartstringsWalker in players.duplicate():
		_resume_scene_or_approach(player)
	for id in npcs:
		if routine_of(id):
			routine_of(id).is_new = false


# Ends the walks of removed walkers, so that a body in the next scene starts at the destination.
func _end_dropped_walks() -> void:
	var staying := _walkers_in_core.filter(func(id: String) -> bool: return id not in _dropped)
	_dropped.clear()
	if staying.size() < _walkers_in_core.size():
		_walkers_in_core.assign(staying)
		world.set_walkers(_walkers_in_core)


# A scene or an approach may have begun before these bodies entered the tree.
func _resume_scene_or_approach(player: HeartstringsWalker) -> void:
	if not player._player:
		return
	var id := id_of(player)
	var scene := world.active_storylet(id)
	player._player.is_in_scene = scene != null
	var waiting := world.approach(id)
	var routine := routine_of(scene.who if scene else waiting.who if waiting else "")
	if routine and routine.is_new and scene:
		routine.rejoin(id)
	elif routine and routine.is_new:
		routine.approach(id)


func _is_alive(node: HsBodyNode, id: String) -> bool:
	if id and world.has_character(id):
		return world.is_alive(id)
	if not id:
		warn("The nodes under %s have no Character ID." % node._host().get_path())
	elif not world.was_removed(id):
		warn('There is no character "%s", whom %s stands for.' % [id, node._host().name])
	return false


func _register(node: HsBodyNode, id: String) -> void:
	if node is HeartstringsWalker:
		if id in walkers:
			warn('"%s" has two walkers, so %s does nothing.' % [id, node.get_path()])
			return
		walkers[id] = node
		node._bind(id)
		if node._player:
			players.append(node)
	elif node is HeartstringsBarkBubble:
		_bubbles.append(node)
	_ids[node] = id
	if id not in _by_id or node is HeartstringsWalker:
		_by_id[id] = node


func _report_arrivals() -> void:
	var ids: Array[String] = []
	while _arrived and ids.size() < _ARRIVALS_A_FRAME:
		var id: String = _arrived.pop_front()
		if routine_of(id) and routine_of(id).awaits_core():
			ids.append(id)
	if ids:
		world.arrive(ids)


# Each meeting is [actor, target, activity, time]. One from the middle of a time skip is dropped.
func _start_meetings() -> void:
	for meeting in _meetings:
		var routine := routine_of(meeting[0])
		if (
			routine
			and routine_of(meeting[1])
			and world.time() - meeting[3] < HsRoutine.FRESH_MINUTES
		):
			routine.visit(meeting[1], meeting[2])
	_meetings.clear()


func _reply(who: String, toward: String, to: String) -> void:
	for bubble: HeartstringsBarkBubble in _bubbles.duplicate():
		if id_of(bubble) == who:
			bubble._reply(toward, to)


func _wanted_events() -> Array[StringName]:
	return _EVENTS


func _rejoin() -> void:
	_walkers_in_core = []
	last_spoke = -INF
	_arrived.clear()
	_meetings.clear()
	_replies.clear()
	_reset_nodes()


func _reset_nodes() -> void:
	_is_cast_stale = true
	for node in _nodes:
		if node is HeartstringsWalker:
			node._unbind()
		elif node is HeartstringsBarkBubble:
			node.close()


func _on_event(event: Array) -> void:
	match event[0]:
		&"walk_started", &"stop_reached", &"character_moved", &"away_changed":
			if event[1] in walkers:
				walkers[event[1]]._on_event(event)
		&"player_succeeded":
			_reset_nodes()
		&"character_added", &"character_removed", &"character_died":
			_is_cast_stale = true
			# The core has dropped them, and the id may be given to someone new before the next frame.
			_walkers_in_core.erase(event[1])
			if event[1] in walkers:
				walkers[event[1]]._unbind()
		&"activity_performed", &"gift_given":
			_meetings.append([event[3], event[2], event[1], event[-1]])
			if event[3] in walkers and walkers[event[3]] in players:
				_replies.append([event[2], event[3], event[4 if event[0] == &"gift_given" else 1]])
		&"bond_formed":
			_meetings.append([event[1], event[3], event[2], event[-1]])
		&"storylet_started", &"storylet_ended", &"approached":
			_on_scene(event)


func _on_scene(event: Array) -> void:
	if event[0] == &"approached":
		if routine_of(event[1]):
			routine_of(event[1]).approach(event[2])
		return
	if event[3] in walkers and walkers[event[3]]._player:
		walkers[event[3]]._player.is_in_scene = event[0] == &"storylet_started"
	for ends: Array in [[event[2], event[3]], [event[3], event[2]]]:
		if routine_of(ends[0]):
			routine_of(ends[0]).hold(&"scene", ends[1] if event[0] == &"storylet_started" else "")
	if event[0] == &"storylet_started":
		_meetings.append([event[2], event[3], event[1], event[-1]])
