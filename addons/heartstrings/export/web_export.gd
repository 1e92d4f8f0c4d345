@tool
extends RefCounted
## One export for the Web: puts the runtime beside the page, and its loader into Godot's script.

const HsRuntime := preload("runtime.gd")

const _SCRIPTS := "res://addons/heartstrings/export/web"
# Where the header of a Godot pack says that its directory starts.
const _DIRECTORY_FIELD := 32
# In a block, Godot's `const Engine` is no longer global, so a shell gets the loader's instead.
# Godot's worker threads run this file too, and have no window.
const _WRAPPER := """{
%s
}
if (typeof window !== 'undefined') (function (PACK) {
'use strict';
%s
})(%s);
"""

var _runtime: HsRuntime
var _page: String
var _began := int(Time.get_unix_time_from_system())


## [param page] is where the game's HTML file goes, on disk.
func _init(runtime: HsRuntime, page: String) -> void:
	_runtime = runtime
	_page = page


## Copies the runtime's files, named after the page as Godot's own are. Returns any problems.
func copy_runtime() -> Array[String]:
	for file in _runtime.files():
		var error := DirAccess.copy_absolute(_runtime.folder.path_join(file), _beside(file))
		if error:
			return ["%s cannot be written: %s." % [_beside(file), error_string(error)]]
	# An earlier export's script must not pass for this one's, if Godot fails before writing it.
	DirAccess.remove_absolute(_beside("js"))
	return []


## Completes what Godot has written, and returns any problems.
func finish(is_pwa: bool, as_zip: bool) -> Array[String]:
	if not FileAccess.file_exists(_beside("js")):
		return []
	var pack := _beside(HsRuntime.WEB_PACK)
	# The checksum keeps a browser from pairing this export with a cached runtime of another.
	var url := "%s?%s" % [pack.get_file().uri_encode(), _runtime.checksum().left(12)]
	var error := _add_loader(
		{"url": url, "size": FileAccess.get_size(pack), "game": _describe_game()}
	)
	if is_pwa and not error:
		error = _add_to_service_worker(url)
	if as_zip and not error:
		error = _zip()
	if error:
		return ["%s cannot be completed: %s." % [_page, error_string(error)]]
	return []


## The checksums of the two parts of Godot's own pack.
func _describe_game() -> Dictionary:
	var pack := FileAccess.get_file_as_bytes(_beside("pck"))
	var directory := pack.decode_u64(_DIRECTORY_FIELD)
	return {
		"name": _beside("pck").get_file(),
		"directoryField": _DIRECTORY_FIELD,
		"files": _sha256(pack.slice(0, directory)),
		"directory": _sha256(pack.slice(directory)),
	}


func _sha256(bytes: PackedByteArray) -> String:
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_SHA256)
	hashing.update(bytes)
	return hashing.finish().hex_encode()


func _add_loader(pack: Dictionary) -> Error:
	var loader := ""
	for script: String in ["core.js", "godot_files.js", "loading.js", "page.js", "storage.js"]:
		loader += FileAccess.get_file_as_string(_SCRIPTS.path_join(script))
	var godots := FileAccess.get_file_as_string(_beside("js"))
	return _write(_beside("js"), _WRAPPER % [godots, loader, JSON.stringify(pack)])


func _add_to_service_worker(url: String) -> Error:
	var worker := _beside("service.worker.js")
	var addition := "\nFULL_CACHE.push(%s);\n" % JSON.stringify(url)
	return _write(worker, FileAccess.get_file_as_string(worker) + addition)


## Zips the files that this export wrote, with the page as the index.html that itch.io looks for.
func _zip() -> Error:
	var folder := _page.get_base_dir()
	var sources := {}
	for file in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		# Only a GDExtension's library is not named after the page.
		var is_the_games := path.begins_with(_beside("")) or file.ends_with(".wasm")
		if is_the_games and path != _beside("zip") and FileAccess.get_modified_time(path) >= _began:
			sources[file] = path
	sources["index.html"] = _page
	var zip := ZIPPacker.new()
	var error := zip.open(_beside("zip"))
	for file: String in sources:
		error = error if error else zip.start_file(file)
		error = error if error else zip.write_file(FileAccess.get_file_as_bytes(sources[file]))
		error = error if error else zip.close_file()
	return error if error else zip.close()


func _beside(ending: String) -> String:
	return "%s.%s" % [_page.get_basename(), ending]


func _write(path: String, text: String) -> Error:
	var file := FileAccess.open(path, FileAccess.WRITE)
	return OK if file and file.store_string(text) else ERR_FILE_CANT_WRITE
