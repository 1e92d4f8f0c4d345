class_name Village
extends Control
## The main screen: a place, the people in it, and the one whom the player is talking to.

## The player wants the notice board, or has woken up to the night's news.
signal board_requested
## The player wants the graph of bonds.
signal web_requested
## The player wants the menu.
signal menu_requested
## The week is over.
signal festival_reached
## The game has moved on, and is worth saving.
signal changed

const PERSON := preload("person.tscn")
const LATE := "It is late. Sleep, and see what the morning brings."
const LAST_EVENING := "It is dusk, and they are lighting the lanterns. Time for the festival!"
const DUSK := Color(0.72, 0.6, 0.78)

var _who := ""
var _is_covered := false
# The addon's revision that is on show.
var _revision := 0
# What is left to do after a click. Each step gets a frame of its own.
var _steps: Array[Callable] = []
# Loaded once, so that walking to a place never waits for a picture.
var _backdrops: Dictionary[String, Texture2D] = {}
var _portraits: Dictionary[String, HeartstringsPortraitSet] = {}

@onready var _portrait: HeartstringsPortrait = %Portrait
@onready var _card: Card = %Card
@onready var _speech: SpeechBox = %SpeechBox


func _ready() -> void:
	for place in Story.PLACES:
		_add_button(%Places, Button.new(), place, _walk_to).size_flags_horizontal = SIZE_EXPAND_FILL
		_backdrops[place] = load("res://godot_demo/art/places/%s.svg" % place)
	for id in Cast.ROLES:
		_add_button(%People, PERSON.instantiate(), id, _talk_to).icon = Cast.face_of(id)
		_portraits[id] = Cast.portraits_of(id)
	Heartstrings.world_replaced.connect(_on_world_replaced)


func _process(_delta: float) -> void:
	if not (_who and visible) or Heartstrings.is_frame_busy():
		return
	if _steps:
		_steps.pop_front().call()
	elif _revision != Heartstrings.revision:
		_refresh()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and _who and visible:
		_name_places()
		_talk_to.call_deferred(_who)
	elif what == NOTIFICATION_THEME_CHANGED:
		_revision = 0


## Whether another screen is on top. No storylet starts under one.
func set_covered(is_covered: bool) -> void:
	focus_behavior_recursive = FOCUS_BEHAVIOR_DISABLED if is_covered else FOCUS_BEHAVIOR_INHERITED
	%StoryletBox.set_process(not is_covered)
	_is_covered = is_covered
	_hold_for_storylet(%StoryletBox.storylet != null)


## Puts the keyboard's and the gamepad's focus somewhere useful.
func take_focus() -> void:
	if %StoryletBox.storylet:
		%StoryletBox.find_next_valid_focus().grab_focus()
	else:
		%People.get_node(_who).show()
		%People.get_node(_who).grab_focus()


func _add_button(row: Control, button: Button, id: String, action: Callable) -> Button:
	button.name = id
	button.toggle_mode = true
	button.pressed.connect(action.bind(id))
	row.add_child(button)
	return button


func _on_world_replaced() -> void:
	_steps.clear()
	visible = not Epilogue.is_running()
	if visible:
		Cast.names = Heartstrings.names()
		_name_places()
		_look_around(Heartstrings.flag("facing"))


func _name_places() -> void:
	for button: Button in %Places.get_children():
		button.text = Heartstrings.label("location", button.name)


func _walk_to(place: String) -> void:
	Heartstrings.move("player", place)
	_steps.append(_look_around)


func _look_around(first := "") -> void:
	var here := Heartstrings.surroundings()
	%Backdrop.texture = _backdrops[here.location]
	_talk_to(([first] + Cast.ROLES.keys()).filter(here.people.keys().has).front())


func _talk_to(who: String) -> void:
	_who = who
	_revision = 0
	Heartstrings.set_flag("facing", who)
	_speech.turn_to(who)
	if not Heartstrings.check("met", who):
		Heartstrings.meet(who)
	# From here on the portrait follows the character's emotion by itself.
	_portrait.character_id = who
	_portrait.portraits = _portraits[who]
	_card.turn_to(who)


func _on_acted(tag: String, what: String, outcome: HeartstringsOutcome) -> void:
	_steps.append(_respond.bind(tag, what, outcome))
	_steps.append(Story.pass_minutes.bind(Story.ACTIVITY_MINUTES))


func _on_message_heard(was_activity: bool) -> void:
	_steps.append(_spend.bind(Story.ACTIVITY_MINUTES if was_activity else Story.MESSAGE_MINUTES))


func _spend(minutes: int) -> void:
	if Story.hour_of(Heartstrings.time()) < Story.EVENING_HOUR:
		Story.pass_minutes(minutes)


func _respond(tag: String, what: String, outcome: HeartstringsOutcome) -> void:
	_speech.say(Cast.line(_who, tag, what))
	_speech.narrate(outcome)


func _on_storylet_opened(storylet: HeartstringsStorylet) -> void:
	_hold_for_storylet(true)
	if storylet.who != _who:
		_talk_to(storylet.who)


func _on_storylet_answered(choice: String, outcome: HeartstringsOutcome) -> void:
	_steps.append(_respond.bind("answer", "%s:%s" % [%StoryletBox.storylet.id, choice], outcome))
	_speech.show()


func _on_storylet_closed() -> void:
	_hold_for_storylet(false)


# Disables everything but the menu button while a storylet is open.
func _hold_for_storylet(is_open: bool) -> void:
	%Margin.focus_behavior_recursive = (
		FOCUS_BEHAVIOR_DISABLED if is_open else FOCUS_BEHAVIOR_INHERITED
	)
	%Margin.mouse_behavior_recursive = (
		MOUSE_BEHAVIOR_DISABLED if is_open else MOUSE_BEHAVIOR_INHERITED
	)
	%OpenMenu.mouse_behavior_recursive = MOUSE_BEHAVIOR_ENABLED
	%OpenMenu.focus_behavior_recursive = (
		FOCUS_BEHAVIOR_DISABLED if _is_covered else FOCUS_BEHAVIOR_ENABLED
	)
	for button: Button in %Places.get_children() + [%Sleep, %OpenBoard, %OpenWeb]:
		button.disabled = is_open
	_speech.visible = not is_open
	%SignalLog.modulate.a = 0.0 if is_open else 1.0


func _sleep() -> void:
	if _steps:  # Or a double click would sleep through two nights.
		return
	var now := Heartstrings.time()
	if Story.day_of(now) >= Story.DAYS - 1:
		festival_reached.emit()
		return
	_steps.append_array([Story.sleep.bind(now), board_requested.emit, _look_around])


func _bounce() -> void:
	var hop := create_tween().set_trans(Tween.TRANS_SINE)
	hop.tween_property(%Portrait, "scale", Vector2(0.99, 1.025), 0.1)
	hop.tween_property(%Portrait, "scale", Vector2.ONE, 0.2)


func _refresh() -> void:
	var here := Heartstrings.surroundings()
	var states := here.people.duplicate()
	var is_late := Story.hour_of(here.time) >= Story.EVENING_HOUR
	var closed_because := ""
	if is_late:
		closed_because = tr(LATE if Story.day_of(here.time) < Story.DAYS - 1 else LAST_EVENING)
	if _who not in states:
		closed_because = tr("%s cannot stay. Pay a visit to do more.") % Cast.name_of(_who)
		states[_who] = Heartstrings.label("state", Heartstrings.state(_who))
	for button: Button in %Places.get_children():
		button.set_pressed_no_signal(button.name == here.location)
	_show_people(states)
	_show_time(here.time, is_late)
	_card.refresh(states[_who], closed_because)
	_revision = Heartstrings.revision
	changed.emit()


func _show_people(states: Dictionary[String, String]) -> void:
	for button: Button in %People.get_children():
		var id := String(button.name)
		button.visible = id in states
		button.set_pressed_no_signal(id == _who)
		var is_wide := ScreenShape.current == ScreenShape.WIDE
		button.text = Cast.name_of(id) + "\n" + states[id] if button.visible and is_wide else ""
		button.add_theme_constant_override("icon_max_width", 0 if is_wide else 40)
	var others := states.keys().filter(Cast.is_bystander)
	%Crowd.text = (
		tr("Also here: %s") % Cast.names_of(others) if others else tr("Nobody else is here.")
	)


func _show_time(time: int, is_late: bool) -> void:
	var day := Story.day_of(time) + 1
	var hour := Story.hour_of(time)
	%Time.text = tr("Day %d of %d · %02d:%02d") % [day, Story.DAYS, hour, time % 60]
	%Goal.text = _goal()
	%Sleep.text = tr("Sleep") if day < Story.DAYS else tr("To the festival!")
	%Sleep.theme_type_variation = &"Urgent" if is_late else &""
	var dusk := smoothstep(Story.EVENING_HOUR - 4, Story.EVENING_HOUR, hour)
	create_tween().tween_property(%Backdrop, "modulate", Color.WHITE.lerp(DUSK, dusk), 0.4)


func _goal() -> String:
	var promises := Heartstrings.promises()
	if promises:
		var due := promises[0].due
		var when := [promises[0].label, Story.day_of(due) + 1, Story.hour_of(due), due % 60]
		return tr("%s: day %d, %02d:%02d") % when
	var sweethearts := Story.guests_at("ending_love")
	if sweethearts:
		return tr("You are going with %s!") % Cast.names_of(sweethearts)
	return tr("Find a partner for the festival")
