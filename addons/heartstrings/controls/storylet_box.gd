@tool
@icon("parts/icon.svg")
class_name HeartstringsStoryletBox
extends "res://addons/heartstrings/controls/parts/view.gd"
## Plays storylets: the text, and a button for each choice. It is invisible while none is open.

## A storylet is on show.
signal opened(storylet: HeartstringsStorylet)
## The player has answered. [param choice] is "" for a storylet that has no choices.
signal answered(choice: String, outcome: HeartstringsOutcome)
## The last storylet of a chain is over.
signal closed

const Wording := preload("parts/wording.gd")

# The other controls catch up first, with what made it ready.
const _FRAMES_BEFORE_START := 2

## The player.
@export var toward := "player":
	set(id):
		toward = id
		_is_new = true
		_property_changed()
## Whether a ready storylet starts by itself: at once if its character is where the player is, and
## else when the two next do something. Otherwise, call [method play].
@export var plays_when_ready := true
## Whether one starts by itself when a character comes to the player with it.
@export var plays_approaches := true
## Whether choices that may not be picked are shown, with the reason.
@export var shows_locked := true:
	set(on):
		shows_locked = on
		_property_changed()

## The storylet on show, or null.
var storylet: HeartstringsStorylet

var _panel := PanelContainer.new()
var _speaker := Style.label(&"HeaderSmall")
var _text := Style.label(&"HeartstringsStory", true)
var _buttons := VBoxContainer.new()
var _choices: Array[HeartstringsChoice] = []
var _focus_before: Control
# Each is [who, storylet, must be near], with "" for the best that is ready.
var _waiting: Array[Array] = []
var _frames_waited := 0
var _is_new := true
var _is_answered := false


func _init() -> void:
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	_panel.theme_type_variation = &"HeartstringsPanel"
	_panel.custom_minimum_size.x = 320
	_panel.size_flags_vertical = Control.SIZE_SHRINK_END
	_panel.hide()
	_add_part(_panel)
	var rows := Style.add(Style.add(_panel, Style.padding()), VBoxContainer.new())
	Style.add(rows, _speaker, "Teller")
	Style.add(rows, _text, "Text")
	Style.add(rows, _buttons, "Choices")


func _ready() -> void:
	if _world:
		_world.event_fired.connect(_on_event)
		_world.world_replaced.connect(_on_world_replaced)
		if _world.has_world():
			_wait_for_visitor()


## Starts the best storylet that is ready with [param who]. Returns whether there was one.
func play(who: String) -> bool:
	var ids := _world.ready_storylets(who, toward)
	return not ids.is_empty() and _world.start_storylet(ids[0], who, toward).ok


## The button for a choice, or null if it has none. That of "" goes on without a choice.
func button_for(choice: String) -> Button:
	for index in _choices.size():
		if _choices[index].id == choice:
			return _buttons.get_child(index)
	return null


# While it is closed only a signal can open it, so other writes cost it nothing.
func _catch_up() -> void:
	if storylet or _is_due or _is_new:
		super()
	elif _waiting:
		_frames_waited += 1
		if _frames_waited > _FRAMES_BEFORE_START and _has_turn(true):
			_frames_waited = 0
			_start.callv(_waiting.pop_front())


func _read() -> void:
	var open: HeartstringsStorylet = _world.active_storylet(toward) if _exist([toward]) else null
	var was_open := storylet != null
	_is_answered = false
	storylet = open
	if open:
		_show(_world.name_of(open.who), open.text if open.text else open.label, open.choices)
		if _is_new or not was_open:
			_open(was_open)
	elif was_open:
		_close()
	_is_new = false


func _start(who: String, id: String, must_be_near: bool) -> void:
	if not IdCheck.are_alive(_world, [who, toward]):
		return
	if must_be_near:
		var here := _world.surroundings(toward)
		if here.location and who not in here.people:
			return
	if id:
		_world.start_storylet(id, who, toward)
	else:
		play(who)


func _preview() -> void:
	var choices: Array[HeartstringsChoice] = []
	for label: String in ["Throw some back", "Hand her a towel"]:
		var fields := {"id": label, "label": label, "ok": true, "reason": "", "chance": 1.0}
		choices.append(HeartstringsChoice.new(fields))
	_show("Mira", "Mira has flour on her nose, and a handful more behind her back.", choices)


func _show(speaker: String, text: String, choices: Array[HeartstringsChoice]) -> void:
	_panel.show()
	_speaker.text = speaker
	_text.text = text
	_choices = choices.filter(func(one: HeartstringsChoice) -> bool: return one.ok or shows_locked)
	if not choices.any(func(one: HeartstringsChoice) -> bool: return one.ok):
		var way_out := HeartstringsChoice.new()
		way_out.label = Wording.say(&"Continue")
		way_out.ok = true
		way_out.chance = 1.0
		_choices.append(way_out)
	Style.resize(_buttons, _choices.size(), _make_button)
	for index in _choices.size():
		var button: Button = _buttons.get_child(index)
		var choice := _choices[index]
		button.text = choice.label
		if not choice.ok:
			button.text += " — " + choice.reason
		elif choice.chance < 1:
			button.text += " (%d%%)" % roundi(choice.chance * 100)
		Style.lock(button, not choice.ok)


func _make_button() -> Button:
	var button := Style.button()
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	button.pressed.connect(_press.bind(_buttons.get_child_count()))
	return button


func _open(was_open: bool) -> void:
	if not was_open:
		_focus_before = get_viewport().gui_get_focus_owner()
	var first := _choices.find_custom(func(one: HeartstringsChoice) -> bool: return one.ok)
	_buttons.get_child(first).grab_focus()
	opened.emit(storylet)


func _close() -> void:
	_panel.hide()
	closed.emit()
	if is_instance_valid(_focus_before) and _focus_before.is_visible_in_tree():
		if _focus_before.get_focus_mode_with_override() != Control.FOCUS_NONE:
			_focus_before.grab_focus()


func _press(index: int) -> void:
	var choice := _choices[index]
	# A second press, before the box has caught up, was not meant for the storylet that follows.
	if not choice.ok or not _world or _is_answered:
		return
	_is_answered = true
	_property_changed()
	answered.emit(
		choice.id, _world.choose(choice.id, toward) if choice.id else _world.leave_storylet(toward)
	)


func _on_event(event: HeartstringsEvent) -> void:
	match event.type:
		"storylet_started" when _is_same(event.toward, toward):
			_is_new = true
			_property_changed()
		"approached" when _is_same(event.toward, toward) and plays_approaches:
			_wait_for(event.who, event.storylet)
		"storylet_ready" when _is_same(event.toward, toward) and plays_when_ready:
			_wait_for(event.who, "", true)
		"activity_performed", "gift_given" when _is_same(event.actor, toward) and plays_when_ready:
			_wait_for(event.target, "")


func _wait_for(who: String, id: String, must_be_near := false) -> void:
	if [who, id, must_be_near] not in _waiting:
		_waiting.append([who, id, must_be_near])


func _on_world_replaced() -> void:
	_waiting.clear()
	_is_new = true
	_property_changed()
	_wait_for_visitor()


# Someone may have come before the box was there to hear of it.
func _wait_for_visitor() -> void:
	var waiting := _world.approach(toward) if IdCheck.are_alive(_world, [toward]) else null
	if waiting and plays_approaches:
		_wait_for(waiting.who, waiting.storylet)
