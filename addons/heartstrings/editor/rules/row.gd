@tool
extends VBoxContainer
## One line of a form: a label, a field, its buttons, and what is wrong with it.

## A group's title has been clicked.
signal folded(path: Array, is_folded: bool)
## The mouse or the focus has come to this row, or with "" the mouse has left.
signal help_wanted(help: String)
## The condition that has this text is to be built from menus.
signal menus_wanted(text: String)

const HsField := preload("fields/field.gd")
const HsPicker := preload("picker.gd")
const HsSession := preload("../session.gd")
const Look := preload("../look.gd")

## The kinds of row that have no field, and fold those below them.
const TITLES: Array[String] = ["group", "heading"]
## The actions for which a row has its Add button.
const ADDING_ACTIONS: Array[String] = ["add", "append", "enable", "vary"]

const _FIELDS := {
	"switch": preload("fields/switch.tscn"),
	"number": preload("fields/number.tscn"),
	"choice": preload("fields/choice.tscn"),
	"text": preload("fields/text.tscn"),
	"code": preload("fields/code.tscn"),
	"chips": preload("fields/chips.tscn"),
}
const _EDITED_AS := {"stray": "text", "prose": "code"}
const _LABEL_WIDTH := 150
const _LABEL_SHARE := 0.28
const _INDENT := 14
const _MARK_ALPHA := {"own": 1.0, "preset": 0.3, "default": 0.0}
const _INHERITED_ALPHA := 0.7

## What edits the value; null for a group.
var field: HsField
## The row as the core describes it.
var data := {}

var _session: HsSession
var _picker: HsPicker
var _form: Control
# The revision that the field shows. It lags while the field holds a change of its own.
var _revision := 0
var _latest_revision := 0
var _is_folded := false


## Makes this a row of one [param kind] in [param form], for the rules that [param session] keeps.
func attach(session: HsSession, picker: HsPicker, form: Control, kind: String) -> void:
	_form = form
	form.resized.connect(_align)
	_session = session
	_picker = picker
	%Fold.visible = kind in TITLES
	%Label.visible = kind not in TITLES
	%Slot.visible = kind not in TITLES
	%Fold.pressed.connect(func() -> void: folded.emit(data.path, not _is_folded))
	%Add.pressed.connect(_add)
	%Rename.pressed.connect(_rename)
	%Fold.gui_input.connect(_on_title_input)
	%Up.pressed.connect(_edit.bind("move", [], -1))
	%Down.pressed.connect(_edit.bind("move", [], 1))
	%Remove.pressed.connect(_edit.bind("remove", [], null))
	%Revert.pressed.connect(_edit.bind("revert", [], null))
	mouse_entered.connect(func() -> void: help_wanted.emit(_help()))
	mouse_exited.connect(help_wanted.emit.bind(""))
	if kind in TITLES:
		%Panel.theme_type_variation = &"GroupPanel" if kind == "group" else &"HeadingPanel"
		return
	field = Look.make(_FIELDS[_EDITED_AS.get(kind, kind)])
	field.picker = picker
	field.words = session.overview.words
	field.edited.connect(_edit)
	field.typed.connect(_check_draft)
	field.menus_wanted.connect(menus_wanted.emit)
	%Slot.add_child(field)


## Shows the row as it is at one [param revision] of the rules.
func show_data(new_data: Dictionary, revision: int, is_folded: bool) -> void:
	data = new_data
	_latest_revision = revision
	_is_folded = is_folded
	_align()
	%Label.text = data.label
	%Label.tooltip_text = "%s\n%s" % [".".join(data.path.map(str)), _help()]
	%Mark.color = Look.color("accent" if data.origin == "own" else "font")
	%Mark.color.a = _MARK_ALPHA[data.origin]
	%Label.modulate.a = 1.0 if data.origin == "own" else _INHERITED_ALPHA
	_show_buttons(data.actions)
	if not field:
		_show_title()
	elif field.is_dirty:
		return
	else:
		field.words = _session.overview.get("words", {})
		field.show_data(data)
		field.modulate.a = %Label.modulate.a
	_revision = revision
	_show_problem(data.problem)


func _align() -> void:
	# Uses the form's width, since the row's own would grow with the label's minimum size.
	var width := maxf(Look.scaled(_LABEL_WIDTH), _form.size.x * _LABEL_SHARE)
	var indent := Look.scaled(_INDENT) * maxi(ceili(data.get("depth", 0)), 0)
	%Indent.custom_minimum_size.x = indent
	%Label.custom_minimum_size.x = width - indent
	%Margin.custom_minimum_size.x = width + Look.scaled(4) if field else indent


func _show_title() -> void:
	var is_empty: bool = data.value == null or (data.value == 0 and %Add.visible)
	var count := "  (%s)" % ("off" if data.value == null else str(data.value))
	%Fold.text = data.label + (count if %Add.visible else "")
	%Fold.icon = Look.icon(&"GuiTreeArrowRight" if _is_folded or is_empty else &"GuiTreeArrowDown")
	%Fold.modulate.a = _INHERITED_ALPHA if is_empty else 1.0
	%Fold.tooltip_text = %Label.tooltip_text if data.kind == "group" else ""


func _show_buttons(actions: Array) -> void:
	%Add.visible = ADDING_ACTIONS.any(actions.has)
	%Add.tooltip_text = "Turn on" if "enable" in actions else "Add"
	if "vary" in actions:
		%Add.tooltip_text = "Add a variant. They take turns."
	%Up.visible = "move" in actions
	%Down.visible = "move" in actions
	%Rename.visible = "rename" in actions
	%Remove.visible = "remove" in actions
	%Revert.visible = "revert" in actions
	%Gap.visible = not (%Remove.visible or %Revert.visible or %Add.visible)
	%Gap.custom_minimum_size.x = %Revert.get_combined_minimum_size().x


func _show_problem(problem: String) -> void:
	%Problem.text = problem.left(1).to_upper() + problem.substr(1)
	%Complaint.visible = problem != ""


func _help() -> String:
	if data.kind == "heading":
		return ""
	var origin: String = {
		"own": "Set in %s." % data.source.get_file(),
		"preset": 'From the preset "%s".' % data.source,
		"default": "This is the default.",
	}[data.origin]
	return ("%s %s" % [data.help, origin]).strip_edges()


func _add() -> void:
	if "add" in data.actions:
		var add_key := func(key: String) -> void: _edit("add", [key], null)
		_picker.ask_for_choice(%Add, data.choices, data.is_open, add_key)
	elif "vary" in data.actions:
		# What is being typed is saved first, or it would later replace the list.
		get_viewport().gui_release_focus()
		_edit("add", [1], null)
	else:
		_edit("add", [data.value] if "append" in data.actions else [], null)


func _on_title_input(event: InputEvent) -> void:
	if event is InputEventKey and event.pressed and event.keycode == KEY_F2 and %Rename.visible:
		accept_event()
		_rename()


func _rename() -> void:
	var rename := func(id: String) -> void: _edit("rename", [], id)
	_picker.ask_for_id(%Rename, "The new id", data.path[-1], [], rename)


func _edit(action: String, inner_path: Array, value: Variant) -> void:
	_session.core.drop("draft")
	_session.edit(action, data.path + inner_path, value, _revision)


func _check_draft(text: String) -> void:
	help_wanted.emit(_help())
	if field.is_dirty:
		field.modulate.a = 1.0
		_session.core.ask("draft", [data.path, text], _show_problem, Callable(), "draft")
	else:
		_session.core.drop("draft")
		show_data(data, _latest_revision, _is_folded)
