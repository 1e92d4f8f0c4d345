@tool
extends GraphNode
## One storylet in the graph, with a dot for every way out of it.

## The key at this path has been clicked.
signal chosen(path: Array)

const ExitScene := preload("exit.tscn")
const Look := preload("../look.gd")
const Marks := preload("../playtest/marks.gd")

const _TINT := 0.4

## The storylet as the core describes it.
var data := {}

var _exits: Array[Button] = []
var _mark := TextureRect.new()
var _marked_with := []


## Fills it in, once it is in the tree.
func show_data(card: Dictionary) -> void:
	data = card
	title = card.title
	get_titlebar_hbox().get_child(0).text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_mark.stretch_mode = TextureRect.STRETCH_KEEP_CENTERED
	get_titlebar_hbox().add_child(_mark)
	# The theme's own dot does not grow with the editor's scale.
	add_theme_icon_override(&"port", Look.swatch(Color.WHITE, 10))
	minimum_size_changed.connect(reset_size)
	%People.text = "With " + (", ".join(card.who) if card.who else "anyone")
	%People.text += ", toward " + ", ".join(card.toward) if card.toward else ""
	%People.tooltip_text = %People.text
	set_slot_enabled_left(0, true)
	set_slot_color_left(0, Look.color("accent"))
	_show_text(%When, "When " + card.when if card.when else "")
	if card.when:
		for need: Dictionary in card.needs:
			%When.tooltip_text += "\n%s  ←  %s %s" % [need.clause, need.storylet, need.choice]
	_show_text(%Text, card.text)
	_show_text(%Problem, card.problem)
	for exit: Dictionary in card.exits:
		_add_exit(exit)


## Marks it and its choices with what a playtest found, which is by kind and id.
func show_coverage(coverage: Dictionary[Array, Dictionary]) -> void:
	var keys := [["storylet", data.id]]
	for exit: Dictionary in data.exits:
		keys.append(["choice", "%s:%s" % [data.id, exit.choice]])
	var rows := keys.map(func(key: Array) -> Variant: return coverage.get(key))
	if rows == _marked_with:
		return
	_marked_with = rows
	_mark.texture = _icon(rows[0])
	tooltip_text = _words(rows[0])
	for index in _exits.size():
		var lines := [data.exits[index].label, data.exits[index].help, _words(rows[index + 1])]
		_exits[index].icon = _icon(rows[index + 1])
		_exits[index].tooltip_text = "\n".join(lines.filter(len))
	for style: StringName in [&"titlebar", &"titlebar_selected"]:
		remove_theme_stylebox_override(style)
		var box: StyleBox = get_theme_stylebox(style).duplicate()
		if rows[0] and box is StyleBoxFlat:
			box.bg_color = box.bg_color.lerp(Look.color(Marks.of(rows[0])[2]), _TINT)
			add_theme_stylebox_override(style, box)


## Where a dashed line starts, inside the card: at a [param choice], or with "" at the title.
func outlet(choice: String) -> Vector2:
	for index in _exits.size():
		if choice and data.exits[index].choice == choice:
			return Vector2(size.x, _exits[index].get_rect().get_center().y)
	return Vector2(size.x, %People.position.y / 2)


## Where a dashed line ends, inside the card.
func inlet() -> Vector2:
	return Vector2(0, get_child(1).get_rect().get_center().y)


func _icon(row: Variant) -> Texture2D:
	return Look.icon(Marks.of(row)[1]) if row else null


func _words(row: Variant) -> String:
	return "%s.\n%s" % [Marks.of(row)[0], row.message.replace(". ", ".\n")] if row else ""


func _show_text(label: Label, text: String) -> void:
	if text.is_empty():
		label.free()
		return
	label.text = text
	label.tooltip_text = text
	# A label that is trimmed asks for no room of its own.
	var lines := label.max_lines_visible
	var font_size := label.get_theme_font_size(&"font_size")
	var width := custom_minimum_size.x - get_theme_stylebox(&"panel").get_minimum_size().x
	var block := label.get_theme_font(&"font").get_multiline_string_size(
		text, HORIZONTAL_ALIGNMENT_LEFT, width, font_size, lines
	)
	label.custom_minimum_size.y = block.y + Look.scaled(4) * (lines + 1)


# The button acts on press and not on release: the press saves any typing, which may rebuild the
# card before the release.
func _add_exit(exit: Dictionary) -> void:
	var button: Button = ExitScene.instantiate()
	button.text = exit.label
	button.flat = exit.choice.is_empty()
	var key: Array = exit.path.slice(0, -1) if exit.path.size() > 3 else exit.path
	button.pressed.connect(chosen.emit.bind(key))
	add_child(button)
	_exits.append(button)
	set_slot_enabled_right(button.get_index(), true)
	var tone := "warning" if exit.path.size() > 5 else "accent"
	set_slot_color_right(button.get_index(), Look.color(tone))
