@tool
extends "driver.gd"
## The place, the walker, sight and the bark bubble, in the example's scenes.


func test_the_nodes_draw_their_spots_and_ranges_and_lack_nothing() -> void:
	for kind: String in ["2d", "3d"]:
		EditorInterface.open_scene_from_path("res://village_%s.tscn" % kind)
		await _sketches()
		var scene := EditorInterface.get_edited_scene_root()
		var place := scene.get_node("Bakery/Place")
		same(place._gizmo_contents[1].keys(), ["oven", "counter"])
		scene.get_node("Bakery/Oven").name = "BackRoom"
		await _sketches()
		same(place._gizmo_contents[1].keys(), ["back_room", "counter"])
		for path: String in ["Bakery/Place", "Mira/Walker", "Mira/Sight", "Mira/BarkBubble"]:
			var node := scene.get_node(path)
			same(node._get_configuration_warnings(), PackedStringArray())
			check(node._gizmo_contents[0].size() >= 64, path + " draws a circle")
			check(
				node.get_child(0, true).is_class("Node" + kind.to_upper()), path + " has a drawing"
			)


func test_a_node_in_the_wrong_place_says_so() -> void:
	var kinds := [HeartstringsPlace, HeartstringsWalker, HeartstringsSight, HeartstringsBarkBubble]
	for kind: GDScript in kinds:
		var node: Node = kind.new()
		add_child(node)
		await _sketches()
		check("Put this node under" in node._get_configuration_warnings()[-1], kind.resource_path)
		node.free()


func _sketches() -> void:
	for frame in 15:
		await get_tree().process_frame
