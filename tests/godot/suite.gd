extends Node
## The base of a GDScript test. Each test_ method runs in a new node of its script.

## The mistakes that Heartstrings has reported and the test has not yet taken.
var mistakes: Array[String] = []


## Runs one test.
func run_one(method: String) -> void:
	get_node("/root/Heartstrings").failed.connect(_note_mistake)
	await call("before_each")
	await call(method)
	same(mistakes, [], "unexpected mistakes")


## Runs before each test.
func before_each() -> void:
	pass


## Fails the test unless [param condition] holds.
func check(condition: bool, what := "a check") -> void:
	if not condition:
		push_error("FAILED: " + what)


## Fails the test unless the two values have the same type and contents.
func same(actual: Variant, expected: Variant, what := "a value") -> void:
	var are_same: bool = typeof(actual) == typeof(expected) and actual == expected
	check(are_same, "%s: got %s, expected %s" % [what, var_to_str(actual), var_to_str(expected)])


## Fails the test unless there has been exactly one mistake, which mentions each of [param parts].
func expect_mistake(...parts: Array) -> void:
	same(mistakes.size(), 1, "the number of mistakes in %s" % [mistakes])
	for part: String in parts:
		check(part in "".join(mistakes), '"%s" in %s' % [part, mistakes])
	mistakes.clear()


## An Array that gains [code][signal, ...arguments][/code] whenever one of these signals fires.
func record(source: Object, signals: Array) -> Array:
	var heard := []
	for type: String in signals:
		source.connect(type, func(...arguments: Array) -> void: _hear(heard, [type] + arguments))
	return heard


## Writes a text file, and any folders that it needs.
func write(path: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(path.get_base_dir())
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


## Makes [param text] the project's rules, for the next world.
func use_rules(text: String) -> void:
	write("res://rules.toml", text)
	ProjectSettings.set_setting("heartstrings/rules/path", "res://rules.toml")


## Kills a process as something outside the game would, leaving Godot to find it dead.
func kill(pid: int) -> void:
	if OS.get_name() == "Windows":
		OS.execute("taskkill", ["/f", "/t", "/pid", str(pid)])
	else:
		OS.execute("sh", ["-c", "kill -9 %d" % pid])


## Waits for some frames.
func frames(count := 1) -> void:
	for frame in count:
		await get_tree().process_frame


# Through a method, so that the connection ends with this node.
func _hear(heard: Array, event: Array) -> void:
	heard.append(event)


func _note_mistake(message: String) -> void:
	mistakes.append(message)
