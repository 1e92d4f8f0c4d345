@tool
extends Node
## Moves over a list of buttons by one player's own input actions. Godot has a single focus for a
## whole window, which two players cannot share. It also blocks presses that come too early.

const _STEPS: Dictionary[String, int] = {"up": -1, "down": 1, "accept": 0}

## The actions are this with [code]_up[/code], [code]_down[/code] and [code]_accept[/code]. With
## "", it does nothing.
var prefix := ""
## The button that it is on.
var index := 0:
	set(at):
		index = at
		_list.propagate_call(&"queue_redraw")

var _list: Container
var _ignores_until_msec := 0
# A stick sends an event for each small move while it is held.
var _held: Dictionary[String, bool] = {}


func _init(list: Container) -> void:
	_list = list


func _input(event: InputEvent) -> void:
	for step in _STEPS:
		var action := "%s_%s" % [prefix, step]
		if not (prefix and InputMap.has_action(action) and event.is_action(action)):
			continue
		var was_held: bool = _held.get(step, false)
		_held[step] = event.is_action_pressed(action, true)
		if _held[step] and _list.is_visible_in_tree():
			get_viewport().set_input_as_handled()
			if not was_held:
				_take(_STEPS[step])


## The cursor's actions that the project's Input Map lacks.
func missing_actions() -> Array:
	var is_missing := func(action: String) -> bool:
		return not (InputMap.has_action(action) or ProjectSettings.has_setting("input/" + action))
	var actions := _STEPS.keys().map(func(step: String) -> String: return prefix + "_" + step)
	return actions.filter(is_missing) if prefix else []


## Draws the Theme's focus frame round [param button], if the cursor is on it.
func draw_on(button: Button) -> void:
	if prefix and button.get_index() == index:
		button.draw_style_box(button.get_theme_stylebox(&"focus"), Rect2(Vector2.ZERO, button.size))


## For a while, ignores the accept action and the presses that reach [method guard].
func ignore_presses_for(seconds: float) -> void:
	_ignores_until_msec = Time.get_ticks_msec() + roundi(seconds * 1000)


## Connect a button's [signal Control.gui_input] to this.
func guard(event: InputEvent, button: Button) -> void:
	var is_pointer := event is InputEventMouseButton or event is InputEventScreenTouch
	if _is_ignoring() and event.is_pressed() and (is_pointer or event.is_action(&"ui_accept")):
		button.accept_event()


func _is_ignoring() -> bool:
	return Time.get_ticks_msec() < _ignores_until_msec


func _take(step: int) -> void:
	index = posmod(index + step, _list.get_child_count())
	if not step and not _is_ignoring():
		_list.get_child(index).pressed.emit()
