@tool
extends RefCounted
## Plays an animation by name, on an AnimationPlayer, an AnimatedSprite2D or an AnimatedSprite3D.

const _CLASSES: Array[String] = ["AnimationPlayer", "AnimatedSprite2D", "AnimatedSprite3D"]
const _SIDES: Array[String] = ["_right", "_down", "_left", "_up"]


## Whether a node is an AnimationPlayer or an animated sprite.
static func can_play(node: Node) -> bool:
	return _CLASSES.any(node.is_class)


## The first AnimationPlayer, or else animated sprite, under a body; or null.
static func find_under(body: Node) -> Node:
	for kind in _CLASSES:
		var found := body.find_children("*", kind, true, false)
		if found:
			return found[0]
	return null


## The animation that stands for [param name], or "". In 2D, "walk_left" goes before "walk".
static func best(player: Node, name: String, facing: Vector3) -> String:
	var side := _SIDES[posmod(roundi(atan2(facing.y, facing.x) / (PI / 2)), 4)]
	var names: Array[String] = [name + side, name, name + "_down"]
	var library: Object = player if player is AnimationPlayer else player.sprite_frames
	for each: String in names.slice(1, 2) if player.is_class("Node3D") or facing.z else names:
		if library and library.has_animation(each):
			return each
	return ""
