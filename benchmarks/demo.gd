extends "res://suite.gd"
## Plays a week of the demo several times over, and prints what each frame cost.

const REPEATS := 5
# A click's work is spread over a few frames, and each of them is measured.
const FRAMES_AFTER := 20
const ACTIVITIES: Array[String] = ["friendly_chat", "flirt", "lend_a_hand", "say_something_rude"]

var _main: Control
# For each frame: its kind; the time in Heartstrings, in the core, and in all; calls to the core.
var _samples: Array[Array] = []
var _frame_end := 0


func _process(_delta: float) -> void:
	_frame_end = Time.get_ticks_usec()


func test_frames() -> void:
	process_priority = 1000  # After every other node.
	Preferences.folder = "user://benchmark"
	_main = load("res://godot_demo/main.tscn").instantiate()
	add_child(_main)
	_find("StoryletBox").reply_seconds = 0.0
	_find("Autosave").paused = true  # It would fall in a different frame each time.
	for repeat in REPEATS:
		_samples = []
		await _measure("load", Heartstrings.new_game.bind(7))
		for day in Story.DAYS - 1:
			await _play_day(day)
		await _measure("save", Saves.write.bind("slot1"))
		await _measure("load", Saves.read.bind("slot1"))
		await _play_epilogue()
		print("samples ", JSON.stringify(_samples))


func _play_day(day: int) -> void:
	await _measure("walk", _find(Story.PLACES[day % 4]).pressed.emit)
	if _find("Talk").character_id == Cast.COMPANION:
		await _measure("chat", _find("ChatBox").say.bind("Thank you for listening, that helped."))
	await _measure("hover", _find("trust").mouse_entered.emit)
	_find("trust").mouse_exited.emit()
	for id: String in ACTIVITIES + ["honey"]:
		await _measure("screen", _find("Tabs").set_current_tab.bind(int(id == "honey")))
		var button: Button = _find("Gifts" if id == "honey" else "Talk").button_for(id)
		await _measure("hover", button.mouse_entered.emit)
		await _measure("activity", button.pressed.emit)
		var box: HeartstringsStoryletBox = _find("StoryletBox")
		while box.storylet:
			await _measure("storylet", box.button_for(box.storylet.choices[0].id).pressed.emit)
		await _measure("idle", Callable())
	await _measure("screen", _find("OpenWeb").pressed.emit)
	await _measure("screen", _find("Pages").set_current_tab.bind(1 - _find("Pages").current_tab))
	await _measure("screen", _find("Web").hide)
	await _measure("night", _find("Sleep").pressed.emit)
	await _measure("screen", _find("NoticeBoard").hide)


func _play_epilogue() -> void:
	await _measure("screen", _find("Sleep").pressed.emit)
	await frames()
	_samples.append(await _sample("load", _find("Onward").pressed.emit))
	# How many frames the years take varies, so the worst of each figure stands for them all.
	var worst := ["years", 0, 0, 0, 0]
	while not _find("Lives").visible:
		var sample := await _sample("years")
		for index in range(1, worst.size()):
			worst[index] = maxi(worst[index], sample[index])
	_samples.append(worst)
	await _measure("screen", Callable())
	for id in Cast.ROLES:
		await _measure("screen", _find("Everyone").get_node(id).grab_focus)
	await _measure("screen", _find("Leave").pressed.emit)


func _measure(kind: String, input: Callable) -> void:
	await frames()
	_samples.append(await _sample(kind, input))
	for frame in FRAMES_AFTER:
		_samples.append(await _sample(kind))


func _sample(kind: String, input := Callable()) -> Array:
	var calls: int = Heartstrings.connection.calls
	var waited: int = Heartstrings.connection.usec
	var start := Time.get_ticks_usec()
	FrameShare.usec = 0
	if input:
		input.call()
	await frames()
	waited = Heartstrings.connection.usec - waited
	calls = Heartstrings.connection.calls - calls
	return [kind, FrameShare.usec, waited, _frame_end - start, calls]


func _find(node_name: String) -> Node:
	return _main.find_child(node_name, true, false)
