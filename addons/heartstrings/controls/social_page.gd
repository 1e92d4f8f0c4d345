@tool
@icon("parts/icon.svg")
class_name HeartstringsSocialPage
extends "res://addons/heartstrings/controls/parts/view.gd"
## Everyone whom the player has met, with their hearts; and for the one in focus, their feelings,
## the tastes that the player has found out, their memories and the promises made to them.

## The player has pressed someone's row.
signal chosen(id: String)

const HsGauge := preload("parts/gauge.gd")
const Wording := preload("parts/wording.gd")

const _FACE := "res://addons/heartstrings/controls/face/neutral.svg"
const _MARGIN := 12.0
const _MOST_MEMORIES := 6
const _LIST_WIDTH := 400.0

## The player whose page it is.
@export var viewer := "player":
	set(id):
		viewer = id
		_property_changed()
## The dimension that the hearts stand for. If empty, it is the first in the rules.
@export var dimension := "":
	set(id):
		dimension = id
		_property_changed()
## How many hearts there are.
@export_range(1, 20) var hearts := 10:
	set(count):
		hearts = count
		_property_changed()
## What one heart stands for. With 0, all the hearts together stand for the highest value.
@export_range(0, 1000, 1, "or_greater") var points_per_heart := 0:
	set(points):
		points_per_heart = points
		_property_changed()
## A small picture for each character's id.
@export var faces: Dictionary[String, Texture2D] = {}:
	set(pictures):
		faces = pictures
		_property_changed()
## Whether the details are under the list, and not beside it, as suits an upright phone.
@export var stacked := false:
	set(on):
		stacked = on
		_columns.vertical = on
		_list.custom_minimum_size.x = 0.0 if on else _LIST_WIDTH

## The id of the one whose details are on show.
var selected := "":
	set(id):
		selected = id
		_show_details()

var _columns := BoxContainer.new()
var _list := Style.scroller()
var _rows := VBoxContainer.new()
var _name := Style.label(&"HeaderSmall", true)
var _details := Style.label(&"HeartstringsText", true)
var _people: Array[HeartstringsAcquaintance] = []
var _dimensions: Array[HeartstringsDimension] = []


func _init() -> void:
	_columns.add_theme_constant_override(&"separation", 16)
	_add_part(_columns)
	Style.add(_columns, _list).custom_minimum_size = Vector2(_LIST_WIDTH, 160)
	_list.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	Style.add(_list, _rows, "Rows").size_flags_horizontal = Control.SIZE_EXPAND_FILL
	var side := Style.add(_columns, Style.scroller())
	side.custom_minimum_size.x = 200
	side.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	var texts := Style.add(side, VBoxContainer.new())
	texts.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	Style.add(texts, _name, "Name")
	Style.add(texts, _details, "Details")


## The row of someone, or null if the player has not met them.
func button_for(id: String) -> Button:
	for index in _people.size():
		if _people[index].id == id:
			return _rows.get_child(index)
	return null


func _read() -> void:
	var page: HeartstringsAcquaintances = _fetch()
	if not page:
		page = HeartstringsAcquaintances.new()
	_people = page.people
	_dimensions = page.dimensions
	var is_measured := func(one: HeartstringsDimension) -> bool: return one.id == dimension
	var index := _dimensions.find_custom(is_measured)
	if _dimensions and dimension and index < 0:
		_ids.report_dimension(_world, dimension)
	var measured := _dimensions[maxi(index, 0)] if _dimensions else HeartstringsDimension.new()
	_show_rows(measured.id, Vector2(measured.min, measured.max))
	_show_details()


func _fetch() -> Variant:
	return _world.acquaintances(viewer) if _exist([viewer]) else null


func _source() -> Variant:
	return _cached(&"acquaintances", [viewer])


func _preview() -> void:
	_people.clear()
	for sample: Array in [["Mira", "Close friend", 75], ["Tom", "Acquaintance", 25]]:
		var person := HeartstringsAcquaintance.new()
		person.name = sample[0]
		person.state = sample[1]
		person.values["friendship"] = sample[2]
		_people.append(person)
	_show_rows("friendship", Vector2(-100, 100))
	_name.text = "Mira"
	_details.text = "Friendship 75\n\nGifts\nFlowers: Loved"


func _show_rows(measured: String, limits: Vector2) -> void:
	Style.resize(_rows, _people.size(), _make_row)
	for index in _people.size():
		var row: Button = _rows.get_child(index)
		var person := _people[index]
		row.icon = faces[person.id] if person.id in faces else load(_FACE)
		var gauge: HsGauge = row.get_child(0)
		gauge.dimension = measured
		gauge.limits = limits
		gauge.hearts = hearts
		gauge.points_per_heart = points_per_heart
		gauge.cap = person.caps[measured] if measured in person.caps else INF
		gauge.value = person.values.get(measured, 0)
		_fit_row(index)


# The hearts stand beside the name, or on a line of their own where it would run under them.
func _fit_row(index: int) -> void:
	if index >= _people.size():
		return
	var row: Button = _rows.get_child(index)
	var gauge: HsGauge = row.get_child(0)
	var person := _people[index]
	var name_width := Style.text_width(row, person.name)
	var needed := row.get_minimum_size().x + name_width + gauge.custom_minimum_size.x + _MARGIN
	var is_crowded := row.size.x > row.get_minimum_size().x and needed > row.size.x
	row.text = person.name + "\n" + person.state + ("\n\u00a0" if is_crowded else "")
	var bottom := row.get_minimum_size().y - gauge.custom_minimum_size.y
	gauge.offset_top = bottom - _MARGIN / 2 if is_crowded else _MARGIN / 2
	gauge.offset_bottom = gauge.offset_top


func _make_row() -> Button:
	var row := Style.button()
	var index := _rows.get_child_count()
	row.alignment = HORIZONTAL_ALIGNMENT_LEFT
	row.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	row.add_theme_constant_override(&"icon_max_width", 44)
	var gauge := Style.add(row, HsGauge.new(), "Gauge")
	gauge.set_anchors_preset(PRESET_TOP_RIGHT)
	gauge.grow_horizontal = Control.GROW_DIRECTION_BEGIN
	gauge.offset_left = -_MARGIN
	gauge.offset_right = -_MARGIN
	row.resized.connect(_fit_row.bind(index))
	for entered: Signal in [row.mouse_entered, row.focus_entered]:
		entered.connect(func() -> void: selected = _people[index].id)
	row.pressed.connect(func() -> void: chosen.emit(_people[index].id))
	return row


func _show_details() -> void:
	if _people.is_empty():
		_name.text = ""
		_details.text = Wording.say(&"You have not met anyone yet.", _reader())
		return
	var row := button_for(selected)
	var person := _people[row.get_index() if row else 0]
	_name.text = person.name
	_details.text = "\n\n".join(_paragraphs(person))


func _reader() -> Dictionary:
	var is_there := _world and _world.has_character(viewer)
	return {"toward": Wording.person(_world, viewer)} if is_there else {}


func _paragraphs(person: HeartstringsAcquaintance) -> PackedStringArray:
	var values: Array[String] = []
	for each in _dimensions:
		values.append(
			Wording.amount(each.label, str(person.values[each.id])).replace(" ", "\u00a0")
		)
	var paragraphs: PackedStringArray = []
	if values:
		paragraphs.append(Wording.Phrases.text(Wording.listed(values)))
	var facts := _facts(person)
	if facts:
		paragraphs.append("\n".join(facts))
	var lists: Dictionary[StringName, Array] = {
		&"Promises": person.promises,
		&"Gifts": person.tastes,
		&"Memories": person.memories.slice(0, _MOST_MEMORIES),
	}
	for heading in lists:
		if lists[heading]:
			paragraphs.append("\n• ".join([Wording.say(heading)] + lists[heading]))
	return paragraphs


func _facts(person: HeartstringsAcquaintance) -> PackedStringArray:
	var lines: PackedStringArray = []
	if person.birthday:
		lines.append(Wording.say(&"Birthday: {what}", {"what": person.birthday}))
	var gifts := {"amount": person.gifts_this_week, "limit": person.weekly_gifts}
	if person.weekly_gifts:
		lines.append(Wording.say(&"Gifts this week: {amount} of {limit}", gifts))
	elif person.gifts_this_week:
		lines.append(Wording.say(&"Gifts this week: {amount}", gifts))
	return lines
