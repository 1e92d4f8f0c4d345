extends "res://suite.gd"
## The calendar, family, birth, death and heirs.

const RULES := """
extends = "generations"
[characters]
player = { name = "Robin Vale", age = 40 }
mira = { name = "Mira", age = 38, birthday = "spring 2", bonds.spouse_of = ["player"] }
"""


func before_each() -> void:
	use_rules(RULES)
	Heartstrings.new_game(7)


func test_a_read_by_the_id_that_an_heir_had_is_never_stale() -> void:
	Heartstrings.add_character("heir", {"age": 20})
	Heartstrings.add_character("friend", {"age": 20})
	check(Heartstrings.succeed("heir").ok)
	var before := Heartstrings.value("friend", "trust", "heir")
	Heartstrings.adjust("friend", "trust", 5)
	same(Heartstrings.value("friend", "trust", "heir"), before + 5)


func test_nodes_follow_an_heir_by_the_id_that_they_had() -> void:
	Heartstrings.add_character("pip", {"age": 20})
	var heir := HeartstringsCharacter.new()
	heir.character_id = "pip"
	var mira := HeartstringsCharacter.new()
	mira.character_id = "mira"
	mira.toward = "pip"
	var faces: Array[HeartstringsPortrait] = []
	for node: Node in [heir, mira]:
		faces.append(HeartstringsPortrait.new())
		node.add_child(faces[-1])
		Heartstrings.add_child(node)
	var moves := record(heir, ["character_moved"])
	var changes := record(mira, ["value_changed"])
	Heartstrings.succeed("pip")
	same(faces[0].shown_emotion, "")
	for step: Array in [["mill", "happy"], ["inn", "sad"]]:
		moves.clear()
		changes.clear()
		Heartstrings.move("player", step[0])
		Heartstrings.adjust("mira", "trust", 5)
		Heartstrings.react("mira", step[1])
		same([moves.size(), changes.size(), faces[1].shown_emotion], [1, 1, step[1]])
		var saved := Heartstrings.snapshot()
		Heartstrings.new_game(7)
		Heartstrings.restore(saved)
	heir.free()
	mira.free()


func test_ages_and_the_date_follow_the_clock() -> void:
	var heard := record(Heartstrings, ["season_started"])
	same([Heartstrings.age("mira"), Heartstrings.date().season], [38, "spring"])
	Heartstrings.advance_days(28)
	same([Heartstrings.age("mira"), Heartstrings.date().text], [39, "Summer 1, year 1"])
	same(heard, [["season_started", "summer"]])


func test_a_child_is_born_and_takes_over_when_the_player_dies() -> void:
	var heard := record(Heartstrings, ["character_born", "character_died", "player_succeeded"])
	check(Heartstrings.add_offspring("wren", ["player", "mira"], {"name": "Wren"}).ok)
	same(Heartstrings.family("wren")[1].relation, "parent")
	check(Heartstrings.is_alive("player") and Heartstrings.value("mira", "romance") > 0)
	Heartstrings.die("player", {"cause": "a fall"})
	check(not Heartstrings.is_alive("player"))
	Heartstrings.succeed("wren")
	same([Heartstrings.character("player").name, Heartstrings.is_alive("player")], ["Wren", true])
	same(Heartstrings.value("mira", "romance"), 0)
	same(Heartstrings.life_story("player_1")[-1].text, "Robin Vale died of a fall at 40")
	same(
		heard,
		[
			["character_born", "wren"],
			["character_died", "player", "a fall"],
			["player_succeeded", "player", "wren", "player_1"]
		]
	)


func test_a_node_gives_an_age_and_outlasts_its_character() -> void:
	var node := HeartstringsCharacter.new()
	node.character_id = "pip"
	node.age = 9
	node.parents = ["mira"]
	Heartstrings.add_child(node)
	same([Heartstrings.life_stage("pip"), node.can("flirt")], ["child", false])
	var heard := record(node, ["character_died"])
	Heartstrings.die("pip")
	same(heard.size(), 1)
	heard = record(node, ["refreshed"])
	Heartstrings.succeed("mira")
	same(heard.size(), 1)
	check(Heartstrings.restore(Heartstrings.snapshot()))
	check(not Heartstrings.is_alive("pip") and not node.can("friendly_chat"))
	node.free()
