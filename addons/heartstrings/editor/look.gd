@tool
extends RefCounted
## Makes the addon's scenes follow the editor's theme and scale.
##
## A scene names an editor icon in a node's [code]icon[/code] metadata, and takes its text styles
## from the type variations in [method theme].

const _HEART := """<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16">
<path d="M8 14.5 2.1 8.4a3.9 3.9 0 0 1 5.9-5.1 3.9 3.9 0 0 1 5.9 5.1z" fill="#%s"/></svg>"""
const _SWATCH := """<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16">
<rect x="%s" y="%s" width="%s" height="%s" rx="4" fill="#%s"/></svg>"""
const _GOLDEN_RATIO := 0.618034


## Gives a scene its theme, icons and sizes, now and whenever the editor's theme changes.
static func apply_theme(root: Control) -> void:
	var restyle := func() -> void:
		root.theme = theme()
		_style_nodes(root, false)
	root.theme = theme()
	_style_nodes(root, true)
	# Through a signal of the scene's own, so that the connection ends with the scene.
	root.add_user_signal("editor_theme_changed")
	root.connect("editor_theme_changed", restyle, CONNECT_DEFERRED)
	var editor := EditorInterface.get_base_control()
	editor.theme_changed.connect(root.emit_signal.bind("editor_theme_changed"))


## Makes a part of a scene that has its theme already.
static func make(scene: PackedScene) -> Control:
	var part: Control = scene.instantiate()
	_style_nodes(part, true)
	return part


## One of the editor's icons.
static func icon(name: StringName) -> Texture2D:
	return EditorInterface.get_editor_theme().get_icon(name, &"EditorIcons")


## One of the editor's colours: "font", "base", "accent", "error", "warning", "success" or "muted".
static func color(name: String) -> Color:
	if name == "muted":
		return Color(color("font"), 0.55)
	return EditorInterface.get_editor_theme().get_color(name + "_color", &"Editor")


## Whether the editor has light text on a dark ground.
static func is_dark() -> bool:
	return color("font").get_luminance() > 0.5


## A colour for the [param index]th of many things, far from those before it.
static func series(index: int) -> Color:
	var lightness := (0.62 if is_dark() else 0.66) + 0.07 * (index % 3 - 1)
	return Color.from_ok_hsl(fposmod(0.98 + index * _GOLDEN_RATIO, 1.0), 0.66, lightness)


## A length at the editor's scale.
static func scaled(pixels: float) -> float:
	return pixels * EditorInterface.get_editor_scale()


## How wide a line of text is in the font of [param control].
static func text_width(control: Control, text: String) -> float:
	var font := control.get_theme_font(&"font")
	var font_size := control.get_theme_font_size(&"font_size")
	return font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size).x


## The tab's icon.
static func heart() -> Texture2D:
	return DPITexture.create_from_string(
		_HEART % ("e0e0e0" if is_dark() else "5a5a5a"), scaled(1.0)
	)


## A rounded square of one colour, as large as an icon with [param width] of it filled.
static func swatch(fill: Color, width := 12.0) -> Texture2D:
	var edge := 8.0 - width / 2.0
	var source := _SWATCH % [edge, edge, width, width, fill.to_html(false)]
	return DPITexture.create_from_string(source, scaled(1.0))


## Gives an item of a tree [param count] children, and returns them. It keeps those that it has, and
## so the selection and the scroll position.
static func resize_rows(parent: TreeItem, count: int) -> Array[TreeItem]:
	while parent.get_child_count() > count:
		parent.get_child(-1).free()
	for index in range(parent.get_child_count(), count):
		parent.create_child()
	return parent.get_children()


## Fills [param tree] with a row for each entry, under its group's row. Returns the entries' rows.
static func grouped_rows(tree: Tree, entries: Array) -> Array[TreeItem]:
	tree.clear()
	var root := tree.create_item()
	var groups := {}
	var items: Array[TreeItem] = []
	for entry: Dictionary in entries:
		if entry.group not in groups:
			groups[entry.group] = root.create_child()
			groups[entry.group].set_text(0, entry.group)
			groups[entry.group].set_custom_color(0, color("muted"))
		items.append(groups[entry.group].create_child())
		items[-1].set_text(0, entry.label)
	return items


## Makes a cell of a tree a menu of [param texts].
static func menu_cell(item: TreeItem, column: int, texts: Array, chosen: int) -> void:
	# A tree takes a comma for the end of a text, and a colon for the start of its number.
	var plain := func(text: String) -> String: return text.replace(",", "‚").replace(":", "∶")
	item.set_cell_mode(column, TreeItem.CELL_MODE_RANGE)
	item.set_text(column, ",".join(texts.map(plain)))
	item.set_range(column, chosen)
	item.set_editable(column, true)


## The type variations that the scenes use.
static func theme() -> Theme:
	var editor := EditorInterface.get_editor_theme()
	var made := Theme.new()
	for tone: String in ["muted", "error", "warning", "success"]:
		made.set_type_variation(tone.capitalize() + "Label", &"Label")
		made.set_color(&"font_color", tone.capitalize() + "Label", color(tone))
	var bold := editor.get_font(&"bold", &"EditorFonts")
	made.set_type_variation(&"TitleLabel", &"Label")
	made.set_font(&"font", &"TitleLabel", bold)
	made.set_font_size(&"font_size", &"TitleLabel", editor.default_font_size + int(scaled(3)))
	made.set_type_variation(&"GroupButton", &"FlatButton")
	made.set_font(&"font", &"GroupButton", bold)
	made.set_type_variation(&"SourceLabel", &"Label")
	made.set_font(&"font", &"SourceLabel", editor.get_font(&"source", &"EditorFonts"))
	made.set_type_variation(&"LegendButton", &"FlatButton")
	made.set_stylebox(&"pressed", &"LegendButton", editor.get_stylebox(&"normal", &"FlatButton"))
	for part: String in ["font", "icon"]:
		var shown := color("font") if part == "font" else Color.WHITE
		made.set_color(part + "_pressed_color", &"LegendButton", shown)
		made.set_color(part + "_hover_pressed_color", &"LegendButton", shown)
	made.set_color(&"font_color", &"LegendButton", Color(color("font"), 0.35))
	made.set_color(&"icon_normal_color", &"LegendButton", Color(Color.WHITE, 0.2))
	_add_slim(made, "Button")
	_add_slim(made, "OptionButton")
	_add_panel(made, &"RowPanel", Color.TRANSPARENT, 0)
	_add_panel(made, &"GroupPanel", Color(color("font"), 0.07), 0)
	_add_panel(made, &"HeadingPanel", Color(color("accent"), 0.16), 0)
	_add_panel(made, &"CardPanel", Color(color("font"), 0.05), 8)
	_add_panel(made, &"BannerPanel", Color(color("accent"), 0.15), 6)
	return made


# As high as a line of text, so that a form's rows are even.
static func _add_slim(made: Theme, type: String) -> void:
	var editor := EditorInterface.get_editor_theme()
	var line := editor.get_stylebox(&"normal", &"LineEdit")
	made.set_type_variation("Slim" + type, type)
	for state in editor.get_stylebox_list(&"Button"):
		var box: StyleBox = editor.get_stylebox(state, &"Button").duplicate()
		box.content_margin_top = line.get_margin(SIDE_TOP)
		box.content_margin_bottom = line.get_margin(SIDE_BOTTOM)
		made.set_stylebox(state, "Slim" + type, box)


static func _add_panel(made: Theme, variation: StringName, fill: Color, margin: int) -> void:
	var box := StyleBoxFlat.new()
	box.bg_color = fill
	box.set_corner_radius_all(int(scaled(4)))
	box.set_content_margin_all(scaled(margin))
	made.set_type_variation(variation, &"PanelContainer")
	made.set_stylebox(&"panel", variation, box)


static func _style_nodes(node: Node, is_new: bool) -> void:
	if is_new and node is Control:
		node.custom_minimum_size *= scaled(1.0)
	if node.has_meta(&"icon"):
		var slot := &"right_icon" if node is LineEdit else &"icon"
		node.set(&"texture" if node is TextureRect else slot, icon(node.get_meta(&"icon")))
	for child in node.get_children():
		_style_nodes(child, is_new)
