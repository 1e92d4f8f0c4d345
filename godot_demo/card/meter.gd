class_name Meter
extends PanelContainer
## A bar for the dimension that the node is named after, with a paler part for a change to come.

const COLOURS: Dictionary[String, Color] = {
	"friendship": Color("3fa66b"),
	"romance": Color("ee5580"),
	"trust": Color("3d94cf"),
	"respect": Color("e5a52e"),
}
const OTHER_COLOUR := Color("8a63b8")
const BELOW_ZERO := Color("b3263c")
const THICKNESS := 12.0

var _dimension: HeartstringsDimension
var _value := 0
var _change := 0
var _slide: Tween
var _drawn_value := 0.0:
	set(value):
		_drawn_value = value
		_bar.queue_redraw()

@onready var _bar: Control = %Bar


func _ready() -> void:
	_dimension = Heartstrings.dimension(name)


func _draw() -> void:
	if has_focus():
		draw_style_box(get_theme_stylebox("focus"), Rect2(Vector2.ZERO, size))


## Slides to what [param who] feels now.
func show_value(who: String) -> void:
	_value = Heartstrings.value(who, name)
	%Name.text = Heartstrings.label("dimension", name)
	%Value.text = str(_value)
	if _slide:
		_slide.kill()
	_slide = create_tween().set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_CUBIC)
	_slide.tween_property(self, "_drawn_value", float(_value), 0.5)


## Marks where the value would go.
func show_change(change: int) -> void:
	_change = change
	_bar.queue_redraw()


func _draw_bar() -> void:
	var colour: Color = COLOURS.get(name, OTHER_COLOUR)
	_draw_stretch(_dimension.min, _dimension.max, Color("eadcc6"))
	_draw_stretch(
		0, _drawn_value + _change, (colour if _change >= 0 else BELOW_ZERO).lightened(0.55)
	)
	_draw_stretch(0, _drawn_value, colour if _drawn_value >= 0 else BELOW_ZERO)
	if _change < 0:
		_draw_stretch(_drawn_value, _drawn_value + _change, BELOW_ZERO.lightened(0.55))
	_bar.draw_line(Vector2(_x_of(0), 2), Vector2(_x_of(0), _bar.size.y - 2), Color("7a5f6c"), 2)


func _draw_stretch(from: float, to: float, colour: Color) -> void:
	var box: StyleBoxFlat = get_theme_stylebox("fill").duplicate()
	box.bg_color = colour
	var corner := Vector2(_x_of(from), (_bar.size.y - THICKNESS) / 2)
	_bar.draw_style_box(box, Rect2(corner, Vector2(_x_of(to) - corner.x, THICKNESS)).abs())


func _x_of(value: float) -> float:
	return clampf(inverse_lerp(_dimension.min, _dimension.max, value), 0, 1) * _bar.size.x
