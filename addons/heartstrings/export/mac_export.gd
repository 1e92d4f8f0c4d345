@tool
extends RefCounted
## One export for macOS: the runtimes go inside the app, before Godot signs it.

const CoreLocator := preload("../bridge/core_locator.gd")
const HsRuntime := preload("runtime.gd")

const _RESOURCES := "Contents/Resources"
# Two of the choices for Codesign.
const _BUILT_IN := 1
const _XCODE := 3

var _programs: Array[String] = []


## Why the signatures of what [param preset] exports would be refused, with the cure; or "".
static func signing_problem(preset: EditorExportPreset, runtime: HsRuntime) -> String:
	if runtime.is_signed() and _signs_ad_hoc(preset):
		# Godot signs its .dylib files again, and a hardened Python loads only its own team's.
		var clash := (
			"The preset signs ad hoc, so the signed Heartstrings runtime for {0} would not start. "
			+ "Sign with the same identity, or run `heartstrings runtime {0}`."
		)
		return clash.format([runtime.platform])
	if not preset.get("notarization/notarization") or runtime.is_signed():
		return ""
	var message := (
		"The Heartstrings runtime for %s is not signed, so Apple would not notarise the game. "
		+ "In the game's folder, run `heartstrings sign IDENTITY`."
	)
	return message % runtime.platform


static func _signs_ad_hoc(preset: EditorExportPreset) -> bool:
	var tool: int = preset.get("codesign/codesign")
	return tool == _BUILT_IN or (tool == _XCODE and preset.get("codesign/identity") in ["", "-"])


## Hands the runtime's files to Godot. [param app] is where the export goes, on disk.
func bundle(plugin: EditorExportPlugin, runtime: HsRuntime, app: String) -> void:
	var folder := _RESOURCES.path_join(runtime.exported_folder())
	for file in runtime.files():
		var target := folder.path_join(file).get_base_dir()
		plugin.add_shared_object(runtime.folder.path_join(file), [], target)
	_programs.append(app.path_join(folder).path_join(CoreLocator.UNIX_PROGRAM))


## Godot makes a bundle's programs runnable only when it signs or zips them.
func finish() -> void:
	for program in _programs:
		HsRuntime.make_runnable(program)
