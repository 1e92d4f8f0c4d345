@tool
extends EditorPlugin
## Adds the autoload, the settings, the tab, the debugger, and the export and translation plugins.

const HsDebuggerPlugin := preload("editor/debugger/debugger_plugin.gd")
const HsExportPlugin := preload("export/export_plugin.gd")
const HsSession := preload("editor/session.gd")
const HsTranslationParser := preload("editor/translation_parser.gd")
const Look := preload("editor/look.gd")
const Settings := preload("settings.gd")

const AUTOLOAD := "Heartstrings"
const AUTOLOAD_PATH := "res://addons/heartstrings/heartstrings.gd"

# Loaded when the tab is first opened, so that the editor starts no slower.
const _SCREEN_PATH := "res://addons/heartstrings/editor/main_screen.tscn"

var _export_plugin: HsExportPlugin
var _debugger_plugin: HsDebuggerPlugin
var _translation_parser: HsTranslationParser
var _session: HsSession
var _tab: MarginContainer
var _screen: Control


func _enter_tree() -> void:
	Settings.register()
	_export_plugin = HsExportPlugin.new()
	add_export_plugin(_export_plugin)
	_debugger_plugin = HsDebuggerPlugin.new()
	add_debugger_plugin(_debugger_plugin)
	_session = HsSession.new(get_undo_redo())
	add_child(_session)
	_translation_parser = HsTranslationParser.new(_session.core)
	add_translation_parser_plugin(_translation_parser)
	add_undo_redo_inspector_hook_callback(_keep_pictures_for_undo)
	# Godot 4.8 makes a tab only for a child that is added now, and shows it without _make_visible.
	_tab = MarginContainer.new()
	_tab.name = "HeartstringsTab"
	_tab.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_tab.hide()
	EditorInterface.get_editor_main_screen().add_child(_tab)
	_tab.visibility_changed.connect(_fill_tab)


func _exit_tree() -> void:
	_apply_changes()
	remove_undo_redo_inspector_hook_callback(_keep_pictures_for_undo)
	remove_translation_parser_plugin(_translation_parser)
	_translation_parser = null
	remove_export_plugin(_export_plugin)
	_export_plugin = null
	_debugger_plugin.remove_tabs()
	remove_debugger_plugin(_debugger_plugin)
	_debugger_plugin = null
	if is_instance_valid(_tab):
		_tab.visibility_changed.disconnect(_fill_tab)
		_tab.queue_free()
	_tab = null
	_screen = null
	_session.queue_free()
	_session = null


func _enable_plugin() -> void:
	add_autoload_singleton(AUTOLOAD, AUTOLOAD_PATH)


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD)


func _has_main_screen() -> bool:
	return true


func _get_plugin_name() -> String:
	return "Heartstrings"


func _get_plugin_icon() -> Texture2D:
	return Look.heart()


func _make_visible(visible: bool) -> void:
	if _tab:
		_tab.visible = visible


func _fill_tab() -> void:
	if _tab.is_visible_in_tree() and not _screen:
		_screen = load(_SCREEN_PATH).instantiate()
		Look.apply_theme(_screen)
		_tab.add_child(_screen)
		_screen.attach(_session)


# Comes before the editor saves, runs the game or closes: what is being typed must be on disk.
func _apply_changes() -> void:
	if _screen and _screen.is_inside_tree():
		var focused := _screen.get_viewport().gui_get_focus_owner()
		if focused and _screen.is_ancestor_of(focused):
			focused.release_focus()
	if _session:
		_session.finish_edits()


func _build() -> bool:
	_apply_changes()
	return true


func _save_external_data() -> void:
	_apply_changes()


# Fill From changes another property, which the Inspector would not know to put back.
func _keep_pictures_for_undo(
	history: EditorUndoRedoManager, edited: Object, property: String, _value: Variant
) -> void:
	if edited is HeartstringsPortraitSet and property == "fill_from":
		history.add_undo_property(edited, &"pictures", edited.pictures.duplicate())
