@tool
extends "answers.gd"
## Lists who knows each secret and each piece of news, each under the one who told them.


func _ready() -> void:
	super()
	# A long trail of tellers is indented far.
	_tree.set_column_expand_ratio(0, 2)


func _add(group: TreeItem, answer: Dictionary) -> TreeItem:
	var item := _line(group, answer.text, "Known to %d" % answer.count)
	var lines := {}
	for knower: Array in answer.knowers:
		lines[knower[0]] = _line(item, knower[1], knower[2])
	for knower: Array in answer.knowers:
		var line: TreeItem = lines[knower[0]]
		if knower[3] in lines and not _is_within(lines[knower[3]], line):
			item.remove_child(line)
			lines[knower[3]].add_child(line)
	return item


func _is_within(item: TreeItem, outer: TreeItem) -> bool:
	return item != null and (item == outer or _is_within(item.get_parent(), outer))
