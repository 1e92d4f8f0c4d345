@tool
extends EditorExportPlugin
## Packs the rules, puts the core's runtime beside the game, and leaves out editor code.

const HsRuntime := preload("runtime.gd")
const HsWebExport := preload("web_export.gd")
const MacExport := preload("mac_export.gd")
const Py4godotExport := preload("py4godot_export.gd")
const Py4godotFolder := preload("../bridge/py4godot_folder.gd")
const RulesFiles := preload("../bridge/rules_files.gd")
const Selection := preload("selection.gd")
const Settings := preload("../settings.gd")
const WindowsExport := preload("windows_export.gd")

const _OPTION := "heartstrings/include_runtime"
const _ZIP_OPTION := "heartstrings/zip_for_itch_io"

var _rules := {}
var _mac := MacExport.new()
var _web: HsWebExport


func _get_name() -> String:
	# Plugins run in the order of their names, and "GDScript" packs every script that reaches it.
	return "Export Heartstrings"


func _supports_platform(_platform: EditorExportPlatform) -> bool:
	return true


func _get_export_options(platform: EditorExportPlatform) -> Array[Dictionary]:
	var options: Array[Dictionary] = []
	options.append({"option": {"name": _OPTION, "type": TYPE_BOOL}, "default_value": true})
	if platform.get_os_name() == "Web":
		options.append({"option": {"name": _ZIP_OPTION, "type": TYPE_BOOL}, "default_value": false})
	return options


func _get_export_option_warning(platform: EditorExportPlatform, option: String) -> String:
	# The Export window cuts long lines short.
	return "\n".join(_problems(platform)).replace(". ", ".\n") if option == _OPTION else ""


func _export_begin(_features: PackedStringArray, _debug: bool, path: String, _flags: int) -> void:
	var platform := get_export_platform()
	var on_mac := platform.get_os_name() == "macOS"
	# A game that is exported as a zip comes here by its program's name, except on macOS.
	var only_data := path.ends_with(".pck") or (path.ends_with(".zip") and not on_mac)
	only_data = only_data or _is_packing_from_command_line()
	var problems := _pack_rules()
	if not only_data:
		problems.append_array(_problems(platform))
	if problems.is_empty() and not only_data and platform.get_os_name() == "Web":
		for runtime in _runtimes(platform):
			_web = HsWebExport.new(runtime, _absolute(path))
			problems = _web.copy_runtime()
	elif problems.is_empty() and not only_data:
		for runtime in _runtimes(platform):
			if on_mac:
				_mac.bundle(self, runtime, _absolute(path))
			else:
				problems.append_array(_copy(runtime, path))
		if _uses_py4godot() and not unsupported(platform):
			var folder := _absolute(path).get_base_dir()
			problems.append_array(Py4godotExport.copy_to(folder, platform.get_os_name()))
	if problems:
		_fail(problems)


func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if path in _rules or Selection.is_editor_only(path):
		skip()


func _export_end() -> void:
	if _web:
		_show(_web.finish(get_option("progressive_web_app/enabled"), get_option(_ZIP_OPTION)))
		_web = null
	_mac.finish()
	_mac = MacExport.new()
	_rules = {}


## Why no game can be exported to [param platform], or "" if one can.
static func unsupported(platform: EditorExportPlatform) -> String:
	if platform.get_os_name() in ["Linux", "Windows", "macOS", "Web"]:
		return ""
	var message := (
		"Heartstrings cannot run on %s, where a game cannot start its Python core. "
		+ "Export for the Web instead, which plays in a phone's browser and can be installed."
	)
	return message % platform.get_os_name()


## What would keep the exported game from running, each with its cure.
func _problems(platform: EditorExportPlatform) -> Array[String]:
	var problems: Array[String] = []
	if not get_option(_OPTION):
		return problems
	if unsupported(platform):
		return [unsupported(platform)]
	for runtime in _runtimes(platform):
		if runtime.problem():
			problems.append(runtime.problem())
		elif platform.get_os_name() == "macOS":
			var missigned := MacExport.signing_problem(get_export_preset(), runtime)
			if missigned:
				problems.append(missigned)
	if _uses_py4godot() and Py4godotFolder.problem():
		problems.append(Py4godotFolder.problem())
	var left_out := Selection.problem(get_export_preset())
	if left_out:
		problems.append(left_out)
	return problems


func _runtimes(platform: EditorExportPlatform) -> Array[HsRuntime]:
	var runtimes: Array[HsRuntime] = []
	if get_option(_OPTION) and platform.get_os_name() == "Web":
		runtimes.append(HsRuntime.new("web"))
	elif get_option(_OPTION) and not _uses_py4godot():
		var chosen: String = get_option("binary_format/architecture")
		for architecture: String in ["arm64", "x86_64"] if chosen == "universal" else [chosen]:
			runtimes.append(HsRuntime.new(platform.get_os_name(), architecture))
	return runtimes


func _uses_py4godot() -> bool:
	var on_web := get_export_preset().has("progressive_web_app/enabled")
	return _setting(Settings.TRANSPORT) == "py4godot" and not on_web


func _setting(key: String) -> String:
	return get_export_preset().get_project_setting(key)


func _pack_rules() -> Array[String]:
	var path := ResourceUID.ensure_path(_setting(Settings.RULES_PATH))
	var gathered := RulesFiles.gather(path if path else "classic")
	if gathered.error:
		return ["The rules cannot be packed. %s" % gathered.error]
	_rules = gathered.files
	for file: String in _rules:
		if not file.begins_with("res://") or file.simplify_path().begins_with("res://.."):
			return ["Players would not have %s. Move those rules into the project." % file]
		add_file(file, _rules[file], false)
	return []


func _copy(runtime: HsRuntime, game: String) -> Array[String]:
	var folder := _absolute(game).get_base_dir().path_join(runtime.exported_folder())
	var error := runtime.copy_to(folder)
	if error:
		return ["The runtime cannot be copied to %s: %s." % [folder, error_string(error)]]
	if get_export_platform().get_os_name() == "Windows":
		WindowsExport.offer_for_signing(self, runtime)
	return []


func _absolute(path: String) -> String:
	var rooted := path if path.is_absolute_path() else "res://".path_join(path)
	return ProjectSettings.globalize_path(rooted).simplify_path()


func _show(problems: Array[String]) -> void:
	for problem in problems:
		get_export_platform().add_message(
			EditorExportPlatform.EXPORT_MESSAGE_ERROR, "Heartstrings", problem
		)


func _fail(problems: Array[String]) -> void:
	_web = null
	_show(problems)
	# Godot calls an export a success whatever a plugin reports, but not if a library is missing.
	var missing := "res://(stopped by the Heartstrings error above)"
	if get_export_platform().get_os_name() == "macOS":
		# On macOS Godot ignores a missing shared object, but not a missing plugin.
		add_macos_plugin_file(missing)
	else:
		add_shared_object(missing, [], "")
	# A pack has no libraries. This comes after Godot has set its own exit status.
	if _is_packing_from_command_line():
		Engine.get_main_loop().quit.call_deferred(1)


func _is_packing_from_command_line() -> bool:
	var arguments := OS.get_cmdline_args()
	return "--export-pack" in arguments or "--export-patch" in arguments
