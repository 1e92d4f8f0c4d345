@tool
@icon("parts/icon.svg")
class_name HeartstringsModelSettings
extends "res://addons/heartstrings/controls/parts/view.gd"
## Lets a player pick a server and a model, enter a key, and test them.
##
## The server and the model are kept in [member file]. The key lasts until the game closes, and is
## never in a scene, a save, a file or a log.

## The player has changed the server, the model or the key.
signal changed
## A test has ended. [param message] is what the player is told.
signal tested(ok: bool, message: String)

const Causes := preload("../conversation/causes.gd")
const HsChoice := preload("../conversation/server/choice.gd")
const HsTrial := preload("../conversation/server/trial.gd")
const Model := preload("../conversation/model.gd")
const Wording := preload("parts/wording.gd")

const _FORM := "res://addons/heartstrings/controls/parts/model_form.tscn"
# Metadata on a conversation whose own key has been replaced by the player's.
const _HAS_PLAYERS_KEY := &"_has_players_key"

## Where the player's server and model are kept. If empty, they last until the game closes.
static var file := "user://heartstrings_model.cfg"

static var _chosen: HsChoice

## A conversation that is to follow the player's choice. For one in another scene, call
## [method apply_to].
@export var conversation: HeartstringsConversation:
	set(node):
		conversation = node
		if is_node_ready():
			_apply()
## The servers on offer, as names and addresses. The player can also type any address.
@export var servers: Dictionary[String, String] = {
	"llama.cpp": "http://127.0.0.1:8080/v1",
	"Ollama": "http://127.0.0.1:11434/v1",
	"LM Studio": "http://127.0.0.1:1234/v1",
}:
	set(offered):
		servers = offered
		_property_changed()

# Not a preload, so that a game which exports only the scenes that it uses can do without it.
var _form: Control = load(_FORM).instantiate()
var _server: OptionButton = _form.get_node("%Server")
var _address: LineEdit = _form.get_node("%Address")
var _key: LineEdit = _form.get_node("%Key")
var _model: LineEdit = _form.get_node("%Model")
var _models: MenuButton = _form.get_node("%Models")
var _test: Button = _form.get_node("%Test")
var _result: Label = _form.get_node("%Result")
var _trial: HsTrial
var _is_testing := false
# Whether the player has picked "Another server", whatever the address is so far.
var _is_other := false
var _verdict := &""
var _detail := ""


func _init() -> void:
	process_mode = Node.PROCESS_MODE_ALWAYS  # Settings are often in a pause menu.
	_add_part(_form)
	_form.propagate_call(&"set_text_direction", [Style.text_direction()])
	_server.item_selected.connect(_pick_server)
	_models.get_popup().index_pressed.connect(_pick_model)
	_test.pressed.connect(test)
	for line: LineEdit in [_address, _key, _model]:
		line.text_changed.connect(_take_fields.unbind(1))
		line.text_submitted.connect(test.unbind(1))


func _ready() -> void:
	if not Engine.is_editor_hint():
		_fill_fields()
		_apply()


func _process(delta: float) -> void:
	if _trial:
		_trial.poll(delta)
		if _trial.is_done:
			_finish()


func _exit_tree() -> void:
	_stop()


## Gives [param node] the player's server, model and key. Until they choose, it keeps its own.
static func apply_to(node: HeartstringsConversation) -> void:
	var choice := _choice()
	if not choice.is_made:
		return
	# The game's own key is for the game's own server.
	if choice.key or choice.address != node.address or node.has_meta(_HAS_PLAYERS_KEY):
		node.api_key = choice.key
		if node.address and not node.has_meta(_HAS_PLAYERS_KEY):
			node.key_variable = ""
		node.set_meta(_HAS_PLAYERS_KEY, true)
	node.address = choice.address
	node.model = choice.model


## Lists the server's models, and asks the chosen one for a word. [signal tested] follows.
func test() -> void:
	_address.text = HsChoice.completed(_address.text)
	_choice().key_host = _address.text.get_slice("/", 2)
	_start(true)


static func _choice() -> HsChoice:
	if not _chosen or _chosen.path != file:
		_chosen = HsChoice.new(file)
	return _chosen


func _read() -> void:
	var names := [Wording.say(&"None")] + servers.keys() + [Wording.say(&"Another server")]
	_server.clear()
	for each: String in names:
		_server.add_item(each)
	var address := _address.text.strip_edges()
	var listed := servers.values().find(address) + 1
	_server.select(names.size() - 1 if _is_other or address and not listed else listed)
	var captions := {
		"Server": Wording.say(&"Server"),
		"Address": Wording.say(&"Address"),
		"Key": Wording.say(&"API key"),
		"Model": Wording.say(&"Model"),
	}
	for part: String in captions:
		_form.get_node("%" + part + "Caption").text = captions[part]
		_form.get_node("%" + part).accessibility_name = captions[part]
	for line: LineEdit in [_address, _key, _model]:
		line.text_direction = Control.TEXT_DIRECTION_AUTO  # An address runs left to right.
	_key.placeholder_text = Wording.say(&"If the server needs one")
	_models.text = Wording.say(&"List")
	_models.disabled = _models.item_count == 0
	_test.text = Wording.say(&"Test")
	_form.get_node("%Note").text = Wording.say(
		&"What you type in a chat goes to this server. The key is kept until the game closes."
	)
	_result.text = _message()


func _source() -> Variant:
	return _form  # Nothing in the world changes it.


func _preview() -> void:
	_read()


func _message() -> String:
	return (Wording.say(_verdict) + "\n" + _detail).strip_edges() if _verdict else ""


func _fill_fields() -> void:
	var choice := _choice()
	var has_own := not choice.is_made and is_instance_valid(conversation)
	_address.text = conversation.address if has_own else choice.address
	_model.text = conversation.model if has_own else choice.model
	_key.text = choice.key


func _take_fields() -> void:
	var choice := _choice()
	var address := HsChoice.completed(_address.text)
	if address != choice.address:
		_list([])
	choice.address = address
	choice.model = _model.text.strip_edges()
	# One server's key must not be sent to another.
	var host := address.get_slice("/", 2)
	if _key.text.strip_edges() != choice.key:
		choice.key_host = host
	elif choice.key and choice.key_host not in ["", host]:
		_key.text = ""
	choice.key = _key.text.strip_edges()
	choice.store()
	_stop()
	_apply()
	changed.emit()


func _apply() -> void:
	if is_instance_valid(conversation) and not Engine.is_editor_hint():
		apply_to(conversation)


func _pick_server(index: int) -> void:
	_is_other = index > servers.size()
	_address.text = servers.values()[index - 1] if index and not _is_other else ""
	_key.text = ""
	_model.text = ""
	_take_fields()
	if _is_other:
		_address.grab_focus()
	elif index:
		_start(false)


func _pick_model(index: int) -> void:
	_model.text = _models.get_popup().get_item_text(index)
	_take_fields()


func _list(models: PackedStringArray) -> void:
	_models.get_popup().clear()
	for model in models:
		_models.get_popup().add_item(model)


func _start(is_a_test: bool) -> void:
	_stop()
	_is_testing = is_a_test
	_verdict = &"Asking the server…"
	var address := _address.text.strip_edges()
	var is_in_use := is_instance_valid(conversation) and conversation.address == address
	var key := Model.key_of(conversation) if is_in_use else _key.text
	_trial = HsTrial.new(address, key, _model.text.strip_edges(), is_a_test)


func _stop() -> void:
	if _trial:
		_trial.close()
		_trial = null
	_verdict = &""
	_detail = ""
	_property_changed()


func _finish() -> void:
	var trial := _trial
	_stop()
	if trial.model != _model.text.strip_edges():
		_model.text = trial.model
		_take_fields()
	_list(trial.models)
	if trial.cause == Causes.MODEL and not trial.model and trial.models:
		_verdict = &"Choose a model from the list."
	elif trial.cause:
		_verdict = trial.cause
		_detail = trial.error if trial.cause == Causes.OTHER else ""
	elif _is_testing:
		_verdict = &"It works: the model answered."
	elif not trial.models:
		_verdict = &"The server has no models yet."
	elif not trial.model:
		_verdict = &"Choose a model from the list."
	if _is_testing:
		tested.emit(not trial.cause, _message())
