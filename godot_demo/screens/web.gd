extends Control
## A graph of the village's bonds: the player in the middle, the cast around, the others outside.

const KINDS: Dictionary[String, Color] = {
	"lover_of": Color("ee5580"),
	"follower_of": Color("3fa66b"),
	"kin_of": Color("3d94cf"),
	"rival_of": Color("e5962e"),
	"enemy_of": Color("5c1626"),
}
## The player has no bonds. A feeling toward them is drawn as the first kind that it fits.
const FEELINGS: Dictionary[String, String] = {
	"lover_of": "romance >= 20",
	"follower_of": "friendship >= 20",
	"enemy_of": "friendship <= -20",
	"rival_of": "rivalry >= 10",
}
const HEART := preload("../art/heart.svg")

var _links: Array[Link] = []
var _chosen := "player"

@onready var _graph: Control = %Graph


class Link:
	var ends: Array[String]
	var kind: String
	var label: String

	func _init(one: String, other: String, its_kind: String, its_label: String) -> void:
		ends = [one, other]
		kind = its_kind
		label = its_label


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
	# Left and right go round the rings, where the nearest button is not always the next.
	for button: Button in _graph.get_children():
		var previous: Button = _graph.get_child(button.get_index() - 1)
		button.focus_neighbor_left = previous.get_path()
		previous.focus_neighbor_right = button.get_path()
	_graph.get_node("player").grab_focus()


func _find_links(everyone: Array[String]) -> void:
	_links.clear()
	for kind in KINDS:
		var label := Heartstrings.label("bond", kind)
		for bond in Heartstrings.bonds("", kind):
			_links.append(Link.new(bond.source, bond.target, kind, label))
	for id in everyone:
		for kind in FEELINGS:
			if Heartstrings.check(FEELINGS[kind], id):
				var state := Heartstrings.label("state", Heartstrings.state(id))
				_links.append(Link.new(id, "player", kind, state))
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
	var others_by_label: Dictionary[String, Array] = {}
	for link in _links:
		if id in link.ends:
			others_by_label.get_or_add(link.label, []).append(link.ends[1 - link.ends.find(id)])
	var parts: Array[String] = []
	for label in others_by_label:
		parts.append("%s: %s" % [label, Cast.names_of(others_by_label[label])])
	%Caption.text = Cast.name_of(id) + "\n" + (" · ".join(parts) if parts else tr("No ties yet."))
	_graph.queue_redraw()


func _draw_bonds() -> void:
	for link in _links:
		var from: Vector2 = _graph.get_node(link.ends[0]).get_rect().get_center()
		var to: Vector2 = _graph.get_node(link.ends[1]).get_rect().get_center()
		var strength := 1.0 if _chosen in link.ends or _chosen == "player" else 0.15
		# Bowed toward the middle, so that a line between neighbours clears their names.
		var bend := from.lerp(to, 0.5).lerp(_graph.size / 2, 0.25)
		var points := PackedVector2Array()
		for step in 21:
			var along := step / 20.0
			points.append(from.lerp(bend, along).lerp(bend.lerp(to, along), along))
		var width := 5.0 if _chosen in link.ends else 2.0
		_graph.draw_polyline(points, Color(KINDS[link.kind], strength), width, true)
		if link.kind == "lover_of":
			_graph.draw_texture(HEART, points[10] - HEART.get_size() / 2, Color(1, 1, 1, strength))
