@tool
extends EditorExportPlugin


func _get_name() -> String:
	return "Heartstrings"
