@tool
extends ScrollContainer
## A chat's transcript. It follows the newest line, unless the player has scrolled back.

const Style := preload("style.gd")
const Wording := preload("wording.gd")

# Stand-ins for [i] and [/i] while a line's BBCode is escaped, from Unicode's private use area.
const _OPEN := "\ue0f0"
const _CLOSE := "\ue0f1"
const _SLANT := Transform2D(Vector2(1.0, 0.2), Vector2(0.0, 1.0), Vector2.ZERO)
const _STEP := 40.0

var _lines := VBoxContainer.new()
# Games style Labels, so the lines copy this one's look.
var _sample := Style.label()
var _is_look_stale := true
var _follows := true


func _init() -> void:
	horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	size_flags_vertical = Control.SIZE_EXPAND_FILL
	custom_minimum_size = Vector2(280, 100)
	Style.add(self, _lines, "Lines").size_flags_horizontal = Control.SIZE_EXPAND_FILL
	Style.add(self, _sample).hide()
	var bar := get_v_scroll_bar()
	bar.focus_mode = Control.FOCUS_ALL
	bar.custom_step = _STEP
	bar.changed.connect(_scroll_if_following, CONNECT_DEFERRED)
	bar.value_changed.connect(
		func(at: float) -> void: _follows = at >= bar.max_value - bar.page - 2
	)


func _notification(what: int) -> void:
	if what == NOTIFICATION_THEME_CHANGED:
		_is_look_stale = true


## Shows each of [param lines], which is a name, a text, and whether it is the player's own.
func show_lines(lines: Array[Array]) -> void:
	if _is_look_stale:
		_copy_look()
	Style.resize(_lines, lines.size(), _new_line)
	for index in lines.size():
		var label: RichTextLabel = _lines.get_child(index)
		var line := Wording.named(_without_markers(lines[index][0]), _with_actions(lines[index][1]))
		label.text = line.replace("[", "[lb]").replace(_OPEN, "[i]").replace(_CLOSE, "[/i]")
		label.self_modulate.a = 0.7 if lines[index][2] else 1.0


## Goes to the newest line, and stays with it.
func follow() -> void:
	_follows = true
	_scroll_if_following()


## Scrolls by so many pages.
func turn_pages(count: int) -> void:
	get_v_scroll_bar().value += count * maxf(size.y - _STEP, _STEP)


static func _without_markers(text: String) -> String:
	return text.replace(_OPEN, "").replace(_CLOSE, "")


# Marks *smiles* and **smiles**, but not 2 * 3, 2*3*4 or d*mn.
static func _with_actions(text: String) -> String:
	text = _without_markers(text)
	var at := text.find("*")
	while at >= 0:
		var stars := "**" if text.substr(at, 2) == "**" else "*"
		var start := at + stars.length()
		var end := text.find(stars, start)
		var action := text.substr(start, maxi(end - start, 0))
		var is_in_a_word := at > 0 and ("_" + text[at - 1]).is_valid_ascii_identifier()
		if action and action == action.strip_edges() and not is_in_a_word:
			text = text.left(at) + _OPEN + action + _CLOSE + text.substr(end + stars.length())
		at = text.find("*", start)
	return text


func _new_line() -> RichTextLabel:
	var made := RichTextLabel.new()
	made.bbcode_enabled = true
	made.fit_content = true
	made.scroll_active = false
	made.mouse_filter = Control.MOUSE_FILTER_IGNORE
	made.focus_mode = Control.FOCUS_NONE
	made.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	made.text_direction = Style.text_direction()
	return made


func _copy_look() -> void:
	_is_look_stale = false
	var slanted := FontVariation.new()
	slanted.base_font = _sample.get_theme_font(&"font")
	slanted.variation_transform = _SLANT
	# A Theme gives its default font for any name that it lacks.
	var italics := get_theme_font(&"italics", Style.TYPE)
	italics = slanted if italics == get_theme_font(&"none", Style.TYPE) else italics
	var look := Theme.new()
	for style: String in ["normal", "italics"]:
		var font := slanted.base_font if style == "normal" else italics
		look.set_font(style + "_font", &"RichTextLabel", font)
		var pixels := _sample.get_theme_font_size(&"font_size")
		look.set_font_size(style + "_font_size", &"RichTextLabel", pixels)
	look.set_color(&"default_color", &"RichTextLabel", _sample.get_theme_color(&"font_color"))
	look.set_stylebox(&"normal", &"RichTextLabel", StyleBoxEmpty.new())
	_lines.theme = look


func _scroll_if_following() -> void:
	if _follows:
		scroll_vertical = int(get_v_scroll_bar().max_value)
