@tool
extends Control
## Draws each location as a ring of people, and their bonds as lines. The wheel zooms, a drag pans.
##
## It reads nothing from the world, so the editor uses it too.

## A character has been clicked, or reached with left or right.
signal chosen(id: String)

const Style := preload("style.gd")

const _DOT := 4.5
const _FACE := 17.0
const _MOST_LETTERS := 24
# How far apart two neighbours must be for all names to be written.
const _ROOM_FOR_NAMES := 34.0
const _RING_SHARE := 0.36
const _ZOOM_STEP := 1.2

## The colour of each kind of bond.
var colors: Dictionary[String, Color] = {}
## A small picture for each id, in place of a dot.
var faces: Dictionary[String, Texture2D] = {}
## Colours in place of the Theme's: "font", "muted", "accent", and "warning" for players.
var tones: Dictionary[String, Color] = {}
## Multiplies every length, as for the editor's scale.
var unit := 1.0
## The name of the ring of people who have no place.
var nowhere := ""

var _town := {"people": [], "bonds": [], "kinds": {}}
var _who := ""
# Looked up once for each drawing.
var _font: Font
var _font_size: int
var _direction := TextServer.DIRECTION_AUTO
var _tones: Dictionary[String, Color] = {}
var _zoom := 1.0
var _pan := Vector2.ZERO
var _spots: Dictionary[String, Vector2] = {}


func _init() -> void:
	focus_mode = Control.FOCUS_ALL
	clip_contents = true
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED  # Its tooltips are names.


func _draw() -> void:
	Style.draw_focus(self)
	_font = get_theme_font(&"font", &"Label")
	_font_size = get_theme_font_size(&"font_size", &"Label") - int(_scaled(2))
	var is_rtl := Style.text_direction() == TEXT_DIRECTION_RTL
	_direction = TextServer.DIRECTION_RTL if is_rtl else TextServer.DIRECTION_AUTO
	for tone: String in ["font", "muted", "accent", "warning"]:
		_tones[tone] = _find_tone(tone)
	var places := {}
	for person: Array in _town.people:
		places.get_or_add(person[2], []).append(person)
	places.sort()
	var rings := _lay_out(places)
	var near := _draw_bonds()
	var taken: Array[Rect2] = []
	for place: String in places:
		_draw_name(place if place else nowhere, rings[place][0], _tones["font"], taken)
	for person: Array in _town.people:
		var tone := _tones["warning" if person[3] else "accent" if person[0] == _who else "font"]
		var radius := _radius_of(person[0])
		draw_circle(_spots[person[0]], radius, Color(tone, 1.0), true, -1.0, true)
		if person[0] in faces:
			var frame := Rect2(_spots[person[0]], Vector2.ZERO).grow(radius - _scaled(1.5))
			draw_texture_rect(faces[person[0]], frame, false)
	# The names that matter most come first, since one that would overlap is left out.
	for rank in 3:
		for person: Array in _town.people:
			var own_rank := 0 if person[0] == _who else 1 if person[0] in near else 2
			if own_rank == rank and (rank < 2 or rings[person[2]][1] > _scaled(_ROOM_FOR_NAMES)):
				var tone := _tones[["accent", "font", "muted"][rank]]
				var above := Vector2(0, _radius_of(person[0]) + _scaled(9))
				_draw_name(person[1], _spots[person[0]] - above, tone, taken)


func _gui_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_left", true) or event.is_action_pressed("ui_right", true):
		_step(1 if event.is_action("ui_right") != is_layout_rtl() else -1)
		return
	if event is InputEventMouseMotion and event.button_mask:
		_pan += event.relative
	elif event is InputEventMagnifyGesture:
		_zoom_at(event.position, event.factor)
	elif event is InputEventMouseButton and event.pressed:
		if event.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
			var is_closer: bool = event.button_index == MOUSE_BUTTON_WHEEL_UP
			_zoom_at(event.position, _ZOOM_STEP if is_closer else 1.0 / _ZOOM_STEP)
		elif _person_at(event.position):
			chosen.emit(_person_at(event.position)[0])
	else:
		return
	_pan = _pan.clamp(size * (1.0 - _zoom), Vector2.ZERO)
	accept_event()
	queue_redraw()


func _get_tooltip(at: Vector2) -> String:
	var person := _person_at(at)
	if not person:
		return ""
	return "%s (%s)" % [person[1], person[0]] if Engine.is_editor_hint() else person[1]


## Shows a town, and brings out the bonds of [param who]. Its [code]people[/code] are each
## [code][id, name, place, is_player][/code], its [code]bonds[/code] each
## [code][source, kind, target][/code], and its [code]kinds[/code] give
## [code][label, mutual][/code].
func show_town(town: Dictionary, who: String) -> void:
	_town = town
	_who = who
	queue_redraw()


# Past either end the event goes on, so that the focus can leave.
func _step(by: int) -> void:
	var ids := _spots.keys()
	var next := ids.find(_who) + by
	if next >= 0 and next < ids.size():
		accept_event()
		_pan = (_pan + size / 2 - _spots[ids[next]]).clamp(size * (1.0 - _zoom), Vector2.ZERO)
		chosen.emit(ids[next])


func _find_tone(name: String) -> Color:
	if name in tones:
		return tones[name]
	if name in ["accent", "warning"]:
		return Style.color(self, &"accent")
	return Color(Style.text_color(self), 0.7 if name == "muted" else 1.0)


func _scaled(pixels: float) -> float:
	return pixels * unit


func _radius_of(id: String) -> float:
	return _scaled(_FACE if id in faces else _DOT)


# Gives where each place's name goes, and the distance between neighbours in it.
func _lay_out(places: Dictionary) -> Dictionary:
	var count := maxi(places.size(), 1)
	var columns := clampi(roundi(sqrt(count * size.x / maxf(size.y, 1.0))), 1, count)
	var rows := ceili(float(count) / columns)
	columns = ceili(float(count) / rows)
	var cell := size * _zoom / Vector2(columns, rows)
	var rings := {}
	_spots.clear()
	for place: String in places:
		var index := rings.size()
		var column := columns - 1 - index % columns if is_layout_rtl() else index % columns
		var corner := _pan + cell * Vector2(column, floori(float(index) / columns))
		var middle := corner + cell / 2 + Vector2(0, _scaled(16))
		var people: Array = places[place]
		draw_rect(Rect2(corner, cell).grow(-_scaled(2)), Color(_tones["font"], 0.04))
		for seat in people.size():
			var turn := Vector2.from_angle(TAU * (seat + 0.3) / people.size())
			_spots[people[seat][0]] = (
				middle + turn * (cell - Vector2(0, _scaled(30))) * _RING_SHARE
			)
		var top := corner + Vector2(cell.x / 2, _scaled(12))
		rings[place] = [top, PI * (cell.x + cell.y) * _RING_SHARE / people.size()]
	return rings


# Returns the ids at both ends of the chosen character's bonds.
func _draw_bonds() -> Dictionary:
	var near := {}
	var faint := clampf(15.0 / maxi(_town.bonds.size(), 1), 0.18, 0.45)
	for bond: Array in _town.bonds:
		var color: Color = colors.get(bond[1], Color.TRANSPARENT)
		if color.a == 0.0:
			continue
		var is_near: bool = _who in [bond[0], bond[2]]
		if is_near:
			near.merge({bond[0]: true, bond[2]: true})
		color.a = 1.0 if is_near else faint
		var from := _spots[bond[0]]
		var along := from.direction_to(_spots[bond[2]]) * _scaled(_DOT)
		var to := _spots[bond[2]] - along.normalized() * _radius_of(bond[2])
		draw_line(from, to, color, _scaled(2.0 if is_near else 1.0), true)
		if not _town.kinds[bond[1]][1]:
			var arrowhead: PackedVector2Array = [
				to - along.rotated(0.4) * 2, to, to - along.rotated(-0.4) * 2
			]
			draw_polyline(arrowhead, color, _scaled(1.0), true)
	return near


func _draw_name(text: String, middle: Vector2, color: Color, taken: Array[Rect2]) -> void:
	if text.length() > _MOST_LETTERS:
		text = text.left(_MOST_LETTERS - 1) + "…"
	var extent := _font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, _font_size)
	var box := Rect2(middle - extent / 2, extent)
	if Rect2(Vector2.ZERO, size).has_point(middle):
		box.position.x = clampf(box.position.x, 0.0, maxf(size.x - extent.x, 0.0))
	if not taken.any(box.grow(-1).intersects):
		taken.append(box)
		var start := box.position + Vector2(0, _font.get_ascent(_font_size))
		var left := HORIZONTAL_ALIGNMENT_LEFT
		var unjustified := TextServer.JUSTIFICATION_NONE
		draw_string(_font, start, text, left, -1, _font_size, color, unjustified, _direction)


func _zoom_at(point: Vector2, factor: float) -> void:
	var zoom := clampf(_zoom * factor, 1.0, 20.0)
	_pan = point - (point - _pan) * zoom / _zoom
	_zoom = zoom


func _person_at(point: Vector2) -> Array:
	var nearest := []
	var least := _scaled(_FACE * 1.3)
	for person: Array in _town.people:
		var distance: float = _spots.get(person[0], Vector2.INF).distance_to(point)
		if distance < least:
			nearest = person
			least = distance
	return nearest
