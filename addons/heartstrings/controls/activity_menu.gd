@tool
@icon("parts/icon.svg")
class_name HeartstringsActivityMenu
extends "res://addons/heartstrings/controls/parts/view.gd"
## A button for each activity or gift in the rules. It says what one would do, or why it is locked.

## The player has picked something that is allowed. This comes before it is done.
signal chosen(id: String)
## It has been done or given.
signal performed(id: String, outcome: HeartstringsOutcome)
## The player has pointed at a button. Show this yourself if [member shows_explanation] is off.
signal explained(title: String, text: String)
## How far each value would move by the button that is pointed at; empty if that is unknown.
signal previewed(changes: Dictionary)

## What the buttons are for.
enum Contents { ACTIVITIES, GIFTS, ACTIVITIES_WITH_NO_TARGET }

const Wording := preload("parts/wording.gd")

const _LEAST_WIDTH := 280.0
const _LEAST_HEIGHT := 100.0

## Whom things are done with. If empty, it is the [HeartstringsCharacter] above this node.
@export var character_id := "":
	set(id):
		character_id = id
		_pointed = ""
		_property_changed()
## The one who does them.
@export var toward := "player":
	set(id):
		toward = id
		_property_changed()
## Activities or gifts for the character, or the activities that are done to nobody.
@export var contents := Contents.ACTIVITIES:
	set(kind):
		contents = kind
		_pointed = ""
		_property_changed()
## The ids to offer, such as the items in the player's bag, if [member offers_all] is off.
@export var offered: PackedStringArray = []:
	set(ids):
		offered = ids
		_property_changed()
## Whether everything in the rules is offered.
@export var offers_all := true:
	set(on):
		offers_all = on
		_property_changed()
## The [code]args[/code] for all that the menu tests, previews and does.
@export var args := {}
## A picture for each id.
@export var icons: Dictionary[String, Texture2D] = {}:
	set(pictures):
		icons = pictures
		_property_changed()
## How many buttons stand side by side, or fewer if their labels would not fit.
@export_range(1, 8) var columns := 2:
	set(count):
		columns = count
		_fit_columns()
## Whether what may not be done is shown, with a lock.
@export var shows_locked := true:
	set(on):
		shows_locked = on
		_property_changed()
## Whether the preview, or the reason for a lock, appears under the buttons.
@export var shows_explanation := true:
	set(on):
		shows_explanation = on
		_note.visible = on
## Whether a press does the thing. Turn it off to do that yourself, on [signal chosen].
@export var performs := true
## Whether every button is locked while [member toward] has a storylet to answer.
@export var waits_for_storylets := true:
	set(on):
		waits_for_storylets = on
		_property_changed()

## While this is not empty, every button is locked, and gives it as the reason.
var closed_because := "":
	set(reason):
		if reason != closed_because:
			_property_changed()
		closed_because = reason

var _scroller := Style.scroller()
var _grid := GridContainer.new()
var _note := Style.label(&"HeartstringsNote", true)
var _entries: Array[HeartstringsMenuEntry] = []
var _shown_args := {}
var _pointed := ""
var _is_waiting := false
var _is_hint_due := false


func _init() -> void:
	var rows := VBoxContainer.new()
	_add_part(rows)
	Style.add(rows, _scroller).custom_minimum_size = Vector2(_LEAST_WIDTH, _LEAST_HEIGHT)
	_scroller.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_SHOW_NEVER
	_scroller.resized.connect(_fit_columns)
	Style.add(_scroller, _grid, "Buttons").size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_grid.minimum_size_changed.connect(_fit_columns)
	Style.add(rows, _note, "Note").custom_minimum_size.y = 52


func _get_configuration_warnings() -> PackedStringArray:
	var needs_nobody := contents == Contents.ACTIVITIES_WITH_NO_TARGET
	return EditorHints.autoload_warnings() if needs_nobody else super()


## The button for an activity or an item, or null if it has none.
func button_for(id: String) -> Button:
	for index in _entries.size():
		if _entries[index].id == id:
			return _grid.get_child(index)
	return null


func _read() -> void:
	var who := _target()
	var entries: Array[HeartstringsMenuEntry] = []
	_is_waiting = false
	if _has_people():
		_is_waiting = _must_wait()
		var menu := _world.gift_menu if _has_gifts() else _world.activity_menu
		entries = menu.call(who, toward, _options())
	_shown_args = args.duplicate()
	_show(entries.filter(_is_offered))
	_is_hint_due = _pointed != ""


func _source() -> Variant:
	var call := &"gift_menu" if _has_gifts() else &"activity_menu"
	return _cached(call, [_target(), toward, _options()])


# Compares args each frame, since a change inside a Dictionary calls no setter.
func _is_stale() -> bool:
	_is_due = _is_due or (_world != null and args != _shown_args)
	return super()


func _catch_up() -> void:
	if _is_stale():
		super()
	elif _is_hint_due and _may_work_now():
		_explain()


func _preview() -> void:
	var samples: Array[HeartstringsMenuEntry] = []
	for id in ["flowers", "cake", "ring"] if _has_gifts() else ["chat", "flirt", "ask_on_a_date"]:
		var fields := {"id": id, "label": id.capitalize(), "ok": samples.size() < 2}
		samples.append(HeartstringsMenuEntry.new(fields))
	_show(samples)
	_note.text = "If you do: Friendship +10"


func _must_wait() -> bool:
	return waits_for_storylets and _is_in_scene(toward)


func _why_closed() -> String:
	if closed_because or not _is_waiting:
		return closed_because
	return Wording.say(&"Finish the scene first.")


func _options() -> Dictionary:
	return {"args": args} if args else {}


func _target() -> String:
	return "" if contents == Contents.ACTIVITIES_WITH_NO_TARGET else _subject(character_id)


func _has_people() -> bool:
	if contents == Contents.ACTIVITIES_WITH_NO_TARGET:
		return _exist([toward])
	return _is_pair(_target(), toward)


func _has_gifts() -> bool:
	return contents == Contents.GIFTS


func _is_offered(entry: HeartstringsMenuEntry) -> bool:
	return (offers_all or entry.id in offered) and (entry.ok or shows_locked)


func _show(entries: Array[HeartstringsMenuEntry]) -> void:
	_entries = entries
	if not button_for(_pointed):
		_pointed = ""
		_note.text = ""
	Style.resize(_grid, entries.size(), _make_button)
	for index in entries.size():
		var button: Button = _grid.get_child(index)
		var entry := entries[index]
		button.text = entry.label
		Style.lock(button, not entry.ok or closed_because != "" or _is_waiting, icons.get(entry.id))


func _fit_columns() -> void:
	var widths := _grid.get_children().map(
		func(button: Button) -> float: return button.get_combined_minimum_size().x
	)
	var bar := _scroller.get_v_scroll_bar().get_combined_minimum_size().x
	var count := columns
	while count > 1 and _width_of(widths, count) + bar > _scroller.size.x:
		count -= 1
	_grid.columns = count
	_scroller.custom_minimum_size.x = maxf(_LEAST_WIDTH, _width_of(widths, 1) + bar)
	# A menu of one or two buttons keeps no room for more.
	_scroller.custom_minimum_size.y = minf(_LEAST_HEIGHT, _grid.get_combined_minimum_size().y)


func _width_of(widths: Array, count: int) -> float:
	var total := (count - 1.0) * _grid.get_theme_constant(&"h_separation")
	for column in count:
		var widest := 0.0
		for index in range(column, widths.size(), count):
			widest = maxf(widest, widths[index])
		total += widest
	return total


func _make_button() -> Button:
	var button := Style.button()
	var index := _grid.get_child_count()
	button.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.pressed.connect(_press.bind(index))
	for entered: Signal in [button.mouse_entered, button.focus_entered]:
		entered.connect(_point_at.bind(index))
	for exited: Signal in [button.mouse_exited, button.focus_exited]:
		exited.connect(_leave.bind(index))
	return button


func _point_at(index: int) -> void:
	if _world:
		_pointed = _entries[index].id
		if _is_stale():
			refresh()
		_explain()


func _leave(index: int) -> void:
	if index < _entries.size() and _entries[index].id == _pointed:
		_pointed = ""
		_explain()
		previewed.emit({})


func _press(index: int) -> void:
	var id := _entries[index].id
	var who := _target()
	if not _world or not _has_people():
		return
	# The buttons may be a frame behind the world.
	var may := _world.can_give if _has_gifts() else _world.can
	var is_ok: bool = may.call(id, who, toward, _options()) if _is_stale() else _entries[index].ok
	if closed_because or not is_ok or _must_wait():
		_point_at(index)
		return
	chosen.emit(id)
	if performs:
		var deed := _world.give if _has_gifts() else _world.perform
		performed.emit(id, deed.call(id, who, toward, _options()))


func _explain() -> void:
	var button := button_for(_pointed)
	_is_hint_due = false
	_note.text = ""
	if not button:
		return
	var entry := _entries[button.get_index()]
	var hint := HeartstringsHint.new()
	var why_closed := _why_closed()
	if not why_closed:
		var ask := _world.gift_hint if _has_gifts() else _world.activity_hint
		hint = ask.call(entry.id, _target(), toward, _options())
	_note.text = why_closed if why_closed else "\n".join(hint.lines)
	var is_locked := why_closed != "" or not entry.ok
	var title := Wording.say(&"Locked: {what}", {"what": entry.label}) if is_locked else entry.label
	explained.emit(title, _note.text)
	previewed.emit(hint.changes)
