@tool
extends ConfirmationDialog
## A condition as rows of menus, with its text beside them. A change to either shows in the other.

const HsCore := preload("../core.gd")
const HsPart := preload("part.gd")
const Look := preload("../look.gd")
const Style := preload("../../controls/parts/style.gd")

const _JOINTS: Array[String] = ["and", "or"]
const _SIZE := Vector2(1120, 380)

var _core: HsCore
var _path := []
var _then: Callable
var _opened_with := ""


func _ready() -> void:
	%Text.text_changed.connect(_read_text)
	%Joint.item_selected.connect(_write_text.unbind(1))
	%Add.pressed.connect(_write_text.bind([[]]))
	confirmed.connect(_on_confirmed)


## Opens on [param text], the condition at [param path], and hands a new one to [param then].
func build(core: HsCore, path: Array, text: String, then: Callable) -> void:
	_core = core
	_path = path
	_then = then
	_opened_with = text
	title = "Build a Condition: " + ".".join(path.map(str))
	%Text.text = text
	%Text.add_theme_font_override(&"font", get_theme_font(&"source", &"EditorFonts"))
	_read_text()
	popup_centered_clamped(_SIZE * Look.scaled(1.0))


func _read_text() -> void:
	_core.ask("condition", [_path, %Text.text], _show.bind(false), _say, "condition")


func _write_text(added := []) -> void:
	var parts := %Parts.get_children().map(func(part: HsPart) -> Array: return part.values)
	var arguments := [_path, "", _JOINTS[%Joint.selected], parts + added]
	_core.ask("condition", arguments, _show.bind(true), _say, "condition")


func _show(built: Dictionary, is_from_menus: bool) -> void:
	if is_from_menus:
		%Text.text = built.text
	%Joint.select(_JOINTS.find(built.joint))
	Style.resize(%Parts, built.parts.size(), _make_part)
	for index: int in built.parts.size():
		%Parts.get_child(index).show_slots(built.parts[index], built.words)
	_say(built.problem)


func _say(problem: String) -> void:
	%Problem.text = problem.left(1).to_upper() + problem.substr(1)


func _make_part() -> HsPart:
	var part := HsPart.new()
	part.changed.connect(_write_text)
	part.removed.connect(_remove.bind(part))
	return part


func _remove(part: HsPart) -> void:
	%Parts.remove_child(part)
	part.queue_free()
	_write_text()


func _on_confirmed() -> void:
	_core.finish()
	if %Text.text != _opened_with:
		_then.call(%Text.text)
