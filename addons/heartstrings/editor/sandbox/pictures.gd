@tool
extends RefCounted
## Finds a character's portraits among the project's files.

const EditorHints := preload("../../nodes/editor_hints.gd")

## Says where it looks, given the character's id twice.
const HOW := (
	"No portrait was found. Put pictures named by emotion in a folder called %s,\n"
	+ "or save a HeartstringsPortraitSet as %s.tres."
)

var _sets: Dictionary[String, HeartstringsPortraitSet] = {}


## The picture of [param who] for the first of [param emotions] that has one, or null.
func find(who: String, emotions: Array) -> Texture2D:
	if who not in _sets:
		_sets[who] = _in_open_scene(who)
		if not _sets[who]:
			var files := EditorInterface.get_resource_filesystem().get_filesystem()
			_sets[who] = _in_folder(files, who, emotions)
	return _sets[who].first_of(emotions) if _sets[who] else null


## Looks afresh next time.
func forget() -> void:
	_sets.clear()


func _in_open_scene(who: String) -> HeartstringsPortraitSet:
	var scene := EditorInterface.get_edited_scene_root()
	for node: Node in scene.find_children("*", "HeartstringsPortrait") if scene else []:
		if EditorHints.subject_of(node, node.character_id) == who and node.portraits:
			return node.portraits
	return null


func _in_folder(
	folder: EditorFileSystemDirectory, who: String, emotions: Array
) -> HeartstringsPortraitSet:
	for index in folder.get_file_count():
		var is_named := folder.get_file(index).get_basename().to_snake_case() == who
		if is_named and folder.get_file_type(index) == &"Resource":
			var saved := load(folder.get_file_path(index)) as HeartstringsPortraitSet
			if saved:
				return saved
	var found: HeartstringsPortraitSet
	if folder.get_name().to_snake_case() == who:
		found = HeartstringsPortraitSet.new()
		found.fill_from_folder(folder.get_path())
		if found.first_of(emotions):
			return found
	for index in folder.get_subdir_count():
		found = _in_folder(folder.get_subdir(index), who, emotions)
		if found:
			return found
	return null
