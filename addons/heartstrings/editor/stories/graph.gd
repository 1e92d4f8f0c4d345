@tool
extends GraphEdit
## Draws storylets as cards. A solid line is a [code]next[/code], and a dashed one is a need.

## A storylet, or the key at this path inside one, has been clicked.
signal chosen(path: Array)
## The [code]next[/code] key at [param path] is to name this storylet, or with "" none.
signal linked(path: Array, id: String)
## A line from the [code]next[/code] key at [param path] has been dropped on empty space. It begins
## at [param exit].
signal dropped_on_empty(path: Array, exit: Control)

const CardScene := preload("card.tscn")
const HsStoryletCard := preload("card.gd")
const Look := preload("../look.gd")

const _COLUMN := 285
const _GAP := 20
const _BEND := 16
const _MARGIN := Vector2(20, 56)
# How far a card's dots stick out.
const _REACH := 16

var _groups: Variant = null
var _nodes: Dictionary[String, HsStoryletCard] = {}
var _marked := ""
# The path of the exit whose line is being dragged. Dropping it on empty space cuts the link.
var _picked_up := []
var _picked_up_from := ""
var _released_at := Vector2.ZERO


func _ready() -> void:
	theme_changed.connect(func() -> void: _groups = null)
	node_selected.connect(_on_selected)
	connection_request.connect(_on_connected)
	disconnection_request.connect(_on_picked_up)
	connection_to_empty.connect(_on_dropped)
	connection_drag_ended.connect(_on_drag_ended, CONNECT_DEFERRED)


func _draw() -> void:
	for card: HsStoryletCard in _nodes.values():
		for need: Dictionary in card.data.needs:
			if card.selected or not need.is_common:
				_draw_need(_nodes[need.storylet], need.choice, card)


func _input(event: InputEvent) -> void:
	if _picked_up and event is InputEventMouseButton:
		_released_at = make_input_local(event).position


## Shows [param groups], each of which is columns of cards. Cards that are the same are kept.
func show_groups(groups: Array) -> void:
	if groups == _groups:
		return
	var old := _nodes
	_nodes = {}
	clear_connections()
	for group: Array in groups:
		for column: Array in group:
			for data: Dictionary in column:
				var is_same: bool = _groups != null and data.id in old and old[data.id].data == data
				_nodes[data.id] = old[data.id] if is_same else _make_card(data)
	for id in old:
		if _nodes.get(id) != old[id]:
			remove_child(old[id])
			old[id].queue_free()
	if _nodes.keys() != old.keys():
		_marked = ""
	_groups = groups
	_lay_out()
	_draw_links()


## Marks the cards with a playtest's [param coverage], or with none clears them.
func show_coverage(coverage: Array) -> void:
	var rows: Dictionary[Array, Dictionary] = {}
	for row: Dictionary in coverage:
		rows[[row.kind, row.id]] = row
	for card: HsStoryletCard in _nodes.values():
		card.show_coverage(rows)


## Marks a storylet as the chosen one, and scrolls to it unless it was just clicked.
func mark(id: String) -> void:
	var is_new := id != _marked and not _nodes[id].selected
	_marked = id
	set_selected(_nodes[id])
	queue_redraw()
	if is_new:
		_scroll_to_marked()


# Scrolls no more than it must, so that the card which leads to the marked one stays in view.
func _scroll_to_marked() -> void:
	# The graph has its size, and knows how far it can scroll, only after a frame.
	await get_tree().process_frame
	await get_tree().process_frame
	if _marked in _nodes:
		var card := Rect2(_nodes[_marked].position_offset * zoom, _nodes[_marked].size * zoom)
		var least := card.end + _GAP * Vector2.ONE * Look.scaled(1.0) - size
		scroll_offset = scroll_offset.max(least).min(card.position - _MARGIN * Look.scaled(1.0))


func _draw_links() -> void:
	for node: HsStoryletCard in _nodes.values():
		var exits: Array = node.data.exits
		for port in exits.size():
			if exits[port].next in _nodes:
				connect_node(node.name, port, _nodes[exits[port].next].name, 0)


func _make_card(data: Dictionary) -> HsStoryletCard:
	var card: HsStoryletCard = Look.make(CardScene)
	# A node's name cannot hold every id.
	card.name = "Card%d" % card.get_instance_id()
	add_child(card)
	card.show_data(data)
	card.chosen.connect(chosen.emit)
	card.item_rect_changed.connect(queue_redraw)
	return card


# Groups stand side by side, in rows about as wide as makes the whole a square.
func _lay_out() -> void:
	var width := Look.scaled(_COLUMN) * ceilf(sqrt(_nodes.size()))
	var corner := Vector2.ZERO
	var bottom := 0.0
	for group: Array in _groups:
		if corner.x and corner.x + Look.scaled(_COLUMN) * group.size() > width:
			corner = Vector2(0, bottom + Look.scaled(_GAP))
		for column: Array in group:
			var y := corner.y
			for data: Dictionary in column:
				var card := _nodes[data.id]
				card.position_offset = Vector2(corner.x, y) + _MARGIN * Look.scaled(1.0)
				y += card.get_combined_minimum_size().y + Look.scaled(_GAP)
			bottom = maxf(bottom, y)
			corner.x += Look.scaled(_COLUMN)
		corner.x += Look.scaled(_GAP) * 2 if group.size() > 1 else 0.0


func _draw_need(source: HsStoryletCard, choice: String, card: HsStoryletCard) -> void:
	var from := source.position + source.outlet(choice) * zoom
	var to := card.position + card.inlet() * zoom
	if not Rect2(from, Vector2.ZERO).expand(to).grow(1).intersects(Rect2(Vector2.ZERO, size)):
		return
	var is_chosen := source.selected or card.selected
	var color := Color(Look.color("font"), 0.8 if is_chosen else 0.4)
	var thickness := Look.scaled(2.0 if is_chosen else 1.0)
	var bend := Vector2(Look.scaled(_BEND) * zoom, 0)
	var tip := Vector2(Look.scaled(8), Look.scaled(4)) * zoom
	for piece: Array in [[from, from + bend], [from + bend, to - bend], [to - bend, to]]:
		draw_dashed_line(piece[0], piece[1], color, thickness, Look.scaled(5), true, true)
	draw_colored_polygon([to, to - tip, to - tip * Vector2(1, -1)], color)


func _path_of(node_name: StringName, port: int) -> Array:
	return get_node(NodePath(node_name)).data.exits[port].path


func _on_selected(node: HsStoryletCard) -> void:
	var id: String = node.data.id
	if id != _marked:
		chosen.emit(["storylets", id])


func _on_connected(from: StringName, port: int, to: StringName, _to_port: int) -> void:
	_picked_up = []
	linked.emit(_path_of(from, port), get_node(NodePath(to)).data.id)


func _on_picked_up(from: StringName, port: int, to: StringName, to_port: int) -> void:
	_picked_up = _path_of(from, port)
	_picked_up_from = get_node(NodePath(to)).data.id
	disconnect_node(from, port, to, to_port)


func _on_dropped(from: StringName, port: int, at: Vector2) -> void:
	if _picked_up:
		return
	var path := _path_of(from, port)
	var target := _card_at(at)
	if not target:
		var node: GraphNode = get_node(NodePath(from))
		dropped_on_empty.emit(path, node.get_child(node.get_output_port_slot(port)))
	elif target != path[1]:
		linked.emit(path, target)


# Godot does not report a line that was picked up as dropped, unless it is on a dot.
func _on_drag_ended() -> void:
	var target := _card_at(_released_at)
	if _picked_up and target not in [_picked_up[1], _picked_up_from]:
		linked.emit(_picked_up, target)
	_picked_up = []
	_draw_links()


func _card_at(at: Vector2) -> String:
	for id in _nodes:
		if _nodes[id].get_rect().grow(Look.scaled(_REACH)).has_point(at):
			return id
	return ""
