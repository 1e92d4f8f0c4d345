extends "res://demo_suite.gd"

const SIZES: Array[Vector2i] = [
	Vector2i(390, 720),
	Vector2i(720, 390),
	Vector2i(1280, 720),
	Vector2i(1920, 1200),
	Vector2i(3840, 2160)
]


func test_every_screen_fits_at_each_size_in_each_language() -> void:
	for who in Cast.ROLES:
		Heartstrings.set_value(who, "friendship", 90)
	win_over("mira")
	Heartstrings.report_rupture("wren", "boundary_violation")
	await press("say_something_rude", "Sleep", "NoticeBoard/Close")
	for language: String in ["en", "es"]:
		TranslationServer.set_locale(language)
		for size in SIZES:
			get_window().size = size
			for place in Story.PLACES:
				await press(place)
				_expect_fit(find("Village"))
			for screen: Array in [
				["OpenBoard", "NoticeBoard"], ["OpenWeb", "Web"], ["OpenMenu", "Menu"]
			]:
				await press(screen[0])
				_expect_fit(find(screen[1]))
				find(screen[1]).hide()
			await press("OpenMenu", "OpenSettings", "Test")
			_expect_fit(find("Menu"))
			await press("Back", "Continue")


func test_a_scene_a_question_and_the_last_screens_fit_too() -> void:
	win_over("mira")
	Heartstrings.advance_days(6)
	await press("OpenMenu", "NewGame")
	await _expect_fit_everywhere("Menu")
	await press("No", "Continue")
	same(find("StoryletBox").storylet.id, "sore_throat")
	await _expect_fit_everywhere("Village")
	await answer("refuse")
	await press("Sleep")
	await _expect_fit_everywhere("Ending")
	await press("Onward")
	while not find("Lives").visible:
		await frames()
	await _expect_fit_everywhere("Epilogue")


func test_every_line_fits_in_the_speech_box_in_each_language() -> void:
	var speech: Label = find("Speech")
	for language: String in ["en", "es"]:
		TranslationServer.set_locale(language)
		for lines: Array in load("res://barks.json").data.values():
			for line: String in lines:
				speech.text = tr(line)
				check(speech.get_line_count() <= 4, speech.text)


func test_the_language_button_translates_a_game_under_way() -> void:
	await press("OpenMenu", "OpenSettings", "Language", "Back", "Continue")
	same(text_of("Time"), "Día 1 de 7 · 08:00")
	same(text_of("Speech"), "El pan de centeno acaba de salir del horno. Quédate un rato.")
	same(hover("deep_conversation"), "Bloqueado: Hablar a fondo\nRequiere amistad 40 (ahora 0)")
	same(Preferences.read("language"), "es")


func test_the_built_in_font_has_every_letter() -> void:
	var letters := {}
	for letter in FileAccess.get_file_as_string("res://godot_demo/es.po").replace("\n", "") + "•—":
		letters[letter] = true
	for letter: String in letters:
		check(ThemeDB.fallback_font.has_char(letter.unicode_at(0)), letter)


func _expect_fit_everywhere(screen: String) -> void:
	check(find(screen).is_visible_in_tree(), screen + " is open")
	for language: String in ["es", "en"]:
		TranslationServer.set_locale(language)
		for size in SIZES.slice(0, 3):
			get_window().size = size
			await settle()
			_expect_fit(find(screen))


func _expect_fit(screen: Control) -> void:
	var window := get_viewport().get_visible_rect().grow(1)
	for control: Control in screen.find_children("*", "Control", true, false):
		if not control.is_visible_in_tree():
			continue
		var where := "%s in %s" % [control.get_path(), TranslationServer.get_locale()]
		where += " at %s" % window.size
		check(window.encloses(_reach_of(control)), where + " is on the screen")
		if (control is Button or control is LineEdit) and window.size.x < 800:
			check(
				control.size.y >= 44 or find("Web/Town").is_ancestor_of(control),
				where + " fits a finger"
			)
		if control is Button and control.text_overrun_behavior:
			control.text_overrun_behavior = TextServer.OVERRUN_NO_TRIMMING
			check(control.get_minimum_size().x <= control.size.x, where + " shows all its text")
			control.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS


# What scrolls down has only to fit across.
func _reach_of(control: Control) -> Rect2:
	var rect := control.get_global_rect()
	var above := control.get_parent()
	while above and above is not ScrollContainer:
		above = above.get_parent()
	return Rect2(rect.position.x, 0, rect.size.x, 0) if above else rect
