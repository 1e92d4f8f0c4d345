@tool
@icon("../icons/walker.svg")
class_name HeartstringsWalker
extends "res://addons/heartstrings/world/parts/body_node.gd"
## Walks the body above it to each stop of an NPC's schedule, through Godot's navigation.
##
## The body is any Node2D or Node3D, and is hidden while the NPC is not in this scene. Under a
## player's body it moves nothing: their location follows the body, and a button talks to an NPC.

## The NPC's body is at a stop, having walked or having been put there.
signal arrived(location: String, spot: String)
## The NPC has walked over to someone: a player whom they approach, or another NPC.
signal reached(who: String)
## The NPC has begun an animation, or has turned. Connect this to drive an AnimationTree.
signal animation_changed(animation: String)
## The player has pressed [member talk_action] beside an NPC.
signal talked_to(who: String)
## Another NPC is the one whom the player would talk to, or with "" nobody is. Show a prompt here.
signal nearest_changed(who: String)

const Animator := preload("parts/animator.gd")
const HsBodyNode := preload("parts/body_node.gd")
const HsPlayer := preload("parts/player.gd")
const HsRoutine := preload("parts/routine.gd")

const _TURN_SECONDS := 0.3

## How near two must be to talk. 0 is 56 pixels, or 1.75 metres.
@export_range(0, 200, 0.01, "or_greater") var reach := 0.0
## The physics layers that nobody can talk through. Other characters are never in the way.
@export_flags_2d_physics var wall_mask := 1

@export_group("NPC")
## How far they walk in a second. 0 is 80 pixels, or 2.5 metres.
@export_range(0, 400, 0.01, "or_greater") var speed := 0.0
## The navigation layers that they may walk on.
@export_flags_2d_navigation var navigation_layers := 1
## Whether they walk every step even where the camera does not look, as a split screen needs.
@export var walks_off_screen := false
## An AnimationPlayer, AnimatedSprite2D or AnimatedSprite3D. If empty, the first under the body.
@export var animator: Node
## The animation for walking. In 2D, [code]walk_left[/code], [code]walk_right[/code],
## [code]walk_up[/code] and [code]walk_down[/code] go first, and likewise for any other.
@export var walk_animation := "walk"
## The animation for standing with nothing to do.
@export var idle_animation := "idle"

@export_group("Player")
## The input action that talks to the nearest NPC.
@export var talk_action := &"ui_accept"
## Plays a scene, if one is ready with that NPC.
@export var storylet_box: HeartstringsStoryletBox
## Is shown otherwise: a [HeartstringsActivityMenu], or any control with ready-made controls in it.
@export var menu: Control:
	set(control):
		menu = control
		if Engine.is_editor_hint() and is_inside_tree():
			EditorHints.announce(get_tree())
## The player's location while they are in no place. Empty is nowhere.
@export var between_places := ""
## Whether scaled time stands still while the player has the menu or a scene open.
@export var stops_clock := false

## The level direction that the body faces. In 2D, use its x and y.
var facing := Vector3.ZERO

var _routine: HsRoutine
var _player: HsPlayer
var _is_hidden := false
var _own_process_mode := PROCESS_MODE_INHERIT
var _turn_left := 0.0
var _height_above_feet := NAN
var _has_sought_animator := false


func _ready() -> void:
	set_process_unhandled_input(_player != null)


func _unhandled_input(event: InputEvent) -> void:
	var viewport := get_viewport()
	if _player and _player.handle_input(event):
		viewport.set_input_as_handled()


## Whether the player has the menu or a scene open. Don't move their body meanwhile.
func is_busy() -> bool:
	if not _player:
		return false
	# The box may be showing a scene in which the player answers for someone else.
	var has_box := is_instance_valid(storylet_box) and storylet_box.is_visible_in_tree()
	return _player.is_in_scene or _player.partner != "" or has_box and storylet_box.storylet != null


## Has the player talk to an NPC, as a press of [member talk_action] beside them does.
func talk_to(who: String) -> void:
	if _player:
		_player.talk_to(who)


func _setup_warnings() -> PackedStringArray:
	var warnings := super()
	if not _space:
		return warnings
	var own_scene := owner if owner else _space.node
	# A body that is a scene of its own gets its places and its navigation from the level.
	if own_scene != _space.node and not _has_place(own_scene):
		warnings.append("The scene has no HeartstringsPlace. Put one under an Area2D or an Area3D.")
	if _who() == "player" or menu or storylet_box:
		if talk_action and not ProjectSettings.has_setting("input/" + talk_action):
			warnings.append('The Input Map has no action "%s".' % talk_action)
		return warnings
	if own_scene != _space.node and not _has_regions(own_scene):
		warnings.append("The scene has no navigation region, so they will walk in straight lines.")
	var player := animator if animator else Animator.find_under(_space.node)
	if player and not Animator.can_play(player):
		warnings.append("Animator must be an AnimationPlayer or an animated sprite.")
	elif player:
		for animation: String in [walk_animation, idle_animation]:
			if animation and not Animator.best(player, animation, _space.direction(PI / 2)):
				warnings.append('%s has no animation "%s".' % [player.name, animation])
	return warnings


func _has_place(scene: Node) -> bool:
	return not scene.find_children("*", "HeartstringsPlace", true, false).is_empty()


func _has_regions(scene: Node) -> bool:
	for kind: String in ["NavigationRegion2D", "NavigationRegion3D", "TileMapLayer", "GridMap"]:
		if scene.is_class(kind) or scene.find_children("*", kind, true, false):
			return true
	return false


func _add_gizmos(lines: PackedVector3Array, _names: Dictionary[String, Vector3]) -> void:
	lines.append_array(_space.arc(_position(), _reach()))


func _leave() -> void:
	_unbind()
	super()


# Binds the body to a living character, or with "" hides it.
func _bind(id: String) -> void:
	if not id:
		_unbind()
		_show_body(_who() == "player")
	elif not (_routine or _player):
		var profile := _bodies.world.character(id)
		facing = _space.facing_of(_space.node)
		if profile.player:
			_show_body(true)
			_player = HsPlayer.new(self, profile)
		else:
			_routine = HsRoutine.new(self, profile)
		set_process_unhandled_input(_player != null)


func _unbind() -> void:
	if _routine:
		_routine.end()
	if _player:
		_player.close_menu()
	_routine = null
	_player = null


func _on_event(event: Array) -> void:
	if _routine:
		_routine.on_event(event)
	elif _player:
		_player.on_event(event)


func _places_changed() -> void:
	if _routine:
		_routine.places_changed()
	elif _player:
		_player.places_changed()


func _reach() -> float:
	return _length(reach, 1.75)


func _is_near(other: HsBodyNode, leeway := 1.0) -> bool:
	if _position().distance_to(other._position()) > _reach() * leeway:
		return false
	var chest := _space.up * 1.2
	return (
		_is_shown()
		and other._is_shown()
		and _bodies.is_clear(_space, _position() + chest, other._position() + chest, wall_mask)
	)


# A body that is disabled is out of the physics world too, so nobody collides with a hidden NPC.
func _show_body(is_shown: bool) -> void:
	if is_shown != _is_hidden:
		return
	var body := _space.node
	_is_hidden = not is_shown
	if _is_hidden:
		_own_process_mode = body.process_mode
	body.visible = is_shown
	body.process_mode = _own_process_mode if is_shown else PROCESS_MODE_DISABLED


func _jump_to(point: Vector3) -> void:
	if _space.up:
		if is_nan(_height_above_feet):
			_height_above_feet = _position().y - _space.bounds().position.y
		var floor_hit := _space.first_hit(
			point + _space.up, point - _space.up * 2, wall_mask, _bodies.is_person
		)
		point = floor_hit.get("position", point) + _space.up * _height_above_feet
	_space.put(point)
	_space.node.reset_physics_interpolation()


func _face(direction: Vector3) -> void:
	direction = _space.level(direction)
	if not direction.is_zero_approx():
		facing = direction.normalized()
		_turn_left = _TURN_SECONDS if _space.up else 0.0


# Returns whether there is further to turn.
func _turn(delta: float) -> bool:
	if _turn_left <= 0:
		return false
	_space.turn(facing, minf(delta / _turn_left, 1.0))
	_turn_left -= delta
	return _turn_left > 0


func _has_animation(animation: String) -> bool:
	if not animator and not _has_sought_animator:
		_has_sought_animator = true
		animator = Animator.find_under(_space.node)
	var can_play := animation and is_instance_valid(animator) and Animator.can_play(animator)
	return can_play and Animator.best(animator, animation, facing) != ""


# Plays an animation, or with "" the idle one. A direction of zero leaves them facing as they are.
func _pose(animation: String, direction: Vector3) -> void:
	_face(direction)
	for wanted: String in [animation, idle_animation]:
		if _has_animation(wanted):
			animator.play(Animator.best(animator, wanted, facing))
			break
		if wanted and animator:
			_bodies.warn('The body of "%s" has no animation "%s".' % [_who(), wanted])
	animation_changed.emit(animation if animation else idle_animation)
