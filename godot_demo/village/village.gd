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

const PERSON := preload("person.tscn")
const DUSK := Color(0.72, 0.6, 0.78)

var _who := ""
var _is_stale := false

@onready var _portrait: HeartstringsPortrait = %Portrait
@onready var _card: Card = %Card
@onready var _speech: SpeechBox = %SpeechBox


func _ready() -> void:
	for place in Story.PLACES:
		_add_button(%Places, Button.new(), place, _walk_to)
	for id in Cast.ROLES:
		_add_button(%People, PERSON.instantiate(), id, _talk_to).icon = Cast.face_of(id)
	Heartstrings.world_replaced.connect(_look_around)
	# So the screen also follows changes made elsewhere, such as in the editor's debugger.
	Heartstrings.event_fired.connect(func(_event: HeartstringsEvent) -> void: _is_stale = true)


func _process(_delta: float) -> void:
	if _is_stale and _who:
		_refresh()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSLATION_CHANGED and _who:
		_talk_to.call_deferred(_who)


## Puts the keyboard's and the gamepad's focus somewhere useful.
func take_focus() -> void:
	%People.get_node(_who).grab_focus()


func _add_button(row: Control, button: Button, id: String, action: Callable) -> Button:
	button.name = id
	button.toggle_mode = true
	button.pressed.connect(action.bind(id))
	row.add_child(button)
	return button


func _walk_to(place: String) -> void:
	Heartstrings.move("player", place)
	_look_around()


func _look_around() -> void:
	var place := Heartstrings.location("player")
	%Backdrop.texture = load("res://godot_demo/art/places/%s.svg" % place)
	var here := Heartstrings.at_location(place)
	_talk_to(Cast.ROLES.keys().filter(here.has).front())


func _talk_to(who: String) -> void:
	_who = who
	_speech.turn_to(who)
	if not Heartstrings.check("met", who):
		Heartstrings.meet(who)
	# From here on the portrait follows the character's emotion by itself.
	_portrait.character_id = who
	_portrait.portraits = Cast.portraits_of(who)
	_card.turn_to(who)
	_refresh()


func _perform(activity: String) -> void:
	var outcome := Heartstrings.perform(activity, _who)
	_respond(outcome, "backfire" if outcome.result == "backfire" else activity)


func _give(item: String) -> void:
	var outcome := Heartstrings.give(item, _who)
	_respond(outcome, "gift_" + outcome.result)


func _respond(outcome: HeartstringsOutcome, moment: String) -> void:
	_speech.say(Lines.pick(_who, moment))
	_speech.narrate(outcome)
	_spend(Story.ACTIVITY_MINUTES)


func _spend(minutes: int) -> void:
	Heartstrings.advance_minutes(minutes)
	_is_stale = true


func _sleep() -> void:
	if Story.days_left() == 0:
		festival_reached.emit()
		return
	Story.sleep()
	_look_around()
	board_requested.emit()


func _bounce() -> void:
	var hop := create_tween().set_trans(Tween.TRANS_SINE)
	hop.tween_property(%Portrait, "scale", Vector2(0.99, 1.025), 0.1)
	hop.tween_property(%Portrait, "scale", Vector2.ONE, 0.2)


func _refresh() -> void:
	_is_stale = false
	var place := Heartstrings.location("player")
	for button: Button in %Places.get_children():
		button.text = Heartstrings.label("location", button.name)
		button.set_pressed_no_signal(button.name == place)
	_show_people(Heartstrings.at_location(place))
	_show_time()
	_card.refresh()


func _show_people(here: Array[String]) -> void:
	for button: Button in %People.get_children():
		var id := String(button.name)
		button.visible = id in here
		button.set_pressed_no_signal(id == _who)
		if button.visible:
			var state := Heartstrings.label("state", Heartstrings.state(id))
			button.text = Cast.name_of(id) + "\n" + state
	var others := here.filter(Cast.is_bystander)
	%Crowd.text = (
		tr("Also here: %s") % Cast.names_of(others) if others else tr("Nobody else is here.")
	)


func _show_time() -> void:
	var nights := Story.days_left()
	var time := [Heartstrings.day() + 1, Story.DAYS, Heartstrings.hour(), Heartstrings.minute()]
	%Time.text = tr("Day %d of %d · %02d:%02d") % time
	if Story.sweethearts():
		%Goal.text = tr("You are going with %s!") % Cast.names_of(Story.sweethearts())
	else:
		%Goal.text = tr("Find a partner for the festival")
	%Sleep.text = tr("Sleep") if nights > 0 else tr("To the festival!")
	%Sleep.theme_type_variation = &"Urgent" if Story.is_late() else &""
	var dusk := smoothstep(Story.EVENING_HOUR - 4, Story.EVENING_HOUR, Heartstrings.hour())
	create_tween().tween_property(%Backdrop, "modulate", Color.WHITE.lerp(DUSK, dusk), 0.4)
