@tool
extends "driver.gd"
## The ready-made controls in a scene that is being edited.

# For each control, some of the made-up text that it shows.
const SAMPLES := {
	"meter": "45",
	"activity_menu": "Flirt",
	"storylet_box": "Throw some back",
	"toasts": "Mira will remember that",
	"social_page": "Mira\nClose friend",
	"town_graph": "Lovers",
	"family_tree": "Edda\nParent",
	"chat_box": "Wren: Long, but clear.",
	"model_settings": "API key",
}


func test_each_control_previews_and_saves_none_of_its_parts() -> void:
	for scene: String in SAMPLES:
		EditorInterface.open_scene_from_path("res://addons/heartstrings/controls/%s.tscn" % scene)
		await settle()
		var control := EditorInterface.get_edited_scene_root()
		var shows := func(part: Node) -> bool: return str(part.get("text")) == SAMPLES[scene]
		await until(
			func() -> bool: return control.find_children("*", "Control", true, false).any(shows),
			scene
		)
		var packed := PackedScene.new()
		packed.pack(control)
		same(packed.get_state().get_node_count(), 1)


func test_a_meter_offers_the_dimensions_and_warns_of_another() -> void:
	var meter := HeartstringsMeter.new()
	await until(func() -> bool: return not meter.EditorHints.dimensions.is_empty(), "the hints")
	var offers_trust := func(property: Dictionary) -> bool:
		return property.name == "dimension" and "trust" in property.hint_string
	check(meter.get_property_list().any(offers_trust), "it offers trust")
	meter.character_id = "mira"
	meter.dimension = "trsut"
	same(Array(meter._get_configuration_warnings()), ['The rules have no dimension "trsut".'])
	meter.free()


# Godot finds no base for a class that extends a relative path. It then leaves a node out of Add
# Child Node, and logs an error for any other class when it completes code.
func test_the_editor_knows_the_base_of_every_named_class() -> void:
	var classes := ProjectSettings.get_global_class_list()
	check(classes.size() > SAMPLES.size(), "the classes were found")
	for info in classes:
		check(info.base != &"", "%s has a base" % info["class"])
