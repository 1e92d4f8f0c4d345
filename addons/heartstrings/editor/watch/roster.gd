@tool
extends VBoxContainer
## The characters of a world, each with what they are to the player.

## A character has been clicked.
signal chosen(id: String)
## The search has changed.
signal searched

const Look := preload("../look.gd")

var _who := ""

@onready var _tree: Tree = %People


func _ready() -> void:
	for column in _tree.columns:
		_tree.set_column_clip_content(column, true)
	%Search.text_changed.connect(searched.emit.unbind(1))
	_tree.item_selected.connect(func() -> void: chosen.emit(_tree.get_selected().get_metadata(0)))


## What the names must contain.
func search() -> String:
	return %Search.text.strip_edges()


## Lists [param people], each an id, a name and a state, out of [param total].
func show_people(people: Array, total: int, who: String) -> void:
	var root := _tree.get_root() if _tree.get_root() else _tree.create_item()
	var items := Look.resize_rows(root, people.size())
	_tree.set_block_signals(true)
	_tree.deselect_all()
	for index in people.size():
		var item := items[index]
		item.set_metadata(0, people[index][0])
		item.set_text(0, people[index][1])
		item.set_tooltip_text(0, "%s (%s)" % [people[index][1], people[index][0]])
		item.set_text(1, people[index][2])
		item.set_custom_color(1, Look.color("muted"))
		if people[index][0] == who:
			item.select(0)
			if _who and who != _who:
				_tree.scroll_to_item(item)
	_tree.set_block_signals(false)
	_who = who
	%Count.text = "%d of %d" % [people.size(), total]
	%Count.visible = people.size() < total
