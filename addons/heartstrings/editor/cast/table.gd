@tool
extends "grid.gd"
## The cast as a table, with the columns and the cells of the CSV file.

## A character's id has been double-clicked.
signal opened(id: String)

var _cast := {}
var _was_double_clicked := false


func _ready() -> void:
	item_activated.connect(_on_activated)


# A Tree edits a cell at a slow second click, but not at a double click.
func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		if not event.pressed and _was_double_clicked and get_item_at_position(event.position):
			edit_selected.call_deferred()
		_was_double_clicked = event.double_click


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
			items[index].set_editable(at + 1, true)
			items[index].set_edit_multiline(at + 1, "\n" in row.cells[at])
			items[index].set_icon(at + 1, Look.icon(&"StatusError") if problem else null)
			items[index].set_tooltip_text(at + 1, problem if problem else cast.columns[at].help)
	for column in columns:
		_fit(column, items.map(func(item: TreeItem) -> String: return item.get_text(column)))


func _on_edited(item: TreeItem, column: int) -> void:
	if item.get_text(column) != _cast.rows[item.get_index()].cells[column - 1]:
		var path: Array = [item.get_metadata(0)] + _cast.columns[column - 1]["keys"]
		edited.emit("set_cell", path, item.get_text(column))


func _on_activated() -> void:
	if get_selected_column() == 0:
		opened.emit(get_selected().get_metadata(0))
	else:
		edit_selected()
