@tool
@abstract
extends VBoxContainer
## A tree of answers under a search field. What has been unfolded stays so when the answers change.

## The search has changed, or the tree has come into view.
signal asked

const Look := preload("../look.gd")

var _answers: Variant = null
var _groups: Dictionary[String, TreeItem] = {}
var _is_folded: Dictionary[Array, bool] = {}

@onready var _tree: Tree = %Answers


func _ready() -> void:
	%Search.text_changed.connect(asked.emit.unbind(1))
	visibility_changed.connect(asked.emit)
	theme_changed.connect(_refill, CONNECT_DEFERRED)
	_tree.item_collapsed.connect(_note_folding)
	for column in _tree.columns:
		_tree.set_column_clip_content(column, true)


## What to search for, or null while nobody is looking.
func question() -> Variant:
	return %Search.text.strip_edges() if is_visible_in_tree() else null


## Lists what the core has answered.
func show_answers(answers: Array) -> void:
	if not is_visible_in_tree() or answers == _answers:
		return
	_answers = answers
	_refill()


func _refill() -> void:
	if _answers == null:
		return
	var answers: Array = _answers
	_tree.clear()
	_groups.clear()
	var root := _tree.create_item()
	for answer: Dictionary in answers:
		if answer.group not in _groups:
			_groups[answer.group] = _line(root, answer.group, "")
			_groups[answer.group].set_custom_color(0, Look.color("muted"))
			_fold(_groups[answer.group], [answer.group], false)
		_fold(_add(_groups[answer.group], answer), [answer.group, answer.id], answers.size() > 3)
	if answers.is_empty():
		_line(root, "Nothing matches." if question() else "Nothing yet.", "")


## Adds one answer's lines under [param group], and returns the first.
@abstract func _add(group: TreeItem, answer: Dictionary) -> TreeItem


func _line(parent: TreeItem, text: String, remark: String) -> TreeItem:
	var item := parent.create_child()
	item.set_text(0, text)
	item.set_text(1, remark)
	for column in _tree.columns:
		item.set_autowrap_mode(column, TextServer.AUTOWRAP_WORD_SMART)
	item.set_custom_color(1, Look.color("muted"))
	return item


func _fold(item: TreeItem, key: Array, at_first: bool) -> void:
	item.collapsed = _is_folded.get(key, at_first)
	item.set_metadata(0, key)


func _note_folding(item: TreeItem) -> void:
	if item.get_metadata(0) != null:
		_is_folded[item.get_metadata(0)] = item.collapsed
