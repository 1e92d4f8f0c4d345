@tool
extends Control
## Draws one value as a bar or as hearts, with a paler part for a change to come.
## Hearts for a value below 0 are broken, so that dislike shows without colour.

const Style := preload("style.gd")

const _THICKNESS := 12.0
const _HEART := 20.0

## The dimension, which chooses the colour.
var dimension := "":
	set(id):
		_redraw_if(id != dimension)
		dimension = id
## The ends of the scale.
var limits := Vector2(0, 100):
	set(ends):
		_redraw_if(ends != limits)
		limits = ends
## How many hearts stand for the top of the scale; 0 for a bar.
var hearts := 0:
	set(count):
		_redraw_if(count != hearts)
		hearts = count
		custom_minimum_size = Vector2(maxf(count * _HEART, 60.0), _HEART)
## What one heart stands for. With 0, the hearts together stand for the end of the scale.
var points_per_heart := 0:
	set(points):
		_redraw_if(points != points_per_heart)
		points_per_heart = points
## The highest that the value can be for now. A heart that it keeps from filling has a lock.
var cap := INF:
	set(highest):
		_redraw_if(highest != cap)
		cap = highest
## The value that is drawn.
var value := 0.0:
	set(amount):
		_redraw_if(amount != value)
		value = amount
## How far it may be about to move.
var change := 0:
	set(amount):
		_redraw_if(amount != change)
		change = amount

var _bar := StyleBoxFlat.new()


func _init() -> void:
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	size_flags_horizontal = Control.SIZE_EXPAND_FILL
	hearts = 0
	_bar.set_corner_radius_all(int(_THICKNESS / 2))


func _draw() -> void:
	var good := Style.color(self, dimension)
	var bad := Style.color(self, &"negative")
	if hearts:
		_draw_as_hearts(good, bad)
		return
	_draw_segment(limits.x, limits.y, Style.color(self, &"track"))
	_draw_segment(0, value, good if value >= 0 else bad)
	_draw_segment(value, value + change, (good if change > 0 else bad).lightened(0.5))
	if limits.x < 0:
		var middle := Vector2(_x_of(0), size.y / 2)
		var reach := Vector2(0, _THICKNESS * 0.75)
		draw_line(middle - reach, middle + reach, Color(Style.text_color(self), 0.6), 2)


## How many hearts stand for [param amount]; below 0 for broken ones.
func hearts_for(amount: float) -> float:
	var end := absf(limits.y if amount >= 0 else limits.x)
	if points_per_heart:
		return clampf(amount / points_per_heart, -hearts, hearts)
	return clampf(amount * hearts / end, -hearts, hearts) if end else 0.0


## How many of the hearts have a lock.
func locked_hearts() -> int:
	return hearts - floori(hearts_for(maxf(cap, 0))) if cap < limits.y else 0


## The name of the icon that the value is drawn in.
func heart_icon() -> StringName:
	return &"heart" if value >= 0 else &"broken_heart"


func _draw_as_hearts(good: Color, bad: Color) -> void:
	_draw_hearts(hearts, Style.color(self, &"track"))
	if change > 0 and value >= 0:
		_draw_hearts(hearts_for(value + change), Color(good, 0.45))
	_draw_hearts(absf(hearts_for(value)), good if value >= 0 else bad)
	var lock := Style.icon(self, &"lock")
	for index in range(hearts - locked_hearts(), hearts):
		var place := _place_of(index)
		var extent := lock.get_size() * place.size.y * 0.6 / lock.get_height()
		var middle := Rect2(place.get_center() - extent / 2, extent)
		draw_texture_rect(lock, Style.mirrored(self, middle), false)


func _place_of(heart: int) -> Rect2:
	var side := minf(size.x / hearts, size.y)
	return Rect2(heart * side, (size.y - side) / 2, side, side)


func _redraw_if(has_changed: bool) -> void:
	if has_changed:
		queue_redraw()


func _draw_hearts(count: float, color: Color) -> void:
	var heart := Style.icon(self, heart_icon())
	for index in mini(ceili(count), hearts):
		var part := Vector2(minf(count - index, 1.0), 1.0)
		var place := _place_of(index)
		place.size *= part
		var start := Vector2(1.0 - part.x if is_layout_rtl() else 0.0, 0.0)
		var region := Rect2(heart.get_size() * start, heart.get_size() * part)
		draw_texture_rect_region(heart, Style.mirrored(self, place), region, color)


func _draw_segment(from: float, to: float, color: Color) -> void:
	var corner := Vector2(_x_of(from), (size.y - _THICKNESS) / 2)
	var length := _x_of(to) - corner.x
	if not is_zero_approx(length):
		_bar.bg_color = color
		draw_style_box(_bar, Rect2(corner, Vector2(length, _THICKNESS)).abs())


func _x_of(amount: float) -> float:
	var share := clampf(inverse_lerp(limits.x, limits.y, amount), 0, 1)
	return (1.0 - share if is_layout_rtl() else share) * size.x
