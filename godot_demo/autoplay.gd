extends Node
## A scripted player, for [code]godot --headless -- --autoplay[/code].
##
## It presses the game's own buttons through two weeks, one kind and one rude, and prints the
## cast's signals and changes of portrait. Any error, or a wrong ending, makes Godot exit with 1.
## In a browser, [code]--resume[/code] instead loads the slot that an earlier run left.

const SEED := 7
const SETTLING_FRAMES := 8
const TIME_LIMIT_SECONDS := 220.0
## What a suitor does with Mira each day: the first of these that is allowed, again and again.
const COURTSHIP: Array[String] = [
	"invite",
	"confess",
	"ask_on_date",
	"share_secret",
	"deep_conversation",
	"wildflowers",
	"lend_a_hand",
	"friendly_chat",
	"flirt",
]

# A folder that is deleted at exit keeps the real player's slots and settings out of reach.
var _folder := DirAccess.create_temp("heartstrings-autoplay")
var _errors := ErrorCounter.new()
# The world as it was last loaded, before anyone had said a line in it.
var _loaded := PackedByteArray()


class ErrorCounter:
	extends Logger

	var count := 0

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		_code: String,
		_rationale: String,
		_editor_notify: bool,
		type: int,
		_backtraces: Array[ScriptBacktrace]
	) -> void:
		count += int(type != ERROR_TYPE_WARNING)


func _init() -> void:
	# A browser saves only under user://.
	Preferences.folder = "user://autoplay" if OS.has_feature("web") else _folder.get_current_dir()
	OS.add_logger(_errors)
	Heartstrings.world_replaced.connect(func() -> void: _loaded = Heartstrings.snapshot())


func _ready() -> void:
	get_tree().create_timer(TIME_LIMIT_SECONDS).timeout.connect(get_tree().quit.bind(1))
	await get_tree().process_frame
	Heartstrings.event_fired.connect(_print_event)
	Heartstrings.world_replaced.connect(func() -> void: print("world_replaced()"))
	var portrait: HeartstringsPortrait = _find("Portrait")
	portrait.portrait_changed.connect(_print_portrait.bind(portrait))
	_find("StoryletBox").reply_seconds = 0.0
	if "--resume" in OS.get_cmdline_user_args():
		await _press("Load", "Slot1")
		if _find("Question").visible:  # The earlier run may have left a game to continue.
			await _press("Yes")
		_print_fingerprint()
	else:
		await _play_week(_court_mira, "ending_love")
		await _play_week(_offend_everyone, "ending_alone")
	OS.remove_logger(_errors)
	print("demo failed" if _errors.count else "demo passed")
	get_tree().quit(1 if _errors.count else 0)


func _play_week(live_a_day: Callable, expected: String) -> void:
	Heartstrings.new_game(SEED)
	for day in Story.DAYS:
		await live_a_day.call()
		if day == 2:
			await _save_and_load()
		await _press("Sleep")
		await _press("Close", "NoticeBoard")
	var title: String = _find("Ending").get_node("%Title").text
	print("ending: ", title)
	_expect(_find("Ending").visible and title == Heartstrings.label("storylet", expected), expected)
	await _press("Again")


func _court_mira() -> void:
	await _press("bakery")
	for choice in COURTSHIP:
		while _button_for(choice).theme_type_variation != &"HeartstringsLocked":
			await _choose(choice)
			if _find("Talk").character_id != "mira":
				await _press("bakery")
	await _say_to_wren("Thank you for listening, that really helped.")


func _offend_everyone() -> void:
	await _press(Story.PLACES[(Heartstrings.day() + 1) % Story.PLACES.size()])
	for person: Button in _find("People").get_children():
		if person.visible:
			await _press(person.name, "People")
			await _choose("flirt")
			await _choose("say_something_rude")
	await _say_to_wren("You're a stupid, useless idiot.")
	await _press("OpenWeb")
	await _press("Close", "Web")


func _say_to_wren(message: String) -> void:
	await _press("lighthouse")
	_find("Message").text = message
	await _press("Send")


func _save_and_load() -> void:
	var saved := Heartstrings.snapshot()
	await _press("OpenMenu")
	await _press("Save", "Slot1")
	await _agree()
	print("saved")
	Heartstrings.advance_days(1)
	await _press("Load", "Slot1")
	await _agree()
	print("loaded")
	_print_fingerprint()
	_expect(_loaded == saved, "the loaded world to be the saved one")


func _agree() -> void:
	if _find("Question").visible:
		await _press("Yes", "Question")


func _press(button: String, inside := "") -> void:
	_find(inside).find_child(button, true, false).pressed.emit()
	await _settle()


func _choose(id: String) -> void:
	_button_for(id).pressed.emit()
	await _settle()


func _button_for(id: String) -> Button:
	var menu: HeartstringsActivityMenu = _find("Gifts" if id in Heartstrings.items() else "Talk")
	menu.refresh()
	return menu.button_for(id)


# Lets the screen catch up, and gives the first answer to each storylet that opens.
func _settle() -> void:
	for frame in SETTLING_FRAMES:
		await get_tree().process_frame
		while Heartstrings.is_frame_busy():
			await get_tree().process_frame
	var box: HeartstringsStoryletBox = _find("StoryletBox")
	# The menus are locked from the start of a storylet, which the box shows a few frames later.
	if box.is_processing() and box.is_visible_in_tree() and Heartstrings.in_storylet():
		box.refresh()
	if box.storylet and box.is_processing():
		box.button_for(box.storylet.choices[0].id).pressed.emit()
		await _settle()


func _find(node_name: String) -> Node:
	return get_parent().find_child(node_name, true, false) if node_name else get_parent()


func _expect(holds: bool, what: String) -> void:
	if not holds:
		push_error("The scripted player expected %s." % what)


func _print_fingerprint() -> void:
	print("world: ", _loaded.hex_encode().md5_text())


func _print_event(event: HeartstringsEvent) -> void:
	if not Cast.is_bystander(event.arguments.front()):
		print(event)


func _print_portrait(emotion: String, portrait: HeartstringsPortrait) -> void:
	print("portrait: %s is %s" % [portrait.character_id, emotion])
