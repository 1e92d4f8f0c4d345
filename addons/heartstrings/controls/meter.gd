@tool
@icon("parts/icon.svg")
class_name HeartstringsMeter
extends "res://addons/heartstrings/controls/parts/view.gd"
## One thing that a character feels, as a bar or as hearts. Pointed at, focused or tapped, it says
## why the value is what it is.

## The player has pointed at it. Show this yourself if [member shows_explanation] is off.
signal explained(title: String, text: String)

## How the value is drawn.
enum Shape { BAR, HEARTS }

const HsGauge := preload("parts/gauge.gd")
const Wording := preload("parts/wording.gd")

## Whose feeling it is. If empty, it is that of the [HeartstringsCharacter] above this node.
@export var character_id := "":
	set(id):
		character_id = id
		_property_changed()
## Whom it is toward.
@export var toward := "player":
	set(id):
		toward = id
		_property_changed()
## The dimension's id. If empty, it is the first in the rules.
@export var dimension := "":
	set(id):
		dimension = id
		_property_changed()
## A bar shows the whole range. Hearts show how far the value is from 0.
@export var shape := Shape.BAR:
	set(chosen):
		shape = chosen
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
## Whether the dimension's name is shown.
@export var shows_label := true:
	set(on):
		shows_label = on
		_label.visible = on
## Whether the number is shown.
@export var shows_number := true:
	set(on):
		shows_number = on
		_number.visible = on
## Whether the reasons appear under the meter.
@export var shows_explanation := true
## How long it takes to slide to a new value.
@export_range(0.0, 2.0, 0.05, "suffix:s") var slide_seconds := 0.5

## The value on show.
var value := 0

var _label := Style.label()
var _gauge := HsGauge.new()
var _number := Style.label(&"HeartstringsHeading")
var _hint := PanelContainer.new()
var _reasons := Style.label(&"TooltipLabel")
var _reading: HeartstringsReading
var _shown := []
var _slide: Tween
var _is_pointed_at := false


func _init() -> void:
	focus_mode = Control.FOCUS_ALL
	mouse_filter = Control.MOUSE_FILTER_PASS
	var row := HBoxContainer.new()
	row.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_add_part(row)
	Style.add(row, _label, "Name").custom_minimum_size.x = 88
	Style.add(row, _gauge, "Gauge")
	Style.add(row, _number, "Value").custom_minimum_size.x = 38
	_number.horizontal_alignment = HORIZONTAL_ALIGNMENT_RIGHT
	_hint.theme_type_variation = &"TooltipPanel"
	_hint.top_level = true
	_hint.z_index = 100
	_hint.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_hint.hide()
	Style.add(_hint, _reasons, "Reasons")
	_add_part(_hint)
	for entered: Signal in [mouse_entered, focus_entered]:
		entered.connect(_point.bind(true))
	for exited: Signal in [mouse_exited, focus_exited]:
		exited.connect(_point.bind(false))


func _draw() -> void:
	Style.draw_focus(self)


## Marks where the value would go. [signal HeartstringsActivityMenu.previewed] fits this.
func show_changes(changes: Dictionary) -> void:
	_gauge.change = changes.get(_gauge.dimension, 0)


func _read() -> void:
	var who := _subject(character_id)
	_reading = null
	if _is_pair(who, toward):
		for reading in _world.readings(who, toward):
			if not _reading and dimension in ["", reading.id]:
				_reading = reading
		if not _reading:
			_ids.report_dimension(_world, dimension)
	_show(_reading if _reading else HeartstringsReading.new(), [who, toward, dimension])
	if _is_pointed_at:
		_explain()


func _source() -> Variant:
	return _cached(&"readings", [_subject(character_id), toward])


func _preview() -> void:
	var id := dimension if dimension else "friendship"
	var sample := {"id": id, "label": id.capitalize(), "value": 45, "min": -100, "max": 100}
	_show(HeartstringsReading.new(sample), [])


func _show(reading: HeartstringsReading, subject: Array) -> void:
	_label.text = reading.label
	_number.text = str(reading.value) if reading.id else ""
	_gauge.dimension = reading.id
	_gauge.limits = Vector2(reading.min, maxi(reading.max, reading.min + 1))
	_gauge.hearts = hearts if shape == Shape.HEARTS else 0
	_gauge.points_per_heart = points_per_heart
	if value == reading.value and subject == _shown:
		return
	value = reading.value
	if _slide:
		_slide.kill()
	if subject and subject == _shown and slide_seconds > 0:
		_slide = create_tween().set_ease(Tween.EASE_OUT).set_trans(Tween.TRANS_CUBIC)
		_slide.tween_property(_gauge, "value", float(value), slide_seconds)
	else:
		_gauge.value = value
		_gauge.change = 0
	_shown = subject


func _point(is_on: bool) -> void:
	_is_pointed_at = is_on
	queue_redraw()
	_hint.hide()
	if is_on and _world:
		(refresh if _is_stale() else _explain).call()


func _explain() -> void:
	if not _reading:
		return
	var title := Wording.say(&"{what} is {amount}", {"what": _reading.label, "amount": value})
	var text := Wording.explanation(_world.explain(_shown[0], _reading.id, toward))
	explained.emit(title, text)
	if shows_explanation:
		_show_hint(text)


func _show_hint(text: String) -> void:
	var screen := get_canvas_transform().affine_inverse() * get_viewport_rect()
	_reasons.text = text
	_reasons.autowrap_mode = TextServer.AUTOWRAP_OFF
	var frame := _hint.get_theme_stylebox(&"panel").get_minimum_size().x
	var width := minf(_reasons.get_minimum_size().x, screen.size.x - frame)
	_reasons.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_reasons.custom_minimum_size.x = width
	# Its height follows from the width that it has, which its panel would set a frame later.
	_reasons.size.x = width
	_reasons.update_minimum_size()
	_hint.show()
	_hint.reset_size()
	var room := screen.end - _hint.size
	var below := get_global_rect().end.y
	var top := below if below <= room.y else global_position.y - _hint.size.y
	var gauge := _gauge.get_global_rect()
	var left := gauge.end.x - _hint.size.x if is_layout_rtl() else gauge.position.x
	_hint.position = Vector2(maxf(minf(left, room.x), screen.position.x), top)
