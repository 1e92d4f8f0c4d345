@tool
extends VBoxContainer
## Shows the rows that the core makes from the schema for one table or entry.

const Headings := preload("headings.gd")
const HsPicker := preload("picker.gd")
const HsRow := preload("row.gd")
const HsSession := preload("../session.gd")
const Look := preload("../look.gd")
const RowScene := preload("row.tscn")

# A form with more rows than this opens with its inner groups, and its large ones, folded.
const _LONG := 60
const _LARGE := 8
const _LEGEND := "A coloured bar marks your own values, and a grey one the preset's."

var _session: HsSession
var _picker: HsPicker
var _path := []
var _reply := {}
# By path and kind, so that a row keeps its focus and what is being typed when the rules change.
var _rows: Dictionary[Array, HsRow] = {}
var _is_folded: Dictionary[Array, bool] = {}
var _to_reveal := []


## Edits the rules that [param session] keeps, and asks for ids with [param picker].
func attach(session: HsSession, picker: HsPicker) -> void:
	_session = session
	_picker = picker
	session.refused.connect(_load.unbind(1))
	session.edited.connect(_unfold)
	%Help.text = _LEGEND


## Shows the table or the entry at [param path], as it is now.
func open(path: Array, title: String) -> void:
	if path != _path:
		%Scroll.scroll_vertical = 0
	_path = path
	%Title.text = title
	%Key.text = "[%s]" % ".".join(path)
	_load()


## Scrolls to the row for [param path], once its form is open.
func reveal(path: Array) -> void:
	_to_reveal = path
	_unfold(path)


## The row on show for the key at [param path], or null.
func row_at(path: Array) -> HsRow:
	for key in _rows:
		if key[0] == path:
			return _rows[key]
	return null


func _load() -> void:
	if _path:
		_session.core.ask("form", [_path], _show, Callable(), "form %d" % get_instance_id())


func _unfold(path: Array) -> void:
	for length in range(1, path.size() + 1):
		_is_folded[path.slice(0, length)] = false


func _fold(path: Array, is_folded: bool) -> void:
	_is_folded[path] = is_folded
	_show(_reply)


func _show(reply: Dictionary) -> void:
	_reply = reply
	var old := _rows
	_rows = {}
	var folded_depth := INF
	for data: Dictionary in Headings.inserted(reply.rows, _to_reveal, _is_folded):
		if data.depth > folded_depth or not _needs_row(data):
			continue
		var is_folded: bool = _is_folded.get(
			data.path, reply.rows.size() > _LONG and _starts_folded(data)
		)
		folded_depth = data.depth if data.kind in HsRow.TITLES and is_folded else INF
		var key := [data.path, data.kind]
		_rows[key] = old[key] if key in old else _new_row(data.kind)
		old.erase(key)
		%Rows.move_child(_rows[key], _rows.size() - 1)
		_rows[key].show_data(data, reply.revision, is_folded)
	for row: HsRow in old.values():
		row.hide()
		row.queue_free()
	var whole: Dictionary = reply.rows[0] if reply.rows else {}
	%Problem.text = "" if not whole or _needs_row(whole) else whole.problem
	%Problem.visible = %Problem.text != ""
	_scroll_to_revealed()


func _starts_folded(data: Dictionary) -> bool:
	var is_large: bool = data.kind == "group" and data.value != null and data.value > _LARGE
	return data.depth > 0 or (data.depth == 0 and is_large)


# The first row stands for the whole form. It repeats the title, so it shows only if it has buttons.
func _needs_row(data: Dictionary) -> bool:
	if data.depth > -1 or data.kind != "group":
		return true
	return (
		HsRow.ADDING_ACTIONS.any(data.actions.has)
		or (_path.size() == 1 and "remove" in data.actions)
	)


func _new_row(kind: String) -> HsRow:
	var row: HsRow = Look.make(RowScene)
	%Rows.add_child(row)
	row.attach(_session, _picker, self, kind)
	row.menus_wanted.connect(_build_condition.bind(row))
	row.folded.connect(_fold, CONNECT_DEFERRED)
	row.help_wanted.connect(func(help: String) -> void: %Help.text = help if help else _LEGEND)
	return row


func _build_condition(text: String, row: HsRow) -> void:
	var path: Array = row.data.path
	var seen: int = _reply.revision
	var save := func(built: String) -> void: _session.edit("set", path, built, seen)
	%Builder.build(_session.core, path, text, save)


func _scroll_to_revealed() -> void:
	var path := _to_reveal
	_to_reveal = []
	while path.size() > _path.size() and not row_at(path):
		path = path.slice(0, -1)
	if path.size() > _path.size():
		# The rows have their places only after a frame.
		get_tree().create_timer(0.05).timeout.connect(_scroll_to.bind(path))


# Scrolls no more than it must to show the row, and as many of its inner rows as fit.
func _scroll_to(path: Array) -> void:
	var row := row_at(path)
	if not row:
		return
	var bottom := 0.0
	for key in _rows:
		if key[0].slice(0, path.size()) == path:
			bottom = maxf(bottom, _rows[key].get_rect().end.y)
	var least := maxf(%Scroll.scroll_vertical, bottom - %Scroll.size.y)
	%Scroll.scroll_vertical = int(minf(least, row.position.y))
