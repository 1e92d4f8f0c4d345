extends RefCounted
## Has a player's location follow their body, and lets them talk to whoever is within reach.

const HsBodies := preload("bodies.gd")
const HsBodyNode := preload("body_node.gd")
const HsRoutine := preload("routine.gd")
const HsView := preload("../../controls/parts/view.gd")

const _FRAMES_BETWEEN_LOOKS := 6
# A new area is not in the physics world until it has taken a step.
const _FRAMES_TO_SETTLE := 2

## Whom the menu is open for, or "".
var partner := ""
## Whom a press would talk to, or "".
var nearest := ""
## Whether the player has a storylet to answer, whoever shows it.
var is_in_scene := false

var _walker: HeartstringsWalker
var _bodies: HsBodies
var _id: String
var _location: String
var _position := Vector3.INF
var _frames_to_wait := _FRAMES_TO_SETTLE
var _needs_focus := false


func _init(walker: HeartstringsWalker, profile: HeartstringsProfile) -> void:
	_walker = walker
	_bodies = walker._bodies
	_id = profile.id
	_location = profile.location
	if walker.menu:
		walker.menu.hide()
	if walker.talk_action and not InputMap.has_action(walker.talk_action):
		_bodies.warn('The Input Map has no action "%s".' % walker.talk_action)


## Follows the player's location in the core.
func on_event(event: Array) -> void:
	if event[0] == &"character_moved" and event[3] != _location:
		_location = event[3]
		places_changed()


## Checks again which place the body is in, once new areas are in the physics world.
func places_changed() -> void:
	_position = Vector3.INF
	_frames_to_wait = _FRAMES_TO_SETTLE


## Does one physics frame's work.
func step() -> void:
	if partner:
		_keep_menu()
	if _frames_to_wait:
		_frames_to_wait -= 1
		return
	if Engine.get_physics_frames() % _FRAMES_BETWEEN_LOOKS == 0:
		var found := _find_nearest()
		if found != nearest:
			nearest = found
			_walker.nearest_changed.emit(found)
	if _walker._player == self and _walker._position() != _position:
		_follow_body()


## Handles the talk and cancel actions. Returns whether the event was used.
func handle_input(event: InputEvent) -> bool:
	if partner and event.is_action_pressed(&"ui_cancel"):
		close_menu()
		return true
	var action := _walker.talk_action
	if _walker.is_busy() or not (InputMap.has_action(action) and event.is_action_pressed(action)):
		return false
	var who := _find_nearest()
	if who:
		talk_to(who)
	return who != ""


## Opens a scene with [param who] if one is ready, and else the menu.
func talk_to(who: String) -> void:
	close_menu()
	var box := _walker.storylet_box
	if not (box and box.play(who, _id)) and _walker.menu:
		_open_menu(who)
	_walker.talked_to.emit(who)


## Hides the menu, and lets the NPC go on.
func close_menu() -> void:
	if partner and is_instance_valid(_walker.menu):
		_walker.menu.hide()
	if _bodies.routine_of(partner):
		_bodies.routine_of(partner).hold("talk to " + _id, "")
	partner = ""


func _follow_body() -> void:
	if _position.is_finite():
		_walker._face(_walker._position() - _position)
	_position = _walker._position()
	var best: HeartstringsPlace = null
	for hit in _walker._space.areas_at(_position):
		for place in _bodies.places:
			if place._space.node == hit.collider and place._location():
				best = place if not best or place._outranks(best) else best
	var location := best._location() if best else _walker.between_places
	if location != _location:
		_location = location
		_bodies.world.move(_id, location)


func _find_nearest() -> String:
	var best := ""
	var here := _walker._position()
	var least := _walker._reach()
	for id: String in _bodies._by_id:
		var other: HsBodyNode = _bodies._by_id[id]
		var gap := here.distance_to(other._position())
		# Godot reports an error if a typed Array is searched for an object of another class.
		var is_player := (other as HeartstringsWalker) in _bodies.players
		if gap <= least and not is_player and _walker._is_near(other):
			best = id
			least = gap
	return best


func _open_menu(who: String) -> void:
	partner = who
	var controls := _walker.menu.find_children("*", "", true, false)
	for control: Node in [_walker.menu] + controls:
		if "character_id" in control:
			control.character_id = who
		# Otherwise the control shows the previous NPC for a frame, and focuses the wrong button.
		if control is HsView:
			control.refresh()
	_walker.menu.show()
	_needs_focus = true
	if _bodies.routine_of(who):
		_bodies.routine_of(who).hold("talk to " + _id, _id)


func _keep_menu() -> void:
	var other := _bodies.body_of(partner)
	var is_near := other and _walker._is_near(other, HsRoutine.LEEWAY)
	var is_shown := is_instance_valid(_walker.menu) and _walker.menu.visible
	if is_in_scene or not (is_near and is_shown):
		close_menu()
	elif _needs_focus or not _walker.get_viewport().gui_get_focus_owner():
		# A game's own menu may make its buttons a frame or a few after it is shown, and the
		# focus is lost when giving the last of an item removes its button.
		var first := _first_button(_walker.menu)
		_needs_focus = first == null
		if first:
			first.grab_focus()


func _first_button(node: Node) -> BaseButton:
	if node is BaseButton and node.is_visible_in_tree() and node.focus_mode == Control.FOCUS_ALL:
		return node
	for child in node.get_children(true):
		var found := _first_button(child)
		if found:
			return found
	return null
