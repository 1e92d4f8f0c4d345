@tool
extends "../watch/watcher.gd"
## Watches a running game. The other end is [code]debug/probe.gd[/code].

## The game that it watches.
var session: EditorDebuggerSession

var _is_connected := false
var _serial := 0


func _ready() -> void:
	if is_part_of_edited_scene():
		return
	_connect_parts()
	session.stopped.connect(_set_connected.bind(false))
	session.breaked.connect(_say.bind("At a breakpoint: this tab waits.", false).unbind(1))
	session.continued.connect(_say.bind("", false))
	%Reload.pressed.connect(_command.bind("reload_rules", []))
	%TownEvents.toggled.connect(func(on: bool) -> void: _send("town_events", [on]))
	_set_connected(false)


## Takes a message from the game.
func receive(message: String, data: Array) -> void:
	match message:
		"ready":
			_serial = 0
			_events.clear()
			%Body.hide()
			%Idle.show()
			%Idle.text = "The game has not used Heartstrings yet."
			_set_connected(true)
			_send("town_events", [%TownEvents.button_pressed])
			_request_report()
		"report":
			%Body.show()
			%Idle.hide()
			_show_report(data[0])
		"events":
			_events.add_events(data[0], data[1])
		"done":
			var is_reloaded: bool = data[0] == "reload_rules" and not data[1]
			_say("The rules have been reloaded." if is_reloaded else data[1], not is_reloaded)


func _request_report() -> void:
	_send("watch", [_wanted() if is_visible_in_tree() else {}])


func _command(method: String, arguments: Array, options := {}) -> void:
	_send("command", [method, arguments + [options] if options else arguments])


func _send(message: String, data: Array) -> void:
	if _is_connected and session.is_active():
		session.send_message("heartstrings:" + message, [_serial] + data)
		_serial += 1


func _set_connected(is_connected: bool) -> void:
	_is_connected = is_connected
	for button: Button in %Time.find_children("*", "Button") + [%Reload]:
		button.disabled = not is_connected
	_say("The game has stopped." if %Body.visible and not is_connected else "", false)
	if not is_connected:
		%Idle.text = "Run the game to see its relationships, events and town here."


func _say(text: String, is_warning: bool) -> void:
	%Said.text = text.get_slice("\n", 0)
	%Said.tooltip_text = text
	%Said.theme_type_variation = &"WarningLabel" if is_warning else &"MutedLabel"
