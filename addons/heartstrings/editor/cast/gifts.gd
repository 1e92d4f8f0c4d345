@tool
extends "grid.gd"
## Everyone's taste for every gift, coloured from the worst to the best.

const _OWN_ALPHA := 0.45
const _INHERITED_ALPHA := 0.16

var _cast := {}


func _init() -> void:
	item_edited.connect(func() -> void: _on_edited(get_edited(), get_edited_column()))


func show_cast(cast: Dictionary) -> void:
	_cast = cast
	var titles: Array = cast.items.map(func(each: Array) -> String: return each[1])
	var labels: Array = cast.tastes.values().map(func(each: Array) -> String: return each[0])
	var items := _lay_out(["Name"] + titles, cast.rows)
	for index in items.size():
		items[index].set_text(0, cast.rows[index].name)
		for at: int in titles.size():
			var cell: Array = cast.rows[index].cells[at]
			_show_taste(items[index], at + 1, labels, cell[0], cell[1])
			items[index].set_tooltip_text(at + 1, "%s, %s" % [cast.rows[index].name, titles[at]])
	_fit(0, cast.rows.map(func(row: Dictionary) -> String: return row.name))
	for column in range(1, columns):
		_fit(column, labels.map(func(label: String) -> String: return "(%s)    " % label))


# The first of the menu leaves it to tags, traits and everyone's tastes.
func _show_taste(item: TreeItem, column: int, labels: Array, id: String, is_own: bool) -> void:
	var taste: Array = _cast.tastes.get(id, ["none", 0.0])
	var usual: String = "(as usual)" if is_own else "(%s)" % taste[0]
	Look.menu_cell(
		item, column, [usual] + labels, _cast.tastes.keys().find(id) + 1 if is_own else 0
	)
	var tint := Look.color("success" if taste[1] > 0 else "error")
	tint.a = absf(taste[1]) * (_OWN_ALPHA if is_own else _INHERITED_ALPHA)
	item.set_custom_bg_color(column, tint)
	item.set_custom_color(column, Look.color("font" if is_own else "muted"))


func _on_edited(item: TreeItem, column: int) -> void:
	var path := [item.get_metadata(0), "tastes", _cast.items[column - 1][0]]
	var chosen := int(item.get_range(column))
	if chosen:
		edited.emit("set", path, _cast.tastes.keys()[chosen - 1])
	else:
		edited.emit("revert", path, null)
