@tool
extends Control
## Lays a family out in a row for each generation, and draws the lines between them.
##
## It reads nothing from the world, so the editor can use it too.

## Someone has been pressed.
signal chosen(id: String)

const Style := preload("style.gd")

const _CARD := Vector2(156, 54)
const _WIDEST_CARD := 260.0
const _GAP := Vector2(22, 44)
const _MARRIAGE_LINE_DROP := 7.0

## A small picture for each id.
var faces: Dictionary[String, Texture2D] = {}
## Multiplies every length, as for the editor's scale.
var unit := 1.0

var _people: Array[Dictionary] = []
# Each card's rectangle, laid out left to right. Godot mirrors them for right-to-left languages.
var _places: Dictionary[String, Rect2] = {}
var _card := _CARD


func _init() -> void:
	mouse_filter = Control.MOUSE_FILTER_PASS
	size_flags_horizontal = Control.SIZE_EXPAND | Control.SIZE_SHRINK_CENTER
	size_flags_vertical = Control.SIZE_EXPAND | Control.SIZE_SHRINK_CENTER


func _draw() -> void:
	var line_color := Color(Style.text_color(self), 0.55)
	if is_layout_rtl():
		draw_set_transform(Vector2(size.x, 0), 0, Vector2(-1, 1))
	for person in _people:
		var own := _places[person.id]
		for id: String in person.spouses.filter(_is_placed):
			draw_polyline(marriage_line(person.id, id), Style.color(self, &"accent"), 3 * unit)
		var top := Vector2(own.get_center().x, own.position.y)
		for id: String in person.parents.filter(_is_placed):
			var start := Vector2(_places[id].get_center().x, _places[id].end.y)
			# Each set of parents has its own height, so that two families' lines do not merge.
			var bend := top.y - _GAP.y * unit * (0.3 + _slots_of(person.parents) % 3 * 0.2)
			var points := [start, Vector2(start.x, bend), Vector2(top.x, bend), top]
			draw_polyline(points, line_color, 2 * unit)


## Shows people, each with [code]id[/code], [code]name[/code], [code]label[/code],
## [code]alive[/code], and the ids in [code]parents[/code] and [code]spouses[/code]. The first is
## the one whose tree it is.
func show_family(people: Array[Dictionary]) -> void:
	_people = people
	_card = _CARD * unit
	Style.resize(self, people.size(), _make_card)
	for index in people.size():
		var card: Button = get_child(index)
		var person := people[index]
		card.text = ("%s\n%s" % [person.name if person.name else "?", person.label]).strip_edges()
		card.tooltip_text = card.text
		card.icon = faces.get(person.id)
		card.self_modulate.a = 1.0 if person.alive else 0.6
		_card = _card.max(_size_for(card))
	_lay_out()
	for index in people.size():
		get_child(index).set_begin(_places[people[index].id].position)
		get_child(index).set_end(_places[people[index].id].end)
	queue_redraw()


## The card of someone, or null.
func button_for(id: String) -> Button:
	var index := _people.find_custom(func(person: Dictionary) -> bool: return person.id == id)
	return get_child(index) if index >= 0 else null


## The line that joins two spouses, from left to right. It goes under any card between them.
func marriage_line(one: String, other: String) -> PackedVector2Array:
	var is_in_order := _places[one].position.x <= _places[other].position.x
	var left := _places[one if is_in_order else other]
	var right := _places[other if is_in_order else one]
	if left.position.y == right.position.y and right.position.x - left.end.x < _card.x:
		var middle := left.get_center().y
		return [Vector2(left.end.x, middle), Vector2(right.position.x, middle)]
	var from := left.end - Vector2(_card.x / 4, 0)
	var to := Vector2(right.position.x + _card.x / 4, right.end.y)
	var bend := maxf(from.y, to.y) + _MARRIAGE_LINE_DROP * unit
	return [from, Vector2(from.x, bend), Vector2(to.x, bend), to]


func _make_card() -> Button:
	var card := Style.button()
	var index := get_child_count()
	card.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	card.add_theme_constant_override(&"icon_max_width", int(32 * unit))
	card.pressed.connect(func() -> void: chosen.emit(_people[index].id))
	return card


# A card that trims its text leaves the text's width out of its least size.
func _size_for(card: Button) -> Vector2:
	var font_size := card.get_theme_font_size(&"font_size")
	var text := card.get_theme_font(&"font").get_multiline_string_size(
		card.text, HORIZONTAL_ALIGNMENT_LEFT, -1, font_size
	)
	var least := card.get_minimum_size()
	return Vector2(minf(least.x + text.x + _GAP.x * unit / 2, _WIDEST_CARD * unit), least.y)


func _is_placed(id: String) -> bool:
	return id in _places


func _slots_of(ids: Array) -> int:
	var placed := ids.filter(_is_placed)
	return roundi(2 * _middle_of(placed) / (_card.x + _GAP.x * unit))


func _lay_out() -> void:
	var rows := {}
	var generations := _generations()
	for person in _people:
		rows.get_or_add(generations[person.id], []).append(person)
	rows.sort()
	var step := _card + _GAP * unit
	var widest := 0
	for row: Array in rows.values():
		widest = maxi(widest, row.size())
	_places.clear()
	var top := 0.0
	for row: Array in rows.values():
		var left := (widest - row.size()) * step.x / 2
		for id in _in_order(row):
			_places[id] = Rect2(Vector2(left, top), _card)
			left += step.x
		top += step.y
	custom_minimum_size = (Vector2(widest * step.x, top) - _GAP * unit).max(Vector2.ZERO)
	custom_minimum_size.y += 2 * _MARRIAGE_LINE_DROP * unit


# Spreads out from each person in turn: parents are a row up, children one down, spouses beside.
func _generations() -> Dictionary[String, int]:
	var links := {}
	for person in _people:
		for id: String in person.parents + person.spouses:
			var rise := int(id in person.parents)
			links.get_or_add(person.id, []).append([id, -rise])
			links.get_or_add(id, []).append([person.id, rise])
	var found: Dictionary[String, int] = {}
	for person in _people:
		var open: Array[Array] = [[person.id, 0]]
		while open:
			var next: Array = open.pop_front()
			if next[0] not in found:
				found[next[0]] = next[1]
				for link: Array in links.get(next[0], []):
					open.append([link[0], next[1] + link[1]])
	return found


# Children go under their parents, and each has their spouses beside them.
func _in_order(row: Array) -> Array[String]:
	var keyed := []
	for person: Dictionary in row:
		var above: Array = person.parents.filter(_is_placed)
		keyed.append([_middle_of(above) if above else INF, keyed.size(), person])
	keyed.sort_custom(
		func(one: Array, other: Array) -> bool: return one.slice(0, 2) < other.slice(0, 2)
	)
	var waiting: Dictionary[String, Array] = {}
	for person: Dictionary in row:
		waiting[person.id] = person.spouses
	var ids: Array[String] = []
	for entry: Array in keyed:
		if entry[2].id in waiting:
			ids.append_array(_take_with_spouses(entry[2].id, waiting))
	return ids


# Adds spouses on alternate sides, so that a person who has married twice stands between them.
func _take_with_spouses(id: String, waiting: Dictionary[String, Array]) -> Array[String]:
	var line: Array[String] = [id]
	var spouses := waiting[id]
	waiting.erase(id)
	var is_after := true
	for spouse: String in spouses:
		if spouse in waiting:
			var theirs := _take_with_spouses(spouse, waiting)
			if (theirs.find(spouse) * 2 >= theirs.size()) == is_after:
				theirs.reverse()
			line = line + theirs if is_after else theirs + line
			is_after = not is_after
	return line


func _middle_of(ids: Array) -> float:
	var sum := 0.0
	for id: String in ids:
		sum += _places[id].position.x
	return sum / ids.size()
