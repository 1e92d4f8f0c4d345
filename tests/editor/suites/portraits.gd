@tool
extends "driver.gd"
## A portrait and its set in the Inspector.

var _portrait: HeartstringsPortrait


func test_fill_from_previews_the_default_emotion_and_can_be_undone() -> void:
	EditorInterface.open_scene_from_path("res://face.tscn")
	await settle()
	_portrait = EditorInterface.get_edited_scene_root()
	var pictures := _portrait.portraits
	var own := GradientTexture2D.new()
	pictures.pictures = {"happy": own}
	EditorInterface.edit_resource(pictures)
	await until(func() -> bool: return _property("fill_from") != null, "the Inspector")
	_property("fill_from").emit_changed(&"fill_from", "res://art")
	await settle()
	same(pictures.pictures.keys(), ["happy", "angry", "neutral", "sad"])
	same(_portrait.texture.resource_path, "res://art/Mira_neutral.svg")
	var id := get_undo_redo().get_object_history_id(pictures)
	get_undo_redo().get_history_undo_redo(id).undo()
	same(pictures.pictures, {"happy": own})
	get_undo_redo().get_history_undo_redo(id).redo()
	same(pictures.pictures.size(), 4)


func test_the_preview_follows_the_rules() -> void:
	await write_elsewhere('[settings]\ndefault_emotion = "sad"\n' + read())
	same(_portrait.texture.resource_path, "res://art/Mira_sad.svg")


func _property(key: StringName) -> EditorProperty:
	var inspector := EditorInterface.get_inspector()
	for each: EditorProperty in inspector.find_children("*", "EditorProperty", true, false):
		if each.get_edited_property() == key:
			return each
	return null
