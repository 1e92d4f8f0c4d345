extends "res://suite.gd"
## Hearts, the social page's facts, and marriages in the family tree.

const RULES := """
extends = "classic"
[calendar]
seasons = { spring = 28, summer = 28 }
[flags]
dating = false
[dimensions.points]
min = 0
max = 3749
caps.eight_hearts = { max = 2249, until = "flag('dating')" }
[gifts]
weekly_limit = 2
default_taste = "fine"
[tastes.fine]
[items.cake]
[bonds.wed_to]
mutual = true
marriage = true
[characters]
mira = { age = 40, birthday = "summer 3" }
ana = { age = 40 }
bo = { age = 40 }
cy = { age = 40 }
"""


func before_each() -> void:
	TranslationServer.set_locale("en")
	use_rules(RULES)
	Heartstrings.new_game(1)
	Heartstrings.meet("mira")


func test_the_town_graph_draws_faces_that_it_is_given_later() -> void:
	var graph := HeartstringsTownGraph.new()
	add_child(graph)
	await frames(12)
	var drawn := record(graph.find_child("Canvas", true, false), ["draw"])
	graph.faces = {"mira": PlaceholderTexture2D.new()}
	await frames(3)
	same(drawn.size(), 1)


func test_a_heart_can_stand_for_a_number_of_points() -> void:
	Heartstrings.set_flag("dating")
	Heartstrings.set_value("mira", "points", 2500)
	var meter := HeartstringsMeter.new()
	meter.character_id = "mira"
	meter.shape = HeartstringsMeter.Shape.HEARTS
	for control: Control in [meter, HeartstringsSocialPage.new()]:
		control.dimension = "points"
		control.hearts = 14
		control.points_per_heart = 250
		var gauge := await _part(control, "Gauge")
		same(gauge.hearts_for(gauge.value), 10.0)


func test_hearts_beyond_a_cap_are_locked_until_it_lifts() -> void:
	var page := HeartstringsSocialPage.new()
	page.dimension = "points"
	page.points_per_heart = 250
	var gauge := await _part(page, "Gauge")
	same(gauge.locked_hearts(), 2)
	Heartstrings.set_flag("dating")
	await frames(6)
	same(gauge.locked_hearts(), 0)


func test_dislike_is_drawn_in_broken_hearts() -> void:
	var gauge := await _part(HeartstringsSocialPage.new(), "Gauge")
	same(gauge.heart_icon(), &"heart")
	Heartstrings.set_value("mira", "friendship", -46)
	await frames(6)
	same([gauge.heart_icon(), gauge.hearts_for(gauge.value)], [&"broken_heart", -4.6])


func test_the_page_has_the_birthday_and_the_gifts_of_this_week() -> void:
	Heartstrings.give("cake", "mira")
	var details := await _part(HeartstringsSocialPage.new(), "Details")
	check("Birthday: Summer 3\nGifts this week: 1 of 2" in details.text, details.text)
	Heartstrings.advance_days(7)
	await frames(6)
	check("Gifts this week: 0 of 2" in details.text, details.text)


func test_each_spouse_is_joined_to_the_one_whom_they_married_and_to_nobody_else() -> void:
	var tree := HeartstringsFamilyTree.new()
	tree.character_id = "mira"
	check(Heartstrings.add_bond("mira", "wed_to", "ana").ok)
	var canvas := await _part(tree, "Canvas")
	for spouses: Array in [["ana", "bo"], ["ana", "bo", "cy"]]:
		Heartstrings.die(spouses[-2])
		check(Heartstrings.add_bond("mira", "wed_to", spouses[-1]).ok)
		await frames(6)
		for spouse: String in spouses:
			var line: PackedVector2Array = canvas.marriage_line("mira", spouse)
			var touched := (spouses + ["mira"]).filter(_touches.bind(tree, line))
			same(touched, [spouse, "mira"])
		var middle := tree.button_for("mira").position.x
		var sides := spouses.map(
			func(id: String) -> bool: return tree.button_for(id).position.x < middle
		)
		check(true in sides and false in sides, "she stands between them")


func _touches(id: String, tree: HeartstringsFamilyTree, line: PackedVector2Array) -> bool:
	var card := tree.button_for(id).get_rect().grow(1)
	for index in line.size() - 1:
		if card.intersects(Rect2(line[index], line[index + 1] - line[index]).abs(), true):
			return true
	return false


func _part(control: Control, part: String) -> Control:
	add_child(control)
	await frames(6)
	return control.find_child(part, true, false)
