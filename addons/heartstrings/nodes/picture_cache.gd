extends RefCounted
## The portraits that the game has generated, kept on disk so that each is made once.

## Where they are kept.
const FOLDER := "user://heartstrings/portraits"

const _MAX_IN_MEMORY := 32

static var _loaded: Dictionary[String, Texture2D] = {}


## The file for the picture of [param who] that was made from [param prompt].
static func path_for(who: String, prompt: String) -> String:
	return FOLDER.path_join(("%s\n%s" % [who, prompt]).sha256_text().left(32) + ".png")


## The picture that was stored at [param path], or null.
static func fetch(path: String) -> Texture2D:
	if not _loaded.has(path) and FileAccess.file_exists(path):
		var image := Image.load_from_file(path)
		if image:
			_keep(path, ImageTexture.create_from_image(image))
	return _loaded.get(path)


## Keeps [param picture] at [param path]. If the disk refuses, it still lasts for a while.
static func store(path: String, picture: Texture2D) -> void:
	_keep(path, picture)
	var image := picture.get_image()
	DirAccess.make_dir_recursive_absolute(FOLDER)
	# Written under another name first, so that a crash cannot leave half a picture.
	var draft := path + ".tmp"
	if not image or image.save_png(draft) != OK or DirAccess.rename_absolute(draft, path) != OK:
		push_warning("Heartstrings: a portrait could not be kept in %s." % FOLDER)


static func _keep(path: String, picture: Texture2D) -> void:
	if _loaded.size() >= _MAX_IN_MEMORY:
		_loaded.erase(_loaded.keys()[0])
	_loaded[path] = picture
