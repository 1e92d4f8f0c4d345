@tool
extends "answers.gd"
## Says why each storylet, activity, gift, state and bark is not ready, and which part fails.


func _add(group: TreeItem, answer: Dictionary) -> TreeItem:
	var fine := "Now" if answer.group == "States" else "Ready"
	var item := _line(group, answer.label, answer.reason if answer.reason else fine)
	_mark(item, not answer.reason)
	for part: Array in answer.parts:
		_mark(_line(item, part[0], part[2]), part[1])
	return item


func _mark(item: TreeItem, holds: bool) -> void:
	item.set_icon(0, Look.icon(&"ImportCheck" if holds else &"ImportFail"))
