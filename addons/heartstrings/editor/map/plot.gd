@tool
extends Control
## Draws the state map, with its axes, the states' names and a route.

## The [param index]th state has been clicked.
signal chosen(index: int)

const Look := preload("../look.gd")

const _TICKS := 4
const _INK := Color("15171c")
const _FADED := 0.45

var _chart := {}
var _picture: ImageTexture
var _route: Array = []
var _marked := -1


func _draw() -> void:
	if _chart.is_empty():
		return
	draw_texture_rect(_picture, _area(), false)
	_draw_axes()
	for state: Dictionary in _chart.states:
		if state.spot:
			_draw_name(state.label, state.spot)
	_draw_route()


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_LEFT:
		var state := _state_in(_cell_at(event.position))
		if state >= 0:
			chosen.emit(state)


func _get_tooltip(at: Vector2) -> String:
	var cell := _cell_at(at)
	if _state_in(cell) < 0:
		return ""
	var values := [_name_of(_chart.x), _chart.xs[cell.x], _name_of(_chart.y), _chart.ys[cell.y]]
	return _chart.states[_state_in(cell)].label + "\n%s %d, %s %d" % values


## Shows a map from the core, with the [param goal]th state brought out, or none if it is -1.
func show_chart(chart: Dictionary, goal: int) -> void:
	_chart = chart
	if chart:
		var image := Image.create_empty(chart.xs.size(), chart.ys.size(), false, Image.FORMAT_RGBA8)
		var colors: Array[Color] = []
		for index: int in chart.states.size():
			var color := Look.series(index)
			var grey := Color.from_ok_hsl(
				0.0, 0.0, color.ok_hsl_l + (0.0 if Look.is_dark() else 0.2)
			)
			colors.append(color if goal in [-1, index] else color.lerp(grey, _FADED))
		for run: Array in chart.runs:
			image.fill_rect(Rect2i(run[1], run[0], run[2], 1), colors[run[3]])
		image.flip_y()
		_picture = ImageTexture.create_from_image(image)
	queue_redraw()


## Draws a route through [param points], each the values of every dimension.
func show_route(points: Array) -> void:
	_route = points
	mark(-1)


## Rings the route's [param index]th point.
func mark(index: int) -> void:
	_marked = index
	queue_redraw()


func _area() -> Rect2:
	var line := _font().get_height(_font_size())
	return Rect2(Vector2.ZERO, size).grow_individual(-line * 3.4, -line * 0.6, -line, -line * 2.4)


func _cell_size() -> Vector2:
	return _area().size / Vector2(_chart.xs.size(), _chart.ys.size())


# Where a column and a row begin. Rows count from the bottom.
func _corner(cell: Vector2) -> Vector2:
	return Vector2(_area().position.x, _area().end.y) + cell * _cell_size() * Vector2(1, -1)


func _point(x: float, y: float) -> Vector2:
	var column := remap(x, _chart.xs[0], _chart.xs[-1], 0.5, _chart.xs.size() - 0.5)
	return _corner(
		Vector2(column, remap(y, _chart.ys[0], _chart.ys[-1], 0.5, _chart.ys.size() - 0.5))
	)


func _cell_at(point: Vector2) -> Vector2i:
	if _chart.is_empty():
		return -Vector2i.ONE
	return Vector2i(((point - _corner(Vector2.ZERO)) * Vector2(1, -1) / _cell_size()).floor())


func _state_in(cell: Vector2i) -> int:
	for run: Array in _chart.get("runs", []):
		if run[0] == cell.y and cell.x >= run[1] and cell.x < run[1] + run[2]:
			return run[3]
	return -1


func _draw_axes() -> void:
	var area := _area()
	var line := _font().get_height(_font_size())
	for tick in _TICKS + 1:
		var x := roundi(lerpf(_chart.xs[0], _chart.xs[-1], float(tick) / _TICKS))
		var y := roundi(lerpf(_chart.ys[0], _chart.ys[-1], float(tick) / _TICKS))
		var at := _point(x, y)
		var grid := Color(_INK, 0.1)
		draw_line(Vector2(at.x, area.position.y), Vector2(at.x, area.end.y), grid)
		draw_line(Vector2(area.position.x, at.y), Vector2(area.end.x, at.y), grid)
		_write(str(x), Vector2(at.x, area.end.y + line * 0.7), Look.color("muted"))
		_write(str(y), Vector2(area.position.x - line * 1.1, at.y), Look.color("muted"))
	_write(
		_name_of(_chart.x), Vector2(area.get_center().x, size.y - line * 0.6), Look.color("font")
	)
	_write(_name_of(_chart.y), Vector2(line * 0.6, area.get_center().y), Look.color("font"), true)


# Across the state's largest rectangle, in one line or a word to a line, or else up it.
func _draw_name(label: String, spot: Array) -> void:
	var room := Vector2(spot[2], spot[3]) * _cell_size() - Vector2.ONE * Look.scaled(4)
	var middle := _corner(Vector2(spot[0] + spot[2] / 2.0, spot[1] + spot[3] / 2.0))
	for is_upward: bool in [false, true]:
		for text: String in [label, label.replace(" ", "\n")]:
			var extent := _extent(text)
			extent = Vector2(extent.y, extent.x) if is_upward else extent
			if extent.x <= room.x and extent.y <= room.y:
				_write(text, middle, _INK, is_upward)
				return


func _draw_route() -> void:
	var points: PackedVector2Array = []
	for values: Dictionary in _route:
		points.append(_point(values.get(_chart.x, 0), values.get(_chart.y, 0)))
	if points.size() > 1:
		draw_polyline(points, _INK, Look.scaled(4), true)
		draw_polyline(points, Color.WHITE, Look.scaled(1.5), true)
	for index in points.size():
		var radius := Look.scaled(5.0 if index in [0, points.size() - 1] else 2.5)
		draw_circle(points[index], radius + Look.scaled(1.2), _INK, true, -1.0, true)
		draw_circle(points[index], radius, Color.WHITE if index else _INK, true, -1.0, true)
	if _marked in range(points.size()):
		draw_circle(points[_marked], Look.scaled(10), _INK, false, Look.scaled(2), true)


func _write(text: String, middle: Vector2, color: Color, is_upward := false) -> void:
	var extent := _extent(text)
	var start := (Vector2(0, _font().get_ascent(_font_size())) - extent / 2).round()
	var centred := HORIZONTAL_ALIGNMENT_CENTER
	draw_set_transform(middle.round(), -PI / 2 if is_upward else 0.0)
	draw_multiline_string(_font(), start, text, centred, extent.x + 1, _font_size(), -1, color)
	draw_set_transform(Vector2.ZERO)


func _extent(text: String) -> Vector2:
	return _font().get_multiline_string_size(text, HORIZONTAL_ALIGNMENT_CENTER, -1, _font_size())


func _name_of(dimension: String) -> String:
	return _chart.dimensions[dimension][0]


func _font() -> Font:
	return get_theme_font(&"font", &"Label")


func _font_size() -> int:
	return get_theme_font_size(&"font_size", &"Label") - int(Look.scaled(2))
