@tool
extends PopupPanel
## Asks for an id: one of a list that can be searched, or a new one.

const Look := preload("../look.gd")

const _WIDTH := 280
const _PADDING := 24
const _MAX_ID_LENGTH := 200

var _choices := []
var _taken := []
var _is_open := false
var _then: Callable
var _filtered_by := ""

@onready var _input: LineEdit = %Input
@onready var _list: ItemList = %Choices


func _ready() -> void:
	_input.text_changed.connect(_filter.unbind(1))
	_input.text_submitted.connect(_on_text_submitted)
	_input.gui_input.connect(_on_input)
	_list.item_clicked.connect(_submit.unbind(3))
	_list.item_activated.connect(_submit.unbind(1))


## Asks for one of [param choices], or any id if [param is_open], and hands it to [param then].
func ask_for_choice(under: Control, choices: Array, is_open: bool, then: Callable) -> void:
	_choices = choices
	_taken = []
	_is_open = is_open
	_open(under, "Type one, then press Enter" if is_open else "Search", "", then)


## Asks for an id that is not among [param taken], and hands it to [param then].
func ask_for_id(under: Control, prompt: String, text: String, taken: Array, then: Callable) -> void:
	_choices = []
	_taken = taken
	_is_open = true
	_open(under, prompt, text, then)


func _open(under: Control, prompt: String, text: String, then: Callable) -> void:
	_then = then
	_input.placeholder_text = prompt
	_input.text = text
	_list.visible = not _choices.is_empty()
	_filter()
	var corner := under.get_screen_position() + Vector2(0, under.size.y)
	var page: Control = get_parent()
	_input.custom_minimum_size.x = Look.text_width(_input, prompt) + Look.scaled(_PADDING)
	var width := maxf(Look.scaled(_WIDTH), get_contents_minimum_size().x)
	corner.x = minf(corner.x, page.get_screen_position().x + page.size.x - width)
	popup(Rect2i(corner, Vector2(width, 0)))
	_input.grab_focus()
	_input.edit()
	_input.select_all()


func _filter() -> void:
	var text := _input.text.strip_edges()
	_filtered_by = _input.text
	_list.clear()
	if _is_open and text and text not in _choices:
		_list.add_item(text, Look.icon(&"Add"))
	for choice: String in _choices:
		if choice.containsn(text) or not text:
			_list.add_item(choice)
			if choice == text:
				_list.move_item(_list.item_count - 1, 0)
	if _list.item_count:
		_list.select(0)
	%Objection.text = _problem_with(text)
	%Objection.visible = %Objection.text != ""


func _problem_with(id: String) -> String:
	if id in _taken:
		return "That id is taken."
	if _is_open and (id.contains(":") or id.length() > _MAX_ID_LENGTH):
		return 'An id has no ":", and at most %d characters.' % _MAX_ID_LENGTH
	return ""


func _on_input(event: InputEvent) -> void:
	var step := (
		int(event.is_action_pressed(&"ui_down", true))
		- int(event.is_action_pressed(&"ui_up", true))
	)
	if step and _list.is_anything_selected():
		_list.select(posmod(_list.get_selected_items()[0] + step, _list.item_count))
		_list.ensure_current_is_visible()
		_input.accept_event()
	elif event.is_action_pressed(&"ui_cancel"):
		hide()


# A LineEdit tells of a change late, so the last letters may not be in the list yet.
func _on_text_submitted(text: String) -> void:
	if text != _filtered_by:
		_filter()
	_submit()


func _submit() -> void:
	if visible and _list.is_anything_selected() and not %Objection.visible:
		hide()
		if _then.is_valid():
			_then.call(_list.get_item_text(_list.get_selected_items()[0]))
