extends "res://suite.gd"
## Places, walkers, sight and bark bubbles, in the example's scene that the command line names.
##
## Points are in metres from the top left corner. The bakery is from (2, 2) to (12, 9), the cottage
## from (24, 2) to (34, 9), and the square from (11, 11) to (25, 18). Each house has a door below.

const RULES := """
extends = "village"
stories = { preset = false, approach_from = 0 }
items.cake = {}
gifts.notability = 2
barks.hello.lines = ["Hello there, and a fine morning to you.", "Good day.", "Well met."]
barks.thanks = { tags = ["loved"], lines = ["Cake!"] }
barks.answer = { tags = ["friendly_chat"], lines = ["You don't say."] }
[storylets.news]
who = ["tom"]
approach = true
when = "flag('news')"
text = "News!"
choices.nod = {}
[storylets.row]
text = "A row."
who = ["mira"]
when = "flag('row')"
choices.shout = { notability = 3, effects.friendship = -9 }
[characters]
mira = { home = "cottage", schedule = "baker" }
tom = { location = "cottage" }
ana = { location = "square", tastes.cake = "loved" }
[schedules.stroller]
stops = [{ at = "9:00", location = "square", spot = "well", doing = "walk" }]
[schedules.baker]
stops = [
	{ at = "8:05", location = "bakery", spot = "oven", doing = "work" },
	{ at = "10:00", location = "forest" },
	{ at = "11:00", location = "square", spot = "well" },
	{ at = "12:00", location = "bakery", spot = "attic", doing = "juggle" },
	{ at = "13:00", location = "moon" },
]
"""

var _kind := OS.get_cmdline_user_args()[0]
var _scene: Node


func before_each() -> void:
	get_window().size = Vector2i(1152, 648)
	use_rules(RULES)
	Heartstrings.new_game(3)
	await _open()


func test_an_npc_walks_round_the_walls_and_changes_location_on_arrival() -> void:
	Heartstrings.advance_minutes(5)
	await frames(60)
	same([Heartstrings.location("mira"), _animation("Mira")], ["cottage", "walk"])
	var trail := await _follow("Mira", _is_in.bind("mira", "bakery"))
	check(trail.any(func(point: Vector2) -> bool: return point.y > 9), "she uses the doors")
	_check_no_jump(trail)
	_check_at("Mira", Vector2(4, 4))
	same([Heartstrings.character("mira").spot, _animation("Mira")], ["oven", "work"])


func test_a_body_with_no_physics_walks_too() -> void:
	var body: Node = ClassDB.instantiate("Node" + _kind.to_upper())
	_scene.get_node("Mira").free()
	body.name = "Mira"
	var character := HeartstringsCharacter.new()
	character.character_id = "mira"
	character.add_child(HeartstringsWalker.new())
	body.add_child(character)
	_scene.add_child(body)
	await frames(2)
	Heartstrings.advance_minutes(5)
	_check_no_jump(await _follow("Mira", _is_in.bind("mira", "bakery")))
	_check_at("Mira", Vector2(4, 4))


func test_a_body_follows_a_new_id_on_its_character_node() -> void:
	_scene.get_node("Tom").free()
	_scene.get_node("Ana").free()
	var character := HeartstringsCharacter.new()
	character.character_id = "tom"
	_add_bare_body("Pooled", [character, HeartstringsWalker.new()])
	await frames(3)
	character.character_id = "ana"
	await frames(3)
	same(Heartstrings.walkers(), ["mira", "ana"] as Array[String])
	check(Rect2(11, 11, 14, 7).has_point(_at("Pooled")), "the body is in the square")


func test_the_player_can_talk_to_an_npc_who_has_no_walker() -> void:
	_scene.get_node("Ana").free()
	var sight := HeartstringsSight.new()
	sight.character_id = "ana"
	_add_bare_body("Ana", [sight])
	_put("Ana", _at("Player") + Vector2(0.8, 0))
	var heard := record(_scene.get_node("Player/Walker"), ["talked_to"])
	await _press("ui_accept")
	same(heard, [["talked_to", "ana"]])


func test_a_time_skip_puts_them_where_they_should_be() -> void:
	Heartstrings.advance_minutes(5)
	await frames(30)
	Heartstrings.advance_to("11:01")
	same(Heartstrings.location("mira"), "square")
	await frames(2)
	_check_at("Mira", Vector2(18, 13))


func test_a_walk_that_follows_a_skip_starts_where_the_skip_left_them() -> void:
	Heartstrings.advance_to("9:59")
	Heartstrings.advance_minutes(1)
	await frames(2)
	_check_at("Mira", Vector2(4, 4))
	_check_no_jump(await _follow("Mira", _is_in.bind("mira", "forest")))


func test_a_load_ends_a_walk_with_or_without_the_scene() -> void:
	Heartstrings.advance_minutes(5)
	await frames(30)
	var saved := Heartstrings.snapshot()
	Heartstrings.restore(saved)
	await frames(2)
	_check_at("Mira", Vector2(4, 4))
	same(Heartstrings.walkers(), ["mira", "tom", "ana"] as Array[String])
	_scene.free()
	Heartstrings.restore(saved)
	same([Heartstrings.location("mira"), Heartstrings.walkers().size()], ["bakery", 0])


func test_a_change_of_scene_mid_walk_puts_them_where_they_were_going() -> void:
	Heartstrings.advance_minutes(5)
	await frames(30)
	remove_child(_scene)
	add_child(_scene)
	await frames(10)
	same(Heartstrings.location("mira"), "bakery")
	_check_at("Mira", Vector2(4, 4))


func test_one_who_is_in_a_scene_stays_through_a_load_a_visit_and_a_late_walk() -> void:
	Heartstrings.set_flag("news")
	await _follow("Tom", func() -> bool: return _box().storylet != null)
	Heartstrings.restore(Heartstrings.snapshot())
	await frames(10)
	check(Heartstrings.perform("friendly_chat", "ana", "tom").ok)
	Heartstrings.move("tom", "bakery")
	await frames(240)
	check(_box().storylet != null and _at("Tom").distance_to(_at("Player")) < 3)
	_box().button_for("nod").pressed.emit()
	await frames(10)
	check(not _scene.get_node("Player/Walker").is_busy())


func test_no_scene_opens_once_the_player_has_walked_off() -> void:
	Heartstrings.set_flag("row")
	await frames(20)
	_box().reply_seconds = 1000
	_put("Player", _at("Mira") + Vector2(1.2, 0))
	Heartstrings.give("cake", "mira")
	await frames(5)
	_put("Player", Vector2(7, 6))
	_box().reply_seconds = 0
	await frames(30)
	same(_box().storylet, null)


func test_no_scene_opens_for_an_approach_that_was_called_off() -> void:
	_box().plays_when_ready = false
	_box().reply_seconds = 1000
	_put("Player", _at("Tom") + Vector2(0, 1.2))
	Heartstrings.perform("friendly_chat", "ana")
	Heartstrings.set_flag("news")
	await frames(10)
	check(Heartstrings.approach() != null)
	Heartstrings.hold_approaches(true)
	_box().reply_seconds = 0
	await frames(30)
	same(_box().storylet, null)


func test_the_player_is_busy_just_while_a_scene_is_open_whoever_shows_it() -> void:
	var walker: HeartstringsWalker = _scene.get_node("Player/Walker")
	_put("Player", _at("Mira") + Vector2(1.2, 0))
	Heartstrings.set_flag("row")
	await frames(30)
	_scene.get_node("UI").hide()
	check(_box().storylet != null and walker.is_busy())
	Heartstrings.leave_storylet()
	await frames(5)
	check(not walker.is_busy())


func test_leaving_the_scene_ends_a_walk() -> void:
	Heartstrings.advance_minutes(5)
	await frames(30)
	_scene.free()
	await frames(2)
	same(Heartstrings.location("mira"), "bakery")
	await _open()
	_check_at("Mira", Vector2(4, 4))


func test_one_who_is_off_screen_is_there_at_once() -> void:
	_scene.get_viewport().canvas_transform.origin.x = 5000
	if _kind == "3d":
		_scene.get_node("Camera").position.x += 200
	Heartstrings.advance_minutes(5)
	await frames(4)
	same(Heartstrings.location("mira"), "bakery")
	_check_at("Mira", Vector2(4, 4))
	_scene.get_viewport().canvas_transform.origin.x = 0


func test_a_wall_across_the_path_stops_nobody() -> void:
	var wall: Node = _scene.find_child("Wall1").duplicate()
	_scene.add_child(wall)
	_put(wall.name, Vector2(7, 8.75))
	Heartstrings.advance_minutes(5)
	await _follow("Mira", _is_in.bind("mira", "bakery"))
	_check_at("Mira", Vector2(4, 4))


func test_a_spot_with_no_path_to_it_is_reached() -> void:
	_put("Bakery/Oven", Vector2(-5, 4))
	Heartstrings.advance_minutes(5)
	await _follow("Mira", _is_in.bind("mira", "bakery"))
	_check_at("Mira", Vector2(-5, 4))


func test_an_npc_leaves_for_another_scene_and_comes_back_by_the_road() -> void:
	Heartstrings.advance_to("9:59")
	await frames(2)
	Heartstrings.advance_minutes(1)
	await _follow("Mira", _is_in.bind("mira", "forest"))
	check(not _scene.get_node("Mira").visible, "she has gone")
	_check_at("Mira", Vector2(34.25, 15))
	Heartstrings.advance_to("10:59")
	Heartstrings.advance_minutes(1)
	_check_no_jump(await _follow("Mira", _is_in.bind("mira", "square")))
	check(_scene.get_node("Mira").visible, "she is back")


func test_the_away_the_dead_and_the_removed_are_not_shown() -> void:
	Heartstrings.set_away("mira")
	Heartstrings.die("tom")
	Heartstrings.remove_character("ana")
	await frames(2)
	same(_shown(), [false, false, false])
	Heartstrings.set_away("mira", false)
	Heartstrings.add_character("ana", {"location": "bakery"})
	await frames(2)
	same(_shown(), [true, false, true])
	Heartstrings.new_game(1)
	await frames(2)
	same(_shown(), [true, true, true])


func test_an_heir_takes_over_the_players_body() -> void:
	Heartstrings.succeed("ana")
	await frames(5)
	same(_shown(), [true, true, false])
	same(Heartstrings.walkers(), ["mira", "tom"] as Array[String])


func test_a_pause_stops_a_walk() -> void:
	Heartstrings.advance_minutes(5)
	await frames(30)
	get_tree().paused = true
	var before := _at("Mira")
	await frames(30)
	get_tree().paused = false
	same(_at("Mira"), before)


func test_the_players_location_follows_their_body() -> void:
	var seen := []
	for point: Vector2 in [Vector2(14, 16), Vector2(18, 5), Vector2(7, 6)]:
		_put("Player", point)
		await frames(3)
		seen.append(Heartstrings.location("player"))
	same(seen, ["square", "", "bakery"])


func test_one_who_approaches_walks_over_before_the_scene_opens() -> void:
	Heartstrings.set_flag("news")
	var trail := await _follow("Tom", func() -> bool: return _box().storylet != null)
	_check_no_jump(trail)
	check(_at("Tom").distance_to(_at("Player")) < 2, "he is beside the player")
	await frames(700)
	check(_at("Tom").distance_to(_at("Player")) < 2, "he stays for the scene")
	_box().button_for("nod").pressed.emit()
	await _follow("Tom", func() -> bool: return _at("Tom").y < 7)


func test_one_who_cannot_get_to_the_player_gives_up() -> void:
	_put("Player", Vector2(-4, 10))
	_scene.get_node("Player").set_physics_process(false)
	Heartstrings.set_flag("news")
	check(Heartstrings.approach() != null, "he sets out")
	await _follow("Tom", func() -> bool: return Heartstrings.approach() == null)
	same(_box().storylet, null)


func test_npcs_who_do_something_together_meet_and_part() -> void:
	var home := _at("Tom")
	var heard := record(_scene.get_node("Tom/Walker"), ["reached"])
	Heartstrings.perform("friendly_chat", "ana", "tom")
	await _follow("Tom", func() -> bool: return not heard.is_empty())
	await frames(2)
	var way := _at("Tom") - _at("Ana")
	var facing: Vector3 = _scene.get_node("Ana/Walker").facing
	check(way.length() < 2, "they are side by side")
	check(way.normalized().dot(Vector2(facing.x, facing.y + facing.z)) > 0.9, "she turns to him")
	await _follow("Tom", func() -> bool: return _at("Tom").distance_to(home) < 0.2)


func test_witnesses_are_those_who_can_see() -> void:
	_box().reply_seconds = 0.0
	Heartstrings.set_flag("row")
	var heard := record(Heartstrings, ["activity_witnessed"])
	_put("Mira", Vector2(28.5, 7))
	_put("Player", Vector2(28.5, 8))
	# Tom has her location, but is behind a wall. Ana has another, and looks in at the door.
	_put("Tom", Vector2(23, 7))
	_put("Ana", Vector2(28.5, 12))
	_scene.get_node("Tom/Sight").field_of_view = 360
	_scene.get_node("Ana/Sight").field_of_view = 360
	await frames(2)
	Heartstrings.perform("say_something_rude", "mira")
	Heartstrings.give("cake", "mira")
	await _follow("Mira", func() -> bool: return _box().storylet != null)
	_box().button_for("shout").pressed.emit()
	same(heard.map(func(event: Array) -> String: return event[1]), ["ana", "ana", "ana"])
	Heartstrings.perform("flirt", "mira", "player", {"witnesses": ["tom"]})
	same(heard[-1][1], "tom", "the game's own list")


func test_sight_has_a_range_and_a_field_and_passes_other_people() -> void:
	var sight: HeartstringsSight = _scene.get_node("Ana/Sight")
	_put("Ana", Vector2(14, 11))
	_put("Tom", Vector2(16, 11))
	_scene.get_node("Ana/Walker").facing = Vector3.RIGHT
	var seen := []
	for x: float in [20, 26, 12]:
		_put("Player", Vector2(x, 11))
		await frames(2)
		seen.append(sight.can_see("player"))
	same(seen, [true, false, false])


func test_barks_take_turns_stay_apart_and_do_not_nag() -> void:
	var bubbles: Array[Node] = [
		_scene.get_node("Mira/BarkBubble"), _scene.get_node("Tom/BarkBubble")
	]
	var heard := bubbles.map(record.bind(["said"]))
	for bubble in bubbles:
		bubble.duration = 5
	_put("Player", Vector2(29, 7))
	await frames(30)
	same(heard[0].size() + heard[1].size(), 1, "one at a time")
	await frames(120)
	var rects := bubbles.map(func(bubble: Node) -> Rect2: return bubble.screen_rect())
	check(rects[0].has_area() and rects[1].has_area(), "both show")
	check(not rects[0].intersects(rects[1]), "they are apart")
	for point: Vector2 in [Vector2(21, 5), Vector2(29, 7)]:
		_put("Player", point)
		await frames(240)
	same([heard[0].size(), heard[1].size(), bubbles[0].text], [1, 1, ""])


func test_a_button_opens_the_menu_or_the_scene_of_one_in_reach() -> void:
	var menu: Control = _scene.get_node("UI/Menu")
	await _press("ui_accept")
	check(not menu.visible, "nobody is near")
	_put("Player", _at("Ana") + Vector2(-1.2, 0))
	await _press("ui_accept")
	check(menu.visible and _scene.get_node("Player/Walker").is_busy(), "the menu opens")
	var heard := record(Heartstrings, ["activity_performed"])
	await _press("ui_accept")
	same(heard.map(func(event: Array) -> String: return event[2]), ["ana"])
	await _press("ui_cancel")
	check(not menu.visible, "the menu closes")
	Heartstrings.set_flag("row")
	await frames(20)
	same(_box().storylet, null, "a scene with one who is far away")
	_put("Player", _at("Mira") + Vector2(1.2, 0))
	await _press("ui_accept")
	same([_box().storylet.id, menu.visible], ["row", false])


func test_one_who_is_talked_to_waits_and_then_walks_on() -> void:
	Heartstrings.advance_minutes(5)
	await frames(150)
	_put("Player", _at("Mira") + Vector2(0, 1.2))
	await _press("ui_accept")
	var before := _at("Mira")
	await frames(60)
	same([_at("Mira"), _animation("Mira")], [before, "idle"])
	_put("Player", Vector2(14, 16))
	await _follow("Mira", _is_in.bind("mira", "bakery"))
	check(not _scene.get_node("UI/Menu").visible, "walking away closes the menu")


func test_the_focus_starts_on_an_activity_and_not_on_a_button_after_them() -> void:
	var menu := VBoxContainer.new()
	menu.add_child(HeartstringsActivityMenu.new())
	menu.add_child(Button.new())
	menu.hide()
	_scene.get_node("UI").add_child(menu)
	_scene.get_node("Player/Walker").menu = menu
	_put("Player", _at("Ana") + Vector2(-1.2, 0))
	await _press("ui_accept")
	check(menu.get_child(0).is_ancestor_of(get_viewport().gui_get_focus_owner()))
	menu.get_child(0).offers_all = false
	await frames(12)
	check(menu.get_child(1).has_focus(), "it moves on from a button that has gone")


func test_the_clock_can_wait_for_a_busy_player() -> void:
	var mode := Heartstrings.clock.mode
	_put("Player", _at("Ana") + Vector2(-1.2, 0))
	await _press("ui_accept")
	Heartstrings.clock.mode = Heartstrings.Clock.Mode.SCALED
	for stops: bool in [false, true]:
		_scene.get_node("Player/Walker").stops_clock = stops
		var before := Heartstrings.time()
		await frames(130)
		same(Heartstrings.time() == before, stops, "whether it stood still")
	var stopped := Heartstrings.time()
	await _press("ui_cancel")
	await frames(130)
	check(Heartstrings.time() > stopped, "it goes on")
	Heartstrings.clock.mode = mode


func test_a_bubble_answers_the_players_deeds_that_it_lists() -> void:
	var bubble := _scene.get_node("Ana/BarkBubble")
	var heard := record(bubble, ["said"])
	bubble.replies = ["loved", "friendly_chat"]
	Heartstrings.perform("say_something_rude", "ana")
	Heartstrings.perform("friendly_chat", "ana", "tom")
	Heartstrings.perform("friendly_chat", "mira")
	await frames(2)
	same(heard, [])
	Heartstrings.give("cake", "ana")
	Heartstrings.perform("friendly_chat", "ana")
	await frames(2)
	same(heard, [["said", "Cake!"], ["said", "You don't say."]])


func test_a_time_skip_that_moves_someone_ends_their_line() -> void:
	var bubbles := ["Mira", "Ana"].map(
		func(id: String) -> Node: return _scene.get_node(id + "/BarkBubble")
	)
	for bubble: Node in bubbles:
		bubble.say("As I was saying")
	Heartstrings.advance_to("9:00")
	await frames(2)
	same([bubbles[0].text, bubbles[1].text], ["", "As I was saying"])


func test_one_who_comes_with_a_scene_does_not_bark_first() -> void:
	var heard := record(_scene.get_node("Tom/BarkBubble"), ["said"])
	_scene.get_node("Ana/BarkBubble").free()
	Heartstrings.set_flag("news")
	await _follow("Tom", func() -> bool: return _box().storylet != null)
	same(heard, [])


func test_one_who_has_come_with_a_scene_stays_a_moment_after_it() -> void:
	# That is in real seconds, and these frames are not.
	_box().guard_seconds = 0
	Heartstrings.set_flag("news")
	await _follow("Tom", func() -> bool: return _box().storylet != null)
	var beside := _at("Tom")
	await _press("ui_accept")
	await frames(60)
	same([_box().storylet, _at("Tom")], [null, beside])
	await frames(120)
	check(_at("Tom").distance_to(beside) > 1, "he goes back")


func test_those_who_share_a_spot_stand_abreast_and_do_not_tread_it() -> void:
	use_rules(RULES.replace("{ location = ", '{ schedule = "stroller", location = '))
	Heartstrings.new_game(3)
	Heartstrings.advance_to("9:10")
	await frames(3)
	var gap := _at("Tom") - _at("Ana")
	var facing: Vector3 = _scene.get_node("Tom/Walker").facing
	check(absf(gap.length() - 1) < 0.1, "a metre apart, not %s" % gap)
	check(absf(gap.dot(Vector2(facing.x, facing.y + facing.z))) < 0.1, "abreast, not %s" % gap)
	same([Heartstrings.character("tom").doing, _animation("Tom")], ["walk", "idle"])


func test_a_body_of_nobody_is_named_once() -> void:
	_scene.get_node("Ana/Walker").character_id = "anna"
	await frames(3)
	check(not _scene.get_node("Ana").visible)


func test_walkers_that_stand_still_make_no_call() -> void:
	_scene.get_node("UI").free()
	Heartstrings.advance_minutes(0)
	await frames(30)
	var before: int = Heartstrings.connection.calls
	for minute in 4:
		Heartstrings.advance_minutes(1)
		await frames(30)
	same(Heartstrings.connection.calls - before, 4)


func test_what_the_scene_lacks_is_named_once() -> void:
	for day in 2:
		Heartstrings.advance_to("12:01")
		await frames(2)
		same([_scene.get_node("Mira").visible, _animation("Mira")], [true, "idle"])
		check(Rect2(2, 2, 10, 7).has_point(_at("Mira")), "she is in the bakery all the same")
		Heartstrings.advance_to("12:59")
		Heartstrings.advance_minutes(1)
		await frames(3)
		same([Heartstrings.location("mira"), _scene.get_node("Mira").visible], ["moon", false])


func test_each_node_says_what_it_lacks() -> void:
	for node in _scene.find_children("*", "Node"):
		if node.has_method("_setup_warnings"):
			same(node._setup_warnings(), PackedStringArray(), node.name)
	var walker: HeartstringsWalker = _scene.get_node("Mira/Walker")
	walker.walk_animation = "run"
	_scene.get_node("Navigation").free()
	_scene.get_node("Bakery/Shape").free()
	check(
		(
			"no navigation region" in walker._setup_warnings()[0]
			and '"run"' in walker._setup_warnings()[1]
		)
	)
	check("collision shape" in _scene.get_node("Bakery/Place")._setup_warnings()[0])


func test_controls_in_the_players_menu_are_not_asked_for_a_character() -> void:
	var walker := _scene.get_node("Player/Walker")
	# As in the editor.
	walker.add_to_group(walker.EditorHints.GROUP)
	for parent: Node in [walker.menu, _scene]:
		var meter := HeartstringsMeter.new()
		parent.add_child(meter)
		same(meter._get_configuration_warnings().size(), 1 if parent == _scene else 0)
		meter.free()


func test_the_example_plays_a_morning_by_its_own_rules() -> void:
	use_rules(FileAccess.get_file_as_string("res://example.toml"))
	Heartstrings.new_game(1)
	var visited := {}
	while Heartstrings.hour() < 13:
		await frames(8)
		visited[Heartstrings.location("mira")] = true
		Heartstrings.advance_minutes(1)
		if Heartstrings.active_storylet():
			Heartstrings.leave_storylet()
	same(visited.keys(), ["cottage", "bakery", "square"])


func _open() -> void:
	_scene = load("res://village_%s.tscn" % _kind).instantiate()
	add_child(_scene)
	await frames(3)
	# Godot builds a navigation map on another thread.
	var space: RefCounted = _scene.get_node("Mira/Walker")._space
	while space.path(Vector3.ZERO, Vector3.ONE, 1).is_empty():
		await frames()


func _box() -> HeartstringsStoryletBox:
	return _scene.get_node("UI/StoryletBox")


func _at(body: String) -> Vector2:
	var point: Variant = _scene.get_node(body).global_position
	return point / 32 if _kind == "2d" else Vector2(point.x, point.z)


func _put(body: String, point: Vector2) -> void:
	var node := _scene.get_node(body)
	if _kind == "2d":
		node.global_position = point * 32
	else:
		node.global_position = Vector3(point.x, 0, point.y)


func _animation(body: String) -> String:
	return _scene.get_node(body + "/Animations").current_animation


func _shown() -> Array:
	return ["Mira", "Tom", "Ana"].map(func(id: String) -> bool: return _scene.get_node(id).visible)


func _is_in(id: String, location: String) -> bool:
	return Heartstrings.location(id) == location


func _press(action: String) -> void:
	await frames(2)
	for is_down: bool in [true, false]:
		var event := InputEventAction.new()
		event.action = action
		event.pressed = is_down
		get_viewport().push_input(event)
	await frames(12)


# Where a body was in each frame until something came true, which takes at most 30 seconds of play.
func _follow(body: String, is_done: Callable) -> Array[Vector2]:
	var trail: Array[Vector2] = []
	while not is_done.call() and trail.size() < 1800:
		trail.append(_at(body))
		await frames()
	check(is_done.call(), "%s is still at %s" % [body, _at(body)])
	return trail


func _check_at(body: String, point: Vector2) -> void:
	check(_at(body).distance_to(point) < 0.2, "%s is at %s, not %s" % [body, _at(body), point])


func _check_no_jump(trail: Array[Vector2]) -> void:
	check(trail.size() > 100, "a walk takes time")
	for index in range(1, trail.size()):
		check(trail[index].distance_to(trail[index - 1]) < 0.3, "a jump to %s" % trail[index])


func _add_bare_body(body_name: String, parts: Array[Node]) -> void:
	var body: Node = ClassDB.instantiate("Node" + _kind.to_upper())
	body.name = body_name
	for part in parts:
		body.add_child(part)
	_scene.add_child(body)
