extends "res://suite.gd"

const RULES := """
extends = "village"
[stories]
preset = false
[characters.mira]
name = "Mira"
home = "bakery"
location = "bakery"
age = 30
parents = ["edda"]
tastes = { cake = "loved" }
bonds = { kin_of = ["tom"], crush_on = ["ana"] }
[characters.edda]
name = "Edda"
age = 60
[characters.tom]
name = "[b]Tom[/b] {what} %s"
location = "bakery"
[characters.ana]
name = "Ana"
[characters.zed]
name = "Zed"
[bonds.crush_on]
chance = 0
romantic = true
[promises.cake]
label = "Bring a cake"
days = 2
[storylets.flour]
who = ["mira"]
when = "respect >= 20"
text = "{who} throws flour."
choices.join = { label = "Join in", effects = { trust = 8 }, next = "after" }
choices.kiss = { label = "Kiss", requires = "romance >= 50" }
[storylets.after]
text = "It settles."
[storylets.visit]
who = ["ana"]
when = "respect >= 20"
approach = true
text = "Ana knocks."
"""


func before_each() -> void:
	TranslationServer.set_locale("en")
	get_window().size = Vector2i(1152, 648)
	use_rules(RULES)
	Heartstrings.new_game(1)


func test_a_meter_follows_its_value_and_a_load() -> void:
	var meter := await _add("meter", {"character_id": "mira", "dimension": "trust"})
	var saved := Heartstrings.snapshot()
	Heartstrings.adjust("mira", "trust", 12)
	await frames(3)
	same([_text(meter, "Name"), _text(meter, "Value")], ["Trust", "12"])
	Heartstrings.restore(saved)
	await frames(3)
	same(meter.value, 0)


func test_a_meter_explains_itself_to_the_focus_and_the_mouse() -> void:
	Heartstrings.adjust("mira", "friendship", 7, "player", {"reason": "Bread"})
	var meter := await _add("meter", {"character_id": "mira", "shape": 1})
	meter.grab_focus()
	same(_text(meter, "Reasons"), "+7  Bread")
	meter.release_focus()
	check(not _part(meter, "Reasons").is_visible_in_tree(), "it goes with the focus")
	var motion := InputEventMouseMotion.new()
	motion.position = meter.get_global_rect().get_center()
	get_viewport().notification(NOTIFICATION_VP_MOUSE_ENTER)
	get_viewport().push_input(motion, true)
	check(_part(meter, "Reasons").is_visible_in_tree(), "it comes with the mouse")


func test_controls_read_only_what_has_changed_and_never_while_hidden() -> void:
	for dimension: String in ["friendship", "romance", "trust"]:
		await _add("meter", {"character_id": "mira", "dimension": dimension})
	await _add("storylet_box")
	await _add("town_graph", {"visible": false})
	for case: Array in [["tom", 0], ["mira", 1]]:
		Heartstrings.adjust(case[0], "trust", 1)
		var calls: int = Heartstrings.connection.calls
		await frames(5)
		same(Heartstrings.connection.calls - calls, case[1], "reads after a write to " + case[0])


func test_each_control_reads_a_change_in_one_call_and_other_writes_in_none() -> void:
	Heartstrings.meet("mira")
	Heartstrings.chat("mira", "Hello", {"transcribe": true})
	for scene: String in ["activity_menu", "social_page", "town_graph", "family_tree", "chat_box"]:
		var has_subject := scene not in ["social_page", "town_graph"]
		var control := await _add(scene, {"character_id": "mira"} if has_subject else {})
		await frames(5)
		for case: Array in [["ana", "zed", 0], ["mira", "player", 1]]:
			Heartstrings.adjust(case[0], "trust", 1, case[1])
			var calls: int = Heartstrings.connection.calls
			await frames(5)
			same(Heartstrings.connection.calls - calls, case[2], "%s after %s" % [scene, case])
		control.free()


func test_many_controls_take_turns_and_none_starves_in_a_game_that_writes_every_frame() -> void:
	var meters := []
	for id: String in ["mira", "edda", "tom", "ana", "zed"]:
		meters.append(await _add("meter", {"character_id": id}))
	for meter: Node in meters:
		Heartstrings.adjust(meter.character_id, "friendship", 1)
	for frame in 5:
		var calls: int = Heartstrings.connection.calls
		await frames()
		check(Heartstrings.connection.calls - calls <= 2, "two reads a frame")
	for meter: Node in meters:
		same(meter.value, Heartstrings.value(meter.character_id, "friendship"))
	Heartstrings.set_value("zed", "friendship", 30)
	for frame in 10:
		Heartstrings.advance_minutes(1)
		await frames()
	same(meters[-1].value, 30)


func test_a_control_never_waits_for_days_that_are_passing() -> void:
	var meter := await _add("meter", {"character_id": "mira", "dimension": "trust"})
	Heartstrings.advance_over_frames(1)
	Heartstrings.adjust("mira", "trust", 12)
	await get_tree().create_timer(0.0).timeout  # It fires just after the day has been sent.
	for frame in 20:
		meter.notification(NOTIFICATION_PROCESS)
	same(meter.value, 0)
	await Heartstrings.advance_progressed
	await frames(3)
	same(meter.value, 12)


func test_controls_follow_the_player_to_their_heir() -> void:
	Heartstrings.adjust("mira", "friendship", 40)
	Heartstrings.adjust("mira", "friendship", -9, "zed")
	Heartstrings.meet("mira")
	Heartstrings.meet("ana", "zed")
	var meter := await _add("meter", {"character_id": "mira"})
	var page := await _add("social_page")
	var tree := await _add("family_tree", {"character_id": "player"})
	check(Heartstrings.succeed("zed").ok)
	await frames(10)
	same(meter.value, Heartstrings.value("mira", "friendship"))
	check(meter.value < 40, "it is what she feels for the heir")
	check(page.button_for("ana") != null, "the heir's acquaintances")
	same(tree.button_for("player").text, "Zed")


func test_controls_that_name_an_heir_by_their_old_id_go_on_working() -> void:
	var own := await _add("meter", {"character_id": "zed"})
	var toasts := await _add("toasts", {"viewer": "zed"})
	var heard := record(toasts, ["toasted"])
	check(Heartstrings.succeed("zed").ok)
	var gain: int = Heartstrings.perform("flirt", "ana").changes.romance
	await frames(12)
	same(_text(own, "Value"), "", "nobody feels anything for themselves")
	same(heard[0][1], "Ana: Romance +%d" % gain)


func test_a_meters_reasons_stay_beside_it_under_a_camera() -> void:
	var meter := await _add("meter", {"character_id": "mira", "position": Vector2(5000, 5000)})
	get_viewport().canvas_transform = Transform2D(0, Vector2(-4900, -4900))
	meter.grab_focus()
	var distance: float = _part(meter, "Reasons").global_position.distance_to(meter.position)
	get_viewport().canvas_transform = Transform2D.IDENTITY
	check(distance < 200, "%s pixels away" % distance)


func test_a_visitor_who_came_before_the_box_was_there_is_let_in() -> void:
	Heartstrings.meet("ana")
	Heartstrings.adjust("ana", "respect", 20)
	Heartstrings.advance_hours(3)
	same(Heartstrings.approach().who, "ana")
	var box := await _add("storylet_box")
	await frames(6)
	same(_text(box, "Text"), "Ana knocks.")


func test_the_chat_box_drops_its_complaint_once_a_written_line_has_come() -> void:
	var conversation := HeartstringsConversation.new()
	add_child(conversation)
	var box := await _add("chat_box", {"character_id": "mira", "conversation": conversation})
	conversation.failed.emit("No server.")
	same(_text(box, "Status"), "No answer came.")
	conversation.replied.emit("Hello.")
	check(not _part(box, "Status").visible)


func test_a_wrong_id_is_reported_once_and_a_removed_character_not_at_all() -> void:
	var meter := await _add("meter", {"character_id": "mria"})
	Heartstrings.advance_minutes(1)
	await frames(3)
	expect_mistake("mria", "mira")
	meter.character_id = "zed"
	Heartstrings.remove_character("zed")
	await frames(3)
	same(_text(meter, "Value"), "")


func test_a_control_follows_the_character_above_it() -> void:
	var character := HeartstringsCharacter.new()
	character.character_id = "ana"
	character.add_child(HeartstringsMeter.new())
	add_child(character)
	Heartstrings.adjust("ana", "friendship", 5)
	await frames(3)
	same(character.get_child(0).value, 5)


func test_a_menu_previews_performs_and_says_why_not() -> void:
	var menu := await _add("activity_menu", {"character_id": "mira"})
	var heard := record(menu, ["chosen"])
	var gain: int = Heartstrings.preview("friendly_chat", "mira")[0].changes.friendship
	menu.button_for("friendly_chat").grab_focus()
	check("If you do: Friendship +%d" % gain in _text(menu, "Note"), _text(menu, "Note"))
	await _tap("ui_accept")
	same(Heartstrings.value("mira", "friendship"), gain)
	menu.button_for("deep_conversation").pressed.emit()
	same(_text(menu, "Note"), Heartstrings.why_not("deep_conversation", "mira"))
	menu.closed_because = "Too late"
	menu.button_for("flirt").pressed.emit()
	same([heard, _text(menu, "Note")], [[["chosen", "friendly_chat"]], "Too late"])


func test_a_menu_for_nobody_lists_and_does_the_activities_with_no_target() -> void:
	use_rules(RULES + '[activities.search]\ntarget = "none"\nonce = true\nsets.found = true')
	Heartstrings.new_game(1)
	var contents := HeartstringsActivityMenu.Contents.ACTIVITIES_WITH_NO_TARGET
	var menu := await _add("activity_menu", {"contents": contents})
	check(menu.button_for("flirt") == null)
	menu.button_for("search").pressed.emit()
	await frames(4)
	menu.button_for("search").pressed.emit()
	same([Heartstrings.flag("found"), _text(menu, "Note")], [true, Heartstrings.why_not("search")])


func test_a_menu_has_fewer_columns_where_its_labels_would_not_fit() -> void:
	var menu := await _add("activity_menu", {"character_id": "mira"})
	for case: Array in [[900, 2], [320, 1], [900, 2]]:
		menu.size.x = case[0]
		await frames(4)
		same([menu.size.x, _part(menu, "Buttons").columns], [float(case[0]), case[1]])
		check(_part(menu, "Buttons").size.x <= case[0], "no button is cut off")


func test_a_finger_presses_a_button() -> void:
	var menu := await _add("activity_menu", {"character_id": "mira"})
	for is_down: bool in [true, false]:
		var touch := InputEventScreenTouch.new()
		touch.position = menu.button_for("flirt").get_global_rect().get_center()
		touch.pressed = is_down
		Input.parse_input_event(touch)
		await frames(2)
	check(Heartstrings.value("mira", "romance") > 0)


func test_a_taste_is_hidden_until_the_gift_has_been_given() -> void:
	var options := {"character_id": "mira", "contents": 1, "offers_all": false, "offered": ["cake"]}
	var menu := await _add("activity_menu", options)
	same(_part(menu, "Buttons").get_child_count(), 1)
	menu.button_for("cake").grab_focus()
	same(_text(menu, "Note"), "Give it to find out what they think of it.")
	menu.button_for("cake").pressed.emit()
	Heartstrings.advance_days(1)
	await frames(3)
	check("Friendship +" in _text(menu, "Note"), _text(menu, "Note"))


func test_a_storylet_opens_by_itself_survives_a_load_and_gives_the_focus_back() -> void:
	var meter := await _add("meter", {"character_id": "mira"})
	var box := await _add("storylet_box", {"guard_seconds": 0.0})
	var heard := record(box, ["closed"])
	meter.grab_focus()
	Heartstrings.meet("mira")
	Heartstrings.adjust("mira", "respect", 20)
	await frames(6)
	Heartstrings.restore(Heartstrings.snapshot())
	await frames(3)
	same(_text(box, "Text"), "Mira throws flour.")
	same(box.button_for("kiss").text, "Kiss — Needs romance 50 (now 0)")
	await _tap("ui_accept")
	same(_text(box, "Text"), "It settles.")
	check(Heartstrings.value("mira", "trust") > 0)
	await _tap("ui_accept")
	same([heard, box.storylet, meter.has_focus()], [[["closed"]], null, true])


func test_a_storylet_of_someone_elsewhere_waits_until_the_two_do_something() -> void:
	var box := await _add("storylet_box", {"reply_seconds": 0.0})
	Heartstrings.move("player", "mill")
	Heartstrings.meet("mira")
	Heartstrings.adjust("mira", "respect", 20)
	await frames(12)
	same(box.storylet, null)
	Heartstrings.perform("friendly_chat", "mira")
	await frames(12)
	same(box.storylet.id, "flour")


func test_toasts_tell_of_the_one_dealt_with_and_not_of_onlookers() -> void:
	var toasts := await _add("toasts", {"most": 10})
	var heard := record(toasts, ["toasted"])
	var lost: int = Heartstrings.perform("say_something_rude", "mira").changes.friendship
	check(Heartstrings.value("tom", "friendship") < 0, "Tom saw it")
	Heartstrings.promise("cake", "tom")
	await frames(12)
	var texts := heard.map(func(event: Array) -> String: return event[1])
	same(texts[0], "Mira: Friendship %d" % lost)
	same(texts[1], "Mira will remember that")
	var of_tom := texts.filter(func(text: String) -> bool: return "Tom" in text)
	same(of_tom, ["You promised [b]Tom[/b] {what} %s: Bring a cake"])


func test_a_toast_that_is_due_twice_is_shown_once() -> void:
	var toasts := await _add("toasts", {"most": 10})
	var heard := record(toasts, ["toasted"])
	for who: String in ["ana", "mira", "ana"]:
		Heartstrings.event_fired.emit(
			HeartstringsEvent.new(["approached", who, "player", "visit", 0])
		)
	await frames(12)
	var texts := heard.map(func(event: Array) -> String: return event[1])
	same(texts, ["Mira has come to find you", "Ana has come to find you"])


func test_the_social_page_has_only_those_met_and_what_was_found_out() -> void:
	var page := await _add("social_page")
	same(_text(page, "Details"), "You have not met anyone yet.")
	Heartstrings.give("cake", "mira")
	Heartstrings.promise("cake", "mira")
	await frames(3)
	same(_part(page, "Rows").get_child_count(), 1)
	for line: String in ["• Cake: Loved", "• Bring a cake"]:
		check(line in _text(page, "Details"), _text(page, "Details"))


func test_the_graph_hides_strangers_and_secret_bonds_and_steps_with_the_keys() -> void:
	Heartstrings.meet("mira")
	var graph := await _add("town_graph")
	var heard := record(graph, ["chosen"])
	_part(graph, "Canvas").grab_focus()
	for step in 5:
		await _tap("ui_right")
	var ids := heard.map(func(event: Array) -> String: return event[1])
	ids.sort()
	same(ids, ["edda", "mira", "player", "tom"])
	graph.selected = "mira"
	check("Tom" in _text(graph, "Caption") and "Ana" not in _text(graph, "Caption"))
	graph.viewer = ""
	await frames(3)
	check("Ana" in _text(graph, "Caption"), "with no viewer, all is shown")


func test_the_family_tree_puts_parents_above_and_names_no_strangers() -> void:
	var tree := await _add("family_tree", {"character_id": "mira"})
	same(tree.button_for("edda").text, "?\nParent")
	check(tree.button_for("edda").position.y < tree.button_for("mira").position.y)
	Heartstrings.meet("mira")
	await frames(3)
	same(tree.button_for("edda").text, "Edda\nParent")
	Heartstrings.die("edda")
	await frames(3)
	tree.button_for("edda").pressed.emit()
	same([tree.character_id, tree.button_for("edda").text], ["edda", "Edda †"])


func test_the_chat_box_keeps_typed_markup_as_text() -> void:
	var conversation := HeartstringsConversation.new()
	conversation.written_lines = ["Hello."]
	add_child(conversation)
	var box := await _add("chat_box", {"character_id": "mira", "conversation": conversation})
	_part(box, "Message").text = "[b]hi[/b] %s {name}"
	_part(box, "Send").pressed.emit()
	await frames(3)
	var lines := _part(box, "Lines").get_children()
	check(lines[0].get_parsed_text().ends_with(": [b]hi[/b] %s {name}"))
	same([lines.size(), lines[1].text, _text(box, "Message")], [2, "Mira: Hello.", ""])


func test_an_expression_drives_a_sprite_a_player_and_layers_with_fallbacks() -> void:
	var sprite := AnimatedSprite2D.new()
	sprite.sprite_frames = SpriteFrames.new()
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	var layers := Node2D.new()
	for title: String in ["Neutral", "Happy", "Body"]:
		sprite.sprite_frames.add_animation(title.to_lower())
		sprite.sprite_frames.add_frame(title.to_lower(), GradientTexture2D.new())
		player.get_animation_library("").add_animation(title, Animation.new())
		layers.add_child(Sprite2D.new())
		layers.get_child(-1).name = title
	for target: Node in [sprite, player, layers]:
		add_child(target)
		await _add("expression", {"character_id": "mira", "target": target})
	Heartstrings.react("mira", "flirty")
	await frames(2)
	same([String(sprite.animation), String(player.assigned_animation)], ["happy", "Happy"])
	var shown := layers.get_children().map(func(layer: Node2D) -> bool: return layer.visible)
	same(shown, [false, true, true])


func test_controls_follow_the_language_and_the_theme() -> void:
	var spanish := Translation.new()
	spanish.locale = "es"
	spanish.add_message("Friendship", "Amistad")
	TranslationServer.add_translation(spanish)
	var meter := await _add("meter", {"character_id": "mira", "theme": Theme.new()})
	TranslationServer.set_locale("es")
	meter.theme.set_color("friendship", "Heartstrings", Color.BLUE)
	await frames(3)
	same(_text(meter, "Name"), "Amistad")
	same(meter.Style.color(_part(meter, "Gauge"), "friendship"), Color.BLUE)
	TranslationServer.remove_translation(spanish)


func test_a_portrait_with_no_pictures_wears_the_default_face() -> void:
	var portrait := HeartstringsPortrait.new()
	portrait.character_id = "mira"
	add_child(portrait)
	Heartstrings.react("mira", "sad")
	same(portrait.texture.resource_path, "res://addons/heartstrings/controls/face/sad.svg")


func _add(scene: String, properties := {}) -> Node:
	var control: Node = load("res://addons/heartstrings/controls/%s.tscn" % scene).instantiate()
	for property: String in properties:
		control.set(property, properties[property])
	add_child(control)
	await frames(3)
	return control


func _part(control: Node, part: String) -> Node:
	return control.find_child(part, true, false)


func _text(control: Node, part: String) -> String:
	return _part(control, part).text


func _tap(action: String) -> void:
	for is_down: bool in [true, false]:
		var event: InputEvent = InputMap.action_get_events(action)[0].duplicate()
		event.pressed = is_down
		Input.parse_input_event(event)
		await frames(4)
