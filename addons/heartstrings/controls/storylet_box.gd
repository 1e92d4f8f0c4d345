@tool
@icon("parts/icon.svg")
class_name HeartstringsStoryletBox
extends "res://addons/heartstrings/controls/parts/view.gd"
## Plays storylets: the text, and a button for each choice. It is invisible while none is open.
## A storylet with no [code]text[/code] is left to the game, or to a dialogue addon.

## A storylet is on show.
signal opened(storylet: HeartstringsStorylet)
## The player has answered. [param choice] is "" for a storylet that has no choices.
signal answered(choice: String, outcome: HeartstringsOutcome)
## The last storylet of a chain is over.
signal closed

const Cursor := preload("parts/cursor.gd")
const Wording := preload("parts/wording.gd")

# Lets the other controls first show the change that made a storylet ready.
const _FRAMES_BEFORE_START := 2
const _NO_ACTIONS := "Input Prefix needs these actions in the Input Map: %s."

## The one who answers: a player, or an NPC.
@export var toward := "player":
	set(id):
		toward = id
		_is_new = true
		_property_changed()
## Whether a ready storylet starts by itself: at once if its character is where the player is, or
## the player has no location; and else when the two next do something. If off, call [method play].
@export var plays_when_ready := true
## Whether one starts by itself when a character comes to the player with it.
@export var plays_approaches := true
## How long the reply to an activity, a gift or a choice has, before a storylet starts by itself.
## The next of a chain waits too, if anything is connected to [signal answered] to show a reply.
@export_range(0.0, 10.0, 0.1, "suffix:s") var reply_seconds := 2.0
## How long a new storylet ignores the player's presses, so that a double click cannot answer it.
@export_range(0.0, 2.0, 0.05, "suffix:s") var guard_seconds := 0.5
## Whether choices that may not be picked are shown, with the reason.
@export var shows_locked := true:
	set(on):
		shows_locked = on
		_property_changed()
## The [code]args[/code] for each storylet that the box starts, which keeps them to its end.
@export var args := {}
## Gives the box its own input, for one of several players. With "p2", it takes the actions
## [code]p2_up[/code], [code]p2_down[/code] and [code]p2_accept[/code], and never the focus.
@export var input_prefix := "":
	set(prefix):
		input_prefix = prefix
		_cursor.prefix = prefix
		_property_changed()

## The storylet on show, or null.
var storylet: HeartstringsStorylet

var _panel := PanelContainer.new()
var _speaker := Style.label(&"HeaderSmall", true)
var _text := Style.label(&"HeartstringsStory", true)
var _buttons := VBoxContainer.new()
var _cursor := Cursor.new(_buttons)
var _choices: Array[HeartstringsChoice] = []
var _focus_before: Control
# Whom the player answers for in place of `toward`, until that chain of storylets is over; or "".
var _stand_in := ""
# Storylets to start, each as [who, storylet, must be near]. A storylet of "" is the best ready one.
var _waiting: Array[Array] = []
var _frames_waited := 0
var _acted_at := -INF
var _is_new := true
var _is_answered := false
# Whether the next storylet of a chain is open, and is kept back for the reply to a choice.
var _is_next_held_back := false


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
	_panel.add_child(_cursor)


func _ready() -> void:
	if _world:
		if _cursor.missing_actions():
			push_error("HeartstringsStoryletBox: " + _input_warning())
		_world.event_fired.connect(_on_event)
		_world.world_replaced.connect(_on_world_replaced)
		if _world.has_world():
			_wait_for_visitor()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if _cursor.missing_actions():
		warnings.append(_input_warning())
	return warnings


## Starts the best storylet that is ready between [param who] and [param other], who is
## [member toward] by default. Returns whether there was one. One that [param other] is in already,
## as after a load, is shown instead. The [param options] are: [code]tag[/code], [code]args[/code].
func play(who: String, other := "", options: Dictionary = {}) -> bool:
	other = other if other else toward
	if _world.active_storylet(_answerer()):
		return false
	if other == toward or not _world.active_storylet(other):
		var given := {"args": args.merged(options.get("args", {}), true)}
		var ids := _world.ready_storylets(who, other, options.merged(given, true))
		ids = ids.filter(_world.storylet_has_text)
		if ids.is_empty() or not _world.start_storylet(ids[0], who, other, given).ok:
			return false
	_stand_in = "" if other == toward else other
	_is_new = true
	_property_changed()
	return true


## The button for a choice, or null if it has none. That of "" goes on without a choice.
func button_for(choice: String) -> Button:
	for index in _choices.size():
		if _choices[index].id == choice:
			return _buttons.get_child(index)
	return null


# While it is closed only a signal can open it, so other writes cost it nothing.
func _catch_up() -> void:
	var is_replying := Time.get_ticks_msec() < _acted_at + reply_seconds * 1000
	if _is_next_held_back and is_replying:
		_panel.hide()
	elif storylet or _is_due or _is_new:
		super()
	elif _waiting and not is_replying:
		_frames_waited += 1
		if _frames_waited > _FRAMES_BEFORE_START and _may_work_now(true):
			_frames_waited = 0
			_start.callv(_waiting.pop_front())


func _read() -> void:
	if _stand_in and not (_world.has_character(_stand_in) and _world.active_storylet(_stand_in)):
		_stand_in = ""
	var other := _answerer()
	var open: HeartstringsStorylet = _world.active_storylet(other) if _exist([other]) else null
	if open and not _world.storylet_has_text(open.id):
		open = null
	var was_open := storylet != null
	var is_new := _is_new or not was_open
	# Reset before any signal, since a handler may start the next storylet.
	_is_new = false
	_is_answered = false
	_is_next_held_back = false
	storylet = open
	if open:
		_show(_world.name_of(open.who), open.text if open.text else open.label, open.choices)
		if is_new:
			_open(was_open)
	elif was_open:
		_close()


func _answerer() -> String:
	return _stand_in if _stand_in else toward


func _input_warning() -> String:
	return _NO_ACTIONS % ", ".join(_cursor.missing_actions())


func _start(who: String, id: String, must_be_near: bool) -> void:
	if not IdCheck.are_alive(_world, [who, toward]):
		return
	if id:
		var waiting := _world.approach(toward)
		if not (waiting and waiting.who == who):
			return
		id = waiting.storylet
	if _world._bodies and _world._bodies.are_apart(who, toward):
		if id:
			_wait_for(who, id)
		return
	if must_be_near:
		var here := _world.surroundings(toward)
		if here.location and who not in here.people:
			return
	if not id:
		play(who)
	elif _world.storylet_has_text(id):
		_world.start_storylet(id, who, toward, {"args": args})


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
		button.text = _text_of(choice)
		Style.lock(button, not choice.ok)
		button.focus_mode = Control.FOCUS_NONE if input_prefix else Control.FOCUS_ALL


func _text_of(choice: HeartstringsChoice) -> String:
	if not choice.ok:
		return Wording.say(
			&"{choice} — {reason}", {"choice": choice.label, "reason": choice.reason}
		)
	if choice.chance < 1:
		var odds := {"choice": choice.label, "percent": roundi(choice.chance * 100)}
		return Wording.say(&"{choice} ({percent}%)", odds)
	return choice.label


func _make_button() -> Button:
	var button := Style.button()
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	button.pressed.connect(_press.bind(_buttons.get_child_count()))
	button.gui_input.connect(_cursor.guard.bind(button))
	button.draw.connect(_cursor.draw_on.bind(button))
	return button


func _open(was_open: bool) -> void:
	if not was_open:
		_focus_before = null if input_prefix else get_viewport().gui_get_focus_owner()
	_cursor.index = _choices.find_custom(func(one: HeartstringsChoice) -> bool: return one.ok)
	_cursor.ignore_presses_for(guard_seconds)
	if not input_prefix:
		_buttons.get_child(_cursor.index).grab_focus()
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
	_acted_at = Time.get_ticks_msec()
	_property_changed()
	var other := _answerer()
	var outcome := _world.choose(choice.id, other) if choice.id else _world.leave_storylet(other)
	if choice.id and outcome.ok and has_connections(&"answered") and _world.has_character(other):
		var next := _world.active_storylet(other)
		_is_next_held_back = next != null and _world.storylet_has_text(next.id)
	answered.emit(choice.id, outcome)


func _on_event(event: HeartstringsEvent) -> void:
	match event.type:
		"storylet_started" when _is_same(event.toward, _answerer()):
			_is_new = true
			_property_changed()
		"approached" when _is_same(event.toward, toward) and plays_approaches:
			_wait_for(event.who, event.storylet)
		"storylet_ready" when _is_same(event.toward, toward) and plays_when_ready:
			_wait_for(event.who, "", true)
		"activity_performed", "gift_given" when _is_same(event.actor, toward):
			_acted_at = Time.get_ticks_msec()
			if plays_when_ready:
				_wait_for(event.target, "")
		"character_moved" when _is_same(event.who, toward):
			for each in _waiting:
				# The player may have walked off, so all but an approach now need the NPC near.
				each[2] = each[2] or not each[1]


func _wait_for(who: String, id: String, must_be_near := false) -> void:
	if [who, id, must_be_near] not in _waiting:
		_waiting.append([who, id, must_be_near])


func _on_world_replaced() -> void:
	_waiting.clear()
	_acted_at = -INF
	_is_new = true
	_property_changed()
	_wait_for_visitor()


# An NPC may have approached before the box was connected to the signal.
func _wait_for_visitor() -> void:
	var is_player := IdCheck.are_alive(_world, [toward]) and _world.character(toward).player
	var waiting := _world.approach(toward) if is_player else null
	if waiting and plays_approaches:
		_wait_for(waiting.who, waiting.storylet)
