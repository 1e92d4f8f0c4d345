extends "res://suite.gd"
## Opens an example's scene. Each addon's player.gd adds the ways to read and answer its dialogue.

const MENU := "What's on your mind?"
const CHAT_REPLY := "Forty loaves since dawn, and you're the first to ask."

## The example's main scene.
var bakery: Node


## Starts a new game in a new copy of the scene, with Mira's and the player's names if given.
func open(seed := 1, names := "") -> void:
	await call("close")
	if names:
		var rules := FileAccess.get_file_as_string("res://heartstrings.toml")
		rules = rules.replace('"Mira"', JSON.stringify(names))
		var file := FileAccess.open("res://named.toml", FileAccess.WRITE)
		file.store_string(rules.replace('"Robin"', JSON.stringify(names)))
		file.close()
	var path := "res://named.toml" if names else "res://heartstrings.toml"
	ProjectSettings.set_setting("heartstrings/rules/path", path)
	Heartstrings.new_game(seed)
	bakery = load("res://bakery.tscn").instantiate()
	add_child(bakery)
	await call("settle")


## Runs one test, from Mira's greeting, and leaves no dialogue running.
func run_one(method: String) -> void:
	await super(method)
	await call("close")


## Runs before each test.
func before_each() -> void:
	await open()


## Waits for [param condition], and fails if that takes ten seconds.
func until(condition: Callable, what: String) -> void:
	var deadline := Time.get_ticks_msec() + 10_000
	while not condition.call() and Time.get_ticks_msec() < deadline:
		await frames()
	check(condition.call(), "waiting for " + what)


## Presses the scene's Talk, Save or Load button.
func press(button: String) -> void:
	bakery.get_node("%" + button).pressed.emit()


## The choice on show that begins with [param words], or null.
func choice(words: String) -> Button:
	for button: Button in call("choices"):
		if button.text.begins_with(words):
			return button
	return null


## Goes on to the menu, picks a choice, and waits for Mira's answer.
func choose(words: String) -> void:
	if not choice(words):
		await call("advance")
	await call("pick", choice(words))
	await call("settle")


## What a player sees of [param text].
func seen(text: String) -> String:
	return text.replace("\u2060", "")


## What Mira feels for the player.
func friendship() -> int:
	return Heartstrings.value("mira", "friendship")
