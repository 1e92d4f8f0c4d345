extends "talking.gd"
## The control in which a player picks a server and a model.

const Causes := preload("res://addons/heartstrings/conversation/causes.gd")
const Choice := preload("res://addons/heartstrings/conversation/server/choice.gd")

const LONG_KEY := "gsk_testkey0123456789abcdefghijklmn"


func test_a_player_picks_a_server_and_a_model_and_is_told_each_mistake() -> void:
	var settings := await _settings()
	await _pick(settings, 1)
	same(_part(settings, "Result").text, "Choose a model from the list.")
	same(await _test(settings), [false, String(Causes.KEY)])
	_fill(settings, "Key", " test-key ")
	same(await _test(settings), [false, "Choose a model from the list."])
	_fill(settings, "Model", "huge")
	same(await _test(settings), [false, String(Causes.MODEL)])
	var list: PopupMenu = _part(settings, "Models").get_popup()
	same([list.item_count, list.get_item_text(0)], [2, "[b]big[/b]"])
	list.index_pressed.emit(1)
	same(await _test(settings), [true, "It works: the model answered."])
	_talk.say("Hello")
	await _idle()
	same([_talk.model, _all("replied")], ["tiny", [ANSWER]])
	await _pick(settings, 2)
	same([_talk.api_key, _talk.model], ["", "tiny"], "another server, and its only model")
	await _pick(settings, 3)
	same(_part(settings, "Result").text, "The server has no models yet.")
	await _pick(settings, 0)
	check(not _talk.has_model())


func test_a_wrong_address_says_what_is_wrong() -> void:
	var settings := await _settings()
	var verdicts := {
		"": Causes.ADDRESS,
		"my server": Causes.ADDRESS,
		SERVER + "/fine?key=1": Causes.ADDRESS,
		DEAD_SERVER: Causes.UNREACHABLE,
		SERVER + "/not_found": Causes.NOT_A_MODEL,
		SERVER + "/null": Causes.EMPTY,
		SERVER + "/array_event": "It broke",
	}
	if OS.has_feature("web"):
		verdicts[SERVER + "/cors"] = Causes.CORS
	verdicts[SERVER.trim_prefix("http://") + "/unlisted "] = "It works"
	for address: String in verdicts:
		_fill(settings, "Address", address)
		var told: String = (await _test(settings))[1]
		check(verdicts[address] in told, "%s: %s" % [address, told])
	same(_talk.address, SERVER + "/unlisted")


func test_only_an_address_on_the_players_own_network_is_taken_for_plain_http() -> void:
	for own: String in ["127.0.0.1:80", "192.168.1.9", "172.31.0.1", "100.100.1.1", "[::1]:80"]:
		same(Choice.completed(own), "http://" + own)
	for public: String in ["203.0.113.7:8080", "172.32.0.1", "[2001:db8::1]", "example.com"]:
		same(Choice.completed(public), "https://" + public)


func test_the_choice_reaches_other_scenes_and_later_runs_but_the_key_is_in_no_file() -> void:
	var settings := await _settings()
	await _pick(settings, 2)
	_fill(settings, "Key", "test-key")
	var later := HeartstringsConversation.new()
	add_child(later)
	HeartstringsModelSettings.apply_to(later)
	same([later.address, later.model, later.api_key], [SERVER + "/one", "tiny", "test-key"])
	var scene := PackedScene.new()
	settings.owner = self
	later.owner = self
	scene.pack(self)
	ResourceSaver.save(scene, "user://all.tscn")
	Heartstrings.save_game("user://all.save")
	var file := HeartstringsModelSettings.file
	for path: String in ["user://all.tscn", "user://all.save", file]:
		var contents := FileAccess.get_file_as_bytes(path).hex_encode()
		check(contents and "test-key".to_utf8_buffer().hex_encode() not in contents, path)
	DirAccess.copy_absolute(file, "user://next_run.cfg")
	for field: String in ["Address", "Model"]:
		_fill(settings, field, LONG_KEY)
		check(LONG_KEY not in FileAccess.get_file_as_string(file), "a key pasted into " + field)
	HeartstringsModelSettings.file = "user://next_run.cfg"
	HeartstringsModelSettings.apply_to(later)
	same([later.address, later.model, later.api_key], [SERVER + "/one", "tiny", ""])


func test_a_games_own_server_stays_until_the_player_chooses_and_its_key_goes_to_no_other() -> void:
	_talk.address = SERVER + "/picky"
	_talk.model = "tiny"
	_talk.api_key = "test-key"
	_talk.key_variable = "GAMES_KEY"
	var settings := await _settings()
	same([_part(settings, "Server").text, _part(settings, "Key").text], ["Picky", ""])
	check((await _test(settings))[0])
	_fill(settings, "Address", SERVER + "/one")
	same([_talk.api_key, _talk.key_variable], ["", ""])
	_fill(settings, "Key", "players-key")
	_fill(settings, "Address", SERVER + "/picky")
	same(_talk.api_key, "players-key")
	_fill(settings, "Address", DEAD_SERVER)
	same([_talk.api_key, _part(settings, "Key").text], ["", ""], "another host")


func test_the_keyboard_reaches_every_field_and_enter_tests() -> void:
	var settings := await _settings()
	await _pick(settings, 2)
	_part(settings, "Server").grab_focus()
	for part: String in ["Address", "Key", "Model", "Models", "Test"]:
		await _key(KEY_TAB)
		check(_part(settings, part).has_focus(), part)
	var results := record(settings, ["tested"])
	_part(settings, "Key").grab_focus()
	await _key(KEY_ENTER)
	while not results:
		await frames()
	check(results[0][1])


func test_it_follows_the_language_and_an_address_runs_left_to_right() -> void:
	var settings := await _settings()
	await _test(settings)
	for locale: String in ["es", "ar"]:
		var translation := Translation.new()
		translation.locale = locale
		TranslationServer.add_translation(translation)
	TranslationServer.set_locale("es")
	await frames(12)
	same(_part(settings, "Test").text, "Probar")
	check(_part(settings, "Result").text.begins_with("Esa no es la dirección"))
	TranslationServer.set_locale("ar")
	await frames(12)
	if TextServerManager.get_primary_interface().is_locale_right_to_left("ar"):
		same(_part(settings, "Note").text_direction, Control.TEXT_DIRECTION_RTL)
	same(_part(settings, "Address").text_direction, Control.TEXT_DIRECTION_AUTO)
	TranslationServer.set_locale("en")


func _settings() -> HeartstringsModelSettings:
	HeartstringsModelSettings.file = "user://model%d.cfg" % get_instance_id()
	var settings := HeartstringsModelSettings.new()
	settings.servers = {
		"Picky": SERVER + "/picky", "One": SERVER + "/one", "Empty": SERVER + "/empty"
	}
	settings.conversation = _talk
	add_child(settings)
	await frames(12)
	return settings


func _fill(settings: Node, field: String, text: String) -> void:
	_part(settings, field).text = text
	_part(settings, field).text_changed.emit(text)


func _pick(settings: Node, index: int) -> void:
	_part(settings, "Server").item_selected.emit(index)
	await frames(12)
	while _part(settings, "Result").text.begins_with("Asking"):
		await frames()


func _test(settings: HeartstringsModelSettings) -> Array:
	_part(settings, "Test").pressed.emit()
	var result: Array = await settings.tested
	await frames(12)
	same(_part(settings, "Result").text, result[1])
	return result
