@tool
@icon("../icons/bark_bubble.svg")
class_name HeartstringsBarkBubble
extends "res://addons/heartstrings/world/parts/body_node.gd"
## Shows a bark over the body above it as a player passes.
##
## An NPC speaks once each time that the player comes near, and then rests. NPCs take turns, keep
## quiet while the player has a menu or a scene open, and move their bubbles clear of each other.

## A line is on show.
signal said(text: String)

const Style := preload("../controls/parts/style.gd")

const _MOST_AT_ONCE := 2
const _SECONDS_BETWEEN := 2.0
const _SECONDS_A_LETTER := 0.05
const _GAP := 4.0
const _TAIL := 7.0
# A player has left only beyond this many times the distance, so the edge causes no repeats.
const _LEAVING_RANGE_FACTOR := 1.3

## How near a player must come. 0 is 112 pixels, or 3.5 metres.
@export_range(0, 500, 0.01, "or_greater") var distance := 0.0
## The physics layers that they do not speak through.
@export_flags_2d_physics var wall_mask := 1
## The least seconds between two of this NPC's barks.
@export_range(0, 600, 0.1, "or_greater", "suffix:s") var cooldown := 45.0
## How long a line stays, before the time that its length adds.
@export_range(0, 10, 0.1, "or_greater", "suffix:s") var duration := 2.0
## Asks for barks with this tag.
@export var tag := ""
## The activities, and the tastes in gifts, that they answer when a player does or gives one. Each
## is also the tag of the bark that they answer with, such as "talk" or "loved".
@export var replies := PackedStringArray()
## How far over the body's origin the bubble is. 0 is 40 pixels in 2D, or 2.1 metres.
@export_range(0, 200, 0.01, "or_greater") var height := 0.0
## The width, on screen, at which a line wraps.
@export_range(50, 1000, 1, "suffix:px") var max_width := 260.0
## In place of the project's. The bubble is a PanelContainer of the type
## [code]HeartstringsBubble[/code], with a Label of the type [code]HeartstringsText[/code].
@export var theme: Theme

## The line on show, or "".
var text := ""

var _panel: PanelContainer
var _label: Label
# Where the speaker is, from the corner of the panel.
var _tip := Vector2.ZERO
var _seconds_left := 0.0
var _last_tried := -INF
var _greeted: Array[String] = []


func _ready() -> void:
	set_process(text != "")


func _process(delta: float) -> void:
	_seconds_left -= delta
	if _seconds_left > 0 and _bodies and _is_shown():
		_place()
	else:
		close()


## Shows a line of your own, or one from [code]Heartstrings.bark[/code], at once.
func say(line: String) -> void:
	close()
	if not (line and _bodies and _is_shown()):
		return
	if not _panel:
		_build()
	text = line
	_panel.theme = theme
	_label.text = line
	_label.text_direction = Style.text_direction()
	_label.custom_minimum_size.x = minf(ceilf(Style.text_width(_label, line)) + 2, max_width)
	_label.size.x = _label.custom_minimum_size.x
	_seconds_left = duration + line.length() * _SECONDS_A_LETTER
	_bodies.speaking.append(self)
	_bodies.last_spoke = _bodies.seconds
	set_process(true)
	_place()
	said.emit(line)


## Takes the line away.
func close() -> void:
	text = ""
	set_process(false)
	if _panel:
		_panel.hide()
	if _bodies:
		_bodies.speaking.erase(self)


## Where the bubble is in the viewport. It is empty while none shows.
func screen_rect() -> Rect2:
	return _panel.get_rect() if _panel and _panel.visible else Rect2()


func _setup_warnings() -> PackedStringArray:
	var warnings := super()
	if _who() == "player":
		warnings.append("A player says no barks: this shows only what you pass to say().")
	return warnings


func _add_gizmos(lines: PackedVector3Array, _names: Dictionary[String, Vector3]) -> void:
	lines.append_array(_space.arc(_position(), _length(distance, 3.5)))
	lines.append_array([_position(), _anchor()])


func _leave() -> void:
	close()
	super()


func _build() -> void:
	var layer := CanvasLayer.new()
	# Over the world, and under a game's own CanvasLayers, which start at 1.
	layer.layer = 0
	add_child(layer, false, Node.INTERNAL_MODE_BACK)
	_panel = PanelContainer.new()
	_panel.theme_type_variation = &"HeartstringsBubble"
	_panel.layout_direction = Control.LAYOUT_DIRECTION_LTR
	_panel.draw.connect(_draw_tail)
	layer.add_child(_panel)
	_label = Style.label(&"HeartstringsText", true)
	_label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	Style.add(Style.add(_panel, Style.padding()), _label)
	_panel.propagate_call(&"set_mouse_filter", [Control.MOUSE_FILTER_IGNORE])


func _anchor() -> Vector3:
	if _space.up:
		return _position() + _space.up * _length(height, 2.1)
	return _position() - Vector3(0, _length(height, 1.25), 0)


func _place() -> void:
	var point := _space.on_screen(_anchor())
	_panel.visible = _space.is_in_view(_anchor())
	if not _panel.visible:
		return
	_panel.reset_size()
	var view := get_viewport().get_visible_rect()
	var corner := point - _panel.size * Vector2(0.5, 1) - Vector2(0, _TAIL)
	var rect := Rect2(corner.min(view.end - _panel.size).max(view.position), _panel.size)
	var older := _bodies.speaking.slice(0, _bodies.speaking.find(self))
	var raised := _clear_of(older, rect, true)
	_panel.position = (raised if raised.position.y >= 0 else _clear_of(older, rect, false)).position
	if _tip != point - _panel.position:
		_tip = point - _panel.position
		_panel.queue_redraw()


# The tail points at the speaker. A textured StyleBox gets none, and has to include its own.
func _draw_tail() -> void:
	var box := _panel.get_theme_stylebox(&"panel") as StyleBoxFlat
	if not box or _tip.y < _panel.size.y:
		return
	var inset := minf(box.corner_radius_bottom_left + _TAIL, _panel.size.x / 2)
	var x := clampf(_tip.x, inset, _panel.size.x - inset)
	var top := _panel.size.y - box.border_width_bottom
	var corners: PackedVector2Array = [
		Vector2(x - _TAIL, top), Vector2(x, _panel.size.y + _TAIL), Vector2(x + _TAIL, top)
	]
	_panel.draw_colored_polygon(corners, box.bg_color)
	if box.border_width_bottom:
		_panel.draw_polyline(corners, box.border_color, box.border_width_bottom * 0.6, true)


func _clear_of(others: Array, rect: Rect2, goes_up: bool) -> Rect2:
	for attempt in others.size():
		for other: HeartstringsBarkBubble in others:
			var taken := other.screen_rect()
			if taken.has_area() and taken.intersects(rect):
				var above := taken.position.y - rect.size.y - _GAP - _TAIL
				rect.position.y = above if goes_up else taken.end.y + _GAP
	return rect


func _look_for_player() -> void:
	var id := _bodies.id_of(self)
	for player in _bodies.players:
		var toward := _bodies.id_of(player)
		var gap := _position().distance_to(player._position()) / _length(distance, 3.5)
		if gap > _LEAVING_RANGE_FACTOR:
			_greeted.erase(toward)
		elif gap <= 1 and toward not in _greeted and _bodies.walkers.get(id) not in _bodies.players:
			var routine := _bodies.routine_of(id)
			if player.is_busy() or (routine and routine.is_approaching()):
				_greeted.append(toward)
			elif _may_speak_to(player):
				_greeted.append(toward)
				_last_tried = _bodies.seconds
				say(_bodies.world.bark(id, toward, {"tag": tag} if tag else {}))
				return


func _reply(toward: String, to: String) -> void:
	if to in replies and _is_shown():
		_last_tried = _bodies.seconds
		say(_bodies.world.bark(_bodies.id_of(self), toward, {"tag": to}))


func _may_speak_to(player: HeartstringsWalker) -> bool:
	var now := _bodies.seconds
	if text or now - _last_tried < cooldown or now - _bodies.last_spoke < _SECONDS_BETWEEN:
		return false
	if _bodies.speaking.size() >= _MOST_AT_ONCE or not (_is_shown() and player._is_shown()):
		return false
	var head := _space.up * 1.5
	return (
		_space.is_in_view(_position())
		and _bodies.is_clear(_space, _position() + head, player._position() + head, wall_mask)
	)
