extends "res://suite.gd"
## The ready-made controls in other languages.

const Care := preload("res://addons/heartstrings/conversation/care.gd")
const OutageDialog := preload("res://addons/heartstrings/outage_dialog.gd")

const OWN := &"heartstrings"
const RULES := """
extends = "village"
[stories]
preset = false
[characters.player]
gender = "woman"
[characters.mira]
name = "Mira"
gender = "woman"
home = "bakery"
parents = ["edda", "bram"]
bonds = { kin_of = ["tom", "ana"] }
[characters.edda]
name = "Edda"
gender = "woman"
[characters.bram]
name = "Bram"
[characters.tom]
home = "mill"
[characters.ana]
[promises.cake]
label = "Cake"
days = 2
[activities.swear]
promise = "cake"
[storylets.flour]
text = "Flour."
choices.duck = { label = "Duck", chance = 0.5 }
choices.kiss = { label = "Kiss", requires = "romance >= 50", refusal = "Too soon" }
"""
const JAPANESE := "小麦粉が空中に舞い上がり、台所じゅうが真っ白になってしまいました。"

var _translations: Array[Translation] = []


func before_each() -> void:
	TranslationServer.set_locale("en")
	get_window().size = Vector2i(1152, 648)
	use_rules(RULES)
	Heartstrings.new_game(1)


func _exit_tree() -> void:
	TranslationServer.pseudolocalization_enabled = false
	_translations.map(TranslationServer.remove_translation)


func test_sentences_are_translated_whole_and_follow_the_locale() -> void:
	Heartstrings.adjust("mira", "friendship", 7, "player", {"reason": "Bread"})
	Heartstrings.die("edda")
	Heartstrings.start_storylet("flour", "mira")
	var meter := await _add("meter", {"character_id": "mira"})
	var box := await _add("storylet_box")
	var tree := await _add("family_tree", {"character_id": "mira", "viewer": ""})
	var town := await _add("town_graph", {"viewer": "", "selected": "mira"})
	await _speak(
		"ru",
		{
			"{amount}  {what}": "{what} [{amount}]",
			"{choice} — {reason}": "{reason}: {choice}",
			"{choice} ({percent}%)": "%{percent} {choice}",
			"{name} †": "{name.gender, select, woman {покойная} other {покойный}} {name}",
			"{name}: {what}": "{what} < {name}",
			"{some}, {one}": "{some}/{one}",
		}
	)
	meter.grab_focus()
	same(_part(meter, "Reasons").text, "Bread [+7]")
	same([box.button_for("duck").text, box.button_for("kiss").text], ["%50 Duck", "Too soon: Kiss"])
	same(tree.button_for("edda").text.get_slice("\n", 0), "покойная Edda")
	check("tom/ana < " in _part(town, "Caption").text, _part(town, "Caption").text)


func test_a_toast_on_show_is_worded_again_and_agrees_with_the_player() -> void:
	var toasts := await _add("toasts")
	Heartstrings.perform("swear", "mira")
	await frames(12)
	check("You promised Mira: Cake" in _texts(toasts), str(_texts(toasts)))
	var promised := "{toward.gender, select, woman {Обещала} other {Обещал}} {name}"
	await _speak("ru", {"You promised {name}: {what}": promised})
	check("Обещала Mira" in _texts(toasts), str(_texts(toasts)))


func test_nothing_is_translated_twice_and_nothing_that_was_typed() -> void:
	Heartstrings.add_character("new", {"name": "Rose"})
	var chat := await _add("chat_box", {"character_id": "new", "suggestions": ["Hi"]})
	var town := await _add("town_graph", {"viewer": ""})
	var dialog := OutageDialog.new("Rose", func() -> bool: return true)
	dialog.ready.connect(get_tree().set_pause.bind(false))
	add_child(dialog)
	var texts := {"Ideas": "Once", "Hi": "Once", "Quit": "Once", "Try Again": "Once"}
	texts["Reload"] = "Once"  # The dialog's button in a browser.
	await _speak("de", texts.merged({"Once": "Twice", "Rose": "Rosa"}), &"")
	var ideas: Button = _part(chat, "Ideas")
	same(ideas.atr(ideas.text), "Once")
	var idea: Button = _part(ideas, "Lines").get_child(0)
	same(idea.atr(idea.text), "Once")
	same(_part(chat, "Message").placeholder_text, "Say something to Rose")
	var canvas: Control = _part(town, "Canvas")
	same(canvas.atr("Rose"), "Rose")
	for button: Button in dialog.get_ok_button().get_parent().find_children("", "Button", 0, 0):
		same(button.atr(button.text), "Once")


func test_pseudolocalisation_changes_each_word_once_and_leaves_what_was_typed() -> void:
	Heartstrings.add_character("new", {"name": "Rose"})
	var chat := await _add("chat_box", {"character_id": "new"})
	var meter := await _add("meter", {"character_id": "mira", "dimension": "trust"})
	var explained := record(meter, ["explained"])
	chat.conversation.written_lines = ["Hm."]
	chat.say("hello there")
	TranslationServer.pseudolocalization_enabled = true
	await frames(12)
	meter.grab_focus()
	check(TranslationServer.pseudolocalize("Trust") in explained[0][1], explained[0][1])
	check("hello there" in _part(chat, "Lines").get_child(0).text, "the message")
	var prompt: String = _part(chat, "Message").placeholder_text
	check("Rose" in prompt and "something" not in prompt, prompt)


func test_the_built_in_words_of_a_crisis_are_the_addons_own_sentences() -> void:
	var talk := HeartstringsConversation.new()
	talk.character_id = "mira"
	add_child(talk)
	var replies := record(talk, ["replied"])
	var glad := "{name.gender, select, woman {Рада} other {Рад}}"
	await _speak("ru", {Care.LINES[0]: glad, Care.HELP: "112"})
	talk.say("i want to kill myself")
	same(replies, [["replied", "112\n\nРада"]])


func test_what_draws_itself_is_mirrored_from_right_to_left() -> void:
	if not TextServerManager.get_primary_interface().has_feature(TextServer.FEATURE_BIDI_LAYOUT):
		return  # A template that is built for size may have only the simple text server.
	var meter := await _add("meter", {"character_id": "mira"})
	var tree := await _add("family_tree", {"character_id": "mira", "viewer": ""})
	var town := await _add("town_graph", {"viewer": ""})
	var sides := func() -> Array:
		var gauge: Control = _part(meter, "Gauge")
		var canvas: Control = _part(town, "Canvas")
		return [
			gauge._x_of(0) < gauge._x_of(50),
			tree.button_for("edda").position.x < tree.button_for("bram").position.x,
			canvas._spots.mira.x < canvas._spots.tom.x,
			_part(town, "Caption").text_direction != Control.TEXT_DIRECTION_RTL,
		]
	town.size = Vector2(900, 300)
	await frames(3)
	same(sides.call(), [true, true, true, true])
	await _speak("ar", {"Send": "أرسل"})
	same(sides.call(), [false, false, false, false])
	var cards: Control = _part(tree, "Canvas")
	for card: Control in cards.get_children():
		check(cards.get_global_rect().encloses(card.get_global_rect()), card.text)


func test_text_without_spaces_wraps_and_stays_on_the_screen() -> void:
	var long := JAPANESE.repeat(4)
	Heartstrings.adjust("mira", "friendship", 7, "player", {"reason": long})
	Heartstrings.start_storylet("flour", "mira")
	await _speak("ja", {"Flour.": long, "Duck": long}, &"")
	var box := await _add("storylet_box")
	var toasts := await _add("toasts")
	var meter := await _add("meter", {"character_id": "mira"})
	toasts.toast(long)
	meter.grab_focus()
	await frames(6)
	var toast: Label = toasts.find_children("", "Label", true, false)[0]
	for label: Label in [_part(box, "Text"), toast, _part(meter, "Reasons")]:
		check(long in label.text and label.get_line_count() > 1, "%s wraps" % label.name)
		var place := label.get_global_rect()
		check(place.position.x >= 0 and place.end.x <= 1152, "%s is at %s" % [label.name, place])
	check(box.button_for("duck").size.x < 1152, "the choice wraps")


func test_a_family_card_grows_to_fit_its_name() -> void:
	var tree := await _add("family_tree", {"character_id": "mira", "viewer": ""})
	var before: float = tree.button_for("edda").size.x
	await _speak("de", {"Edda": "Edda von Hohenzollern-Au"}, &"name")
	var card: Button = tree.button_for("edda")
	check(card.size.x > before, "it is wider")
	check(not card.get_rect().intersects(tree.button_for("bram").get_rect()), "none overlap")


func test_a_long_name_does_not_run_under_the_hearts() -> void:
	Heartstrings.perform("friendly_chat", "edda")
	var page := await _add("social_page")
	var row: Button = page.button_for("edda")
	var hearts: Control = row.get_child(0)
	check(hearts.get_rect().get_center().y < row.size.y / 2, "they are beside a short name")
	await _speak("de", {"Edda": "Edda von Hohenzollern-Sigmaringen auf der Au"}, &"name")
	var line := row.get_theme_font(&"font").get_height(row.get_theme_font_size(&"font_size"))
	check(hearts.position.y >= 2 * line, "they are below the name and the state")
	check(hearts.get_rect().end.y <= row.size.y, "and inside the row")


func test_a_character_node_takes_the_parts_of_a_name() -> void:
	var node := HeartstringsCharacter.new()
	node.character_id = "ila"
	node.given_name = "Ila"
	node.family_name = "Moss"
	add_child(node)
	await _speak("ja", {"{given} {family}": "{family}{given}"})
	same(Heartstrings.name_of("ila"), "MossIla")


func _speak(locale: String, texts: Dictionary, context := OWN) -> void:
	var translation := Translation.new()
	translation.locale = locale
	for text: String in texts:
		translation.add_message(text, texts[text], context)
	_translations.append(translation)
	TranslationServer.add_translation(translation)
	TranslationServer.set_locale(locale)
	await frames(12)


func _add(scene: String, properties := {}) -> Node:
	var control: Node = load("res://addons/heartstrings/controls/%s.tscn" % scene).instantiate()
	for property: String in properties:
		control.set(property, properties[property])
	add_child(control)
	await frames(4)
	return control


func _part(control: Node, part: String) -> Node:
	return control.find_child(part, true, false)


func _texts(control: Node) -> Array:
	var labels := control.find_children("", "Label", true, false)
	return labels.map(func(label: Label) -> String: return label.text)
