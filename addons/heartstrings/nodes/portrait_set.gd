@tool
@icon("../icons/portrait_set.svg")
class_name HeartstringsPortraitSet
extends Resource
## One character's pictures, by emotion, for a [HeartstringsPortrait].

## The names that SillyTavern's sprite packs have for the presets' emotions, nearest first.
const OTHER_NAMES: Dictionary[String, Array] = {
	"happy": ["joy", "amusement", "excitement", "optimism", "gratitude", "approval"],
	"sad": ["sadness", "grief", "disappointment", "remorse"],
	"angry": ["anger", "annoyance", "disapproval", "disgust"],
	"flirty": ["love", "desire"],
}

## The picture for each emotion's id. An emotion without one borrows from its fallback in the rules.
@export var pictures: Dictionary[String, Texture2D] = {}:
	set(new_pictures):
		pictures = new_pictures
		emit_changed()
## Choose a folder to fill [member pictures] from, with files such as [code]happy.png[/code].
@export_dir var fill_from := "":
	set(folder):
		if folder:
			fill_from_folder(folder)


func _validate_property(property: Dictionary) -> void:
	if property.name == "fill_from":
		property.usage &= ~PROPERTY_USAGE_STORAGE


## Adds each picture in [param folder], as the emotion that it is named for. Whatever all the names
## begin with is dropped, so "Mira_Happy.png" beside "Mira_Sad.png" is "happy".
func fill_from_folder(folder: String) -> void:
	var found: Dictionary[String, Texture2D] = {}
	for file in ResourceLoader.list_directory(folder):
		var path := folder.path_join(file)
		if ResourceLoader.exists(path, "Texture2D"):
			var picture := load(path) as Texture2D
			if picture:
				found[file.get_basename().to_snake_case()] = picture
	if found.is_empty():
		push_warning("Heartstrings: there are no pictures in %s." % folder)
	var prefix := _shared_prefix(found.keys())
	var filled := pictures.duplicate()
	for file in found:
		filled[file.trim_prefix(prefix)] = found[file]
	pictures = filled
	notify_property_list_changed()


## The picture for the first of [param emotions] that has one, under its own id or one of its
## [constant OTHER_NAMES], or null.
func first_of(emotions: Array) -> Texture2D:
	for emotion: String in emotions:
		for id: String in [emotion] + OTHER_NAMES.get(emotion, []):
			if pictures.get(id):
				return pictures[id]
	return null


static func _shared_prefix(names: Array[String]) -> String:
	var prefix := names[0] if names.size() > 1 else ""
	while prefix:
		if (
			prefix.ends_with("_")
			and names.all(func(n: String) -> bool: return n.begins_with(prefix))
		):
			break
		prefix = prefix.left(-1)
	return prefix
