class_name ScreenShape
extends Node
## Fits the game to its window: wide, or as on a phone that is held upright or sideways.
##
## It sets the scale and the theme. The [Variants] in each scene rearrange that scene.

enum { WIDE, UPRIGHT, SIDEWAYS }

const _SIZES: Array[Vector2i] = [Vector2i(1280, 720), Vector2i(390, 720), Vector2i(720, 390)]
const _LEAST_WIDE := Vector2(900, 500)
const _FINGER := 44.0
const _PHONE_FONT_SIZE := 14
const _PHONE_FONT_SIZES: Dictionary[StringName, int] = {
	&"Title": 36,
	&"Heading": 19,
	&"Primary": 16,
	&"Speech": 16,
	&"Subtitle": 16,
	&"NamePlate": 15,
	&"HeartstringsStory": 15,
	&"TabContainer": _PHONE_FONT_SIZE,
}
const _PRESSED_TYPES: Array[StringName] = [
	&"Button", &"Primary", &"Action", &"Urgent", &"HeartstringsLocked", &"LineEdit", &"TabContainer"
]

## The shape that the window has now.
static var current := WIDE

@onready var _screen: Control = get_parent()
@onready var _wide_theme := _screen.theme


func _ready() -> void:
	current = WIDE
	get_window().size_changed.connect(_fit)
	_fit()


func _fit() -> void:
	var shape := _shape_of(Vector2(get_window().size) / DisplayServer.screen_get_scale())
	var is_new := shape != current
	current = shape
	get_window().content_scale_size = _SIZES[shape]
	if is_new:
		_screen.theme = _wide_theme if shape == WIDE else _phone_theme()
		get_tree().call_group(Variants.GROUP, &"apply")


func _shape_of(points: Vector2) -> int:
	if points.y > points.x:
		return UPRIGHT
	return SIDEWAYS if points.x < _LEAST_WIDE.x or points.y < _LEAST_WIDE.y else WIDE


# Smaller headings and margins, and all that can be pressed as tall as a finger.
func _phone_theme() -> Theme:
	var theme: Theme = _wide_theme.duplicate()
	theme.default_font_size = _PHONE_FONT_SIZE
	for type in _PHONE_FONT_SIZES:
		theme.set_font_size(&"font_size", type, _PHONE_FONT_SIZES[type])
	var padding := Vector2(8, (_FINGER - ThemeDB.fallback_font.get_height(_PHONE_FONT_SIZE)) / 2)
	for type in _PRESSED_TYPES:
		for style in theme.get_stylebox_list(type):
			if style != "panel":
				_pad(theme, style, type, padding)
	_pad(theme, &"panel", &"PanelContainer", Vector2(9, 9))
	return theme


func _pad(theme: Theme, style: StringName, type: StringName, padding: Vector2) -> void:
	var box: StyleBox = theme.get_stylebox(style, type).duplicate()
	box.set_content_margin_all(padding.y)
	box.content_margin_left = padding.x
	box.content_margin_right = padding.x
	theme.set_stylebox(style, type, box)
