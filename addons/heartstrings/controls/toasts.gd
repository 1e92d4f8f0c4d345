@tool
@icon("parts/icon.svg")
class_name HeartstringsToasts
extends "res://addons/heartstrings/controls/parts/view.gd"
## Short notices of what the player has just done or learned, which fade by themselves.
##
## It tells of feelings only when the player has just dealt with the one who has them, so gossip
## behind the player's back stays there.

## A notice has appeared.
signal toasted(text: String)

const Wording := preload("parts/wording.gd")

const _FADE_SECONDS := 0.3
const _MOST_WAITING := 20
# The events in which a player interacts with an NPC, and the fields that name the two.
const _INTERACTIONS: Dictionary[String, Array] = {
	"activity_performed": ["actor", "target"],
	"gift_given": ["actor", "target"],
	"storylet_started": ["toward", "who"],
	"storylet_ended": ["toward", "who"],
	"promise_kept": ["actor", "to"],
}
const _PROMISES: Dictionary[String, StringName] = {
	"promise_made": &"You promised {name}: {what}",
	"promise_kept": &"You kept your promise to {name}",
	"promise_broken": &"You broke your promise to {name}",
}

## The player whose notices these are.
@export var viewer := "player"
## Whether it tells how values moved.
@export var shows_values := true
## Whether it tells when someone will remember something.
@export var shows_memories := true
## How long a notice stays.
@export_range(0.5, 20.0, 0.5, "suffix:s") var seconds := 4.0
## How many are on show at once. The rest wait.
@export_range(1, 10) var most := 4

var _list := VBoxContainer.new()
var _events: Array[HeartstringsEvent] = []
# Each gives the text of one notice, so that a frame pays for the reads of only one.
var _waiting: Array[Callable] = []


func _init() -> void:
	mouse_filter = Control.MOUSE_FILTER_IGNORE
	_list.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_list.custom_minimum_size.x = 240
	_add_part(_list)


func _ready() -> void:
	if _world:
		_world.event_fired.connect(_on_event)
		_world.world_replaced.connect(clear)


func _process(_delta: float) -> void:
	if _events and not Engine.is_editor_hint() and _may_work_now():
		_queue_notices()


## Adds a notice of the game's own. It is shown as it is, so translate it first.
func toast(text: String) -> void:
	_queue(func() -> String: return text)


## Drops every notice.
func clear() -> void:
	_events.clear()
	_waiting.clear()
	Style.resize(_list, 0, Callable())


func _catch_up() -> void:
	if Engine.is_editor_hint():
		super()
		return
	if _is_due:
		refresh()
	if _waiting and not _events and _list.get_child_count() < most and _may_work_now():
		var notice: Callable = _waiting.pop_front()
		_show(notice.call(), notice)


# Rebuilds the text of each visible notice, as the language may have changed.
func _read() -> void:
	for panel in _list.get_children():
		var text: String = panel.get_meta(&"notice").call()
		if text:
			panel.get_child(0).get_child(0).text = text


func _preview() -> void:
	clear()
	_show("Mira: Friendship +10")
	_show("Mira will remember that")


func _on_event(event: HeartstringsEvent) -> void:
	if _world.followers.current_id(viewer) in event.arguments:
		_events.append(event)


func _queue(notice: Callable) -> void:
	_waiting.append(notice)
	if _waiting.size() > _MOST_WAITING:
		_waiting.pop_front()


func _queue_notices() -> void:
	var moved: Dictionary[String, Dictionary] = {}
	for event in _events:
		var fields: Array = _INTERACTIONS.get(event.type, [])
		if fields and _is_same(event.get(fields[0]), viewer):
			var who: String = event.get(fields[1])
			if who not in moved:
				moved[who] = {}
				_queue(_values_notice.bind(who, moved[who]))
	var remembered := {}
	for event in _events:
		var is_seen: bool = _is_same(event.get("toward"), viewer) and str(event.get("who")) in moved
		if event.type == "value_changed" and is_seen:
			var amounts := moved[event.who]
			var change: int = event.new_value - event.old_value
			amounts[event.dimension] = amounts.get(event.dimension, 0) + change
		elif event.type == "memory_formed" and is_seen:
			if shows_memories and event.who not in remembered:
				remembered[event.who] = true
				_tell(&"{name} will remember that", event.who)
		elif event.type == "state_changed" and is_seen:
			_tell(&"{name}: {what}", event.who, "state", event.new_state)
		else:
			_queue_news(event)
	_events.clear()


func _queue_news(event: HeartstringsEvent) -> void:
	if event.type in _PROMISES and _is_same(event.actor, viewer):
		_tell(_PROMISES[event.type], event.to, "promise", event.promise)
	elif event.type == "secret_learned" and _is_same(event.who, viewer):
		_tell(&"You learned a secret: {what}", viewer, "secret", event.secret)
	elif event.type == "milestone_reached" and _is_same(event.user, viewer):
		_tell(&"{name}: {what}", event.who, "milestone", event.milestone)
	elif event.type == "approached" and _is_same(event.toward, viewer):
		var waiting := _world.approach(viewer)  # After a time skip, they may have gone again.
		if waiting and waiting.who == event.who:
			_tell(&"{name} has come to find you", event.who)


func _tell(template: StringName, who: String, kind := "", id := "") -> void:
	var notice := _notice.bind(template, who, kind, id)
	var differs := func(other: Callable) -> bool:
		return other.get_bound_arguments() != notice.get_bound_arguments()
	_waiting = _waiting.filter(differs)
	_queue(notice)


func _notice(template: StringName, who: String, kind: String, id: String) -> String:
	if not [who, viewer].all(_world.has_character):
		return ""
	var what := _world.label(kind, id) if kind else ""
	var people := {"name": Wording.person(_world, who), "toward": Wording.person(_world, viewer)}
	return Wording.say(template, people.merged({"what": what}))


func _values_notice(who: String, amounts: Dictionary) -> String:
	if not (shows_values and amounts and [who, viewer].all(_world.has_character)):
		return ""
	var what := Wording.changes(amounts, _world.readings(who, viewer))
	return Wording.named(Wording.person(_world, who), what)


func _show(text: String, notice := Callable()) -> void:
	if not text:
		return
	var panel := Style.add(_list, PanelContainer.new())
	panel.theme_type_variation = &"HeartstringsToast"
	panel.mouse_filter = Control.MOUSE_FILTER_IGNORE
	Style.add(Style.add(panel, Style.padding(4)), Style.label(&"HeartstringsText", true)).text = text
	if not Engine.is_editor_hint():
		panel.set_meta(&"notice", notice)
		var life := panel.create_tween()
		life.tween_property(panel, "modulate:a", 1.0, _FADE_SECONDS).from(0.0)
		life.tween_property(panel, "modulate:a", 0.0, _FADE_SECONDS).set_delay(seconds)
		life.tween_callback(panel.queue_free)
		toasted.emit(text)
