@tool
extends "driver.gd"
## From a blank project to a debugged game, and back.

const FILE := "res://heartstrings.toml"

var _children: Array[int] = []


func test_enabling_adds_the_autoload_and_writes_no_rules() -> void:
	EditorInterface.set_plugin_enabled("heartstrings", true)
	# Godot 4.8 takes the child that a plugin has added by now, and shows it without asking.
	var tab: Control = EditorInterface.get_editor_main_screen().get_node("HeartstringsTab")
	check(tab.get_child_count() == 0, "nothing is loaded until the tab is opened")
	tab.show()
	check(tab.get_child_count() == 1, "showing it fills it")
	await open_page(Page.RULES)
	check(ProjectSettings.has_setting("autoload/Heartstrings"), "there is an autoload")
	check(screen.get_node("%Banner").visible and not FileAccess.file_exists(FILE), "no file yet")


func test_the_first_edit_creates_the_rules_file() -> void:
	await pick(screen.page(Page.RULES).get_node("%First"), "mira")
	check(read(FILE).ends_with('extends = "classic"\n\n[characters.mira]\n'), read(FILE))
	check(FILE in read("res://project.godot"), "the project names it")


func test_the_debugger_shows_and_steers_the_running_game() -> void:
	var tab := _debugger_tab()
	EditorInterface.play_custom_scene("res://game.tscn")
	await until(func() -> bool: return tab._is_connected, "the game")
	_bring_to_front(tab)
	await until(tab.is_visible_in_tree, "the debugger's tab to show")
	var view := tab.get_node("%Relationship")
	var is_at := func(value: int) -> bool:
		return view.meter_of("friendship") and view.meter_of("friendship").get_range(1) == value
	await until(is_at.bind(10), "the game's first chat")
	same(texts(view.meter_of("friendship"), 0), ["Friendly chat"])
	view.value_set.emit("friendship", 55)
	await until(is_at.bind(55), "the value to be set")
	var reason: TreeItem = view.meter_of("friendship").get_child(0)
	check(reason.get_autowrap_mode(0) != TextServer.AUTOWRAP_OFF, "a long reason wraps")
	await _until_logged("state_changed", "mira now sees Player as Friend, no longer Stranger.")
	tab.get_node("%WhyNot").show()
	var answers: Tree = tab.get_node("%WhyNot").get_node("%Answers")
	var has_states := func() -> bool:
		return answers.get_root() and "States" in texts(answers.get_root(), 0)
	await until(has_states, "the answers to why not")
	var variables: Tree = tab.get_node("%Variables")
	variables.show()
	for is_away: bool in [true, false]:
		variables.set_selected(variables.get_root().get_child(0).get_child(-1), 1)
		variables.edit_selected()
		await _until_logged("away_changed %s" % is_away, "went away" if is_away else "came back")
	await press(tab.get_node("%Time").get_node("Day"))
	var clock: Label = tab.get_node("%Time").get_node("Clock")
	await until(func() -> bool: return clock.text == "Day 1, 08:00", "a day to pass")
	await _save_route(tab, "res://first.json")
	var steps: Array = JSON.parse_string(read("res://first.json")).steps
	same([steps[0].call, steps[0].args[0]], ["perform", "friendly_chat"])
	same([steps[-1].day, steps[-1].values.friendship], [1.0, 55.0])


func test_reloading_carries_the_game_over_to_new_rules() -> void:
	var tab := _debugger_tab()
	await write_elsewhere(read(FILE) + '[characters.tom]\nbonds = { lover_of = ["mira"] }\n', FILE)
	await press(tab.get_node("%Reload"))
	tab.get_node("%Town").show()
	var canvas := tab.get_node("%Town").get_node("%Canvas")
	await until(func() -> bool: return canvas._town.people.size() == 3, "tom")
	same(canvas._town.bonds, [["tom", "lover_of", "mira"]])
	same(tab.get_node("%Relationship").meter_of("friendship").get_range(1), 55.0)
	await _until_logged("measured", "measured")


func test_the_game_so_far_is_saved_as_a_route_that_the_sandbox_plays() -> void:
	var tab := _debugger_tab()
	await _save_route(tab, "res://later.json")
	var sandbox := await open_page(Page.SANDBOX)
	await press(sandbox.get_node("%Open"))
	await choose_file(sandbox.get_node("%RouteFiles")._dialog, "res://later.json")
	same(sandbox.get_node("%Relationship").meter_of("friendship").get_range(1), 55.0)


func test_a_refusal_is_shown_whole() -> void:
	var tab := _debugger_tab()
	tab.receive("done", ["reload_rules", "A first mistake.\nA second."])
	await settle()
	var refusal: Label = tab.get_node("%Refusal")
	same([refusal.is_visible_in_tree(), refusal.get_visible_line_count()], [true, 2])


func test_once_the_game_has_stopped_only_the_log_answers() -> void:
	var tab := _debugger_tab()
	var people: Tree = tab.get_node("%Roster").get_node("%People")
	tab.get_node("%WhyNot").show()
	same(people.get_mouse_filter_with_override(), Control.MOUSE_FILTER_STOP)
	EditorInterface.stop_playing_scene()
	await until(func() -> bool: return tab.get_node("%Reload").disabled, "the game to stop")
	same(people.get_mouse_filter_with_override(), Control.MOUSE_FILTER_IGNORE)
	check(tab.get_node("%Events").visible, "the log is on show")
	check(tab.get_node("%Details").is_tab_disabled(tab.get_node("%WhyNot").get_index()), "no more")


func test_disabling_leaves_nothing_behind() -> void:
	await open_page(Page.SANDBOX)
	for core: Node in [session().core, session().simulator, session().checker, session().tester]:
		core.ask("hello", [])
		_children.append(core._transport.pid)
		check(_children[-1] > 0 and _is_alive(_children[-1]), "the child runs")
	EditorInterface.set_plugin_enabled("heartstrings", false)
	await settle()
	check(not ProjectSettings.has_setting("autoload/Heartstrings"), "the autoload has gone")
	check(not is_instance_valid(screen) and not _debugger_tab(), "the tabs have gone")
	for pid in _children:
		check(not _is_alive(pid), "the child %d has gone" % pid)


func _save_route(tab: Control, path: String) -> void:
	var files: Node = tab.get_node("%RouteFiles")
	await press(tab.get_node("%SaveRoute"))
	await until(func() -> bool: return files._dialog and files._dialog.visible, "the route")
	await choose_file(files._dialog, path)


# Until the filter leaves one line, which has the text.
func _until_logged(filter: String, text: String) -> void:
	var events: Control = _debugger_tab().get_node("%Events")
	events.show()
	await type(events.get_node("%Filter"), filter)
	var is_logged := func() -> bool:
		var lines := texts(events.get_node("%Lines").get_root(), 1)
		return lines.size() == 1 and text in lines[0]
	await until(is_logged, text)


# Godot's own question is an error for a child that it has ended.
func _is_alive(pid: int) -> bool:
	if OS.get_name() == "Windows":
		return OS.is_process_running(pid)
	return OS.execute("sh", ["-c", "kill -0 %d" % pid], [], true) == 0


func _debugger_tab() -> Control:
	for node in EditorInterface.get_base_control().find_children("Heartstrings", "", true, false):
		if node.has_method("receive"):
			return node
	return null


func _bring_to_front(control: Control) -> void:
	var ancestor: Node = control
	while ancestor is Control:
		if ancestor.has_method("make_visible"):
			ancestor.make_visible()
		ancestor.show()
		ancestor = ancestor.get_parent()
