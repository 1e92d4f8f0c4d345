extends "res://suite.gd"

const RULES := """
extends = "village"
stories.preset = false
settings = { day_starts_at = "6:00", start_time = "6:00" }
attributes.gold = 10
args = { price = 5, enemy = "" }
promises.someday.label = "Some day"
schedules.wren.stops = [{ at = "9:30", location = "shop", spot = "counter", doing = "read" }]
[characters]
wren = { name = "Wren", schedule = "wren" }
sela = { name = "Sela" }
vex = { name = "Vex" }
guest = { name = "Guest", player = true }
[activities.buy]
requires = "other.gold >= arg('price')"
adds.actor.gold = "-arg('price')"
adds.target.gold = "arg('price')"
effects.trust = "arg('price')"
emits = "clink"
[activities.lunch]
requires = "time >= '11:45' and count(each.gold > 10) > 0 and not vex.away"
[storylets.camp]
who = ["sela"]
toward = ["vex"]
tags = ["camp"]
text = "{who} tells {toward} of the {enemy}."
choices.nod = { effects.respect = "arg('price')", next = "embers" }
[storylets.embers]
toward = ["vex"]
text = "The fire dies."
[storylets.ask]
text = "{who} has a question."
who = ["wren"]
choices = { yes.effects.trust = 5, no.effects.trust = -5 }
"""


func before_each() -> void:
	use_rules(RULES)
	Heartstrings.new_game(1)


func test_reads_with_other_args_differ_and_each_is_cached() -> void:
	var options := {"args": {"price": 11}}
	check(
		Heartstrings.can("buy", "wren") and not Heartstrings.can("buy", "wren", "player", options)
	)
	options.args.price = 10
	check(Heartstrings.can("buy", "wren", "player", options), "after a change in place")
	var calls := Heartstrings.connection.calls
	check(Heartstrings.can("buy", "wren") and Heartstrings.can("buy", "wren", "player", options))
	same(Heartstrings.connection.calls, calls)
	Heartstrings.set_attribute("player", "gold", 9)
	check(not Heartstrings.can("buy", "wren", "player", options), "with less gold")


func test_a_cached_read_follows_the_minute_a_count_and_a_third_person() -> void:
	Heartstrings.advance_to("11:44")
	Heartstrings.set_attribute("wren", "gold", 11)
	var answers := [Heartstrings.can("lunch", "sela")]
	for write: Callable in [
		Heartstrings.advance_minutes.bind(1),
		Heartstrings.set_away.bind("vex"),
		Heartstrings.set_away.bind("vex", false),
		Heartstrings.set_attribute.bind("wren", "gold", 10),
	]:
		write.call()
		answers.append(Heartstrings.can("lunch", "sela"))
	same(answers, [false, true, false, true, false])


func test_the_signals_reach_the_autoload_and_a_characters_node() -> void:
	var signals := ["attribute_changed", "emitted", "away_changed", "stop_reached"]
	var wren := HeartstringsCharacter.new()
	wren.character_id = "wren"
	add_child(wren)
	var own := record(wren, signals)
	wren.perform("buy", {"args": {"price": 4}})
	Heartstrings.advance_to("9:30")
	var all := record(Heartstrings, signals)
	Heartstrings.set_away("wren")
	Heartstrings.perform("buy", "sela", "guest")
	same(wren.attribute("gold"), 14)
	same(
		own,
		[
			["attribute_changed", "gold", 10, 14],
			["emitted", "clink"],
			["stop_reached", "shop", "counter", "read"],
			["away_changed", true],
		]
	)
	same(all[0], ["away_changed", "wren", true])
	same(all[1], ["attribute_changed", "guest", "gold", 10, 5])
	same(all[3], ["emitted", "clink", "sela", "guest"])


func test_a_menu_tests_previews_and_performs_with_its_args() -> void:
	var menu: HeartstringsActivityMenu = await _add(HeartstringsActivityMenu.new(), "sela")
	menu.args.price = 11
	await frames(4)
	same(menu.button_for("buy").theme_type_variation, &"HeartstringsLocked")
	menu.args.price = 7
	await frames(4)
	var previews := record(menu, ["previewed"])
	menu.button_for("buy").grab_focus()
	menu.button_for("buy").pressed.emit()
	same(previews[0][1].trust, 7)
	same(Heartstrings.attribute("player", "gold"), 3)


func test_a_players_box_plays_a_chain_between_two_npcs_and_then_their_own() -> void:
	var box := await _add_box({"args": {"price": 3, "enemy": "rat"}})
	var heard := record(box, ["closed"])
	check(not box.play("sela", "vex"), "it has a tag")
	check(box.play("sela", "vex", {"tag": "camp", "args": {"enemy": "ogre"}}))
	await frames(4)
	same(box.storylet.text, "Sela tells Vex of the ogre.")
	check(not box.play("wren"), "one at a time")
	await _tap(KEY_ENTER)
	same([box.storylet.id, Heartstrings.value("sela", "respect", "vex")], ["embers", 3])
	await _tap(KEY_ENTER)
	same([heard, box.storylet, box.play("wren")], [[["closed"]], null, true])


func test_a_scene_between_npcs_goes_on_after_a_load() -> void:
	Heartstrings.start_storylet("camp", "sela", "vex")
	Heartstrings.restore(Heartstrings.snapshot())
	var own := await _add_box({"toward": "vex"})
	var box := await _add_box({})
	check(box.play("sela", "vex"))
	await frames(4)
	same([own.storylet.id, box.storylet.id], ["camp", "camp"])


func test_each_players_keys_answer_only_their_own_box() -> void:
	for binding: Array in [["up", KEY_W], ["down", KEY_S], ["accept", KEY_SPACE]]:
		var key := InputEventKey.new()
		key.keycode = binding[1]
		InputMap.add_action("p2_" + binding[0])
		InputMap.action_add_event("p2_" + binding[0], key)
	var first := await _add_box({})
	var second := await _add_box({"toward": "guest", "input_prefix": "p2"})
	check(first.play("wren") and second.play("wren"))
	await frames(6)
	await _tap(KEY_S)
	await _tap(KEY_SPACE)
	same([first.storylet.id, second.storylet], ["ask", null])
	same(
		[Heartstrings.value("wren", "trust"), Heartstrings.value("wren", "trust", "guest")], [0, -5]
	)
	await _tap(KEY_ENTER)
	same([first.storylet, Heartstrings.value("wren", "trust")], [null, 5])


func test_controls_say_that_someone_is_away_and_list_a_promise_with_no_deadline() -> void:
	Heartstrings.meet("sela")
	Heartstrings.promise("someday", "sela")
	var chat := await _add(HeartstringsChatBox.new(), "sela")
	var page := HeartstringsSocialPage.new()
	add_child(page)
	var line: LineEdit = chat.find_child("Message", true, false)
	Heartstrings.set_away("sela")
	await frames(12)
	same([line.editable, line.placeholder_text], [false, "Sela is away"])
	var labels := page.find_children("*", "Control", true, false)
	var text := " ".join(labels.map(func(part: Control) -> String: return str(part.get("text"))))
	check("(away)" in text and "Some day" in text, text)
	same(Heartstrings.promises()[0].due, -1)
	Heartstrings.set_away("sela", false)
	await frames(12)
	check(line.editable)


func _add(control: Control, who: String) -> Control:
	control.character_id = who
	add_child(control)
	await frames(4)
	return control


func _add_box(properties: Dictionary) -> HeartstringsStoryletBox:
	var box := HeartstringsStoryletBox.new()
	box.plays_when_ready = false
	box.guard_seconds = 0.0
	for property: String in properties:
		box.set(property, properties[property])
	add_child(box)
	await frames(4)
	return box


func _tap(keycode: Key) -> void:
	for is_down: bool in [true, false]:
		var event := InputEventKey.new()
		event.keycode = keycode
		event.pressed = is_down
		Input.parse_input_event(event)
		await frames(4)
