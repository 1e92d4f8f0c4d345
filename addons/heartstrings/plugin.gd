@tool
extends EditorPlugin
## Adds the autoload, the project settings and the export plugin.

const Settings := preload("settings.gd")
const ExportPlugin := preload("export/export_plugin.gd")

const AUTOLOAD := "Heartstrings"
const AUTOLOAD_PATH := "res://addons/heartstrings/heartstrings.gd"

var _export_plugin: ExportPlugin


func _enter_tree() -> void:
	Settings.register()
	_export_plugin = ExportPlugin.new()
	add_export_plugin(_export_plugin)


func _exit_tree() -> void:
	remove_export_plugin(_export_plugin)
	_export_plugin = null


func _enable_plugin() -> void:
	add_autoload_singleton(AUTOLOAD, AUTOLOAD_PATH)


func _disable_plugin() -> void:
	remove_autoload_singleton(AUTOLOAD)
