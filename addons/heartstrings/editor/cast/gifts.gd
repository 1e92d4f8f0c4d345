@tool
extends "grid.gd"
## Everyone's taste for every gift, coloured from the worst to the best. Each gift is a row.

const _OWN_ALPHA := 0.45
const _INHERITED_ALPHA := 0.16
# Thousands of cells take longer than a frame, so the rest wait for the next.
const _USEC_A_FRAME := 8000

var _cast := {}
var _labels := []
# The first row that may be out of date.
var _next := 0


func _init() -> void:
	item_edited.connect(func() -> void: _on_edited(get_edited(), get_edited_column()))
	theme_changed.connect(clear)


func _process(_delta: float) -> void:
	var deadline := Time.get_ticks_usec() + _USEC_A_FRAME
	while is_filling() and Time.get_ticks_usec() < deadline:
		var root := get_root()
		_show_row(root.get_child(_next) if _next < root.get_child_count() else root.create_child())
		_next += 1
	set_process(is_filling())


func show_cast(cast: Dictionary) -> void:
	var titles := ["Gift"]
	titles.append_array(cast.rows.map(func(row: Dictionary) -> String: return row.name))
	if cast.tastes != _cast.get("tastes") or columns != titles.size():
		clear()
	_cast = cast
	_labels = cast.tastes.values().map(func(each: Array) -> String: return each[0])
	_show_titles(titles)
	Look.resize_rows(get_root(), mini(get_root().get_child_count(), cast.items.size()))
	_fit(0, cast.items.map(func(each: Array) -> String: return each[1]))
	for column in range(1, columns):
		_fit(column, _labels.map(func(label: String) -> String: return "(%s)    " % label))
	_next = 0
	set_process(true)


## Whether some rows are still to be brought up to date.
func is_filling() -> bool:
	return get_root() != null and _next < _cast.items.size()


func _show_row(item: TreeItem) -> void:
	var cells: Array = _cast.rows.map(func(row: Dictionary) -> Array: return row.cells[_next])
	var shown := [_cast.items[_next], cells]
	if item.get_metadata(0) != shown:
		item.set_metadata(0, shown)
		item.set_text(0, shown[0][1])
		for at in cells.size():
			_show_taste(item, at + 1, cells[at][0], cells[at][1])


# The menu's first item leaves the taste to tags, traits and the default.
func _show_taste(item: TreeItem, column: int, id: String, is_own: bool) -> void:
	var taste: Array = _cast.tastes.get(id, ["none", 0.0])
	var usual: String = "(as usual)" if is_own else "(%s)" % taste[0]
	var chosen: int = _cast.tastes.keys().find(id) + 1 if is_own else 0
	Look.menu_cell(item, column, [usual] + _labels, chosen)
	var tint := Look.color("success" if taste[1] > 0 else "error")
	tint.a = absf(taste[1]) * (_OWN_ALPHA if is_own else _INHERITED_ALPHA)
	item.set_custom_bg_color(column, tint)
	item.set_custom_color(column, Look.color("font" if is_own else "muted"))
	item.set_tooltip_text(column, item.get_text(0))


func _on_edited(item: TreeItem, column: int) -> void:
	var shown: Array = item.get_metadata(0)
	var path := [_cast.rows[column - 1].id, "tastes", shown[0][0]]
	var chosen := int(item.get_range(column))
	# So that it is drawn again even if the edit is refused.
	item.set_metadata(0, [shown[0]])
	if chosen:
		edited.emit("set", path, _cast.tastes.keys()[chosen - 1])
	else:
		edited.emit("revert", path, null)
