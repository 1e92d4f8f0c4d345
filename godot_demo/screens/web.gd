extends Control
## A graph of the village's bonds: the player in the middle, the cast around, the others outside.

const KINDS: Dictionary[String, Color] = {
	"lover_of": Color("ee5580"),
	"follower_of": Color("3fa66b"),
	"kin_of": Color("3d94cf"),
	"rival_of": Color("e5962e"),
	"enemy_of": Color("5c1626"),
}
## The player has feelings rather than bonds. They are drawn as the first kind whose condition holds.
const FEELINGS: Dictionary[String, String] = {
	"lover_of": "romance >= 20",
	"follower_of": "friendship >= 20",
	"enemy_of": "friendship <= -20",
	"rival_of": "rivalry >= 10",
}
const HEART := preload("../art/heart.svg")

# Each is [one character, the kind, the other].
var _links: Array[Array] = []
var _chosen := "player"

@onready var _graph: Control = %Graph


## Draws the village as it is now.
func open() -> void:
	for child in _graph.get_children() + %Legend.get_children():
		child.free()
	for kind in KINDS:
		var key := Label.new()
		key.text = "— " + Heartstrings.label("bond", kind)
		key.theme_type_variation = &"Strong"
		key.add_theme_color_override("font_color", KINDS[kind].darkened(0.15))
		%Legend.add_child(key)
	var everyone := Heartstrings.characters()
	everyone.erase("player")
	_find_links(everyone)
	_add_ring(everyone.filter(func(id: String) -> bool: return not Cast.includes(id)), 0.46)
	_add_ring(["mira", "idris", "ana", "tom", "wren", "juniper"], 0.25)
	_add_ring(["player"], 0.0)
	_graph.get_node("player").grab_focus()


func _find_links(everyone: Array[String]) -> void:
	_links.clear()
	for kind in KINDS:
		for bond in Heartstrings.bonds("", kind):
			if [bond.target, kind, bond.source] not in _links:
				_links.append([bond.source, kind, bond.target])
	for id in everyone:
		for kind in FEELINGS:
			if Heartstrings.check(FEELINGS[kind], id):
				_links.append([id, kind, "player"])
				break


func _add_ring(ids: Array, radius: float) -> void:
	for index in ids.size():
		var id: String = ids[index]
		var button := Button.new()
		button.name = id
		button.text = Cast.name_of(id)
		button.icon = Cast.face_of(id) if Cast.includes(id) else null
		button.theme_type_variation = &"Urgent" if id == "player" else &"Villager"
		button.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
		button.grow_horizontal = Control.GROW_DIRECTION_BOTH
		button.grow_vertical = Control.GROW_DIRECTION_BOTH
		button.mouse_entered.connect(button.grab_focus)
		button.focus_entered.connect(_choose.bind(id))
		var spot := Vector2(0.5, 0.5) + Vector2.UP.rotated(TAU * index / ids.size()) * radius
		for side: Side in [SIDE_RIGHT, SIDE_BOTTOM, SIDE_LEFT, SIDE_TOP]:
			button.set_anchor(side, spot[side % 2], true)
		_graph.add_child(button)


func _choose(id: String) -> void:
	_chosen = id
	var parts: Array[String] = []
	for kind in KINDS:
		var others: Array[String] = []
		for link in _links:
			if link[1] == kind and id in link:
				others.append(link[2] if link[0] == id else link[0])
		if others:
			parts.append("%s: %s" % [Heartstrings.label("bond", kind), Cast.names_of(others)])
	%Caption.text = Cast.name_of(id) + "\n" + (" · ".join(parts) if parts else tr("No ties yet."))
	_graph.queue_redraw()


func _draw_bonds() -> void:
	for link in _links:
		var from: Vector2 = _graph.get_node(link[0]).get_rect().get_center()
		var to: Vector2 = _graph.get_node(link[2]).get_rect().get_center()
		var strength := 1.0 if _chosen in link or _chosen == "player" else 0.15
		# Bowed toward the middle, so that a line between neighbours clears their names.
		var bend := from.lerp(to, 0.5).lerp(_graph.size / 2, 0.3)
		var points := PackedVector2Array()
		for step in 21:
			points.append(from.bezier_interpolate(bend, bend, to, step / 20.0))
		var width := 5.0 if _chosen in link else 2.0
		_graph.draw_polyline(points, Color(KINDS[link[1]], strength), width, true)
		if link[1] == "lover_of":
			_graph.draw_texture(HEART, points[10] - HEART.get_size() / 2, Color(1, 1, 1, strength))
