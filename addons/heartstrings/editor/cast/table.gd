@tool
extends "grid.gd"
## The cast as a table, with the columns and the cells of the CSV file.

## The form that has the key at [param path], which begins with a character's id, is wanted.
signal opened(path: Array)
## The typing in a cell has ended, whether or not it changed anything.
signal typing_ended

const _INPUT_WIDTH := 220

var _cast := {}
var _to_select := ""
var _typed_in: TreeItem
var _typed_column := 0

# A Tree's own field drops what has been typed when the next click is on another cell.
@onready var _input: LineEdit = %CellInput


func _ready() -> void:
	item_activated.connect(_open_cell)
	draw.connect(_place_input)
	_input.focus_exited.connect(_end_typing)
	_input.text_submitted.connect(grab_focus.unbind(1))
	_input.gui_input.connect(_cancel_on_escape)


# As in a spreadsheet, typing replaces the selected cell.
func _gui_input(event: InputEvent) -> void:
	if event is InputEventKey and event.pressed and event.unicode > KEY_SPACE:
		if get_selected() and get_selected_column() and not event.is_command_or_control_pressed():
			accept_event()
			_open_cell()
			_input.text = char(event.unicode)
			_input.caret_column = 1


## Whether a cell is being typed in. The rows must stay as they are meanwhile.
func is_typing() -> bool:
	return _typed_in != null


## Selects this character's name, as soon as they have a row.
func select_when_shown(id: String) -> void:
	_to_select = id


func show_cast(cast: Dictionary) -> void:
	_cast = cast
	var titles: Array = cast.columns.map(func(each: Dictionary) -> String: return each.title)
	var items := _lay_out(["Id"] + titles, cast.rows)
	for index in items.size():
		var row: Dictionary = cast.rows[index]
		items[index].set_text(0, row.id)
		items[index].set_custom_color(0, Look.color("accent"))
		for column in columns:
			items[index].set_custom_bg_color(column, Color(Look.color("font"), index % 2 * 0.05))
		for at: int in row.cells.size():
			var problem: String = row.problems[at]
			items[index].set_text(at + 1, row.cells[at])
			items[index].set_icon(at + 1, Look.icon(&"StatusError") if problem else null)
			var help: String = problem if problem else cast.columns[at].help
			items[index].set_tooltip_text(at + 1, "%s, %s\n%s" % [row.id, titles[at], help])
		if row.id == _to_select:
			_to_select = ""
			set_selected(items[index], 1)
			grab_focus()
			ensure_cursor_is_visible()
	for column in columns:
		_fit(column, items.map(func(item: TreeItem) -> String: return item.get_text(column)))


func _open_cell() -> void:
	var item := get_selected()
	var column := get_selected_column()
	if column == 0 or "\n" in item.get_text(column):
		opened.emit(_path_of(item, column))
		return
	_typed_in = item
	_typed_column = column
	var box: StyleBox = get_theme_stylebox(&"normal", &"LineEdit").duplicate()
	if box is StyleBoxFlat:
		box.bg_color = Look.color("base").blend(box.bg_color)
	_input.add_theme_stylebox_override(&"normal", box)
	_input.text = item.get_text(column)
	_input.show()
	_place_input()
	_input.grab_focus()
	_input.edit()
	_input.select_all()


func _place_input() -> void:
	if is_typing():
		var cell := get_item_area_rect(_typed_in, _typed_column)
		_input.size = Vector2(maxf(cell.size.x, Look.scaled(_INPUT_WIDTH)), 0)
		_input.position.x = clampf(cell.position.x, 0, size.x - _input.size.x)
		_input.position.y = cell.get_center().y - _input.size.y / 2


func _cancel_on_escape(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel"):
		_input.text = _typed_in.get_text(_typed_column)
		_input.accept_event()
		grab_focus()


func _end_typing() -> void:
	var item := _typed_in
	_typed_in = null
	_input.hide()
	if item and _input.text != item.get_text(_typed_column):
		item.set_text(_typed_column, _input.text)
		edited.emit("set_cell", _path_of(item, _typed_column), _input.text)
	typing_ended.emit()


func _path_of(item: TreeItem, column: int) -> Array:
	return [item.get_metadata(0)] + (_cast.columns[column - 1]["keys"] if column else [])
