class_name Variants
extends Node
## What its scene changes on a phone. A key is "node:property", and "node:parent" moves a node.

const GROUP := &"variants"

## The changes for a phone, either way up.
@export var phone: Dictionary[String, Variant] = {}
## Further changes for a phone that is held upright.
@export var upright: Dictionary[String, Variant] = {}
## Further changes for a phone that is held sideways.
@export var sideways: Dictionary[String, Variant] = {}

var _undo: Array[Callable] = []


func _init() -> void:
	add_to_group(GROUP)


## Arranges the scene for [member ScreenShape.current].
func apply() -> void:
	while _undo:
		_undo.pop_back().call()
	if ScreenShape.current == ScreenShape.WIDE:
		return
	var changes := (upright if ScreenShape.current == ScreenShape.UPRIGHT else sideways).merged(
		phone
	)
	for key: String in changes:
		var node := owner.get_node(key.get_slice(":", 0))
		var property := key.get_slice(":", 1)
		if property == "parent":
			_undo.append(_move.bind(node, node.get_parent(), node.get_index()))
			_move(node, owner.get_node(changes[key]), 0)
		else:
			_undo.append(node.set.bind(property, node.get(property)))
			node.set(property, changes[key])


func _move(node: Node, parent: Node, index: int) -> void:
	node.reparent(parent, false)
	parent.move_child(node, index)
