@tool
extends VBoxContainer
## What one character feels toward another: each value, with the reasons that add up to it.

## Another character has been chosen to feel toward.
signal toward_chosen(id: String)
## A value has been typed or stepped.
signal value_set(dimension: String, value: int)

enum Column { NAME, VALUE }

const Look := preload("../look.gd")

const _BAR_SHARE := 0.45

var _others := []
var _meters: Dictionary[String, TreeItem] = {}

@onready var _tree: Tree = %Values
@onready var _toward: OptionButton = %Toward


func _ready() -> void:
	_toward.item_selected.connect(func(index: int) -> void: toward_chosen.emit(_others[index][0]))
	_tree.item_edited.connect(_on_edited)
	_tree.gui_input.connect(_on_tree_input)
	_tree.set_column_clip_content(Column.NAME, true)
	_tree.set_column_expand(Column.VALUE, false)
	_tree.set_column_custom_minimum_width(Column.VALUE, int(Look.scaled(72)))


## Shows a pair from the core's [code]watch[/code]; it is empty if there is nobody to show.
func show_pair(pair: Dictionary) -> void:
	%Name.text = pair.get("name", "Nobody yet")
	%Name.tooltip_text = %Name.text
	%Standing.text = "%s  ·  %s" % [pair.state, pair.emotion] if pair else ""
	_show_others(pair.get("others", []), pair.get("toward", ""))
	var meters: Array = pair.get("meters", [])
	if (
		not _tree.get_root()
		or meters.map(func(meter: Dictionary) -> String: return meter.id) != Array(_meters.keys())
	):
		_tree.clear()
		_meters.clear()
		_tree.create_item()
	for meter: Dictionary in meters:
		_show_meter(meter)
	_show_facts(pair.get("facts", {}))


## The line of a dimension. Its children are the reasons.
func meter_of(dimension: String) -> TreeItem:
	return _meters.get(dimension)


func _show_others(others: Array, toward: String) -> void:
	if _toward.get_popup().visible:
		return
	if others != _others:
		_others = others
		_toward.clear()
		for other: Array in others:
			_toward.add_item("toward " + other[1])
	_toward.visible = not others.is_empty()
	_toward.select(others.find_custom(func(other: Array) -> bool: return other[0] == toward))


func _show_meter(meter: Dictionary) -> void:
	if meter.id not in _meters:
		_meters[meter.id] = _new_meter()
	var item := _meters[meter.id]
	item.set_metadata(Column.NAME, meter)
	item.set_text(Column.NAME, meter.label)
	item.set_tooltip_text(Column.NAME, meter.band)
	item.set_range_config(Column.VALUE, meter.min, meter.max, 1)
	item.set_range(Column.VALUE, meter.value)
	var lines := Look.resize_rows(item, meter.reasons.size())
	for index: int in meter.reasons.size():
		var line := lines[index]
		var amount: int = meter.reasons[index][1]
		line.set_text(Column.NAME, meter.reasons[index][0])
		line.set_autowrap_mode(Column.NAME, TextServer.AUTOWRAP_WORD_SMART)
		line.set_custom_color(Column.NAME, Look.color("muted"))
		line.set_text(Column.VALUE, ("%+d" % amount).replace("-", "−"))
		line.set_custom_color(Column.VALUE, Look.color("error" if amount < 0 else "success"))
	_tree.queue_redraw()


func _show_facts(facts: Dictionary) -> void:
	var lines := Look.resize_rows(_tree.get_root(), _meters.size() + facts.size())
	var index := _meters.size()
	for title: String in facts:
		var line := lines[index]
		line.set_text(Column.NAME, "%s: %s" % [title, facts[title]])
		line.set_autowrap_mode(Column.NAME, TextServer.AUTOWRAP_WORD_SMART)
		line.set_custom_color(Column.NAME, Look.color("muted"))
		index += 1


func _new_meter() -> TreeItem:
	var item := _tree.get_root().create_child()
	item.set_cell_mode(Column.NAME, TreeItem.CELL_MODE_CUSTOM)
	item.set_custom_draw_callback(Column.NAME, _draw_bar)
	# A selection would be drawn over the bar.
	item.set_selectable(Column.NAME, false)
	item.set_cell_mode(Column.VALUE, TreeItem.CELL_MODE_RANGE)
	item.set_editable(Column.VALUE, true)
	item.set_tooltip_text(Column.VALUE, "Click to set this value.")
	return item


func _draw_bar(item: TreeItem, cell: Rect2) -> void:
	var meter: Dictionary = item.get_metadata(Column.NAME)
	var height := Look.scaled(8)
	var width := cell.size.x * _BAR_SHARE
	var track := Rect2(cell.end.x - width - height, cell.get_center().y - height / 2, width, height)
	var zero := remap(clampi(0, meter.min, meter.max), meter.min, meter.max, 0, track.size.x)
	var value := remap(meter.value, meter.min, meter.max, 0, track.size.x)
	var start := track.position + Vector2(zero, 0)
	_tree.draw_rect(track, Color(Look.color("font"), 0.12))
	var tone := Look.color("error" if meter.value < 0 else "accent")
	_tree.draw_rect(Rect2(start, Vector2(value - zero, height)).abs(), tone)
	_tree.draw_line(
		start - Vector2(0, height / 4), start + Vector2(0, height * 1.25), Look.color("muted")
	)


# A Tree wants a second click before it edits. The right half of the cell is the arrows.
func _on_tree_input(event: InputEvent) -> void:
	if (
		event is InputEventMouseButton
		and event.button_index == MOUSE_BUTTON_LEFT
		and not event.pressed
	):
		var item := _tree.get_item_at_position(event.position)
		if item and item.is_selected(Column.VALUE) and item.is_editable(Column.VALUE):
			var cell := _tree.get_item_area_rect(item, Column.VALUE)
			if event.position.x > cell.position.x and event.position.x < cell.get_center().x:
				_tree.edit_selected.call_deferred()


func _on_edited() -> void:
	var item := _tree.get_edited()
	value_set.emit(_meters.find_key(item), int(item.get_range(Column.VALUE)))
