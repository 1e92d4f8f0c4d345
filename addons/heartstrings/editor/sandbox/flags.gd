@tool
extends Tree
## The story flags that the rules list, to set in the sandbox.

## A flag has been given another value.
signal flag_set(id: String, value: Variant)

const Look := preload("../look.gd")

const _LIMIT := 1e9


func _ready() -> void:
	item_edited.connect(_on_edited)


## Shows each flag's value.
func show_flags(flags: Dictionary) -> void:
	var items := Look.resize_rows(get_root() if get_root() else create_item(), flags.size())
	for index in flags.size():
		var item := items[index]
		var value: Variant = flags.values()[index]
		item.set_text(0, flags.keys()[index])
		if value is bool:
			item.set_cell_mode(1, TreeItem.CELL_MODE_CHECK)
			item.set_checked(1, value)
		elif value is int:
			item.set_cell_mode(1, TreeItem.CELL_MODE_RANGE)
			item.set_range_config(1, -_LIMIT, _LIMIT, 1)
			item.set_range(1, value)
		else:
			item.set_cell_mode(1, TreeItem.CELL_MODE_STRING)
			item.set_text(1, value)
		item.set_editable(1, true)


func _on_edited() -> void:
	var item := get_edited()
	var values := {
		TreeItem.CELL_MODE_CHECK: item.is_checked(1),
		TreeItem.CELL_MODE_RANGE: int(item.get_range(1))
	}
	flag_set.emit(item.get_text(0), values.get(item.get_cell_mode(1), item.get_text(1)))
