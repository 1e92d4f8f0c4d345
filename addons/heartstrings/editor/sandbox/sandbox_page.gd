@tool
extends "../watch/watcher.gd"
## Plays the rules without the game. When they change, the same moves are played again.

const HsSession := preload("../session.gd")
const Look := preload("../look.gd")
const OptionScene := preload("option.tscn")
const Pictures := preload("pictures.gd")

const _STEP := ["step", [], {}]

var _session: HsSession
# Each is a method of the core's World, its arguments and its keywords; or else _STEP.
var _moves: Array[Array] = []
# The JSON of the route that is open, and whether it is lucky; or nothing.
var _route := []
var _pictures := Pictures.new()
var _buttons: Dictionary[Array, Button] = {}


## Plays the rules that [param session] keeps.
func attach(session: HsSession) -> void:
	_session = session
	_connect_parts()
	session.changed.connect(_request_report)
	visibility_changed.connect(_pictures.forget)
	%Back.pressed.connect(_keep_moves.bind(-1))
	%Restart.pressed.connect(_keep_moves.bind(0))
	%Chat.text_submitted.connect(_chat)
	%Scene.called.connect(_command)
	%Arrange.called.connect(_command)
	%GiftSearch.text_changed.connect(_filter_gifts.unbind(1))
	%Open.pressed.connect(%RouteFiles.ask_to_open)
	%RouteFiles.opened.connect(_open_file)
	%Player.sought.connect(_go_to_step)
	%Player.closed.connect(_close_route)
	_request_report()


## Starts again where the route in [param json] does. If it is lucky, rolls go as its steps say.
func open_route(title: String, json: PackedByteArray, is_lucky: bool) -> void:
	var refuse := func(message: String) -> void: _say("%s: %s" % [title, message])
	_session.simulator.ask("read_route", [json], _follow.bind(title, json, is_lucky), refuse)


## Starts a storylet, ready or not, with the chosen character or else the first of its [param cast].
## It is with the first other of [param partners], or else with the player.
func play_storylet(id: String, cast: Array, partners: Array) -> void:
	_session.simulator.finish()
	_who = _who if _who in cast or cast.is_empty() or "nobody" in cast else cast[0]
	var others := partners.filter(
		func(other: String) -> bool: return other not in [_who, "each", "nobody"]
	)
	if _toward not in partners and "each" not in partners or _toward == _who:
		_toward = others[0] if others else "player"
	_moves.append(["rehearse", [id, _who, _toward], {}])
	_request_report()


func _request_report() -> void:
	%Back.disabled = _moves.is_empty()
	%Restart.disabled = _moves.is_empty()
	%Player.show_place(_moves.count(_STEP))
	if is_visible_in_tree() and _session.is_playable():
		# No topic: each reply brings events that no later one repeats.
		_session.simulator.ask("play", [_moves, _wanted()] + _route, _on_played, _say)


func _command(method: String, arguments: Array, options := {}) -> void:
	_moves.append([method, arguments, options])
	_request_report()


func _keep_moves(end: int) -> void:
	_moves = _moves.slice(0, end)
	_request_report()


func _open_file(path: String) -> void:
	open_route(path.get_file(), FileAccess.get_file_as_bytes(path), false)


func _follow(route: Dictionary, title: String, json: PackedByteArray, is_lucky: bool) -> void:
	_route = [json, is_lucky]
	_who = route.who
	_toward = route.toward
	%Player.show_route(title, route.steps)
	_keep_moves(0)


func _close_route() -> void:
	_route = []
	%Player.hide()
	_keep_moves(0)


func _go_to_step(number: int) -> void:
	var extra := _moves.count(_STEP) - number
	for index in extra:
		_moves.resize(_moves.rfind(_STEP))
	for index in -extra:
		_moves.append(_STEP)
	_request_report()


func _chat(text: String) -> void:
	if text.strip_edges():
		%Chat.clear()
		_command("chat", [_who, text], {"user": _toward})


func _on_played(report: Dictionary) -> void:
	_show_report(report)
	if report.is_new:
		_events.clear()
	_events.add_events(report.events)
	_say(report.said if report.said else "Hover over a button to see what it would do.")
	_show_options(report.options)
	%Player.show_problem(report.route_problem)
	%Chat.visible = report.can_chat
	if report.scene and not %Scene.visible:
		%Scroll.scroll_vertical = 0
	%Scene.show_scene(report.scene)
	%Arrange.show_settings(report.settings)
	if report.pair:
		%Chat.placeholder_text = "Say something to %s" % report.pair.name
		%Portrait.texture = _pictures.find(_who, report.pair.pictures)
		%Face.text = "" if %Portrait.texture else report.pair.emotion
		%Portrait.tooltip_text = (
			report.pair.emotion if %Portrait.texture else Pictures.HOW % [_who, _who]
		)


func _say(text: String) -> void:
	%Said.text = text
	%Said.tooltip_text = text


func _show_options(options: Array) -> void:
	var old := _buttons
	_buttons = {}
	var lists := {"give": %Gifts, "start_storylet": %Storylets}
	for option: Dictionary in options:
		var key := [option.method, option.id]
		if key not in old:
			old[key] = Look.make(OptionScene)
			old[key].pressed.connect(_on_option_pressed.bind(old[key]))
			lists.get(option.method, %Activities).add_child(old[key])
			if option.method == "give":
				old[key].mouse_entered.connect(_preview_gift.bind(old[key]))
		_buttons[key] = old[key]
		old.erase(key)
		_buttons[key].set_meta(&"option", option)
		_buttons[key].text = option.label.left(40)
		_buttons[key].disabled = not option.can
		_buttons[key].tooltip_text = option.hint
	for button: Button in old.values():
		button.get_parent().remove_child(button)
		button.queue_free()
	var methods := options.map(func(each: Dictionary) -> String: return each.method)
	%GiftsTitle.visible = "give" in methods
	%StoryletsTitle.visible = "start_storylet" in methods
	_filter_gifts()


func _on_option_pressed(button: Button) -> void:
	var option: Dictionary = button.get_meta(&"option")
	_command(option.method, option.arguments)


func _filter_gifts() -> void:
	var search: String = %GiftSearch.text.strip_edges()
	for button: Button in %Gifts.get_children():
		button.visible = search.is_empty() or button.text.containsn(search)


# A gift's preview is worked out only once the mouse is on it, as there may be hundreds.
func _preview_gift(button: Button) -> void:
	if not button.disabled:
		var arguments: Array = button.get_meta(&"option").arguments
		var show_it := button.set_tooltip_text
		_session.simulator.ask("foretell_gift", arguments, show_it, show_it, "gift")
