@tool
extends RefCounted
## What the controls take from a game's Theme, and the plain parts that they are built from.

const Language := preload("../../results/language.gd")

## The Theme type that holds their colours and icons.
const TYPE := &"Heartstrings"

const _COLORS: Dictionary[StringName, Color] = {
	&"friendship": Color("3fa66b"),
	&"romance": Color("ee5580"),
	&"trust": Color("3d94cf"),
	&"respect": Color("e5a52e"),
	&"negative": Color("d0384f"),
	&"accent": Color("ee5580"),
	&"lover_of": Color("ee5580"),
	&"spouse_of": Color("a66be0"),
	&"follower_of": Color("3fa66b"),
	&"kin_of": Color("3d94cf"),
	&"rival_of": Color("e5962e"),
	&"enemy_of": Color("a8323f"),
}
# Not preloads: the plugin starts before a new project has imported its pictures.
const _ICON := "res://addons/heartstrings/controls/parts/%s.svg"

static var _icons: Dictionary[StringName, Texture2D] = {}


## The Theme's colour of that name. A dimension or a bond without one gets a hue of its own.
static func color(control: Control, name: StringName) -> Color:
	if control.has_theme_color(name, TYPE):
		return control.get_theme_color(name, TYPE)
	if name == &"track":
		return Color(text_color(control), 0.16)
	return _COLORS.get(name, Color.from_ok_hsl(String(name).hash() % 97 / 97.0, 0.7, 0.6))


## The colour of the Theme's text.
static func text_color(control: Control) -> Color:
	return control.get_theme_color(&"font_color", &"Label")


## The Theme's icon of that name, or else the addon's.
static func icon(control: Control, name: StringName) -> Texture2D:
	if control.has_theme_icon(name, TYPE):
		return control.get_theme_icon(name, TYPE)
	if name not in _icons:
		_icons[name] = load(_ICON % name)
	return _icons[name]


## Which way text runs. In a right-to-left language it does so even after a name in Latin letters.
static func text_direction() -> Control.TextDirection:
	var server := TextServerManager.get_primary_interface()
	var is_rtl := server.is_locale_right_to_left(Language.locale())
	return Control.TEXT_DIRECTION_RTL if is_rtl else Control.TEXT_DIRECTION_AUTO


## [param rect], which is measured from where lines start, as it lies in [param control].
static func mirrored(control: Control, rect: Rect2) -> Rect2:
	if control.is_layout_rtl():
		rect.position.x = control.size.x - rect.end.x
	return rect


## How wide a line of text is in the font of [param control].
static func text_width(control: Control, text: String) -> float:
	var font := control.get_theme_font(&"font")
	var font_size := control.get_theme_font_size(&"font_size")
	return font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x


## Adds [param part] to [param parent] under a name, and gives it back.
static func add(parent: Node, part: Control, name := "") -> Control:
	if name:
		part.name = name
	parent.add_child(part)
	return part


## A Label whose text is shown as it is: no markup, and no translation of a name.
static func label(variation := &"HeartstringsText", wraps := false) -> Label:
	var made := Label.new()
	made.theme_type_variation = variation
	made.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	made.text_direction = text_direction()
	if wraps:
		made.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
		made.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	return made


## A Button whose text is shown as it is.
static func button() -> Button:
	var made := Button.new()
	made.theme_type_variation = &"HeartstringsButton"
	made.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	made.text_direction = text_direction()
	made.mouse_filter = Control.MOUSE_FILTER_PASS  # So that a finger can scroll the list.
	return made


## Shows a button as locked or not. It is never disabled, so that it can be focused and say why.
static func lock(made: Button, is_locked: bool, picture: Texture2D = null) -> void:
	made.theme_type_variation = &"HeartstringsLocked" if is_locked else &"HeartstringsButton"
	made.icon = picture if picture or not is_locked else icon(made, &"lock")
	var is_dim := is_locked and not made.has_theme_stylebox(&"normal", &"HeartstringsLocked")
	made.self_modulate.a = 0.7 if is_dim else 1.0


## A list that scrolls down, and follows the focus.
static func scroller() -> ScrollContainer:
	var made := ScrollContainer.new()
	made.follow_focus = true
	made.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	made.size_flags_vertical = Control.SIZE_EXPAND_FILL
	return made


## Gives [param list] exactly [param count] children, keeping those it has and so the focus.
static func resize(list: Node, count: int, make: Callable) -> void:
	while list.get_child_count() > count:
		var last := list.get_child(-1)
		list.remove_child(last)
		last.queue_free()
	while list.get_child_count() < count:
		list.add_child(make.call())


## Draws the Theme's focus frame round a control that has none of its own.
static func draw_focus(control: Control) -> void:
	if control.has_focus():
		var frame := control.get_theme_stylebox(&"focus", &"Button")
		control.draw_style_box(frame, Rect2(Vector2.ZERO, control.size))


## Room round the contents of a panel. The default Theme's panels have none.
static func padding(pixels := 8) -> MarginContainer:
	var made := MarginContainer.new()
	made.mouse_filter = Control.MOUSE_FILTER_IGNORE
	for side: String in ["left", "top", "right", "bottom"]:
		made.add_theme_constant_override("margin_" + side, pixels)
	return made
