extends "res://suite.gd"
## Plays the farm by real input. Only long waits are skipped, by moving the clock.

var _village: Node2D
var _player: Node2D


func before_each() -> void:
	get_window().size = Vector2i(1152, 648)
	Heartstrings.new_game(1)
	Heartstrings.hold_approaches(true)
	_village = load("res://village.tscn").instantiate()
	add_child(_village)
	_player = _village.get_node("%Player")
	# These two are in real seconds, and this test's frames are not.
	_village.get_node("%Scene").reply_seconds = 0
	_village.get_node("%Scene").guard_seconds = 0
	await frames(3)
	# Godot builds a navigation map on another thread.
	var map := _village.get_world_2d().navigation_map
	while (
		NavigationServer2D.map_get_path(map, _player.position, Vector2(810, 356), true).is_empty()
	):
		await frames()


func test_a_mouse_picks_a_flower_and_gives_it_for_a_heart_event() -> void:
	var poppy := _village.get_node("Scenery/Poppy1")
	poppy._stars = 2
	await _click_on(poppy.position + Vector2(0, -8))
	await _until(func() -> bool: return not poppy.visible, "the poppy is picked")
	Heartstrings.advance_to("9:00")
	await frames(2)
	await _click_on(Vector2(576, 340))
	await frames(90)
	await _click_on(_village.get_node("Scenery/Hazel").position + Vector2(0, -16))
	await _until(_village.get_node("%Card").is_visible, "Hazel's card opens")
	await _click_button(_village.get_node("%Gift").button_for("poppy"))
	same(Heartstrings.value("hazel", "points"), 450 + 56, "45 for a liked gift, and 25% for stars")
	same(_village.get_node("%Bag").get_child_count(), 0, "what is left in the bag")
	var box := _village.get_node("%Scene")
	await _until(func() -> bool: return box.storylet != null, "her heart event opens")
	await _click_button(box.button_for("honest"))
	same(Heartstrings.value("hazel", "points"), 450 + 56 + 50)


func test_keys_hear_the_postie_out_and_then_talk_to_her() -> void:
	Heartstrings.hold_approaches(false)
	var box := _village.get_node("%Scene")
	await _until(func() -> bool: return box.storylet != null, "Faye comes over")
	for key: Key in [KEY_H, KEY_ESCAPE, KEY_ENTER]:
		await _press(key)
	same(Heartstrings.value("faye", "points"), 600 + 20, "after the first choice")
	await _press(KEY_ENTER)
	await _press(KEY_ENTER)
	same(Heartstrings.value("faye", "points"), 600 + 20 + 20, "after a talk")
	check(_village.get_node("Scenery/Faye/Bubble").text != "", "she answers")
	await _press(KEY_ESCAPE)
	var before := _player.position
	await _press(KEY_S, 20)
	check(_player.position.y > before.y + 30, "the player walks on")


func test_a_tap_on_the_door_sleeps_and_rain_sends_the_fisher_to_the_stream() -> void:
	var egg := _village.get_node("Scenery/Egg")
	await _tap(egg.get_global_transform_with_canvas().origin)
	await _until(func() -> bool: return not egg.visible, "the egg is picked")
	await _tap(_village.get_node("%Bed").get_global_transform_with_canvas().origin)
	await _until(_village.get_node("%Bedtime").is_visible, "the question is asked")
	await _tap(_village.get_node("%Sleep").get_global_rect().get_center())
	await _until(egg.is_visible, "there is a new egg")
	await _until(func() -> bool: return Heartstrings.location("corin") == "woods", "Corin's walk")
	check(_village.get_node("Sky/Rain").visible, "the rain shows")
	same(_village.get_node("Scenery/Corin/Sprite").animation, &"fish")


func test_whoever_sees_the_bin_searched_minds_once() -> void:
	Heartstrings.advance_to("10:40")
	_player.position = _village.get_node("Scenery/Rubbish").position + Vector2(-20, 20)
	_village.get_node("Scenery/Wilf/Sight").distance = 400
	await frames(12)
	await _press(KEY_ENTER)
	await _press(KEY_ENTER)
	same(_village.get_node("%Bag").get_child_count(), 1, "the finds")
	same(Heartstrings.value("wilf", "points"), 240 - 5 * 5, "his disapproval times its notability")
	same(Heartstrings.value("anders", "points"), 940, "from behind the library's wall")
	for person in Heartstrings.acquaintances().people:
		check(person.id in Heartstrings.walkers(), person.id + " has a body")


func test_two_in_the_morning_ends_the_day() -> void:
	var doorstep := _player.position
	await _press(KEY_RIGHT, 30)
	Heartstrings.advance_to("1:58")
	await _until(func() -> bool: return Heartstrings.hour() == 6, "morning comes")
	same([_player.position, get_tree().paused], [doorstep, false])


# A place, a spot or an animation that is missing would give a warning.
func test_the_scene_has_all_that_a_year_of_schedules_asks_for() -> void:
	for id: String in Heartstrings.walkers():
		Heartstrings.set_value(id, "points", 2000)
	for days: int in [1, 1, 1, 1, 1, 1, 1, 16, 7, 28, 28, 1]:
		for is_wet: bool in [false, true]:
			Heartstrings.set_flag("rain", is_wet)
			for time: String in ["7:00", "10:45", "13:30", "16:30", "20:15", "5:00"]:
				Heartstrings.advance_to(time)
				await frames(2)
			Heartstrings.advance_to("6:00")
		Heartstrings.advance_days(days - 1)
	same(Heartstrings.walkers().size(), 10)


func _until(is_done: Callable, what: String) -> void:
	for frame in 1800:
		if is_done.call():
			break
		await frames()
	check(is_done.call(), what)
	await frames(12)


func _send(event: InputEvent, held := 2) -> void:
	for is_down: bool in [true, false]:
		event.pressed = is_down
		Input.parse_input_event(event.duplicate())
		await frames(held if is_down else 6)


func _press(key: Key, held := 2) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	event.physical_keycode = key
	await _send(event, held)


func _tap(pixel: Vector2) -> void:
	var event := InputEventScreenTouch.new()
	event.position = pixel
	await _send(event)


func _click(pixel: Vector2) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.position = pixel
	await _send(event)


func _click_on(point: Vector2) -> void:
	await _click(_village.get_canvas_transform() * point)


func _click_button(button: Button) -> void:
	await _click(button.get_global_rect().get_center())
