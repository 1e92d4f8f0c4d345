@tool
extends Button
## A button that opens a list of things to say. Unlike a PopupMenu, the list wraps its lines, and
## never covers the button, so a second click closes it.

## The player has picked this line.
signal picked(index: int)

const Style := preload("style.gd")

const _GAP := 4.0

var _panel := PanelContainer.new()
var _scroller := Style.scroller()
var _lines := VBoxContainer.new()


func _init() -> void:
	theme_type_variation = &"HeartstringsButton"
	auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	toggle_mode = true
	toggled.connect(_on_toggled)
	_panel.theme_type_variation = &"HeartstringsPanel"
	_panel.top_level = true
	_panel.z_index = 100
	_panel.hide()
	Style.add(Style.add(self, _panel, "List"), _scroller)
	Style.add(_scroller, _lines, "Lines").size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_lines.minimum_size_changed.connect(_place)


func _input(event: InputEvent) -> void:
	if not button_pressed:
		return
	if event.is_action_pressed(&"ui_cancel"):
		button_pressed = false
		get_viewport().set_input_as_handled()
	elif event is InputEventMouseButton and event.is_pressed():
		button_pressed = _is_under(self, event) or _is_under(_panel, event)


func _process(_delta: float) -> void:
	if not button_pressed:
		return
	var focused := get_viewport().gui_get_focus_owner()
	var has_left := focused and focused != self and not is_ancestor_of(focused)
	if has_left or disabled or not is_visible_in_tree():
		button_pressed = false


## Makes these the lines of the list.
func offer(lines: Array) -> void:
	Style.resize(_lines, lines.size(), _make_line)
	for index in lines.size():
		_lines.get_child(index).text = lines[index]


func _make_line() -> Button:
	var line := Style.button()
	line.alignment = HORIZONTAL_ALIGNMENT_LEFT
	line.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	line.pressed.connect(_pick.bind(_lines.get_child_count()))
	return line


func _pick(index: int) -> void:
	button_pressed = false
	picked.emit(index)


func _on_toggled(is_open: bool) -> void:
	var focused := get_viewport().gui_get_focus_owner()
	_panel.visible = is_open
	if is_open and _lines.get_child_count():
		_place()
		_lines.get_child(0).grab_focus()
	elif focused and is_ancestor_of(focused):
		grab_focus()


# As wide as the row that the button is in, and on whichever side of it has more room.
func _place() -> void:
	if not _panel.is_visible_in_tree():
		return
	var row := get_parent_control().get_global_rect().grow_individual(0, _GAP, 0, _GAP)
	var screen := get_canvas_transform().affine_inverse() * get_viewport_rect()
	var above := row.position.y - screen.position.y
	var below := screen.end.y - row.end.y
	var frame := _panel.get_theme_stylebox(&"panel").get_minimum_size().y
	var height := minf(_lines.get_combined_minimum_size().y + frame, maxf(above, below))
	_panel.size = Vector2(row.size.x, height)
	_panel.position = Vector2(
		row.position.x, row.position.y - height if above > below else row.end.y
	)


func _is_under(control: Control, event: InputEventMouseButton) -> bool:
	return Rect2(Vector2.ZERO, control.size).has_point(control.make_input_local(event).position)
