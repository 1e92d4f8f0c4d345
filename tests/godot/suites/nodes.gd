extends "res://suite.gd"
## The character and portrait nodes.

const PictureCache := preload("res://addons/heartstrings/nodes/picture_cache.gd")

var _pictures := HeartstringsPortraitSet.new()


func before_each() -> void:
	use_rules('[characters.mira]\nname = "Mira"\nlook = "a baker"\n')
	Heartstrings.new_game(7)
	for emotion: String in ["sad", "neutral", "happy"]:
		_pictures.pictures[emotion] = _picture(Color.WHITE)


func test_controls_under_a_character_node_turn_to_its_new_character() -> void:
	for id: String in ["ana", "bo"]:
		Heartstrings.add_character(id)
	Heartstrings.perform("friendly_chat", "bo")
	var character := HeartstringsCharacter.new()
	var meter := HeartstringsMeter.new()
	var expression := HeartstringsExpression.new()
	character.character_id = "ana"
	character.add_child(meter)
	character.add_child(expression)
	add_child(character)
	await frames(12)
	same([meter.value, expression.shown_emotion], [0, "neutral"])
	character.character_id = "bo"
	await frames(12)
	same([meter.value, expression.shown_emotion], [10, "happy"])


func test_a_character_joins_each_world_that_lacks_it() -> void:
	var tom := _character("tom")
	same([Heartstrings.character("tom").name, Heartstrings.location("tom")], ["Node", "mill"])
	var ready_in_time := []
	var note := func() -> void: ready_in_time.append(Heartstrings.has_character("tom"))
	Heartstrings.world_replaced.connect(note, CONNECT_ONE_SHOT)
	Heartstrings.new_game()
	same(ready_in_time, [true])
	check(tom.perform("friendly_chat").ok)
	tom.free()
	Heartstrings.new_game()
	check(not Heartstrings.has_character("tom"))


func test_the_rules_win_over_a_nodes_own_details() -> void:
	_character("mira")
	same(Heartstrings.character("mira").name, "Mira")


func test_a_character_of_the_rules_who_was_removed_stays_removed() -> void:
	_character("mira")
	Heartstrings.remove_character("mira")
	Heartstrings.restore(Heartstrings.snapshot())
	check(not Heartstrings.has_character("mira"), "she is gone after a load")
	_character("mira")
	var portrait := _portrait()
	await frames(2)
	check(not Heartstrings.has_character("mira"), "she is gone in the next scene")
	check(portrait.texture == null)
	Heartstrings.new_game()
	same(portrait.texture, _pictures.pictures.neutral)


func test_a_nodes_own_character_who_was_removed_stays_removed() -> void:
	var tom := HeartstringsCharacter.new()
	tom.character_id = "tom"
	tom.pronouns = "he"
	add_child(tom)
	same(Heartstrings.character("tom").pronouns, "he")
	Heartstrings.remove_character("tom")
	Heartstrings.restore(Heartstrings.snapshot())
	check(not Heartstrings.has_character("tom"), "he is gone after a load")
	Heartstrings.new_game()
	check(Heartstrings.has_character("tom"), "he is in a new game")


func test_a_character_passes_on_only_its_own_signals() -> void:
	var mira := _character("mira")
	_character("tom")
	var heard := record(mira, ["met", "activity_performed", "state_changed", "emotion_changed"])
	Heartstrings.perform("friendly_chat", "tom")
	Heartstrings.perform("friendly_chat", "mira", "tom")
	same(heard, [])
	mira.perform("friendly_chat")
	Heartstrings.adjust("mira", "friendship", 10)
	var expected := [
		["met"],
		["activity_performed", "friendly_chat", "success"],
		["emotion_changed", "neutral", "happy"],
		["state_changed", "stranger", "acquaintance"],
	]
	same(heard, expected)


func test_a_character_brings_town_events_over_only_when_listened_to() -> void:
	var tom := _character("tom")
	Heartstrings.populate(30, {"locations": ["mill"]})
	same(Heartstrings.advance_days(1).events.size(), 1)
	var heard := record(tom, ["bond_formed"])
	Heartstrings.advance_days(20)
	check(not heard.is_empty())
	check(heard.all(func(event: Array) -> bool: return "tom" in event))


func test_after_a_load_the_picture_is_right_and_no_reward_fires_again() -> void:
	var portrait := _portrait()
	var heard := record(_character("mira"), ["state_unlocked", "refreshed"])
	Heartstrings.set_value("mira", "friendship", 50)
	var saved := Heartstrings.snapshot()
	Heartstrings.new_game()
	same(portrait.texture, _pictures.pictures.neutral)
	Heartstrings.restore(saved)
	same(portrait.texture, _pictures.pictures.happy)
	same(heard, [["state_unlocked", "friend"], ["refreshed"], ["refreshed"]])


func test_a_missing_picture_falls_back_along_the_rules() -> void:
	var portrait := _portrait()
	var heard := record(portrait, ["portrait_changed"])
	Heartstrings.perform("flirt", "mira")
	same(portrait.texture, _pictures.pictures.happy)
	same(heard, [["portrait_changed", "flirty"]])
	_pictures.pictures.erase("happy")
	_pictures.emit_changed()
	same(portrait.texture, _pictures.pictures.neutral)


func test_the_old_picture_fades_away_over_the_new() -> void:
	var portrait := _portrait()
	portrait.fade_seconds = 0.4
	var old: TextureRect = portrait.get_child(0, true)
	Heartstrings.perform("say_something_rude", "mira")
	same([portrait.texture, old.texture], [_pictures.pictures.sad, _pictures.pictures.neutral])
	check(old.visible and old.self_modulate.a == 1.0)
	get_tree().get_processed_tweens()[-1].custom_step(0.4 * 0.65)
	check(is_equal_approx(old.self_modulate.a, 0.5))
	get_tree().get_processed_tweens()[-1].custom_step(0.3)
	check(not old.visible)


func test_a_picture_that_was_never_seen_is_not_faded_from() -> void:
	var portrait := _portrait()
	Heartstrings.react("mira", "sad")
	Heartstrings.react("mira", "happy")
	same(portrait.get_child(0, true).texture, _pictures.pictures.neutral)


func test_a_portrait_follows_the_character_above_it() -> void:
	var tom := HeartstringsCharacter.new()
	tom.character_id = "tom"
	var portrait := HeartstringsPortrait.new()
	portrait.portraits = _pictures
	tom.add_child(portrait)
	add_child(tom)
	tom.perform("friendly_chat")
	same(portrait.shown_emotion, "happy")
	tom.character_id = "mira"
	same(portrait.shown_emotion, "neutral")


func test_a_portrait_waits_for_its_character() -> void:
	var portrait := _portrait("tom")
	check(portrait.texture == null)
	Heartstrings.add_character("tom")
	same(portrait.texture, _pictures.pictures.neutral)
	Heartstrings.remove_character("tom")
	check(portrait.texture == null)
	portrait.free()


func test_a_portrait_waits_for_the_one_it_is_shown_to() -> void:
	var portrait := _portrait()
	portrait.toward = "guest"
	check(portrait.texture == null)
	Heartstrings.add_character("guest", {"player": true})
	Heartstrings.react("guest", "sad", "mira")
	same(portrait.texture, _pictures.pictures.neutral)
	Heartstrings.remove_character("guest")
	check(portrait.texture == null)
	portrait.free()


func test_a_portrait_of_nobody_says_so() -> void:
	_portrait("mirra")
	await frames(2)
	expect_mistake('Did you mean "mira"?')


func test_a_generated_picture_is_asked_for_once_and_kept_on_disk() -> void:
	var portraits := [_portrait(), _portrait()]
	var asked := [
		record(portraits[0], ["picture_needed"]), record(portraits[1], ["picture_needed"])
	]
	Heartstrings.react("mira", "angry")
	await frames(2)
	var prompt := Heartstrings.portrait_prompt("mira")
	same(asked, [[["picture_needed", "angry", prompt]], []])
	var made := _picture(Color.RED)
	portraits[0].provide_picture(prompt, made)
	same([portraits[0].texture, portraits[1].texture], [made, made])
	PictureCache._loaded.clear()
	var later := _portrait()
	var asked_later := record(later, ["picture_needed"])
	await frames(2)
	same(later.texture.get_image().get_pixel(0, 0), Color.RED)
	same(asked_later, [])


func test_a_picture_that_could_not_be_made_is_asked_for_again() -> void:
	var portrait := _portrait()
	var asked := record(portrait, ["picture_needed"])
	for attempt in 2:
		Heartstrings.react("mira", "flirty")
		await frames(2)
		portrait.provide_picture(asked[attempt][2], null)
		Heartstrings.settle("mira")
	same(asked.size(), 2)


func test_a_set_fills_itself_from_a_folder() -> void:
	write("res://art/notes.txt", "")
	for file: String in ["Mira_Happy", "Mira_Neutral"]:
		ResourceSaver.save(GradientTexture2D.new(), "res://art/%s.tres" % file)
	var filled := HeartstringsPortraitSet.new()
	filled.fill_from = "res://art"
	same(filled.pictures.keys(), ["happy", "neutral"])


func test_a_sprite_pack_has_its_own_names_for_the_emotions() -> void:
	for file: String in ["joy", "amusement", "sadness", "anger", "angry", "love"]:
		write("res://pack/notes.txt", "")
		ResourceSaver.save(GradientTexture2D.new(), "res://pack/%s.tres" % file)
	var pack := HeartstringsPortraitSet.new()
	pack.fill_from = "res://pack"
	var meant := {"happy": "joy", "sad": "sadness", "angry": "angry", "flirty": "love"}
	for emotion: String in meant:
		same(pack.first_of([emotion, "joy"]), pack.pictures[meant[emotion]])
	same(pack.first_of(["neutral"]), null)


func _character(id: String) -> HeartstringsCharacter:
	var character := HeartstringsCharacter.new()
	character.character_id = id
	character.display_name = "Node"
	character.location = "mill"
	add_child(character)
	return character


func _portrait(id := "mira") -> HeartstringsPortrait:
	var portrait := HeartstringsPortrait.new()
	portrait.character_id = id
	portrait.portraits = _pictures
	add_child(portrait)
	return portrait


func _picture(colour: Color) -> Texture2D:
	var image := Image.create_empty(2, 2, false, Image.FORMAT_RGBA8)
	image.fill(colour)
	return ImageTexture.create_from_image(image)
